"""An FR3's gripper. Each of its calls blocks, even a reading, so none is made on the arm's threads."""

import threading
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from carryon.robot.grasping import EMPTY_WIDTH
from carryon.robot.model import MAX_WIDTH

from .robotiq import Robotiq

SPEED = 0.1
"""Of the width: the hand's fastest."""
CALL_TIMEOUT_S = 5.0
_READING_PAUSE_S = 0.02


class Grip(NamedTuple):
    width: float
    closed: bool
    grasping: bool


class Hand:
    """Takes a `franky.Gripper` or a `Robotiq`. Of several commands during one call, the last counts."""

    def __init__(self, gripper: Any, widest: float = MAX_WIDTH) -> None:
        """`widest` is how far the model's fingers open."""
        self._gripper, self._widest, self.force = gripper, widest, 40.0
        first = gripper.state
        self._width, self.max_width = float(first.width), float(first.max_width)
        self._read_at = time.monotonic()
        # A load from before a restart is kept. Otherwise the first command is carried out, whichever it is.
        self._begun: bool | None = True if first.is_grasped else None
        self._wanted = self._begun
        self._pressing_since = 0.0 if first.is_grasped else float("inf")
        self._calling_since = float("inf")
        self._error, self._closing = "", False
        self._change = threading.Condition()
        self._threads = [
            threading.Thread(target=self._guarded, args=[job], daemon=True) for job in (self._read, self._act)
        ]
        for thread in self._threads:
            thread.start()

    @property
    def fault(self) -> str:
        if time.monotonic() - self._calling_since > CALL_TIMEOUT_S:
            return f"the hand has not finished a command in {CALL_TIMEOUT_S:g} s"
        return self._error

    @property
    def grip(self) -> Grip:
        """The hand's own verdict on a grasp is also true of fingers that closed on nothing."""
        with self._change:
            pressing = bool(self._wanted) and self._read_at > self._pressing_since
            return Grip(self._width, bool(self._wanted), pressing and self._width > EMPTY_WIDTH)

    def command(self, closed: bool) -> None:
        with self._change:
            self._wanted = closed
            if closed != self._begun:
                self._change.notify()

    def hold(self) -> None:
        """Drops a command that has not begun. One that has runs on, as stopping the hand loosens its grip."""
        with self._change:
            self._wanted = self._begun

    def activate(self) -> None:
        """A Robotiq needs this after each loss of power. It blocks while the fingers open and close."""
        if isinstance(self._gripper, Robotiq) and not self.max_width:
            self._gripper.activate()
            self.max_width = self._gripper.state.max_width

    def close(self) -> None:
        """Disconnects, as soon as the calls under way have returned. The grip stays."""
        with self._change:
            self._closing, self._error = True, self.fault or "the hand is disconnected"
            self._change.notify()
        for thread in self._threads:
            thread.join(timeout=1.5)
        if isinstance(self._gripper, Robotiq):  # franky's has no such call, and closes when it is dropped
            self._gripper.close()
        self._gripper = None

    def _guarded(self, job: Callable[[], None]) -> None:
        try:
            while not self._closing:
                job()
        except Exception as error:  # franky's errors have no common base
            self._error = self._error or f"the hand failed: {error}"

    def _read(self) -> None:
        asked = time.monotonic()
        width = float(self._gripper.state.width)
        with self._change:
            self._width, self._read_at = min(max(width, 0.0), self._widest), asked
        time.sleep(_READING_PAUSE_S)

    def _act(self) -> None:
        with self._change:
            self._change.wait_for(lambda: self._closing or self._wanted != self._begun)
            if self._closing:
                return
            closed = self._begun = self._wanted
            self._pressing_since, self._calling_since = float("inf"), time.monotonic()
        if not closed:
            self._gripper.move(min(self.max_width, self._widest), SPEED)
        # The object's width is unknown, so the tolerance admits any: a grasp that fails isn't held.
        elif self._gripper.grasp(0.0, SPEED, self.force, epsilon_outer=2 * self._widest):
            self._pressing_since = time.monotonic()
        self._calling_since = float("inf")
