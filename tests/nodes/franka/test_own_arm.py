"""The example's arm class behind the follower and the interlock, and classes that go wrong."""

import threading
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from carryon.config.rig import Rig, load_rig
from carryon.config.settings import Settings
from carryon.errors import CarryOnError
from carryon.messages.control import ArmCommand, Directive, Release
from carryon.nodes.franka.interlock import Interlock
from carryon.nodes.franka.own_arm import OwnArm
from carryon.nodes.franka.path_follower import PathFollower
from carryon.robot.model import HOME

EXAMPLE = Path(__file__).parents[3] / "examples/rig_my_arm.yml"


class Troubled:
    calls, trouble, freed = None, None, None

    def __init__(self, joints=tuple(HOME), width=0.08):
        self._reading = joints, width

    def read(self):
        if self.trouble == "hangs":
            self.freed.wait(30)
        if self.trouble == "raises":
            raise OSError("the cable is out")
        return self._reading

    def command(self, joints, gripper):
        self.calls.append("command")

    def stop(self):
        self.calls.append("stop")


@pytest.fixture
def troubled(monkeypatch):
    monkeypatch.setattr(Troubled, "calls", [])
    monkeypatch.setattr(Troubled, "trouble", None)
    monkeypatch.setattr(Troubled, "freed", threading.Event())
    yield lambda **options: OwnArm(
        Rig(rate_hz=10, arm={"backend": f"{__name__}:Troubled", "watchdog_s": 0.9, "options": options})
    )
    Troubled.freed.set()


def eventually(condition):
    for _ in range(1000):
        if found := condition():
            return found
        time.sleep(0.01)
    raise AssertionError("it never happened")


@pytest.mark.parametrize("simulated", [True, False])
def test_the_example_moves_only_once_armed_and_a_real_arm_needs_live_cameras(simulated):
    rig = load_rig(EXAMPLE)
    rig = rig.model_copy(update={"arm": rig.arm.model_copy(update={"watchdog_s": 0.9})})
    with closing(OwnArm(rig)) as arm:
        interlock = Interlock(PathFollower(arm), arm, rig, Settings(), simulated and arm.simulated)
        steps = iter(range(10_000))

        def turned(epoch):
            state = interlock.measure(next(steps))
            stamp, path = state.stamp | {"epoch": epoch}, np.add(HOME, [[0.02, 0, 0, 0, 0, 0, 0]])
            interlock.follower.take(Directive(**stamp, owner="policy", expires=state.time + 1))
            interlock.follower.take(Release(**stamp, joints=path, gripper=np.zeros(1), shielded=True))
            interlock.drive()
            time.sleep(0.02)
            return state.joints[0] > 0.01 and state

        assert not any(turned(1) for _ in range(5))
        interlock.take(ArmCommand(kind="arm", number=1))
        (reply,) = eventually(interlock.replies)
        if simulated:
            assert not any(turned(1) for _ in range(5))  # arming alone moves nothing
            assert eventually(lambda: turned(2)).speed_limit < 0.1
        else:
            assert "live" in reply.reason


def test_the_arm_is_stopped_when_commands_cease(troubled):
    with closing(troubled()) as arm:
        arm.engage().result()
        arm.command(HOME, 0.0)
        eventually(lambda: Troubled.calls == ["command", "stop"])
        assert not arm.fault


@pytest.mark.parametrize(("trouble", "fault"), [("hangs", "has not returned"), ("raises", "cable is out")])
def test_a_call_that_goes_wrong_stops_the_arm_until_it_is_cleared(troubled, trouble, fault):
    with closing(troubled()) as arm:
        arm.engage().result()
        Troubled.trouble = trouble
        assert fault in eventually(lambda: arm.fault)
        eventually(lambda: "stop" in Troubled.calls)
        Troubled.trouble = None
        Troubled.freed.set()
        arm.command(HOME, 0.0)
        assert arm.clear().result() == "" == arm.fault and "command" not in Troubled.calls


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"joints": np.degrees(HOME).tolist()}, "7 angles in radians"),
        ({"joints": [0] * 6}, "7 angles"),
        ({"width": 80}, "metres"),
        ({"colour": "red"}, "Cannot make the arm"),
    ],
)
def test_a_class_that_reads_nonsense_is_refused_at_the_start(troubled, options, message):
    with pytest.raises(CarryOnError, match=message):
        troubled(**options)
