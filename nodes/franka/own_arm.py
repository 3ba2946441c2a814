"""The user's own arm class, as the follower and the interlock see it: no call blocks, and errors latch."""

import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, NamedTuple

import numpy as np

from carryon.config.classes import make_object
from carryon.config.rig import Rig
from carryon.conventions import Floats, lease_s
from carryon.errors import CarryOnError
from carryon.messages.rig import State
from carryon.robot.grasping import GraspDetector
from carryon.robot.kinematics import tool_velocity

from .lerobot_arm import LeRobotArm

METHODS = ("read()", "command(joints, gripper)", "stop()")
CONNECT_TIMEOUT_S = 30.0
_READS_A_PERIOD = 5
_BEYOND_LIMITS = 0.2


class _Reading(NamedTuple):
    joints: Floats
    width: float
    wrench: Floats
    at: float


class _Command(NamedTuple):
    joints: Floats
    gripper: float
    at: float


class OwnArm:
    """One thread makes all calls on the object. Only `stop` may come from another, when a call hangs."""

    def __init__(self, rig: Rig) -> None:
        self._config, self._robot, self._period = rig.arm, rig.description.check(), rig.period
        tool_velocity(self._robot.chain, self._robot.home, self._robot.home)  # compiles
        self._began, self._grasp = time.monotonic(), GraspDetector()
        self._arm: Any = None
        self._reading: _Reading
        self._wanted: _Command | None = None
        self._sent: _Command | None = None
        self._engaged = self._closed = self._gripping = False
        self._fault = ""
        self._jobs: queue.SimpleQueue[tuple[Callable[[], None], Future[str]]] = queue.SimpleQueue()
        connected = self._ask(self._connect)
        threading.Thread(target=self._run, daemon=True).start()
        silent = wait([connected], CONNECT_TIMEOUT_S).not_done
        if refusal := f"The arm did not answer in {CONNECT_TIMEOUT_S:g} s" if silent else connected.result():
            self._closed = True
            raise CarryOnError(f"{refusal[0].upper()}{refusal[1:]}.")
        self._reported, self._velocities = self._reading, np.zeros(len(self._robot.joints))
        self.simulated = getattr(self._arm, "simulated", False) is True

    @property
    def time(self) -> float:
        return time.monotonic() - self._began

    @property
    def fault(self) -> str:
        allowed = self._config.watchdog_s + self._period
        if self._engaged and not self._fault and self.time - self._reading.at > allowed:
            self._fault = f"a call on the arm has not returned for {allowed:.2f} s"
            threading.Thread(target=self._attempt, args=[self._arm.stop], daemon=True).start()
        return self._fault

    def command(self, joints: Floats, gripper: float) -> None:
        if self._engaged and not self.fault:
            self._wanted = _Command(np.array(joints), float(gripper > 0.5), self.time)
            self._ask(self._follow)

    def hold(self) -> None:
        self._wanted = None
        self._ask(self._follow)

    def set_grip_force(self, newtons: float) -> None:
        self._ask(lambda: self._optional("set_grip_force", newtons))

    def state(self, step: int) -> State:
        reading, last = self._reading, self._reported
        if reading.at > last.at:
            self._reported, self._velocities = (
                reading,
                (reading.joints - last.joints) / (reading.at - last.at),
            )
        return State(
            step=step,
            time=round(self.time, 6),
            joints=reading.joints,
            joint_velocities=self._velocities,
            T_base_tool=self._robot.tool_pose(reading.joints),
            tool_velocity=tool_velocity(self._robot.chain, reading.joints, self._velocities),
            wrench=reading.wrench,
            gripper_width=reading.width,
            gripper_closed=self._gripping,
            grasping=self._grasp.update(reading.at, self._gripping, reading.width),
        )

    def engage(self) -> Future[str]:
        return self._ask(self._engage)

    def disengage(self) -> Future[str]:
        return self._ask(self._disengage)

    def clear(self) -> Future[str]:
        return self._ask(self._clear)

    def close(self) -> None:
        """Stops the arm and disconnects. The grip stays."""
        wait([self.disengage(), self._ask(lambda: self._optional("close"))], 3.0)
        self._closed = True

    def _ask(self, job: Callable[[], None]) -> Future[str]:
        outcome: Future[str] = Future()
        self._jobs.put((job, outcome))
        return outcome

    # The rest runs on the arm's thread.

    def _run(self) -> None:
        interval = self._period / _READS_A_PERIOD
        while not self._closed:
            try:
                job, outcome = self._jobs.get(timeout=interval)
                outcome.set_result(self._attempt(job))
            except queue.Empty:
                self._attempt(self._follow)
            if self._arm is not None and not self._closed:
                self._attempt(self._read)
            if self._fault and self._engaged:
                self._attempt(self._disengage)

    def _attempt(self, job: Callable[[], None]) -> str:
        try:
            job()
        except Exception as error:  # the user's code may raise anything, and none of it may end this thread
            reason = (
                str(error).rstrip(".")
                if isinstance(error, CarryOnError)
                else f"the arm raised {error!r:.300}"
            )
            self._fault = self._fault or reason
            return reason
        return ""

    def _optional(self, method: str, *arguments: float) -> None:
        self._closed |= method == "close"
        if hasattr(self._arm, method):
            getattr(self._arm, method)(*arguments)

    def _connect(self) -> None:
        address = {"address": self._config.address} if self._config.address else {}
        if self._config.backend == "lerobot" and self._config.lerobot:
            self._arm = LeRobotArm(self._config.lerobot, self._robot)
        else:
            self._arm = make_object("arm", self._config.backend, address | self._config.options, METHODS)
        self._read()
        # A load from before a restart is kept.
        self._gripping = self._reading.width < 0.9 * self._robot.gripper.max_width

    def _read(self) -> None:
        (low, high), widest = self._robot.limits.T, self._robot.gripper.max_width
        joints, width, *wrench = self._arm.read()
        joints, width = np.array(joints, np.float64), float(width)
        if joints.shape != low.shape or not (abs(joints - np.clip(joints, low, high)) < _BEYOND_LIMITS).all():
            raise CarryOnError(f"the arm's `read` must give {len(low)} angles in radians, not {joints}")
        if not -0.005 <= width <= widest + 0.02:
            raise CarryOnError(f"the arm's `read` must give a width of 0 to {widest:.3g} metres, not {width}")
        force = np.array(wrench[0], np.float64).reshape(6) if wrench else np.full(6, np.nan)
        self._reading = _Reading(joints, min(max(width, 0.0), widest), force, self.time)

    def _follow(self) -> None:
        """It also stops an arm whose commands have ceased because the node's main thread hangs."""
        wanted = self._wanted
        if wanted and self._engaged and not self._fault and self.time < wanted.at + lease_s(self._period):
            if wanted is not self._sent:
                self._sent, self._gripping = wanted, bool(wanted.gripper)
                self._arm.command(wanted.joints.copy(), wanted.gripper)
        elif self._sent is not None:
            self._sent = None
            self._arm.stop()

    def _engage(self) -> None:
        self._optional("engage")
        self._read()
        self._wanted, self._engaged = None, True

    def _disengage(self) -> None:
        if self._engaged:
            self._engaged, self._wanted, self._sent = False, None, None
            self._arm.stop()
            self._optional("disengage")

    def _clear(self) -> None:
        if self._fault:
            self._optional("clear")
            self._read()
            self._fault = ""
