"""The driver against franky-sim. test_isolated.py runs this in a network namespace."""

import contextlib
import time

import numpy as np
import pytest
from support.arm_kit import stream
from support.driving import until
from support.stand_in_robot import ADDRESS, stand_in
from support.stand_in_robotiq import StandInRobotiq

from carryon.config.arm import ArmConfig
from carryon.config.rig import Rig
from carryon.config.settings import Settings
from carryon.errors import CarryOnError
from carryon.nodes.franka.fr3 import hand
from carryon.nodes.franka.fr3.driver import Fr3
from carryon.nodes.franka.probe import probe
from carryon.robot.description import load_robot
from carryon.robot.model import HOME

CONFIG = ArmConfig(
    backend="fr3", address=ADDRESS, watchdog_s=0.8, payload={"mass": 0.02, "centre": (0.05, 0, 0.04)}
)
SWEEP = np.array([0.02, 0.01, -0.01, 0.015, 0.02, -0.02, 0.03])


@pytest.fixture(scope="module")
def robot(tmp_path_factory):
    with stand_in(tmp_path_factory.mktemp("robot")) as robot:
        yield robot


@pytest.fixture
def arm(robot):
    with contextlib.closing(Fr3(CONFIG)) as arm:
        yield arm
        arm.disengage().result(60)
    assert not robot.controlled()


def test_without_a_robot_the_error_says_what_to_check():
    with pytest.raises(CarryOnError, match=r"Cannot connect to the FR3 at 127\.0\.0\.9.*activate FCI"):
        Fr3(CONFIG.model_copy(update={"address": "127.0.0.9"}))


def test_the_doctor_finds_a_ready_arm_and_takes_no_control(robot):
    findings = {finding.subject: finding for finding in probe(Rig(arm=CONFIG), Settings())}
    assert all(finding.ok for finding in findings.values()), findings
    assert "80 mm" in findings["hand"].detail and "0.73 kg" in findings["end effector"].detail
    assert not robot.controlled()


def test_a_robotiq_moves_for_no_connection_and_clear_activates_it(robot):
    with contextlib.closing(StandInRobotiq(activated=False)) as gripper:
        config = CONFIG.model_copy(update={"gripper_port": gripper.port})
        (failure,) = (found for found in probe(Rig(robot="droid", arm=config), Settings()) if not found.ok)
        with contextlib.closing(Fr3(config, robot=load_robot("droid"))) as arm:
            assert arm.engage().result(60) == failure.detail and "`carryon clear`" in failure.detail
            assert gripper.activations == 0 and arm.clear().result(60) == "" and gripper.activations == 1
            assert arm.engage().result(60) == "" and arm.state(0).gripper_width == 0.085


def test_connecting_sets_the_payload_and_moves_nothing(robot, arm):
    stream(arm, HOME + np.outer(range(1, 5), SWEEP), gripper=1.0)
    assert robot.payload() == (0.02, (0.05, 0, 0.04))
    assert not robot.controlled()
    state, (*_, x, y, z, width) = arm.state(0), robot.trace(-1)[0]
    assert np.abs(state.joints - HOME).max() < 0.002 and width > 0.079
    assert np.linalg.norm(state.T_base_tool[:3, 3] - (x, y, z)) < 1e-3


def test_the_arm_keeps_to_the_path_and_stands_when_commands_cease(robot, arm):
    assert arm.engage().result(20) == ""
    start, first = arm.state(0).joints, len(robot.trace())
    path = start + np.outer(range(1, 16), SWEEP)
    stream(arm, path)
    moving, (earlier, *_, later) = arm.state(0), robot.trace(-4)
    stream(arm, [], rest_s=0.6)
    travelled = robot.trace(first)[:, 1:8] - start
    aside = travelled - np.outer(travelled @ SWEEP / (SWEEP @ SWEEP), SWEEP)
    print("furthest from the path:", np.abs(aside).max(), "rad")
    assert np.abs(aside).max() < 0.01
    assert np.abs(arm.state(0).joints - path[-1]).max() < 0.01
    assert np.abs(arm.state(0).joint_velocities).max() < 0.02
    assert moving.tool_velocity[:3] == pytest.approx((later - earlier)[8:11] / 0.03, abs=0.06)
    assert np.linalg.norm(moving.tool_velocity[:3]) > 0.1
    stream(arm, [*path[-2::-1], start], rest_s=0.3)
    assert arm.fault == ""


def test_an_arm_that_stopped_against_something_does_not_spring_when_freed(robot, arm):
    assert arm.engage().result(20) == ""
    start = arm.state(0).joints
    robot.jam(True)
    stream(arm, start + np.outer(range(1, 5), [0.015, 0, 0, 0, 0, 0, 0]))
    arm.hold()
    stream(arm, [], rest_s=0.6)
    robot.jam(False)
    stream(arm, [], rest_s=0.4)
    assert np.abs(arm.state(0).joints - start).max() < 0.02


def test_closing_on_nothing_is_no_grasp_though_the_hand_says_so(arm):
    assert arm.engage().result(20) == ""
    joints = arm.state(0).joints
    arm.command(joints, 1.0)
    until(lambda: arm._hand._gripper.is_grasped)
    stream(arm, [], rest_s=0.1)
    assert arm.state(0).gripper_closed and not arm.state(0).grasping
    arm.command(joints, 0.0)
    until(lambda: arm.state(0).gripper_width > 0.075)


def test_a_gripper_call_that_blocks_holds_up_neither_the_stream_nor_the_watchdog(robot, arm, monkeypatch):
    monkeypatch.setattr(hand, "CALL_TIMEOUT_S", 300.0)
    assert arm.engage().result(20) == ""
    path = arm.state(0).joints + np.outer(range(1, 11), SWEEP) / 4
    robot.delay_hand(True)
    stream(arm, path, gripper=1.0, rest_s=0.3)
    assert arm._hand._calling_since < time.monotonic() - 0.5, "the call is still under way"
    assert np.abs(arm.state(0).joints - path[-1]).max() < 0.01 and arm.fault == ""
    robot.unplug()
    assert "did not come" in until(lambda: arm.fault)
    robot.delay_hand(False)
    robot.plug_in()


def test_a_reflex_in_mid_chunk_is_latched_with_the_drivers_reason(robot, arm):
    assert arm.engage().result(20) == ""
    path = arm.state(0).joints - np.outer(range(1, 13), SWEEP) / 2
    stream(arm, path[:4])
    robot.raise_reflex()
    until(lambda: arm.fault)
    assert "cartesian_reflex" in arm.fault
    stream(arm, [], rest_s=0.3)
    stood = arm.state(0).joints
    stream(arm, path[4:])
    assert "cartesian_reflex" in arm.engage().result(20)
    assert arm.clear().result(20) == "" and arm.fault == ""
    stream(arm, path[4:])
    assert not robot.controlled()
    assert arm.engage().result(20) == ""
    stream(arm, [], rest_s=0.3)
    assert np.abs(arm.state(0).joints - stood).max() < 0.005


def test_a_silent_robot_trips_the_watchdog_and_clearing_connects_again(robot, arm):
    assert arm.engage().result(20) == ""
    robot.unplug()
    until(lambda: arm.fault)
    assert "did not come" in arm.fault
    before = arm.time
    time.sleep(0.5)
    assert arm.time > before + 0.4, "the graph's clock must run on, to report the fault"
    assert arm.clear().result(20) != ""
    robot.plug_in()
    until(lambda: arm.clear().result(20) == "")
    assert arm.fault == "" and not robot.controlled()
    assert arm.engage().result(20) == "" and robot.controlled()
