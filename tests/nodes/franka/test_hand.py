"""The hand's calls block. This gripper's last until the test lets them return."""

import contextlib
import threading
from types import SimpleNamespace

import pytest
from support.driving import until

from carryon.nodes.franka.fr3 import hand as hand_module
from carryon.nodes.franka.fr3.hand import Hand


class SlowGripper:
    def __init__(self, width=0.08, is_grasped=False):
        self.state = SimpleNamespace(width=width, max_width=0.08, is_grasped=is_grasped)
        self.calls, self.finish, self.error = [], threading.Semaphore(0), None

    def _call(self, name):
        self.calls.append(name)
        self.finish.acquire()
        if self.error:
            raise self.error
        return True

    def grasp(self, width, speed, force, epsilon_outer):
        return self._call("grasp")

    def move(self, width, speed):
        return self._call("open")


@pytest.fixture
def gripper():
    return SlowGripper()


@pytest.fixture
def hand(gripper):
    with contextlib.closing(Hand(gripper)) as hand:
        yield hand
        gripper.finish.release(5)


def close_on(hand, gripper, width):
    hand.command(True)
    until(lambda: gripper.calls == ["grasp"])
    gripper.state.width = width
    until(lambda: hand.grip.width == width)


def test_a_grasp_counts_once_the_fingers_press_and_until_the_load_slips(hand, gripper):
    close_on(hand, gripper, 0.03)
    assert hand.grip == (0.03, True, False)
    gripper.finish.release()
    until(lambda: hand.grip.grasping)
    gripper.state.width = 0.001
    until(lambda: not hand.grip.grasping)


def test_a_hold_drops_the_command_that_has_not_begun(hand, gripper):
    close_on(hand, gripper, 0.03)
    hand.command(False)
    hand.hold()
    gripper.finish.release(2)
    until(lambda: hand.grip.grasping)
    assert gripper.calls == ["grasp"]


def test_a_load_from_before_a_restart_is_kept():
    gripper = SlowGripper(0.03, is_grasped=True)
    with contextlib.closing(Hand(gripper)) as hand:
        hand.hold()
        hand.command(True)
        assert hand.grip == (0.03, True, True)
    assert gripper.calls == []


def test_an_error_is_a_fault(hand, gripper):
    gripper.error = RuntimeError("Command failed!")
    gripper.finish.release()
    hand.command(False)
    assert "Command failed!" in until(lambda: hand.fault)


def test_a_call_that_never_returns_is_a_fault(hand, monkeypatch):
    monkeypatch.setattr(hand_module, "CALL_TIMEOUT_S", 0.05)
    hand.command(True)
    assert "not finished" in until(lambda: hand.fault)
