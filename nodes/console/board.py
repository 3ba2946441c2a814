"""What the console knows of tasks. The API's threads and the node's loop meet here."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import replace

from carryon.episodes.format import episode_path
from carryon.errors import CarryOnError
from carryon.messages.base import Stamped
from carryon.messages.planning import Request
from carryon.messages.tasks import Status
from carryon.settings import Settings

_REMEMBERED_TASKS = 200
"""Older ones are read back from their episodes."""
_POLL_S = 1.0
_RESET_TIMEOUT_S = 30.0


class BusyError(CarryOnError):
    """A graph drives one arm, and so serves one task at a time."""


class Board:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._changed = threading.Condition()
        self._tasks: OrderedDict[str, Status] = OrderedDict()
        self._open = ""
        self._trial, self._wanted_trial = -1, 0
        self._heard = time.monotonic()

    @property
    def running(self) -> bool:
        return self._trial >= 0

    def hear_pulse(self, pulse: Stamped) -> None:
        with self._changed:
            self._heard = time.monotonic()
            if pulse.trial > self._trial:
                self._trial = pulse.trial
                self._changed.notify_all()

    def hear_status(self, status: Status, saved: bool) -> None:
        """A task's end is shown only once its episode is `saved`."""
        with self._changed:
            self._heard = time.monotonic()
            if status.request.task_id == self._open and (saved or not status.ended):
                self._tasks[self._open] = status
                self._open = "" if saved else self._open
                self._changed.notify_all()

    def check_progress(self) -> None:
        """The watchdog that keeps lock-step from hanging."""
        silence = time.monotonic() - self._heard
        if self._open and silence > self._settings.stall_timeout_s:
            raise CarryOnError(f"The graph has made no progress for {silence:.0f} s: a node is frozen.")

    def submit(self, request: Request, send: Callable[[Request], None]) -> Status:
        with self._changed:
            if known := self.find(request.task_id):
                return known
            self._require_idle()
            self._open, self._heard = request.task_id, time.monotonic()
            self._tasks[self._open] = Status(request=replace(request, images=()))
            if len(self._tasks) > _REMEMBERED_TASKS:
                self._tasks.popitem(last=False)
            send(request)
            return self._tasks[self._open]

    def find(self, task_id: str, known_events: int | None = None) -> Status | None:
        with self._changed:
            if known_events is not None and task_id == self._open:
                self._changed.wait_for(
                    lambda: task_id != self._open or len(self._tasks[task_id].events) > known_events, _POLL_S
                )
            return self._tasks.get(task_id) or self._from_episode(task_id)

    def next_trial(self, send: Callable[[int], None]) -> None:
        """Returns once the executive is in the trial that `send` starts."""
        with self._changed:
            self._require_idle()
            self._wanted_trial += 1
            send(self._wanted_trial)
            if not self._changed.wait_for(lambda: self._trial == self._wanted_trial, _RESET_TIMEOUT_S):
                raise CarryOnError("The simulator did not start the new world.")

    def _require_idle(self) -> None:
        if self._open or self._trial != self._wanted_trial:
            raise BusyError(
                f"The arm is busy with task {self._open}." if self._open else "The graph is starting."
            )

    def _from_episode(self, task_id: str) -> Status | None:
        path = episode_path(self._settings.episode_folder, task_id)
        if not path.exists():
            return None
        from carryon.episodes.reader import Episode  # Zarr is slow to import, and seldom needed here

        episode = Episode(path)
        status = replace(
            episode.status or Status(request=Request(task_id=task_id, text="")), episode=str(path)
        )
        return (
            status
            if status.ended
            else replace(status, state="faulted", reason="The graph stopped during it.")
        )
