"""The last check before the arm, against real physics."""

import numpy as np
import pytest

from carryon.conventions import PERIOD_S, lease_s
from carryon.messages.control import Directive, Release, Stop
from carryon.nodes.franka.path_follower import PathFollower
from carryon.robot.model import HOME
from carryon.sim.physics import Simulation
from carryon.sim.world import World

PATH = HOME + np.outer(np.arange(1, 41), [0.02, 0, 0, 0, 0, 0, 0])
LEASE = {"epoch": 3, "owner": "policy", "expires": 10.0}


def turned(*messages, seconds=1.0):
    """How far the first joint turns after these messages, and then silence."""
    simulation = Simulation(World(), seed=0)
    follower = PathFollower(simulation)
    for message in messages:
        follower.take(message)
    for _ in range(round(seconds / 0.01)):
        follower.drive()
        simulation.advance(0.01)
    return simulation.state(0).joints[0]


def release(epoch=3, joints=PATH):
    return Release(epoch=epoch, joints=joints, gripper=np.zeros(len(joints)))


def test_in_silence_the_arm_stops_within_the_lease_however_long_the_path():
    assert 0.02 < turned(Directive(**LEASE), release()) <= 0.02 * (lease_s(PERIOD_S) / PERIOD_S + 0.5)


@pytest.mark.parametrize(
    "messages",
    [
        [release()],
        [Directive(**LEASE), release(epoch=2)],
        [Directive(**LEASE | {"expires": 0.0}), release()],
        [Directive(**LEASE | {"owner": "nobody"}), release()],
        [Directive(**LEASE), release(joints=PATH * np.nan)],
        [Directive(**LEASE), release(), Directive(epoch=4), Directive(**LEASE, step=5)],
        [Directive(**LEASE), release(), Stop(latched=True)],
        [Stop(latched=True), Directive(**LEASE), release(), Stop(latched=False)],
    ],
    ids=["no lease", "old epoch", "expired", "no owner", "NaN", "late old lease", "stop", "unlatched"],
)
def test_nothing_else_moves_the_arm(messages):
    assert abs(turned(*messages)) < 1e-4


def test_straying_from_the_path_is_a_fault_that_bars_the_epoch():
    simulation = Simulation(World(), seed=0)
    follower = PathFollower(simulation)
    for message in (Directive(**LEASE), release()):
        follower.take(message)
    follower.drive()
    assert follower.measure(0).fault == ""
    simulation.data.qpos[3] += 0.2
    assert "joint 4 strayed" in follower.measure(1).fault
    follower.drive()
    simulation.advance(0.5)
    assert abs(simulation.state(0).joints[0]) < 0.005
