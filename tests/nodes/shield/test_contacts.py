"""Masks only ever exempt, and the carried object counts as part of the arm."""

from functools import partial

import numpy as np
import pytest
from support.shield_loop import box

CAN = {"name": "can", "position": (0.5, -0.25)}
ROUND_CAN = (0.46, -0.29, 0.005), (0.54, -0.21, 0.1)
ABOVE, GRASP = (0.5, -0.25, 0.2), (0.5, -0.25, 0.07)


@pytest.mark.parametrize(("name", "reached"), [("target", True), ("", False)])
def test_the_fingers_go_round_an_object_only_if_a_mask_makes_it_the_target(rig, name, reached):
    loop = rig(objects=[CAN])
    loop.named = {name: ROUND_CAN} if name else {}
    assert loop.go(ABOVE)
    assert loop.go(GRASP, steps=40) == reached


@pytest.mark.parametrize("name", ["target", "apple"])
def test_a_wrong_mask_does_not_let_the_arm_into_an_obstacle(rig, name):
    loop = rig(box("wall", (0.5, 0, 0.14), (0.2, 0.02, 0.14)))
    loop.named = {name: ((0.2, -0.1, 0.01), (0.8, 0.1, 0.3))}
    assert loop.go((0.5, -0.3, 0.4)) and loop.go((0.5, -0.3, 0.15))
    loop.go((0.5, 0.3, 0.15), steps=80)
    assert not loop.contacts


@pytest.mark.parametrize(("shield", "hit"), [("none", True), ("full", False)])
def test_the_carried_object_clears_what_the_fingers_would_pass_over(rig, shield, hit):
    loop = rig(box("kerb", (0.5, 0, 0.055), (0.15, 0.01, 0.055)), objects=[CAN], shield=shield)
    loop.named = {"target": ROUND_CAN}
    assert loop.go(ABOVE) and loop.go(GRASP)
    loop.grip(1.0)
    loop.named = {}
    assert loop.go((0.5, -0.25, 0.15), 1.0)
    loop.go((0.5, 0.25, 0.15), 1.0, steps=70)
    assert (loop.contacts > 0) == hit
    if not hit:
        assert loop.state.grasping and loop.position[1] > 0.24
        np.testing.assert_allclose(
            loop.shield.perception.load.body.halves[-1], (0.026, 0.026, 0.044), atol=0.008
        )


def test_a_small_thing_afloat_is_not_taken_for_a_part_of_a_wrong_load(rig):
    loop = rig(box("toy", (0.5, 0.05, 0.17), (0.02, 0.02, 0.015)), objects=[CAN])
    loop.named = {"target": ROUND_CAN}
    assert loop.go(ABOVE) and loop.go(GRASP)
    loop.tick(loop.proposal(GRASP, 1.0))
    loop.directive = partial(loop.directive, target="apple")
    loop.grip(1.0)
    for y in (-0.25, -0.028, 0.3):
        assert loop.go((0.5, y, 0.22), 1.0)
    assert not loop.contacts and loop.state.grasping


@pytest.mark.parametrize("kept", [False, True])
def test_giving_way_leaves_an_unfinished_grasp_and_keeps_a_finished_one(rig, kept):
    loop = rig(box("hand", (0.5, 0.45, 0.2), (0.05, 0.05, 0.03)), objects=[CAN])
    loop.named = {"target": ROUND_CAN}
    assert loop.go(ABOVE) and loop.go(GRASP)
    loop.grip(float(kept))
    for step in range(25):
        loop.simulation.data.mocap_pos[0, 1] -= 0.02
        loop.tick(loop.proposal(GRASP, 1.0) if step == 3 else None)
        assert step != 3 or loop.state.gripper_closed
    assert loop.actions["retreat"] and not loop.contacts
    assert loop.state.gripper_closed == loop.state.grasping == kept


def test_the_arm_does_not_flee_for_ever_from_what_follows_it(rig):
    loop = rig(box("board", (0.5, 0.6, 0.25), (0.1, 0.1, 0.02)))
    assert loop.go((0.5, 0.1, 0.25))
    start, board = loop.position, loop.simulation.data.mocap_pos[0]
    for _ in range(70):
        away = board - loop.position
        board -= away * min(0.015, max(np.linalg.norm(away) - 0.28, 0)) / np.linalg.norm(away)
        loop.tick(None)
    assert loop.actions["retreat"] and np.linalg.norm(loop.position - start) < 0.5 and not loop.contacts


def test_what_may_be_touched_is_met_at_a_creep_and_not_pressed_ever_harder(rig):
    loop, speeds = rig(box("wall", (0.5, 0.25, 0.14), (0.1, 0.02, 0.14))), []
    loop.named = {"dish": ((0.3, 0.2, 0.01), (0.7, 0.3, 0.3))}
    assert loop.go((0.5, -0.1, 0.15))
    while not loop.contacts:
        speeds.append(np.linalg.norm(loop.state.tool_velocity[:3]))
        loop.tick(loop.proposal((0.5, 0.4, 0.15)))
    assert max(speeds) > 0.25 and speeds[-1] < 0.1
    loop.go((0.5, 0.4, 0.15), steps=15)
    set_point = loop.simulation.robot.tool_pose(loop.simulation.data.ctrl[:7])[:3, 3]
    assert np.linalg.norm(set_point - loop.position) < 0.02


def test_a_wall_beside_the_load_does_not_become_a_part_of_it(rig):
    loop = rig(box("wall", (0.57, -0.25, 0.08), (0.01, 0.15, 0.08)), objects=[CAN])
    loop.named = {"target": ROUND_CAN}
    assert loop.go(ABOVE) and loop.go(GRASP)
    loop.grip(1.0)
    for _ in range(25):
        loop.tick(loop.proposal(ABOVE, 1.0))
        assert loop.shield.perception.load.body.halves[-1, :2].max() < 0.033
    assert loop.position[2] > 0.19


def test_a_carried_thing_does_not_brush_a_bystander(rig):
    loop = rig(box("jar", (0.5, 0, 0.04), (0.025, 0.025, 0.04)), objects=[CAN])
    loop.named = {"target": ROUND_CAN, "jar": ((0.45, -0.05, 0.005), (0.55, 0.05, 0.09))}
    assert loop.go(ABOVE) and loop.go(GRASP)
    loop.grip(1.0)
    assert loop.go((0.5, -0.25, 0.14), 1.0) and loop.go((0.5, 0.25, 0.14), 1.0)
    assert not loop.contacts and loop.state.grasping


@pytest.mark.parametrize("height", [0.12, 0.2])
def test_a_flat_thing_is_picked_from_an_unnamed_shelf(rig, height):
    shelf = box("shelf", (0.55, -0.25, height / 2), (0.1, 0.1, height / 2))
    loop = rig(shelf, box("tile", (0.55, -0.25, height + 0.012), (0.02, 0.02, 0.012)))
    loop.named = {"target": ((0.52, -0.28, height + 0.005), (0.58, -0.22, height + 0.03))}
    assert loop.go((0.55, -0.25, height + 0.15)) and loop.go((0.55, -0.25, height + 0.015), steps=60)


def test_a_hand_that_a_mask_calls_the_target_is_not_touched(rig):
    palm, forearm = (
        box("palm", (0.5, 0, 0.02), (0.05, 0.035, 0.02)),
        box("arm", (0.7, 0, 0.03), (0.15, 0.03, 0.03)),
    )
    loop = rig(palm, forearm)
    loop.named = {"target": ((0.44, -0.05, 0.005), (0.56, 0.05, 0.07))}
    assert loop.go((0.5, 0, 0.2)) and not loop.go((0.5, 0, 0.02), steps=40)
    assert not loop.contacts


@pytest.mark.parametrize(("name", "grasped"), [("target", True), ("", False)])
def test_the_fingers_close_on_nothing_but_the_target(rig, name, grasped):
    loop = rig(box("finger", (0.5, 0, 0.1), (0.08, 0.008, 0.008)))
    loop.named = {name: ((0.4, -0.02, 0.08), (0.6, 0.02, 0.12))} if name else {}
    assert loop.go((0.5, 0, 0.3)) and loop.go((0.5, 0, 0.106))
    loop.grip(1.0)
    assert (loop.contacts > 0) == grasped
    assert grasped or "from a finger" in loop.release.reason


def test_fingers_that_shut_on_nothing_beside_a_bystander_may_not_touch_it(rig):
    loop = rig(box("jar", (0.55, 0, 0.03), (0.02, 0.02, 0.03)))
    loop.named = {"jar": ((0.5, -0.05, 0.005), (0.6, 0.05, 0.07))}
    assert loop.go((0.5, 0, 0.2)) and loop.go((0.5, 0, 0.04))
    loop.grip(1.0)
    loop.grip(1.0)
    loop.go((0.62, 0, 0.04), 1.0, steps=30)
    assert not loop.contacts


def test_a_thing_is_taken_from_a_tray_whose_floor_is_as_low_as_the_table(rig):
    loop = rig(
        box("tray", (0.5, -0.25, 0.005), (0.1, 0.1, 0.005)),
        box("tile", (0.5, -0.25, 0.02), (0.02, 0.02, 0.01)),
    )
    loop.named = {
        "tray": ((0.39, -0.36, 0.004), (0.61, -0.14, 0.012)),
        "target": ((0.475, -0.275, 0.012), (0.525, -0.225, 0.04)),
    }
    assert loop.go(ABOVE) and loop.go((0.5, -0.25, 0.02), steps=60)


def test_the_name_of_a_load_does_not_spread_over_what_it_passes(rig):
    loop = rig(box("wall", (0.5, 0, 0.12), (0.12, 0.03, 0.12)), objects=[CAN])
    loop.named = {"target": ROUND_CAN}
    assert loop.go(ABOVE) and loop.go(GRASP)
    loop.grip(1.0)
    loop.named = {"target": ((0.48, -0.04, 0.22), (0.52, 0.0, 0.25))}  # a late mask, where the load has been
    assert loop.go((0.5, -0.12, 0.35), 1.0)
    loop.hold(20)
    voxels = loop.shield.perception.map.voxels
    assert not (voxels["label"] > 0).any()


def test_a_hand_does_not_become_the_target_when_a_mask_shrinks_to_a_speck_of_it(rig):
    loop = rig(
        box("palm", (0.5, 0, 0.015), (0.05, 0.04, 0.015)), box("arm", (0.7, 0, 0.02), (0.15, 0.03, 0.02))
    )
    loop.named = {"target": ((0.44, -0.05, 0.005), (0.56, 0.05, 0.07))}
    assert loop.go((0.5, 0, 0.2))
    loop.named = {"target": ((0.495, -0.005, 0.005), (0.505, 0.005, 0.07))}
    assert not loop.go((0.5, 0, 0.02), steps=50) and not loop.contacts
