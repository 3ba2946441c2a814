"""Unseen space is entered at a creep, and a camera that lies is named."""

from dataclasses import replace

import numpy as np
import pytest
from support.shield_loop import box

from carryon.bench import blind
from carryon.config.rig import Rig
from carryon.geometry import back_project
from carryon.nodes.shield.variants import make_shield

SIDE = (0.45, 0.45, 0.3)


def two_cameras(frames):
    return replace(frames, overviews={})


@pytest.mark.parametrize("seed", [0, 3])
def test_a_hidden_thing_is_met_at_a_creep_and_the_arm_stops(seed):
    scene = blind.blind_scene(seed)
    bare, shielded = (blind.play(variant, *scene) for variant in ("none", "full"))
    assert bare["too_fast"] and shielded["touched"] and shielded["reported"]
    assert not shielded["too_fast"] and not shielded["stopped_late"]


@pytest.mark.parametrize("clear", [False, True])
def test_the_arm_creeps_where_no_camera_sees_unless_that_is_declared_clear(rig, clear):
    loop, room = rig(), {"name": "room", "low": [-2, -2, 0], "high": [2, 2, 2]}
    loop.shield, loop.spoil = make_shield("full", Rig.model_validate({"clear": [room] * clear})), two_cameras
    loop.frames = two_cameras(loop.frames)
    assert loop.go(SIDE, steps=50) == clear
    assert clear or "no camera has seen" in loop.release.reason


def along_the_ray(frame):
    rows, columns = np.indices(frame.depth.shape)
    (fx, _, cx), (_, fy, cy), _ = frame.intrinsics
    return (frame.depth * np.sqrt(1 + ((columns - cx) / fx) ** 2 + ((rows - cy) / fy) ** 2)).astype(
        np.float32
    )


LIES = {
    "millimetres": lambda frame: replace(frame, depth=1000 * frame.depth),
    "upside down": lambda frame: replace(frame, depth=frame.depth[::-1].copy()),
    "resized": lambda frame: replace(frame, depth=frame.depth.repeat(2, 0).repeat(2, 1)),
    "along the ray": lambda frame: replace(frame, depth=along_the_ray(frame)),
    "too low": lambda frame: replace(
        frame, T_base_camera=frame.T_base_camera - 0.15 * np.outer(*np.eye(4)[2:])
    ),
}


@pytest.mark.parametrize("camera", ["external", "wrist"])
@pytest.mark.parametrize("lie", LIES)
def test_a_camera_that_lies_holds_the_arm_and_is_named(rig, camera, lie):
    loop = rig()
    loop.hold(2)
    loop.spoil = lambda frames: frames.replacing(**{camera: LIES[lie](frames.cameras[camera])})
    loop.go(SIDE, steps=8)
    assert loop.release.action == "wait" and f"the {camera} camera" in loop.release.reason


@pytest.mark.parametrize("camera", ["external", "wrist"])
def test_a_frozen_picture_is_found_once_it_fails_to_follow_the_arm(rig, camera):
    loop = rig()
    loop.hold(2)
    frozen, start = loop.frames.cameras[camera].depth, loop.position
    loop.spoil = lambda frames: frames.replacing(**{camera: replace(frames.cameras[camera], depth=frozen)})
    loop.hold(10)
    assert loop.release.action == "idle"
    loop.go((0.5, 0.3, 0.15), steps=25)
    assert f"the {camera} camera" in loop.release.reason and np.linalg.norm(loop.position - start) < 0.15


def test_late_pictures_with_their_times_do_not_make_the_arm_flee_from_itself(rig):
    loop, past = rig(), []

    def late(frames):
        past.append(frames)
        return replace(past[max(len(past) - 4, 0)], **frames.stamp)

    loop.spoil = late
    assert loop.go((0.5, 0.3, 0.15)) and not loop.actions["retreat"]


def test_saturated_pixels_prove_nothing_empty(rig):
    loop = rig(box("crate", (0.5, 0.3, 0.3), (0.05, 0.05, 0.3)))

    def saturated(frames):
        for frame in (*frames.views, *frames.overviews.values()):
            rows, columns = np.indices(frame.depth.shape).reshape(2, -1)
            points = back_project(frame, rows, columns).reshape(*frame.depth.shape, 3)
            frame.depth[(np.abs(points - (0.5, 0.3, 0.31)) < (0.07, 0.07, 0.3)).all(2)] = 6.5535
        return frames

    loop.spoil, loop.frames = saturated, saturated(loop.frames)
    while not loop.contacts and loop.step < 100:
        speed = np.linalg.norm(loop.state.tool_velocity[:3])
        loop.tick(loop.proposal((0.5, 0.4, 0.3)))
    assert speed < 0.1
