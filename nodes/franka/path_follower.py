"""Decides whether the arm may move, and to which of the shield's set points. It is free of any driver."""

from collections import deque
from dataclasses import replace
from typing import Protocol

import numpy as np

from carryon.conventions import PERIOD_S, Floats, lease_s
from carryon.messages.control import Directive, Release, Stop
from carryon.messages.rig import State

STRAY_TOLERANCE = 0.1
"""Radians that a joint may lie outside the range of its recent set points."""
_RECENT_S = 0.6


class ServoedArm(Protocol):
    @property
    def time(self) -> float: ...
    def command(self, joints: Floats, gripper: float) -> None: ...
    def hold(self) -> None: ...
    def set_grip_force(self, newtons: float) -> None: ...
    def state(self, step: int) -> State: ...


class PathFollower:
    """Moves the arm only on a fresh release that the present directive permits."""

    def __init__(self, arm: ServoedArm, stopped: bool = False, period: float = PERIOD_S) -> None:
        self.stopped = stopped
        self._arm, self._period = arm, period
        self._directive, self.release = Directive(step=-1), Release(step=-1)
        self._arrived = 0.0
        self._running: tuple[int, int] | None = None
        self._recent: deque[Floats] = deque(maxlen=round(_RECENT_S / period))
        self._fault = ""
        self._barred_epoch, self._stops = -1, 0

    def take(self, message: Directive | Release | Stop) -> None:
        if isinstance(message, Stop):
            self._stops += message.latched and not self.stopped
            # Unlatching revives nothing: motion needs an epoch that began after it.
            if self.stopped or message.latched:
                self.stopped = message.latched
                self.bar_epoch()
        elif isinstance(message, Release):
            if message.step > self.release.step:
                self.release, self._arrived = message, self._arm.time
        elif (message.epoch, message.step) > (self._directive.epoch, self._directive.step):
            if message.epoch != self._directive.epoch:
                self._fault = ""
                self._arm.set_grip_force(message.grip_force)
            self._directive = message

    def bar_epoch(self) -> None:
        """Motion now needs an epoch that begins later."""
        self._barred_epoch = self._directive.epoch

    def has_answers(self, step: int) -> bool:
        return min(self._directive.step, self.release.step) >= step

    def drive(self, armed: bool = True) -> None:
        """Starts the set point that is due now, or brakes."""
        release, now = self.release, self._arm.time
        index = int((now - self._arrived) / self._period + 1e-6)
        allowed = (
            armed
            and not self.stopped
            and release.epoch > self._barred_epoch
            and self._directive.permits(release.epoch, now)
            and now < release.time + lease_s(self._period)
            and index < min(len(release.joints), len(release.gripper))
            and bool(np.isfinite([*release.joints[index], release.gripper[index]]).all())
        )
        running = (release.step, index) if allowed else None
        if running == self._running:
            return
        self._running = running
        if running:
            self._recent.append(release.joints[index].copy())
            self._arm.command(self._recent[-1], float(release.gripper[index]))
        else:
            self._arm.hold()

    def measure(self, step: int) -> State:
        """The arm's state. Straying from the released path is a fault, which bars the epoch."""
        state = self._arm.state(step)
        if self._running is None:
            self._recent.append(state.joints.copy())
        else:
            recent = np.array(self._recent)
            outside = np.maximum(recent.min(axis=0) - state.joints, state.joints - recent.max(axis=0))
            if outside.max() > STRAY_TOLERANCE:
                self._fault = (
                    f"joint {outside.argmax() + 1} strayed {outside.max():.2f} rad from the released path"
                )
                self.bar_epoch()
        return replace(
            state,
            period=self._period,
            stopped=self.stopped,
            stops=self._stops,
            fault=self._fault,
            holding=self._running is None,
            answer_s=round(max(self._arrived, state.time - self._period) - self.release.time, 6),
        )
