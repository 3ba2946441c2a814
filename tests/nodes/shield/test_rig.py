"""A rig's own geometry, joint targets and named contacts, in real physics."""

from dataclasses import replace

import numpy as np
import pytest
from support.shield_loop import box

from carryon.config.rig import Rig
from carryon.messages.control import Proposal
from carryon.nodes.shield.warden import Warden
from carryon.robot.body import place_parts
from carryon.robot.kinematics import fr3_chain, link_poses
from carryon.robot.shapes import CUBE


def fitted(rig, *obstacles, **sections):
    loop = rig(*obstacles)
    loop.shield = Warden("full", Rig.model_validate(sections), shadow=False)
    return loop


def corners(loop):
    """Of the boxes round the arm's parts."""
    body = loop.shield.shield.perception.load.body
    poses = place_parts(fr3_chain(), body, loop.state.joints, loop.state.gripper_width)
    return np.vstack([CUBE * h @ p[:, :3].T + p[:, 3] for p, h in zip(poses, body.halves, strict=True)])


def test_no_part_enters_a_keep_out_zone_that_no_camera_could_see(rig):
    loop = fitted(rig, keep_out=[{"name": "aisle", "low": [-2, 0.25, -1], "high": [2, 2, 2]}])
    for _ in range(60):
        loop.tick(loop.proposal((0.45, 0.4, 0.3)))
        assert corners(loop)[:, 1].max() < 0.25
    assert corners(loop)[:, 1].max() > 0.2 and "keep-out" in loop.release.reason


def test_the_arm_goes_over_a_low_keep_out_zone(rig):
    loop = fitted(rig, keep_out=[{"name": "laptop", "low": [0.2, -0.03, 0], "high": [0.7, 0.03, 0.15]}])
    assert loop.go((0.45, -0.25, 0.3)) and loop.go((0.45, -0.25, 0.08))
    assert loop.go((0.45, 0.25, 0.08)) and loop.actions["steer"]


@pytest.mark.parametrize(
    ("spheres", "arrives"), [([], True), ([{"centre": [0.12, 0, 0], "radius": 0.05}], False)]
)
def test_what_is_fixed_to_the_hand_keeps_its_distance_too(rig, spheres, arrives):
    loop = fitted(rig, box("post", (0.6, 0, 0.1), (0.02, 0.15, 0.1)), tool={"spheres": spheres})
    assert loop.go((0.48, 0, 0.12), steps=60) == arrives


def toward(loop, goal):
    way = goal - loop.state.joints
    joints = loop.state.joints + np.minimum(0.03 * np.arange(2, 10) / np.abs(way).max(), 1)[:, None] * way
    poses = np.array([link_poses(fr3_chain(), q)[8] for q in joints])
    return Proposal(**loop.state.stamp, poses=poses, joints=joints, gripper=np.zeros(8))


def test_joint_targets_keep_their_elbow(rig):
    loop = rig()
    goal = loop.state.joints + np.array([0.6, 0, -0.6, 0, 0, 0, 0])
    for _ in range(40):
        loop.tick(toward(loop, goal))
    assert np.abs(loop.state.joints - goal).max() < 0.01


def test_joint_targets_are_kept_off_a_wall_that_rises_out_of_view_and_degrees_are_refused(rig):
    loop = rig(box("wall", (0.3, 0.35, 0.4), (0.25, 0.02, 0.4)))
    goal = loop.state.joints + np.array([1.2, 0, 0, 0, 0, 0, 0])
    for _ in range(50):
        loop.tick(toward(loop, goal))
    assert loop.contacts == 0 and loop.actions["pass"] < 50
    wanted = toward(loop, goal)
    loop.tick(replace(wanted, joints=np.degrees(wanted.joints)))
    assert not len(loop.release.joints) and "units" in loop.release.reason


@pytest.mark.parametrize("contacts", [(), ("drawer",)])
def test_the_fingers_touch_a_tall_thing_only_if_it_is_a_named_contact(rig, contacts):
    loop = rig(box("drawer", (0.55, 0, 0.17), (0.04, 0.04, 0.17)))
    loop.named = {"drawer": ((0.49, -0.06, 0.01), (0.61, 0.06, 0.36))}
    usual = loop.directive
    loop.directive = lambda: usual(target="", destination="", contacts=contacts)
    loop.hold(5)
    loop.go((0.55, 0.03, 0.42))
    loop.go((0.55, 0.03, 0.345), steps=40)
    assert bool(loop.contacts) == bool(contacts)


def test_a_camera_that_cannot_be_trusted_holds_the_arm(rig):
    loop = fitted(rig)
    loop.frames = replace(loop.frames, fault="the external camera has moved", live=True)
    loop.tick(loop.proposal((0.5, 0, 0.3)))
    assert not len(loop.release.joints) and loop.release.camera_fault and not loop.release.live


def test_under_a_speed_limit_the_fingers_wait_until_the_arm_is_there(rig):
    loop = rig()
    usual, goal = loop.directive, loop.position - (0, 0, 0.04)
    loop.directive = lambda: usual(speed_limit=0.05)
    for _ in range(30):
        if not loop.state.gripper_closed:
            loop.tick(loop.proposal(goal, gripper=1.0))
    assert loop.state.gripper_closed and np.linalg.norm(loop.position - goal) < 0.02


def test_joint_targets_do_not_fold_the_arm_into_itself(rig):
    loop = rig()
    reasons = set()
    for _ in range(70):  # the wrist folds until the hand would meet the forearm
        loop.tick(toward(loop, np.array([0, 0, 0, -1.2, 0, 0.57, -0.5])))
        reasons.add(loop.release.reason)
    assert loop.contacts == 0 and any("itself" in reason for reason in reasons)
