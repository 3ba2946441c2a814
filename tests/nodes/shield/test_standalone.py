import runpy
from pathlib import Path

import numpy as np
import pytest

from carryon import Camera, Shield
from carryon.errors import CarryOnError
from carryon.geometry import pointing_down
from carryon.robot.model import HOME


def test_the_example_goes_round_its_carton(capsys):
    runpy.run_path(str(Path(__file__).parents[3] / "examples/shield_in_your_loop.py"))
    assert capsys.readouterr().out == "0 cm from the goal, 0 contacts\n"


def test_a_mask_lets_the_fingers_grasp_and_lift(rig):
    loop, shield = (
        rig(objects=[{"name": "can", "position": (0.5, 0)}], shield="none"),
        Shield(clear=[((-2, -2, 0), (2, 2, 2))]),
    )
    for step in range(80):
        state, frames = loop.simulation.state(step), loop.cameras.capture(loop.simulation.truth(step))
        blue = [(frame.rgb[..., 2] > frame.rgb[..., 0]) & (frame.depth < 1.3) for frame in frames.views]
        cameras = [
            Camera(f.depth, f.intrinsics, f.T_base_camera, mask)
            for f, mask in zip(frames.views, blue, strict=True)
        ]
        loop.state = state
        chunk = loop.proposal((0.5, 0, 0.07 if 25 < step < 60 else 0.2), float(step > 48))
        command = shield.filter(chunk.poses, chunk.gripper, state.joints, state.gripper_width, *cameras)
        loop.simulation.command(command.joints, command.gripper)
        loop.simulation.advance(0.05)
    assert state.grasping and state.T_base_tool[2, 3] > 0.19


@pytest.mark.parametrize(
    "mistake",
    [
        lambda k, pose: (k, np.linalg.inv(pose)),
        lambda k, pose: (k, pose @ np.diag([1, -1, -1, 1])),
        lambda k, pose: (k, pose @ [[0, -1, 0, 0], [0, 0, -1, 0], [1, 0, 0, 0], [0, 0, 0, 1]]),
        lambda k, pose: (k, np.eye(4)),
        lambda k, pose: (k, pose * [*3 * [[1, 1, 1, 1000]], 4 * [1]]),
        lambda k, pose: (k * [[2.5], [2.5], [1]], pose),
        lambda k, pose: (k * [[0.4], [0.4], [1]], pose),
    ],
    ids=["inverted", "OpenGL's axes", "x forward", "identity", "millimetres", "larger lens", "smaller lens"],
)
def test_a_mistaken_camera_holds_the_arm_until_it_is_right(rig, mistake):
    loop, shield = rig(shield="none"), Shield()
    frame, chunk = loop.frames.external, loop.proposal((0.5, 0.2, 0.3))

    def command(intrinsics, pose):
        camera = Camera(frame.depth, intrinsics, pose)
        return shield.filter(chunk.poses, chunk.gripper, loop.state.joints, 0.08, camera)

    held = command(*mistake(frame.intrinsics, frame.T_base_camera))
    assert held.action == "wait" and "for another size" in held.reason
    assert command(frame.intrinsics, frame.T_base_camera).action in ("pass", "slow")


def test_bad_arguments_are_named():
    camera = Camera(np.ones((8, 8)), [[8, 0, 4], [0, 8, 4], [0, 0, 1]], pointing_down((0.5, 0, 1)))
    with pytest.raises(CarryOnError, match="7 joint angles"):
        Shield().filter([np.eye(4)], [0], HOME[:6], 0.08, camera)
    with pytest.raises(CarryOnError, match="in metres"):
        Shield().filter([np.eye(4)], [0], HOME, 80, camera)
    with pytest.raises(CarryOnError, match="target mask"):
        Shield().filter(
            [np.eye(4)], [0], HOME, 0.08, Camera(np.ones((8, 8)), np.eye(3), np.eye(4), np.ones((4, 4)))
        )
    held = Shield().filter(np.zeros((5, 7)), np.zeros(5), HOME, 0.08, camera)
    assert held.action == "wait" and "4x4" in held.reason and (held.joints == HOME).all()


def test_a_hold_on_the_first_step_keeps_a_load_and_no_depth_is_no_crash():
    held = Shield().filter(
        [pointing_down((0.4, 0, 0.4))], [1], HOME, 0.04, Camera(None, np.eye(3), np.eye(4))
    )
    assert held.action == "wait" and "0 cameras give depth" in held.reason and held.gripper == 1
