"""Holds the tasks' statuses for clients. Each is written to the audit log before it is shown."""

import contextlib
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

from pydantic import TypeAdapter

from carryon.config.settings import Settings
from carryon.config.storage import MB, Reserve, free_bytes, probe, require_room
from carryon.episodes.audit_log import AuditLog, Entry, Kind, is_running, this_server
from carryon.episodes.folders import MIN_HOME_BYTES
from carryon.episodes.format import episode_path
from carryon.errors import BusyError as BusyError
from carryon.errors import CarryOnError
from carryon.messages.base import Stamped
from carryon.messages.planning import Request
from carryon.messages.tasks import Event, ResultCode, Status

_POLL_S, _OPEN_TASK_POLL_S = 1.0, 0.05
_RESET_TIMEOUT_S = 30.0
_STATUS = TypeAdapter(Status)
_RESERVE_BYTES = 4 * MB
"""Set aside in the home during a task, so that the audit log and the memory outlast a disk that fills."""
_TASK_BYTES = 40 * MB
"""Must be free for episodes before a task: both reserves, and room for some pictures."""
_SECURING = ("home", "release", "open", "manual")
"""Modes that put the arm or its load right. They need no room for an episode."""


class TaskBoard:
    """The API's threads and the node's loop meet here."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._log = settings, AuditLog(settings.home)
        self._changed = threading.Condition()
        self._shown: Status | None = None
        """The open task, or else the last one."""
        self._reserve: Reserve | None = None
        self._looked = 0.0
        """When the disk was last looked at, for room and for an erasure."""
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

    @property
    def check_interval_s(self) -> float:
        """How often `check_progress` is due."""
        return _OPEN_TASK_POLL_S if self.open_id else _POLL_S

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
            recorded = {
                key: getattr(recording, key) for key in ("episode", "episode_sha256", "episode_warning")
            }
            self._show(replace(status, **recorded))

    def check_progress(self) -> None:
        """The watchdog that keeps lock-step from hanging. It also keeps an eye on the disk."""
        if time.monotonic() > self._looked + self.check_interval_s / 2:
            self._looked = time.monotonic()
            with self._changed:
                self._require_writable_log()
                with contextlib.suppress(CarryOnError):  # an erasure may have the log locked
                    self._follow_erasure()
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
            home, episodes = self._settings.home, self._settings.episode_folder.absolute()
            require_room(
                home, MIN_HOME_BYTES + _RESERVE_BYTES * (request.mode not in _SECURING), "CARRYON_HOME"
            )
            if request.mode not in (*_SECURING, "plan"):
                require_room(episodes, _TASK_BYTES, "CARRYON_EPISODES")
            status = Status(request=replace(request, images=()))
            body = {"request": asdict(status.request), "episodes": str(episodes), **this_server()}
            self._log.append(request.task_id, [("request", body)])
            self._reserve = Reserve(home, _RESERVE_BYTES)
            self._shown, self._ended = status, None
            self.revision += 1
            self._heard = self._owed_since = time.monotonic()
            send(request)
            return status

    def note(self, task_id: str, command: dict[str, object]) -> None:
        with self._changed:
            self._append(task_id, [("command", command)])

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
                self._follow_erasure()
                return self._shown
            return self._from_log(task_id, self._log.entries(task_id))

    def past(self, limit: int, before: float | None = None) -> list[tuple[float, Status]]:
        """This home's tasks from the newest, each with the Unix time at which it was asked for.

        One that another graph is serving is left out, and an episode that was deleted is not named.
        """
        found: list[tuple[float, Status]] = []
        while len(found) < limit:
            with self._changed:
                requested = self._log.requested(limit - len(found), before)
            if not requested:
                break
            for written, task_id in requested:
                with contextlib.suppress(BusyError):
                    if status := self.find(task_id):
                        kept = status.episode and Path(status.episode).exists()
                        found.append((written, status if kept else replace(status, episode="")))
            before = requested[-1][0]
        return found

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
            self._append(status.request.task_id, entries)
        if status.ended and self._reserve:
            self._reserve.release()
        self._shown = status
        self.revision += 1
        self._changed.notify_all()

    def _append(self, task_id: str, entries: Sequence[tuple[Kind, object]]) -> None:
        write = partial(self._log.append, task_id, entries)
        self._reserve.covering(write) if self._reserve else write()

    def _require_writable_log(self) -> None:
        """The arm must not go on until the next entry fails, which may be seconds away."""
        if not (self.open_id and self._reserve):
            return
        home = self._settings.home
        try:
            if free_bytes(home) < MIN_HOME_BYTES:
                self._reserve.release()  # for the memory too, whose writes are not repeated
            self._reserve.covering(partial(probe, home))
        except OSError as error:
            raise CarryOnError(f"Cannot write the audit log in {home}: {error.strerror}.") from error

    def _follow_erasure(self) -> None:
        """Another process may have erased the user of the task that is shown."""
        if (shown := self._shown) and shown.ended and self._log.is_erased(task_id := shown.request.task_id):
            self._shown, self._ended = self._from_log(task_id, self._log.entries(task_id)), None
            self.revision += self._shown != shown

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
        if is_running(entries):
            raise BusyError(f"Task {task_id} is running on another graph.")
        events = tuple(Event(**entry.body) for entry in entries if entry.kind == "event")
        latest = {entry.kind: entry.body for entry in entries}
        known = {
            "request": entries[0].body["request"],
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
