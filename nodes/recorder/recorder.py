"""Opens an episode when a task begins and closes it when the task has ended."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from carryon.episodes.format import COMMIT_STEPS, episode_path, overall_digest
from carryon.episodes.writer import EpisodeWriter, Row
from carryon.messages.tasks import Status


class Recorder:
    """`saved` gets each ended task, once its episode is on disk."""

    def __init__(self, folder: Path, provenance: Mapping[str, Any], saved: Callable[[Status], None]) -> None:
        self._folder, self._provenance, self._saved = folder, provenance, saved
        self._writer: EpisodeWriter | None = None
        self._status: Status | None = None
        self._reached, self._finished = (0, -1), ""
        self._first_step = self._last_step = 0

    def hear(self, status: Status) -> None:
        # A placement that is revised after the end is the audit log's matter.
        if status.request.task_id != self._finished:
            self._status = status
            self._finish_if_ended()

    def record(self, task_id: str, row: Row, groups: Mapping[str, Mapping[str, Any]]) -> None:
        """`groups` are attributes for the episode's groups, kept from its first step."""
        if task_id == self._finished:
            return  # in real time, a step that the executive skipped still has the last directive
        self._last_step = int(row["step"])
        if self._writer is None:
            self._writer = EpisodeWriter(episode_path(self._folder, task_id), self._provenance)
            self._first_step = self._last_step
            for name, attributes in groups.items():
                self._writer.describe(name, attributes)
        self._writer.append(row)
        if self._writer.steps % COMMIT_STEPS == 0:
            self.commit()

    def reach(self, trial: int, step: int) -> None:
        """Every step up to this one has been offered."""
        self._reached = trial, step
        self._finish_if_ended()

    def commit(self, complete: bool = False) -> None:
        if self._writer:
            dropped = self._last_step - self._first_step + 1 - self._writer.steps
            status = self._status and asdict(self._status)
            self._writer.commit({"complete": complete, "dropped_steps": dropped, "status": status})

    def _finish_if_ended(self) -> None:
        status = self._status
        if status is None or not status.ended or self._reached < (status.trial, status.step):
            return
        self.commit(complete=True)
        if writer := self._writer:
            status = replace(status, episode=str(writer.path), episode_sha256=overall_digest(writer.digests))
        self._writer, self._status, self._finished = None, None, status.request.task_id
        self._saved(status)
