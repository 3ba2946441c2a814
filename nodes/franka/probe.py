"""The arm's checks for `carryon doctor`. They never take control of the robot."""

import resource
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np

from carryon.config.arm import ArmConfig
from carryon.config.findings import Finding, library
from carryon.config.rig import Rig
from carryon.config.settings import Settings
from carryon.errors import CarryOnError
from carryon.robot.model import MAX_WIDTH, TOOL_OFFSET

from .fr3.robot_link import RobotLink, load_franky, why_unconnected
from .fr3.robotiq import NOT_ACTIVATED, Robotiq

_LISTENING_S = 1.0
_MAX_GAP_S = 0.02
"""Twenty lost packets in a row stop the robot."""
_MIN_HAND_MASS = 0.6


def probe(rig: Rig, settings: Settings) -> Iterator[Finding]:
    if not rig.arm.real:
        yield Finding("arm", True, "simulated in MuJoCo")
        return
    if rig.arm.backend != "fr3":
        yield _own_arm(rig)
        return
    yield (franky := library("franky", "hardware"))
    if not rig.arm.on_loopback:
        yield from _real_time(rig.arm)
    if franky.ok:
        # libfranka gives the thread that connects real-time priority, which later children would inherit.
        with ThreadPoolExecutor(1) as apart:
            yield from apart.submit(lambda: list(_robot(rig.arm))).result()


def _own_arm(rig: Rig) -> Finding:
    from .own_arm import OwnArm

    try:
        with closing(OwnArm(rig)) as arm:
            joints = arm.state(0).joints
    except CarryOnError as error:
        return Finding("arm", False, str(error), "See docs/robots.md for what the class must do.")
    return Finding("arm", True, f"its class reads the joints {joints.round(2).tolist()}")


def _real_time(config: ArmConfig) -> Iterator[Finding]:
    flag, optional = Path("/sys/kernel/realtime"), not config.require_realtime_kernel
    patched = flag.exists() and flag.read_text().strip() == "1"
    fix = "Boot a PREEMPT_RT kernel, or else expect reflexes for late commands."
    yield Finding("kernel", patched or optional, *(("real-time",) if patched else ("not real-time", fix)))
    limit = resource.getrlimit(resource.RLIMIT_RTPRIO)[0]
    allowed = limit == resource.RLIM_INFINITY or limit >= 99
    fix = "Add `@realtime - rtprio 99` to /etc/security/limits.conf, join that group, and log in again."
    yield Finding("real-time priority", allowed or optional, f"the limit is {limit}", "" if allowed else fix)


def _robot(config: ArmConfig) -> Iterator[Finding]:
    try:
        link = RobotLink(config.model_copy(update={"require_realtime_kernel": False}))
        hand = _robotiq(config.gripper_port) if config.gripper_port else _franka_hand(config)
        reading = link.read()
        gap, state = _longest_silence(link), link.robot.state
    except Exception as error:  # franky's errors have no common base
        yield Finding("arm", False, *why_unconnected(config, error))
        return
    if reading.reflex:
        yield Finding("arm", False, reading.reflex, "Free the arm, then: carryon up, and carryon clear")
    else:
        ready = not reading.unready
        fix = "" if ready else "In Desk, unlock the joints, release the user stop and choose execution mode."
        yield Finding("arm", ready, reading.unready or f"an FR3 is ready at {config.address}", fix)
    steady = gap < _MAX_GAP_S or config.on_loopback
    fix = "" if steady else "Cable the control box straight to this PC, and turn off CPU frequency scaling."
    yield Finding("arm's link", steady, f"the longest wait for its state was {1000 * gap:.1f} ms", fix)
    yield _end_effector(state, config)
    yield hand


def _robotiq(port: str) -> Finding:
    try:
        with closing(Robotiq(port)) as gripper:
            active = gripper.state.max_width > 0
    except (CarryOnError, ImportError) as error:
        return Finding("hand", False, str(error), "Its driver comes with pip install '.[hardware]'.")
    if not active:
        return Finding("hand", False, NOT_ACTIVATED, "Run `carryon up` for that, and stop it again.")
    return Finding("hand", True, f"a Robotiq gripper is ready at {port}")


def _franka_hand(config: ArmConfig) -> Finding:
    hand = load_franky().Gripper(config.address).state
    homed = abs(hand.max_width - MAX_WIDTH) < 0.005
    fix = "" if homed else "Home the hand in Desk's settings. The shield's model has the standard fingers."
    return Finding("hand", homed, f"it opens to {1000 * hand.max_width:.0f} mm", fix)


def _longest_silence(link: RobotLink) -> float:
    arrivals = [time.monotonic()]
    while arrivals[-1] < arrivals[0] + _LISTENING_S:
        link.read()
        arrivals.append(time.monotonic())
    return float(np.diff(arrivals).max())


def _end_effector(state: Any, config: ArmConfig) -> Finding:
    """A wrong mass makes the arm sag off its path, and blinds the collision thresholds."""
    offset = np.linalg.norm(state.F_T_EE.translation - (0, 0, TOOL_OFFSET))
    detail = f"Desk has {state.m_ee:.2f} kg, and the rig's payload adds {config.payload.mass:.2f} kg"
    if config.gripper_port:
        weighed = state.m_ee >= _MIN_HAND_MASS
        fix = "" if weighed else "In Desk's settings, enter the Robotiq's mass and centre of mass."
        return Finding("end effector", weighed, detail, fix)
    if state.m_ee < _MIN_HAND_MASS or offset > 0.005:
        fix = "In Desk's settings, choose the Franka Hand as the end effector."
        return Finding("end effector", False, f"{detail}; its centre is {1000 * offset:.0f} mm off", fix)
    return Finding("end effector", True, detail)
