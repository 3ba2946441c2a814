"""An FR3 as the follower and the interlock see it: no call blocks, and every error is a latched fault."""

import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import NamedTuple

import numpy as np

from carryon.config.arm import ArmConfig
from carryon.conventions import PERIOD_S, Floats
from carryon.errors import CarryOnError
from carryon.messages.rig import State
from carryon.robot.description import Robot, load_robot
from carryon.robot.kinematics import link_poses, tool_velocity
from carryon.robot.model import HOME

from .hand import Hand
from .robot_link import ArmReading, RobotLink, is_network, load_franky, reason, why_unconnected
from .robotiq import NOT_ACTIVATED, Robotiq

CONNECT_TIMEOUT_S = 10.0
_TICK_S, _IDLE_TICK_S = 0.002, 0.01
_SETTLE_S = 0.3
"""The arm comes to rest on its path before the controller lets go."""
_HAND_OVER_S = 3.0
_NOT_HOMED = "the hand is not homed: do that in Desk, then start again"
_SLACK = 0.006
"""Radians by which friction may keep a joint from its set point. More means that the arm presses."""


class _Heard(NamedTuple):
    reading: ArmReading
    time: float
    """On the rig's clock, which keeps the robot's pace."""
    at: float
    """On the host's monotonic clock."""


class _Ramp(NamedTuple):
    start: Floats
    goal: Floats
    began: float
    period: float = PERIOD_S

    def at(self, now: float) -> Floats:
        return self.start + min(max((now - self.began) / self.period, 0.0), 1.0) * (self.goal - self.start)


class Fr3:
    """One thread owns the robot. It streams the set point, which stands a period after the last command."""

    def __init__(self, config: ArmConfig, period: float = PERIOD_S, robot: Robot | None = None) -> None:
        self._period, self._robot = period, robot or load_robot()
        self._config, self._franky, self._chain = config, load_franky(), self._robot.chain
        link_poses(self._chain, HOME.copy())  # compiles
        self._link: RobotLink | None = None
        try:
            self._hand = self._open_hand()
        except Exception as error:
            raise CarryOnError(self._unconnected(error)) from error
        self._heard = _Heard(ArmReading(0.0, HOME, np.zeros(7), "", ""), 0.0, float("inf"))
        self._ramp, self._force = _Ramp(HOME, HOME, 0.0), 40.0
        self._relax_at = float("inf")
        self._engaged, self._faults = False, list[str]()
        self._jobs: queue.SimpleQueue[tuple[Callable[[], str], Future[str]]] = queue.SimpleQueue()
        connected = self._ask(self._connect)
        self._closed = False
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()
        if wait([connected], CONNECT_TIMEOUT_S).not_done:
            raise CarryOnError(
                f"The FR3 at {config.address} doesn't answer. Check the cable and the address."
            )
        if refusal := connected.result():
            self.close()
            raise CarryOnError(refusal)

    @property
    def time(self) -> float:
        """It stands while the robot is silent, and past the watchdog's limit runs on, to report that."""
        heard = self._heard
        return heard.time + max(time.monotonic() - heard.at - self._config.watchdog_s, 0.0)

    @property
    def fault(self) -> str:
        self._watch()
        return "; ".join(self._faults)

    def command(self, joints: Floats, gripper: float) -> None:
        if self._engaged and not self.fault:
            now, self._relax_at = self.time, float("inf")
            self._ramp = _Ramp(self._ramp.at(now), np.array(joints), now, self._period)
            self._hand.command(gripper > 0.5)

    def hold(self) -> None:
        self._stand(self._ramp.at(self._heard.time))
        self._relax_at = self._heard.time + _SETTLE_S
        self._hand.hold()

    def set_grip_force(self, newtons: float) -> None:
        self._hand.force = self._force = newtons

    def state(self, step: int) -> State:
        reading, grip = self._heard.reading, self._hand.grip
        return State(
            step=step,
            time=round(self.time, 6),
            joints=reading.joints,
            joint_velocities=reading.velocities,
            T_base_tool=link_poses(self._chain, reading.joints)[-1],  # whatever end effector Desk has
            tool_velocity=tool_velocity(self._chain, reading.joints, reading.velocities),
            gripper_width=grip.width,
            gripper_closed=grip.closed,
            grasping=grip.grasping,
        )

    def engage(self) -> Future[str]:
        return self._ask(self._engage)

    def disengage(self) -> Future[str]:
        return self._ask(self._disengage)

    def clear(self) -> Future[str]:
        return self._ask(self._clear)

    def close(self) -> None:
        """Brakes, hands the arm back and disconnects. The grip stays."""
        wait([self._ask(self._disconnect)], _HAND_OVER_S + 1)

    def _ask(self, job: Callable[[], str]) -> Future[str]:
        outcome: Future[str] = Future()
        self._jobs.put((job, outcome))
        return outcome

    def _open_hand(self) -> Hand:
        port = self._config.gripper_port
        gripper = Robotiq(port) if port else self._franky.Gripper(self._config.address)
        return Hand(gripper, self._robot.gripper.max_width)

    def _unconnected(self, error: Exception) -> str:
        if isinstance(error, CarryOnError):
            return str(error)
        return " ".join(why_unconnected(self._config, error)).strip()

    def _stand(self, joints: Floats) -> None:
        self._ramp = _Ramp(joints, joints, 0.0)

    def _trip(self, fault: str) -> None:
        if fault and fault not in self._faults:
            self._faults.append(fault)
            self.hold()

    def _watch(self) -> None:
        """Both threads call this, as either may be the one that hangs."""
        self._trip(self._hand.fault)
        if self._engaged and time.monotonic() - self._heard.at > self._config.watchdog_s:
            self._trip(f"the robot's state did not come for {self._config.watchdog_s:g} s")

    # The rest runs on the robot's thread.

    def _run(self) -> None:
        while not self._closed:
            try:
                job, outcome = self._jobs.get(timeout=_TICK_S if self._engaged else _IDLE_TICK_S)
            except queue.Empty:
                self._attempt(self._stream)
            else:
                outcome.set_result(self._attempt(job))

    def _attempt(self, job: Callable[[], str]) -> str:
        try:
            return job()
        except Exception as error:  # franky's errors have no common base, and none may end this thread
            self._trip(reason(error))
            if is_network(error) and self._link and not self._link.in_control:
                self._link, self._engaged = None, False
            return reason(error)

    def _stream(self) -> str:
        self._tick()
        if self._engaged and self._link and not self._link.in_control:
            self._tick()
            self._trip("" if self._faults else "the robot ended the controller")
        return self._disengage() if self._engaged and self._faults else ""

    def _tick(self) -> None:
        if self._link is None:
            return
        reading, last = self._link.read(), self._heard
        if reading.time != last.reading.time:
            self._watch()
            passed = reading.time - last.reading.time if last.reading.mode else 0.0
            self._heard = _Heard(reading, max(last.time + passed, self.time), time.monotonic())
        self._trip("" if self._faults or self._engaged else reading.reflex)
        if self._engaged:
            if self._heard.time > self._relax_at:
                self._relax(reading.joints)
            self._link.follow(self._ramp.at(self._heard.time))

    def _relax(self, joints: Floats) -> None:
        """An arm that stopped against something must neither press on, nor spring when it is freed.

        This happens once for each hold: a set point that kept following the arm would let it sink.
        """
        held, self._relax_at = self._ramp.goal, float("inf")
        if (error := np.abs(held - joints).max()) > _SLACK:
            self._ramp = _Ramp(held, joints + (held - joints) * _SLACK / error, self._heard.time)

    def _tick_until(self, done: Callable[[], bool], seconds: float) -> bool:
        """The seconds are the rig's."""
        deadline = self.time + seconds
        while not done() and self.time < deadline:
            time.sleep(_TICK_S)
            self._tick()
        return done()

    def _connect(self) -> str:
        try:
            if self._link is None:
                self._link = RobotLink(self._config)
                self._heard = self._heard._replace(reading=self._heard.reading._replace(mode=""))
            if self._hand.fault:
                self._hand.close()  # the hand serves one client
                self._hand = self._open_hand()
                self._hand.force = self._force
        except Exception as error:
            self._link = None
            return self._unconnected(error)
        self._tick()
        if not self._heard.reading.unready:
            self._link.set_payload()  # so that an arm that is guided by hand doesn't sink
        return ""

    def _engage(self) -> str:
        self._tick()
        if self._engaged or self._faults or (link := self._link) is None:
            return self.fault
        if self._heard.reading.unready:
            return self._heard.reading.unready
        if self._hand.max_width <= 0:
            return NOT_ACTIVATED if self._config.gripper_port else _NOT_HOMED
        self._stand(self._heard.reading.joints)
        link.engage()
        started = self._tick_until(lambda: self._heard.reading.mode == "Move", _HAND_OVER_S)
        self._engaged = True
        self._trip("" if started else "the robot did not start the controller")
        return self.fault

    def _disengage(self) -> str:
        if not self._engaged or (link := self._link) is None:
            return ""
        self.hold()
        try:
            self._tick_until(lambda: not link.in_control, _SETTLE_S)
        finally:
            self._engaged = False
        link.disengage()
        ended = self._tick_until(lambda: not link.in_control, _HAND_OVER_S)
        return "" if ended else "the robot has not confirmed the controller's end"

    def _clear(self) -> str:
        if not self.fault:
            self._hand.activate()  # never along with a fault's clearing, as it lets go of any load
            return ""
        self._attempt(self._disengage)
        if self._link and self._link.in_control:
            return "the robot still doesn't answer"
        self._attempt(self._stream)  # drops a link that has broken meanwhile
        if refusal := self._connect():
            return refusal
        if self._link and self._heard.reading.reflex:
            self._link.recover()
            if not self._tick_until(lambda: not self._heard.reading.reflex, _HAND_OVER_S):
                return f"the robot is still in its {self._heard.reading.reflex}"
        self._faults = []
        return ""

    def _disconnect(self) -> str:
        self._attempt(self._disengage)
        self._hand.close()
        if self._link and not self._link.in_control:  # or else franky's destructor would wait for the robot
            self._link = None
        self._closed = True
        return ""
