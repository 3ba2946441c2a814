from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation
from support import made_up
from support.made_up_arms import write_arm

from carryon.geometry import pointing_down, transformed
from carryon.messages.perception import Sighting, Sightings
from carryon.nodes.recovery.grasping.clearance import Arm, clearances, leaning
from carryon.nodes.recovery.grasping.grasps import antipodal_pinches, best_grasp
from carryon.nodes.recovery.grasping.pushes import best_push
from carryon.nodes.recovery.grasping.releases import best_release
from carryon.nodes.recovery.object_view import surroundings, view_of
from carryon.robot.description import load_robot
from carryon.robot.kinematics import fr3_chain, link_poses, solve_joints
from carryon.robot.model import HOME, MAX_WIDTH
from carryon.skills.schema import Skill

ARM = Arm(load_robot())
FREE = Skill(max_tilt=1.57, max_offset=0.05)


def slab(centre, half):
    axes = (np.arange(-h, h + 1e-6, 0.005) for h in half)
    return np.stack(np.meshgrid(*axes), -1).reshape(-1, 3) + centre


def view(target, named=None, wall=None, table=0.0, arm=ARM):
    objects = {"target": target} | ({} if named is None else {"other": named})
    seen = tuple(Sighting(name=name, confidence=1, points=points) for name, points in objects.items())
    cloud = np.vstack([slab((0.5, 0, table), (0.2, 0.2, 0)), *(p for p in (named, wall) if p is not None)])
    return view_of(arm, "target", Sightings(objects=seen), cloud)


def best(seen, skill=FREE, **known):
    return best_grasp(seen, skill, **known)


def turned(profile, at=(0.5, 0, 0)):
    """A body of revolution, from (radius, height) corners. It has as many points as a sighting."""
    line = np.vstack([np.linspace(a, b, 40) for a, b in pairwise(profile)])
    lengths = np.repeat(np.linalg.norm(np.diff(profile, axis=0), axis=1), 40) * line[:, 0]
    radii, heights = line[np.searchsorted(np.cumsum(lengths) / lengths.sum(), np.arange(300) / 300)].T
    angles = 2.4 * np.arange(300)
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles), heights]) + at


def gaps(points, pose, boxes):
    return np.array([clearances(pose[None], boxes, point[None], np.zeros(1))[0] for point in points])


BOWL = turned([(0, 0.004), (0.03, 0.004), (0.055, 0.05)])


@settings(max_examples=20)
@given(st.floats(-np.pi, np.pi))
def test_in_the_open_the_best_grasp_is_upright_and_across_the_middle(yaw):
    turn = Rotation.from_euler("z", yaw)
    grasp = best(view(turn.apply(made_up.box("bar", (0, 0, 0.015)).points) + np.array([0.5, 0.1, 0])))
    assert abs(grasp.pose[:3, 1] @ turn.apply([1, 0, 0])) < 0.15
    assert np.linalg.norm(grasp.pose[:2, 3] - (0.5, 0.1)) < 0.005
    assert (grasp.tilt, grasp.width) == pytest.approx((0, 0.03), abs=0.003)


def test_a_fixed_jaw_comes_down_beside_the_object(tmp_path):
    arm = Arm(load_robot(write_arm(tmp_path, fixed_jaw=True)))
    bar = slab((0.5, 0, 0.015), (0.05, 0.015, 0.015))
    grasp = best(view(bar, arm=arm))
    assert grasp.clearance >= 0 and 0.004 < gaps(bar, grasp.pose, arm.round_the_gap).min() < 0.012


def test_a_bowl_is_taken_by_the_rim_on_the_side_that_is_free():
    grasp = best(view(BOWL, wall=slab((0.5, 0.075, 0.08), (0.15, 0.005, 0.08))))
    outward = grasp.pose[:2, 3] - (0.5, 0)
    assert grasp.clearance >= 0 and grasp.width < 0.025 and outward[1] < 0.01
    assert abs(outward @ grasp.pose[:2, 1]) == pytest.approx(0.048, abs=0.007)


@pytest.mark.parametrize("side", [1, -1])
def test_a_bowl_hangs_as_the_policy_held_it(side):
    familiar = np.array([0, side * 0.048, 0])
    seen = view(BOWL)
    middle = transformed(seen.centre, np.linalg.inv(best(seen, familiar=familiar).pose))
    assert np.linalg.norm(middle - familiar) < 0.012


def test_a_grasp_that_has_failed_is_not_tried_again():
    first = best(view(BOWL)).pose
    assert np.linalg.norm((best(view(BOWL), failed=[first]).pose - first)[:3, 3]) > 0.02


def test_a_mug_has_grasps_on_its_body_and_on_its_handle():
    mug = np.vstack([turned([(0.033, 0), (0.033, 0.08)]), slab((0.553, 0, 0.06), (0.02, 0.005, 0.005))])
    x, _, _, _, widths, _ = antipodal_pinches(view(mug), FREE).T
    assert ((np.abs(x - 0.5) < 0.01) & (widths > 0.06)).any() and ((x > 0.545) & (widths < 0.015)).any()


def test_a_bottle_under_a_shelf_is_taken_from_the_side():
    bottle = turned([(0.025, 0), (0.025, 0.12), (0.012, 0.14), (0.012, 0.17), (0, 0.17)], (0.6, 0, 0))
    grasp = best(view(bottle, named=slab((0.66, 0, 0.21), (0.12, 0.15, 0))))
    assert grasp.clearance >= 0 and abs(grasp.tilt) > 1.1


def test_a_release_turns_the_hand_away_from_an_obstacle_and_keeps_the_load_on_the_plate():
    plate, wall = (
        turned([(0, 0.005), (0.07, 0.012)], (0.5, 0.2, 0)),
        slab((0.5, 0.09, 0.1), (0.04, 0.005, 0.1)),
    )
    held = pointing_down((0.5, -0.048, 0.03))
    load = transformed(BOWL, np.linalg.inv(held))
    seen = Sightings(objects=(Sighting(name="plate", confidence=1, points=plate),))
    around = surroundings(ARM, plate, 0.0, seen, np.vstack([plate, wall]))
    pose = best_release(around, plate, load, held)
    placed = transformed(load, pose)
    assert around.clearances(pose[None], ARM.open_hand)[0] >= 0
    assert np.linalg.norm(placed.mean(0)[:2] - (0.5, 0.2)) < 0.02 and 0.005 < placed[:, 2].min() < 0.02


def test_heights_follow_the_table():
    grasp = best(view(slab((0.5, 0, -0.09), (0.05, 0.015, 0.01)), table=-0.1))
    assert grasp.pose[2, 3] == pytest.approx(-0.1 + FREE.lowest_grasp, abs=0.001)


def test_the_fingers_avoid_a_neighbour():
    cube, neighbour = slab((0.5, 0, 0.02), (0.025, 0.02, 0.02)), slab((0.5, 0.05, 0.02), (0.05, 0.01, 0.02))
    assert abs(best(view(cube)).pose[1, 1]) > 0.9
    assert abs(best(view(cube, neighbour)).pose[0, 1]) > 0.9


def test_the_hand_leans_away_from_a_wall_that_an_upright_one_would_come_too_near():
    seen = view(slab((0.5, 0, 0.02), (0.025, 0.02, 0.02)), wall=slab((0.54, 0, 0.075), (0.005, 0.15, 0.075)))
    assert best(seen, Skill()).clearance < 0 <= best(seen).clearance
    assert best(seen).pose[0, 2] > 0.2


def test_one_finger_goes_down_a_gap_that_the_centred_hand_would_not_fit():
    seen = view(slab((0.5, 0, 0.01), (0.05, 0.015, 0.01)), slab((0.5, 0.068, 0.02), (0.1, 0.01, 0.02)))
    assert best(seen, Skill()).clearance < 0 <= best(seen).clearance and best(seen).pose[1, 3] < -0.01


def test_a_bar_that_lies_along_another_is_pushed_out_lengthwise_but_never_along_a_wall():
    bar, beside = (slab((0.5, y, 0.015), (0.05, 0.015, 0.015)) for y in (0, 0.044))
    assert best(view(bar, beside)).clearance < 0
    push = best_push(view(bar, beside), 0.012)
    assert abs(push.end[0, 3] - push.start[0, 3]) > 0.05
    assert best_push(view(bar, wall=slab((0.5, 0.03, 0.05), (0.15, 0.005, 0.05))), 0.012) is None


def test_a_lid_that_lies_aslant_is_taken_by_its_knob():
    lid = np.vstack([slab((0, 0, 0), (0.1, 0.1, 0))[::5], slab((0, 0, 0.025), (0.015, 0.015, 0.01))[::4]])
    turn = Rotation.from_euler("y", 0.35)
    grasp = best(view(turn.apply(lid) + np.array([0.5, 0, 0.04])))
    assert np.linalg.norm(grasp.pose[:3, 3] - turn.apply([0, 0, 0.02]) - (0.5, 0, 0.04)) < 0.015


def test_a_mask_that_spills_onto_a_rim_leaves_the_grasp_on_the_object():
    bar, rim = slab((0.5, 0, 0.01), (0.05, 0.015, 0.01)), slab((0.5, 0.04, 0.06), (0.05, 0.005, 0))
    assert view(np.vstack([bar, rim, rim + 0.001])).size == pytest.approx((0.1, 0.03, 0.02), abs=0.003)


def test_what_is_wider_than_the_hand_has_no_grasp():
    assert best(view(slab((0.5, 0, 0.12), (0.06, 0.06, 0)))) is None


def test_the_hands_boxes_cover_its_model():
    for vertices, _, _, slide in load_robot().hulls[8:]:
        opened = vertices + np.multiply(slide, MAX_WIDTH)
        assert gaps(opened, ARM.T_tool_grip, ARM.open_hand).max() < 0.002


@pytest.mark.parametrize(("radius", "tilt"), [(0.3, 0), (0.77, 0), (0.83, 0), (0.83, 0.53), (1.0, 0.8)])
def test_reach_agrees_with_inverse_kinematics(radius, tilt):
    pose, chain = leaning(np.array([radius, 0, 0.02]), 0.0, tilt), fr3_chain()
    joints = solve_joints(chain, solve_joints(chain, HOME, pointing_down((0.6, 0, 0.1))), pose)
    assert ARM.reaches(pose) == np.allclose(link_poses(chain, joints)[8], pose, atol=0.002)
