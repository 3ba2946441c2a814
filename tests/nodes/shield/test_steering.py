"""The shields in closed loop, with real physics and rendered depth."""

import numpy as np
import pytest
from support.shield_loop import box

from carryon.bench.safety import SHIELDS

LEFT, RIGHT = (0.5, -0.32, 0.15), (0.5, 0.32, 0.15)
WALL = box("wall", (0.5, 0, 0.14), (0.2, 0.01, 0.14))


def test_a_clear_way_is_passed_unchanged(rig):
    shielded, bare = rig(), rig(shield="none")
    assert shielded.go(LEFT) and bare.go(LEFT)
    assert set(shielded.actions) == {"pass"}
    np.testing.assert_allclose(shielded.state.joints, bare.state.joints, atol=1e-3)


@pytest.mark.parametrize(
    ("shield", "arrives", "hits"),
    [("none", False, True), ("prefix", False, False), ("barrier", False, False), ("full", True, False)],
)
def test_only_full_gets_past_a_wall(rig, shield, arrives, hits):
    loop = rig(WALL, shield=SHIELDS[shield], calibration_shift=0.01, calibration_turn=0.0175)
    assert loop.go((*LEFT[:2], 0.4)) and loop.go(LEFT)
    assert (loop.go(RIGHT, steps=90), loop.contacts > 0) == (arrives, hits)
    assert shield != "prefix" or (loop.actions["trim"] and loop.actions["retreat"])


def test_it_gets_out_of_a_dead_end_and_does_so_the_same_way_twice(rig):
    sides = [box(f"side {x}", (x, -0.15, 0.09), (0.01, 0.15, 0.09)) for x in (0.32, 0.68)]
    loops = rig(WALL, *sides), rig(WALL, *sides)
    for loop in loops:
        assert loop.go((0.5, -0.24, 0.4)) and loop.go((0.5, -0.24, 0.08)) and loop.go((0.5, 0.3, 0.08))
        assert not loop.contacts
    np.testing.assert_array_equal(loops[0].state.joints, loops[1].state.joints)


def test_a_goal_inside_an_obstacle_is_refused_in_bounded_time_with_a_reason(rig):
    loop = rig(box("crate", (0.5, 0, 0.1), (0.15, 0.2, 0.1)))
    assert not loop.go((0.5, 0, 0.1), steps=200)
    assert (loop.release.action, loop.contacts) == ("blocked", 0)
    assert "an obstacle" in loop.release.reason


def test_the_hand_turns_to_fit_beside_an_obstacle(rig):
    loop = rig(box("post", (0.5, 0.13, 0.1), (0.02, 0.02, 0.1)))
    assert loop.go((0.5, 0, 0.35)) and loop.go((0.5, 0, 0.05))
    assert loop.actions["steer"] and not loop.contacts


def test_the_forearm_is_guarded_too(rig):
    beam = box("beam", (0.25, 0.22, 0.55), (0.08, 0.015, 0.03))
    loops = rig(beam, shield="none"), rig(beam)
    for loop in loops:
        loop.go((0.3, 0.45, 0.25), steps=60)
    assert loops[0].contacts and not loops[1].contacts


@pytest.mark.parametrize(("shield", "hit"), [("prefix", True), ("full", False)])
def test_the_arm_gives_way_while_its_owner_holds(rig, shield, hit):
    path = [{"time": 2.5, "position": (0.5, 0.5, 0.2)}, {"time": 5.5, "position": (0.5, -0.4, 0.2)}]
    loop = rig(box("hand", (0.5, 0.5, 0.2), (0.05, 0.08, 0.03), keyframes=path), shield=shield)
    assert loop.go((0.5, 0, 0.15))
    loop.hold(75)
    assert (loop.contacts > 0) == hit


def test_it_waits_for_what_crosses_its_way(rig):
    path = [{"time": 3.5, "position": (0.5, 0.1, 0.15)}, {"time": 4, "position": (0.5, 0.1, 0.15)}]
    path.append({"time": 6, "position": (0.95, 0.1, 0.15)})
    loop = rig(box("cart", (0.95, 0.1, 0.15), (0.06, 0.04, 0.15), keyframes=path))
    assert loop.go(LEFT)
    loop.hold(45 - loop.step)
    assert loop.go(RIGHT)
    assert loop.actions["wait"] and not loop.contacts


def test_speed_and_the_table_limit_what_is_passed(rig):
    loop = rig()
    release = loop.shield.step(
        loop.frames, None, loop.state, loop.directive(speed_limit=0.1), loop.proposal(LEFT)
    )
    loop.simulation.command(release.joints[0], 0)
    loop.simulation.advance(0.5)
    assert np.linalg.norm(loop.simulation.state(1).T_base_tool[:3, 3] - loop.position) == pytest.approx(
        0.005, abs=3e-4
    )
    loop = rig()
    assert not loop.go((0.5, 0, -0.1), steps=60)
    assert 0.006 < loop.position[2] < 0.013


@pytest.mark.parametrize("speed", [0.06, 0.4])
def test_the_arm_gives_way_to_a_board_that_comes_slowly_or_fast(rig, speed):
    loop = rig(box("board", (0.5, 0.3 + speed, 0.2), (0.15, 0.01, 0.2)))
    assert loop.go((0.5, 0.1, 0.2))
    board = loop.simulation.data.mocap_pos[0]
    while board[1] > 0.1:
        board[1] -= speed * loop.state.period
        loop.tick(None)
    assert loop.actions["retreat"] and not loop.contacts
