"""The Robotiq's driver and its real library, against a Modbus stand-in."""

import contextlib

import pytest
from support.driving import until
from support.stand_in_robotiq import StandInRobotiq

from carryon.errors import CarryOnError
from carryon.nodes.franka.fr3.hand import Hand
from carryon.nodes.franka.fr3.robotiq import Robotiq


@pytest.fixture
def device():
    with contextlib.closing(StandInRobotiq(obstacle=150)) as device:
        yield device


def test_it_grasps_with_the_tasks_force_keeps_the_load_over_a_restart_and_opens_fully(device):
    with contextlib.closing(Hand(Robotiq(device.port), 0.085)) as hand:
        assert hand.grip == (0.085, False, False)
        hand.force = 63
        hand.command(True)
        until(lambda: hand.grip.grasping)
        assert hand.grip.width == pytest.approx(0.030, abs=0.001) and device.request[5] == 51
    with contextlib.closing(Hand(Robotiq(device.port), 0.085)) as hand:
        assert until(lambda: hand.grip.grasping) and device.activations == 0
        hand.command(False)
        until(lambda: hand.grip == (0.085, False, False))


def test_a_fault_is_reported_and_only_an_activation_ends_it(device):
    with contextlib.closing(Hand(Robotiq(device.port), 0.085)) as hand:
        device.fault = 0x0E
        assert "fault code 14" in until(lambda: hand.fault)
    with contextlib.closing(Robotiq(device.port)) as gripper:
        assert gripper.state.max_width == 0 and device.activations == 0
        gripper.activate()
        assert gripper.state.max_width == 0.085 and device.activations == 1


def test_a_wrong_port_is_named(tmp_path):
    with pytest.raises(CarryOnError, match=r"No Robotiq gripper answers at .*ttyUSB7"):
        Robotiq(str(tmp_path / "ttyUSB7"))
