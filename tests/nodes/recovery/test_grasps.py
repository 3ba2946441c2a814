import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation
from support import made_up
from support.made_up_arms import write_arm

from carryon.geometry import pointing_down
from carryon.messages.perception import Sighting, Sightings
from carryon.nodes.recovery.grasping.clearance import Arm, distances_to_hand
from carryon.nodes.recovery.grasping.grasps import best_grasp, grasp_candidates, leaning
from carryon.nodes.recovery.grasping.pushes import best_push
from carryon.nodes.recovery.object_view import view_of
from carryon.robot.description import load_robot
from carryon.robot.kinematics import fr3_chain, link_poses, solve_joints
from carryon.robot.model import HOME, MAX_WIDTH
from carryon.skills.schema import Skill

ARM = Arm(load_robot())
FREE = Skill(max_tilt=0.8, max_offset=0.05)


def slab(centre, half):
    axes = (np.arange(-h, h + 1e-6, 0.005) for h in half)
    return np.stack(np.meshgrid(*axes), -1).reshape(-1, 3) + centre


def view(target, named=None, wall=None, table=0.0, arm=ARM):
    objects = {"target": target} | ({} if named is None else {"other": named})
    seen = tuple(Sighting(name=name, confidence=1, points=points) for name, points in objects.items())
    cloud = np.vstack([slab((0.5, 0, table), (0.2, 0.2, 0)), *(p for p in (named, wall) if p is not None)])
    return view_of(arm, "target", Sightings(objects=seen), cloud)


def best(seen, skill=FREE):
    return best_grasp(seen, [g for g in grasp_candidates(seen, skill) if g.allowed_by(skill)])


@settings(max_examples=20)
@given(st.floats(-np.pi, np.pi))
def test_in_the_open_the_best_grasp_is_upright_and_across_the_middle(yaw):
    turn = Rotation.from_euler("z", yaw)
    grasp = best(view(turn.apply(made_up.box("bar", (0, 0, 0.015)).points) + np.array([0.5, 0.1, 0])))
    assert abs(grasp.pose[:3, 1] @ turn.apply([1, 0, 0])) < 0.15
    assert np.linalg.norm(grasp.position[:2] - (0.5, 0.1)) < 0.005
    assert (grasp.tilt, grasp.width) == pytest.approx((0, 0.03), abs=0.003)


def test_a_fixed_jaw_comes_down_beside_the_object(tmp_path):
    arm = Arm(load_robot(write_arm(tmp_path, fixed_jaw=True)))
    bar = slab((0.5, 0, 0.015), (0.05, 0.015, 0.015))
    grasp = best(view(bar, arm=arm))
    gaps = distances_to_hand(bar, grasp.pose, arm.round_the_gap).min(1)
    assert grasp.clearance >= 0 and 0.004 < gaps.min() < 0.012


def test_heights_follow_the_table():
    grasp = best(view(slab((0.5, 0, -0.09), (0.05, 0.015, 0.01)), table=-0.1))
    assert grasp.position[2] == pytest.approx(-0.1 + FREE.lowest_grasp, abs=0.001)


def test_the_fingers_avoid_a_neighbour():
    cube, neighbour = slab((0.5, 0, 0.02), (0.025, 0.02, 0.02)), slab((0.5, 0.05, 0.02), (0.05, 0.01, 0.02))
    assert abs(best(view(cube)).pose[1, 1]) > 0.9
    assert abs(best(view(cube, neighbour)).pose[0, 1]) > 0.9


def test_the_hand_leans_away_from_a_wall_that_an_upright_one_would_come_too_near():
    seen = view(slab((0.5, 0, 0.02), (0.025, 0.02, 0.02)), wall=slab((0.54, 0, 0.075), (0.005, 0.15, 0.075)))
    assert best(seen, Skill()).clearance < 0 <= best(seen).clearance
    assert best(seen).pose[0, 2] > 0.2


def test_a_bar_that_lies_along_another_is_pushed_out_lengthwise_but_never_along_a_wall():
    bar, beside = (slab((0.5, y, 0.015), (0.05, 0.015, 0.015)) for y in (0, 0.042))
    assert best(view(bar, beside)).clearance < 0
    push = best_push(view(bar, beside), 0.012)
    assert abs(push.end[0, 3] - push.start[0, 3]) > 0.05
    assert best_push(view(bar, wall=slab((0.5, 0.03, 0.05), (0.15, 0.005, 0.05))), 0.012) is None


def test_a_lid_that_lies_aslant_is_taken_by_its_knob():
    lid = np.vstack([slab((0, 0, 0), (0.1, 0.1, 0))[::5], slab((0, 0, 0.025), (0.015, 0.015, 0.01))[::4]])
    turn = Rotation.from_euler("y", 0.35)
    grasp = best(view(turn.apply(lid) + np.array([0.5, 0, 0.04])))
    assert np.linalg.norm(grasp.position - turn.apply([0, 0, 0.02]) - (0.5, 0, 0.04)) < 0.015


def test_a_mask_that_spills_onto_a_rim_leaves_the_grasp_on_the_object():
    bar, rim = slab((0.5, 0, 0.01), (0.05, 0.015, 0.01)), slab((0.5, 0.04, 0.06), (0.05, 0.005, 0))
    assert view(np.vstack([bar, rim, rim + 0.001])).size == pytest.approx((0.1, 0.03, 0.02), abs=0.003)


def test_what_is_wider_than_the_hand_has_no_grasp():
    assert not grasp_candidates(view(made_up.box("crate", (0.5, 0, 0.06), (0.06,) * 3).points), FREE)


def test_the_hands_boxes_cover_its_model():
    for vertices, _, _, slide in load_robot().hulls[8:]:
        opened = vertices + np.multiply(slide, MAX_WIDTH)
        assert distances_to_hand(opened, ARM.T_tool_grip, ARM.open_hand).min(0).max() < 0.002


@pytest.mark.parametrize(("radius", "tilt"), [(0.3, 0), (0.77, 0), (0.83, 0), (0.83, 0.53), (1.0, 0.8)])
def test_reach_agrees_with_inverse_kinematics(radius, tilt):
    pose, chain = leaning(np.array([radius, 0, 0.02]), 0.0, tilt), fr3_chain()
    joints = solve_joints(chain, solve_joints(chain, HOME, pointing_down((0.6, 0, 0.1))), pose)
    assert ARM.reaches(pose) == np.allclose(link_poses(chain, joints)[8], pose, atol=0.002)
