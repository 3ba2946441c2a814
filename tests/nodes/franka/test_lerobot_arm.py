"""LeRobot's own SO-101 class and motor bus, against servos on a pseudo-terminal."""

import contextlib
import json
import os
from pathlib import Path

import numpy as np
import pytest
from support.driving import until
from support.environments import lerobot_python
from support.stand_in_feetech import GOAL, HIGH, LOW, MIDDLE, TORQUE, StandInServos

from carryon.config.rig import Rig
from carryon.errors import CarryOnError
from carryon.nodes.franka import own_arm

MOTORS = ("shoulder_pan", "shoulder_lift", "elbow_flex", "wrist_flex", "wrist_roll", "gripper")
MODEL = os.environ.get("SO101_MODEL", str(Path(__file__).with_name("small_arm.xml")))


def rig_with(python, robot, **more):
    lerobot = {"python": python, "robot": robot, "unit": "degrees", "gripper_open": 100} | more
    return Rig(robot=MODEL, arm={"backend": "lerobot", "watchdog_s": 0.9, "lerobot": lerobot})


@pytest.fixture
def so101(tmp_path, monkeypatch):
    """The servos, and LeRobot's options for them."""
    monkeypatch.setattr(own_arm, "CONNECT_TIMEOUT_S", 300)
    ranges = {"drive_mode": 0, "homing_offset": 0, "range_min": LOW, "range_max": HIGH}
    (tmp_path / "mine.json").write_text(json.dumps({m: {"id": n + 1} | ranges for n, m in enumerate(MOTORS)}))
    with contextlib.closing(StandInServos()) as servos:
        yield (
            servos,
            {"type": "so101_follower", "port": servos.port, "id": "mine", "calibration_dir": str(tmp_path)},
        )


@pytest.mark.extras
def test_an_so101_follows_keeps_its_torque_and_reports_a_dead_bus(so101):
    servos, options = so101
    rig, goal = (
        rig_with(lerobot_python(), options, offsets=[0, 0, 0, 0, 0.2]),
        np.array([0.1, -0.2, 0.3, 0, 0]),
    )
    with contextlib.closing(own_arm.OwnArm(rig)) as arm:
        assert arm.state(0).joints == pytest.approx([0, 0, 0, 0, -0.2]) and arm.engage().result(60) == ""
        assert servos.goals == 0
        for gripper, ticks, width in ((0, HIGH, rig.description.gripper.max_width), (1, LOW, 0)):
            until(lambda: arm.command(goal, gripper) or servos.values(GOAL)[5] == ticks)  # noqa: B023
            until(lambda: arm.state(0).gripper_width == pytest.approx(width))  # noqa: B023
        assert servos.values(GOAL)[:5] == pytest.approx(
            MIDDLE + np.r_[goal[:4], 0.2] * 4095 / 2 / np.pi, abs=3
        )
        assert arm.state(0).joints == pytest.approx(goal, abs=0.005) and not arm.fault
    assert servos.values(TORQUE, "B") == [1] * 6 and servos.values(GOAL)[5] == LOW
    with contextlib.closing(own_arm.OwnArm(rig)) as arm:
        servos.silent = True
        assert "LeRobot: " in until(lambda: arm.fault)


@pytest.mark.extras
def test_an_arm_that_is_not_calibrated_is_refused(so101):
    with pytest.raises(CarryOnError, match="lerobot-calibrate"):
        own_arm.OwnArm(rig_with(lerobot_python(), so101[1] | {"id": "another"}))


def test_a_python_without_lerobot_is_named(tmp_path):
    with pytest.raises(CarryOnError, match=r"cannot run .*python3"):
        own_arm.OwnArm(rig_with(tmp_path / "python3", {"type": "so101_follower"}))
