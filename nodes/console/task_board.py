"""What clients may know of tasks. Nothing is shown to them before it is in the audit log."""

import contextlib
import threading
import time
from collections.abc import Callable
from dataclasses import asdict, replace

import psutil
from pydantic import TypeAdapter

from carryon.config.settings import Settings
from carryon.episodes.audit_log import AuditLog, Entry, Kind
from carryon.episodes.format import episode_path
from carryon.errors import CarryOnError
from carryon.messages.base import Stamped
from carryon.messages.planning import Request
from carryon.messages.tasks import Event, ResultCode, Status

_POLL_S = 1.0
_RESET_TIMEOUT_S = 30.0
_STATUS = TypeAdapter(Status)


class BusyError(CarryOnError):
    """A graph drives one arm, and so serves one task at a time."""


class TaskBoard:
    """The API's threads and the node's loop meet here."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._log = settings, AuditLog(settings.home)
        self._changed = threading.Condition()
        self._shown: Status | None = None
        """The open task, or else the last one."""
        self._ended: Status | None = None
        """The executive's last word on a task whose episode isn't saved yet."""
        self._trial, self._wanted_trial = -1, 0
        self._heard = time.monotonic()
        self._owed_since = float("inf")
        """Since when a first status or a saved episode is awaited. The clock's pulse is no answer to that."""
        self.revision = 0
        """Rises after each change of `latest`."""
        self.latched = False
        """The last word on the software stop that the arm acknowledged."""

    @property
    def running(self) -> bool:
        return self._trial >= 0

    @property
    def latest(self) -> Status | None:
        return self._shown

    @property
    def open_id(self) -> str:
        shown = self._shown
        return shown.request.task_id if shown and not shown.ended else ""

    def hear_pulse(self, pulse: Stamped) -> None:
        with self._changed:
            self._heard = time.monotonic()
            if pulse.trial > self._trial:
                self._trial = pulse.trial
                self._changed.notify_all()

    def hear_status(self, status: Status, saved: bool) -> None:
        """A task's end is shown only once its episode is `saved`."""
        with self._changed:
            self._heard, shown = time.monotonic(), self._shown
            if shown is None or status.request.task_id != shown.request.task_id:
                return
            if len(status.events) < len(shown.events) or (shown.ended and not status.ended):
                return
            if status.ended and not shown.ended and not saved:
                self._ended, self._owed_since = status, min(self._owed_since, self._heard)
                return
            self._owed_since = float("inf")
            recording = status if saved else shown
            if self._ended and len(self._ended.events) > len(status.events):
                status = self._ended
            self._show(replace(status, episode=recording.episode, episode_sha256=recording.episode_sha256))

    def check_progress(self) -> None:
        """The watchdog that keeps lock-step from hanging."""
        silence = time.monotonic() - min(self._heard, self._owed_since)
        if self.open_id and silence > self._settings.stall_timeout_s:
            raise CarryOnError(f"The graph has made no progress for {silence:.0f} s: a node is frozen.")

    def close(self) -> None:
        """Gives an open task its final state. If that cannot be written, the next start does so."""
        with self._changed, contextlib.suppress(CarryOnError):
            if self._shown and self.open_id:
                self._show(
                    self._ended
                    or self._broken_off(self._shown, "connection_lost", "The graph stopped during the task.")
                )

    def submit(self, request: Request, send: Callable[[Request], None]) -> Status:
        with self._changed:
            if known := self.find(request.task_id):
                return known
            self._require_idle()
            if (taken := episode_path(self._settings.episode_folder, request.task_id)).exists():
                raise CarryOnError(f"{taken} holds another task of that id. Choose a new one.")
            status, process = Status(request=replace(request, images=())), psutil.Process()
            server = {"pid": process.pid, "started": process.create_time()}
            self._log.append(request.task_id, [("request", {"request": asdict(status.request), **server})])
            self._shown, self._ended = status, None
            self.revision += 1
            self._heard = self._owed_since = time.monotonic()
            send(request)
            return status

    def note(self, task_id: str, command: dict[str, object]) -> None:
        with self._changed:
            self._log.append(task_id, [("command", command)])

    def find(self, task_id: str, known_events: int | None = None) -> Status | None:
        with self._changed:
            if known_events is not None and task_id == self.open_id:
                self._changed.wait_for(
                    lambda: (
                        task_id != self.open_id
                        or len(self._shown.events if self._shown else ()) > known_events
                    ),
                    _POLL_S,
                )
            if self._shown and self._shown.request.task_id == task_id:
                return self._shown
            return self._from_log(task_id, self._log.entries(task_id))

    def next_trial(self, send: Callable[[int], None]) -> None:
        """Returns once the executive is in the trial that `send` starts."""
        with self._changed:
            self._require_idle()
            self._wanted_trial += 1
            send(self._wanted_trial)
            if not self._changed.wait_for(lambda: self._trial == self._wanted_trial, _RESET_TIMEOUT_S):
                raise CarryOnError("The simulator did not start the new world.")

    def _show(self, status: Status) -> None:
        assert self._shown is not None
        entries: list[tuple[Kind, object]] = []
        if status.subtasks != self._shown.subtasks:
            entries.append(("candidates", {"subtasks": [asdict(subtask) for subtask in status.subtasks]}))
        entries += [("event", asdict(event)) for event in status.events[len(self._shown.events) :]]
        if entries or status.last_safe.phase != self._shown.last_safe.phase:
            entries.append(("last_safe", asdict(status.last_safe)))
        if status.ended and status != self._shown:
            entries.append(("result", asdict(status)))
        if entries:
            self._log.append(status.request.task_id, entries)
        self._shown = status
        self.revision += 1
        self._changed.notify_all()

    def _require_idle(self) -> None:
        if self.open_id:
            raise BusyError(f"The arm is busy with task {self.open_id}.")
        if self._trial != self._wanted_trial:
            raise BusyError("The graph is starting.")

    def _from_log(self, task_id: str, entries: list[Entry]) -> Status | None:
        if results := [entry.body for entry in entries if entry.kind == "result"]:
            return _STATUS.validate_python(results[-1])
        if not entries or entries[0].kind != "request":
            return None
        first = entries[0].body
        with contextlib.suppress(psutil.NoSuchProcess):
            server = psutil.Process(first["pid"])
            if server.create_time() == first["started"] and server.status() != psutil.STATUS_ZOMBIE:
                raise BusyError(f"Task {task_id} is running on another graph.")
        events = tuple(Event(**entry.body) for entry in entries if entry.kind == "event")
        latest = {entry.kind: entry.body for entry in entries}
        known = {
            "request": first["request"],
            "last_safe": latest.get("last_safe", {}),
            **latest.get("candidates", {}),
        }
        status = replace(_STATUS.validate_python(known), events=events)
        status = self._broken_off(status, "restarted", "The graph was restarted during the task.")
        self._log.append(task_id, [("result", asdict(status))])
        return status

    def _broken_off(self, status: Status, code: ResultCode, reason: str) -> Status:
        path = episode_path(self._settings.episode_folder, status.request.task_id)
        episode = str(path) if path.exists() else ""
        return replace(
            status, state="faulted", code=code, reason=reason, controller="aborted", episode=episode
        )
