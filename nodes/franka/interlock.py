"""Arming: when the arm may take motion at all, and how fast. It is free of any driver."""

from collections import deque
from concurrent.futures import Future
from dataclasses import replace
from typing import Protocol

import numpy as np

from carryon.config.arm import START_SPEED
from carryon.config.rig import Rig
from carryon.config.settings import Settings
from carryon.messages.control import ArmCommand
from carryon.messages.rig import State
from carryon.messages.tasks import Reply
from carryon.world.calibration.stored import missing_calibration

from .path_follower import PathFollower

_MAX_ANSWER_S = 0.5
_MOVING = 0.02
"""Radians a second."""
_REMEMBERED = 16
STARTING = _SILENT, _NOT_LIVE = (
    "the shield doesn't answer",
    "not every camera is live: it is simulated, recorded, silent, or has only just started",
)
"""The objections that pass by themselves while a graph starts."""


class Drive(Protocol):
    """Control of the robot. Each method returns at once, and later gives why it failed, or nothing."""

    @property
    def fault(self) -> str: ...
    def engage(self) -> Future[str]: ...
    def disengage(self) -> Future[str]: ...
    def clear(self) -> Future[str]: ...


def answered(refusal: str = "") -> Future[str]:
    future: Future[str] = Future()
    future.set_result(refusal)
    return future


class Interlock:
    """A real arm starts disarmed, whatever was before, and a fault disarms it."""

    def __init__(
        self, follower: PathFollower, drive: Drive, rig: Rig, settings: Settings, simulated: bool = False
    ) -> None:
        """`simulated` is for a driver whose arm is a simulator, and so needs no live cameras."""
        self.follower, self._simulated = follower, simulated or rig.arm.on_loopback
        self._drive, self._rig, self._settings = drive, rig, settings
        self._armed = not (rig.arm.real or settings.shadow)
        self._moved_s, self._answer_s = 0.0, float("inf")
        self._newest = -1
        self._pending: list[tuple[ArmCommand, Future[str]]] = []
        self._replies: deque[Reply] = deque(maxlen=_REMEMBERED)
        self._outbox: list[Reply] = []

    def take(self, command: ArmCommand) -> None:
        """The console repeats a command until it is answered. A repeat gets the first reply, and no more."""
        if command.number <= self._newest:
            self._outbox += [reply for reply in self._replies if reply.number == command.number]
            return
        self._newest = command.number
        if command.kind == "disarm":
            self._armed = False
            self.follower.drive(armed=False)
            self._pending = [
                (earlier, answered("the arm was disarmed meanwhile") if earlier.kind == "arm" else outcome)
                for earlier, outcome in self._pending
            ]
            outcome = self._drive.disengage()
        elif command.kind == "clear":
            outcome = self._drive.clear()
        elif self._armed:
            outcome = answered(self._drive.fault)
        else:
            outcome = answered(objection) if (objection := self._objection()) else self._drive.engage()
        self._pending.append((command, outcome))

    def drive(self) -> None:
        """Moves or brakes the arm."""
        self._armed &= not self._drive.fault
        self.follower.drive(self._armed)

    def replies(self) -> list[Reply]:
        """Those that are due. Arming takes effect with its reply."""
        while self._pending and self._pending[0][1].done():
            command, outcome = self._pending.pop(0)
            refusal = outcome.result()
            if command.kind == "arm" and not (refusal or self._armed):
                self._armed, self._moved_s = True, 0.0
                self.follower.bar_epoch()  # arming alone moves nothing
            reply = Reply(number=command.number, code="refused" if refusal else "accepted", reason=refusal)
            self._replies.append(reply)
            self._outbox.append(reply)
        due, self._outbox = self._outbox, []
        return due

    def measure(self, step: int) -> State:
        """Called once a period."""
        state, fault = self.follower.measure(step), self._drive.fault
        self._armed &= not fault
        self._answer_s = state.answer_s
        if not state.holding and np.abs(state.joint_velocities).max() > _MOVING:
            self._moved_s += state.period
        idle = "" if self._armed or self._settings.shadow else "it is not armed (`carryon arm`)"
        return replace(
            state,
            armed=self._armed,
            fault=fault or state.fault,
            refusal=self._uncleared(fault) if fault else idle,
            speed_limit=self._speed_limit(),
        )

    def _speed_limit(self) -> float:
        """The shield plans within this. To slow a released path here would leave what the shield checked."""
        arm = self._rig.arm
        if not arm.real:
            return float("inf")
        return float(np.interp(self._moved_s, (0, arm.slow_start_s), (START_SPEED, arm.max_speed)))

    def _objection(self) -> str:
        """Why the arm must not be armed now, or nothing."""
        release, arm = self.follower.release, self._rig.arm
        if self._settings.shadow:
            return "this graph runs in shadow mode, which moves nothing"
        if self._drive.fault:
            return self._uncleared(self._drive.fault)
        if self.follower.stopped:
            return "the software stop is latched (`carryon task unlatch`)"
        if not arm.real:
            return ""
        if missing := missing_calibration(self._settings, self._rig.cameras):
            return missing
        if release.step < 0 or self._answer_s > _MAX_ANSWER_S:
            return _SILENT
        if not release.shielded:
            return "the shield is off, or is not `full`"
        if release.camera_fault:
            return f"the cameras cannot be trusted: {release.camera_fault}"
        if not (release.live or self._simulated):
            return _NOT_LIVE
        return ""

    @staticmethod
    def _uncleared(fault: str) -> str:
        return f"a reflex or fault is not cleared (`carryon clear`): {fault}"
