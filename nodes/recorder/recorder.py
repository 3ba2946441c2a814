"""Opens an episode when a task begins and closes it when the task has ended."""

from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

from carryon.episodes.digest import overall
from carryon.episodes.format import CHUNK_STEPS, episode_path
from carryon.episodes.reader import STATUS_JSON
from carryon.episodes.writer import EpisodeWriter, Row
from carryon.errors import CarryOnError
from carryon.messages.tasks import Status

_MAX_PENDING_WRITES = 2


class Recorder:
    """Writes on a thread of its own. `saved` gets each ended task, once its episode is on disk."""

    def __init__(self, folder: Path, provenance: Mapping[str, Any], saved: Callable[[Status], None]) -> None:
        self._folder, self._provenance, self._saved = folder, provenance, saved
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._pending: deque[Future[None]] = deque()
        self._writer: EpisodeWriter | None = None
        self._rows: list[Row] = []
        self._status: Status | None = None
        self._reached, self._finished = (0, -1), ""
        self._steps: list[int] = []

    def hear(self, status: Status) -> None:
        if status.request.task_id == self._finished:
            return  # a placement revised after the end is the audit log's matter
        self._status = status
        self._finish_if_ended()

    def record(self, task_id: str, row: Row, groups: Mapping[str, Mapping[str, Any]]) -> None:
        """`groups` are attributes for the episode's groups, kept from its first step."""
        if self._writer is None:
            self._writer = EpisodeWriter(episode_path(self._folder, task_id), self._provenance)
            for name, attributes in groups.items():
                self._writer.describe(name, attributes)
        self._rows.append(row)
        self._steps.append(int(row["step"]))
        if len(self._rows) == CHUNK_STEPS:
            self._commit(complete=False)

    def reach(self, trial: int, step: int) -> None:
        """Every step up to this one has been offered."""
        self._reached = trial, step
        self._finish_if_ended()

    def close(self) -> None:
        """Saves what there is of an unfinished episode."""
        self._commit(complete=False)
        self._wait(pending=0)

    def _finish_if_ended(self) -> None:
        status = self._status
        if status is None or not status.ended or self._reached < (status.trial, status.step):
            return
        self._commit(complete=True)
        self._wait(pending=0)
        if writer := self._writer:
            status = replace(
                status, episode=str(writer.path), episode_sha256=overall(writer.digests.by_array)
            )
        self._writer, self._status, self._steps, self._finished = None, None, [], status.request.task_id
        self._saved(status)

    def _commit(self, complete: bool) -> None:
        if self._writer is None:
            return
        attributes = {
            "complete": complete,
            "dropped_steps": self._steps[-1] - self._steps[0] + 1 - len(self._steps),
            "status": self._status and STATUS_JSON.dump_python(self._status, mode="json"),
        }
        rows, self._rows = self._rows, []
        self._wait(_MAX_PENDING_WRITES)
        self._pending.append(self._thread.submit(self._writer.commit, rows, attributes))

    def _wait(self, pending: int) -> None:
        while self._pending and (len(self._pending) > pending or self._pending[0].done()):
            try:
                self._pending.popleft().result()
            except OSError as error:
                self._writer = None
                raise CarryOnError(
                    f"Cannot write the episode in {self._folder}: {error.strerror}."
                ) from error
