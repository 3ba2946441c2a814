"""The driver against franka-sim, which checks the FR3's limits and raises reflexes by itself."""

import contextlib
import os
import subprocess
import time
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
import pytest
from support.arm_kit import stream
from support.driving import until

from carryon.config.arm import ArmConfig
from carryon.errors import CarryOnError
from carryon.nodes.franka.fr3.driver import Fr3

ASSETS = Path(distribution("franky-sim").locate_file("franky_sim/assets"))
SERVE = """
from franka_sim import FrankaSimServer
FrankaSimServer(host="127.0.0.1", enforce_motion_limits=True, gripper_object_width=0.04).start()
"""


@pytest.fixture(scope="module")
def arm(tmp_path_factory):
    def connect():
        assert server.poll() is None
        with contextlib.suppress(CarryOnError):
            return Fr3(ArmConfig(backend="fr3", address="127.0.0.1", watchdog_s=0.8))
        time.sleep(0.5)
        return None

    folder = tmp_path_factory.mktemp("model")
    (folder / "fr3.xml").write_bytes((ASSETS / "fr3.xml").read_bytes())
    (folder / "assets").symlink_to(ASSETS / "meshes")
    environment = os.environ | {"FR3_MJCF": str(folder / "fr3.xml")}
    with subprocess.Popen([os.environ["FRANKA_SIM_PYTHON"], "-c", SERVE], env=environment) as server:
        try:
            with contextlib.closing(until(connect)) as arm:
                assert arm.engage().result(20) == ""
                yield arm
        finally:
            server.terminate()


def test_abrupt_starts_and_stops_raise_no_reflex(arm):
    start, step = arm.state(0).joints, 0.05 * np.array([0.7, -0.4, 0.4, -0.4, 1.0, 1.0, 2.0])
    path = start + np.outer([1, 2, 3, 4, 5, 6, 6, 6, 5, 4, 3, 2, 1, 0], step)
    stream(arm, path, rest_s=0.6)
    assert arm.fault == "" and np.abs(arm.state(0).joints - start).max() < 0.01


def test_a_grasp_is_known_by_its_width(arm):
    arm.command(arm.state(0).joints, 1.0)
    until(lambda: arm.state(0).grasping)
    assert arm.state(0).gripper_width == pytest.approx(0.04, abs=0.002)


def test_the_robots_own_reflex_is_reported_and_cleared_and_the_grip_is_kept(arm):
    start = arm.state(0).joints
    stream(arm, start + np.outer(range(1, 5), [0, 0, 0, 0, 0, 0, -0.6]), gripper=1.0)
    assert "_violation" in until(lambda: arm.fault, 10)
    assert arm.engage().result(20) != ""
    assert arm.clear().result(20) == ""
    assert arm.engage().result(20) == ""
    goal = arm.state(0).joints + 0.02
    stream(arm, [goal], gripper=1.0, rest_s=0.5)
    assert arm.fault == "" and np.abs(arm.state(0).joints - goal).max() < 0.01
    assert arm.state(0).grasping
