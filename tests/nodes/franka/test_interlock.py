"""Arming and its refusals, with real physics behind the follower."""

from concurrent.futures import Future
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carryon.config.rig import Rig
from carryon.config.settings import Settings
from carryon.conventions import PERIOD_S, lease_s
from carryon.messages.control import ArmCommand, Directive, Release, Stop
from carryon.nodes.franka.interlock import Interlock, answered
from carryon.nodes.franka.path_follower import PathFollower
from carryon.sim.physics import Simulation
from carryon.sim.world import World

ROBOT = {"backend": "fr3", "address": "192.0.2.1"}  # nothing here connects to it
REAL_CAMERAS = {"backend": "realsense", "external": {"serial": "a"}, "wrist": {"serial": "b"}}


class Drive:
    def __init__(self):
        self.fault, self.engagements, self.engaging = "", 0, answered()

    def engage(self):
        self.engagements += 1
        return self.engaging

    def disengage(self):
        return answered()

    def clear(self):
        self.fault = ""
        return answered()


class Bench:
    """A shield and an executive that always ask for the first joint to turn."""

    def __init__(self, arm=ROBOT, cameras=None, shadow=False, **release):
        self.arm, self.drive, self.epoch, self.steps, self.number = Simulation(World(), 0), Drive(), 1, 0, 0
        self.release = Release(**{"shielded": True, "live": True} | release)
        rig = Rig(arm=arm, cameras=cameras or {})
        self.interlock = Interlock(PathFollower(self.arm), self.drive, rig, Settings(shadow=shadow))
        self.turned(2)

    def turned(self, steps=4, answers=True):
        before = self.arm.data.ctrl[0]
        for _ in range(steps):
            self.state = state = self.interlock.measure(self.steps)
            stamp, path = (
                state.stamp | {"epoch": self.epoch},
                self.arm.data.ctrl[None, :7] + 0.004 * np.eye(7)[0],
            )
            if answers:
                self.interlock.follower.take(
                    Directive(**stamp, owner="policy", expires=state.time + lease_s(PERIOD_S))
                )
                self.interlock.follower.take(replace(self.release, **stamp, joints=path, gripper=np.zeros(1)))
            self.interlock.drive()
            self.arm.advance(PERIOD_S)
            self.steps += 1
        return abs(self.arm.data.ctrl[0] - before) > 1e-9

    def order(self, kind):
        self.number += 1
        self.interlock.take(ArmCommand(kind=kind, number=self.number))
        return self.interlock.replies()

    def arm_and_resume(self):
        assert self.order("arm")[0].code == "accepted"
        self.epoch += 1


def test_motion_needs_arming_and_then_a_new_epoch():
    bench = Bench()
    assert not bench.turned() and not bench.state.armed and "not armed" in bench.state.refusal
    assert bench.order("arm")[0].code == "accepted"
    assert not bench.turned() and bench.state.armed and not bench.state.refusal
    bench.epoch += 1
    assert bench.turned()
    assert bench.order("arm")[0].code == "accepted" and bench.turned(), "arming twice changes nothing"
    bench.order("disarm")
    assert not bench.turned()


@pytest.mark.parametrize(
    ("setup", "why"),
    [
        ({"shielded": False}, "shield is off"),
        ({"live": False}, "not every camera is live"),
        ({"camera_fault": "the external camera was bumped"}, "bumped"),
        ({"cameras": REAL_CAMERAS}, "carryon calibrate"),
        ({"shadow": True}, "shadow mode"),
        ({"shadow": True, "arm": {}}, "shadow mode"),
        ({"arm": ROBOT | {"address": "127.0.0.1"}, "shielded": False}, "shield is off"),
    ],
)
def test_arming_is_refused(setup, why):
    bench = Bench(**setup)
    (reply,) = bench.order("arm")
    assert reply.code == "refused" and why in reply.reason
    bench.epoch += 1
    assert not bench.turned() and bench.drive.engagements == 0


def test_only_a_robot_on_loopback_arms_without_live_cameras():
    bench = Bench(ROBOT | {"address": "127.0.0.1"}, live=False)
    bench.arm_and_resume()
    assert bench.turned()


def test_an_old_word_from_the_shield_or_a_latched_stop_arms_nothing():
    bench = Bench()
    bench.turned(12, answers=False)
    assert "doesn't answer" in bench.order("arm")[0].reason
    bench.turned()
    bench.interlock.follower.take(Stop(latched=True))
    assert "latched" in bench.order("arm")[0].reason


def test_a_reflex_outlasts_new_epochs_and_clearing_does_not_arm():
    bench = Bench()
    bench.arm_and_resume()
    assert bench.turned()
    bench.drive.fault = "cartesian_reflex"
    bench.epoch += 1
    assert not bench.turned() and bench.state.fault == "cartesian_reflex"
    assert "cartesian_reflex" in bench.order("arm")[0].reason
    bench.order("clear")
    bench.epoch += 1
    assert not bench.turned() and not bench.state.fault
    bench.arm_and_resume()
    assert bench.turned()


def test_a_repeated_command_gets_the_first_reply_and_does_nothing():
    bench = Bench()
    first = bench.order("arm")
    bench.order("disarm")
    bench.interlock.take(ArmCommand(kind="arm", number=1))
    assert bench.interlock.replies() == first
    bench.epoch += 1
    assert not bench.turned()


def test_a_disarm_overtakes_an_arming_that_is_under_way():
    bench = Bench()
    bench.drive.engaging = Future()
    assert bench.order("arm") == []
    assert [reply.code for reply in bench.order("disarm")] == ["refused", "accepted"]
    bench.drive.engaging.set_result("")
    bench.interlock.replies()
    bench.epoch += 1
    assert not bench.turned()


def test_the_slow_start_is_used_up_by_motion_alone_and_begins_anew_with_each_arming():
    bench = Bench(ROBOT | {"slow_start_s": 1})
    bench.order("arm")
    bench.turned(30)
    assert bench.state.speed_limit == 0.05
    bench.epoch += 1
    bench.turned(12)
    assert 0.1 < bench.state.speed_limit < 0.2
    bench.turned(15)
    assert bench.state.speed_limit == 0.25
    bench.order("disarm")
    bench.order("arm")
    bench.turned(1)
    assert bench.state.speed_limit == 0.05


@settings(max_examples=25)
@given(st.lists(st.sampled_from(["arm", "disarm", "clear", "reflex", "epoch"]), max_size=12))
def test_the_arm_moves_exactly_when_armed_without_a_fault_in_a_later_epoch(events):
    bench, armed, resumed = Bench(), False, False
    for event in events:
        if event == "reflex":
            bench.drive.fault, armed = "reflex", False
        elif event == "epoch":
            bench.epoch, resumed = bench.epoch + 1, True
        else:
            if event == "arm" and not armed:
                armed, resumed = not bench.drive.fault, False
            armed &= event != "disarm"
            bench.order(event)
        assert bench.turned(1) == (armed and resumed)
