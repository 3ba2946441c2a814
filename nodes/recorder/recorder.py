"""Opens an episode when a task begins and closes it when the task has ended."""

import time
from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from carryon.episodes.format import episode_path, overall_digest
from carryon.episodes.writer import EpisodeWriter, Row
from carryon.messages.tasks import Status

COMMIT_S = 0.4
"""With the join's wait for a silent node, a kill then loses less than a second."""


class Recorder:
    """`saved` gets each ended task, once its episode is on disk."""

    def __init__(self, folder: Path, provenance: Mapping[str, Any], saved: Callable[[Status], None]) -> None:
        self._folder, self._provenance, self._saved = folder, provenance, saved
        self._writer: EpisodeWriter | None = None
        self._status: Status | None = None
        self._reached, self._finished = (0, -1), ""
        self._first_step = self._last_step = self._dropped_frames = 0
        self._failures: dict[str, None] = {}
        self._commit_by = float("inf")

    def hear(self, status: Status) -> None:
        # A placement that is revised after the end is the audit log's matter.
        if status.request.task_id != self._finished:
            self._status = status
            self._note_change()
            self._finish_if_ended()

    def record(self, task_id: str, row: Row, groups: Mapping[str, Mapping[str, Any]]) -> None:
        """`groups` are attributes for the episode's groups, kept from its first step."""
        if task_id == self._finished:
            return  # in real time, a step that the executive skipped still has the last directive
        self._last_step = int(row["step"])
        if self._writer is None:
            self._writer = EpisodeWriter(episode_path(self._folder, task_id), self._provenance)
            self._first_step, self._dropped_frames, self._failures = self._last_step, 0, {}
            for name, attributes in groups.items():
                self._writer.describe(name, attributes)
        self._writer.append(row)
        self._dropped_frames += int(row["frames/step"]) != self._last_step
        self._failures[str(row.get("recovery/failure", ""))] = None
        if row.get("truth/collided"):
            self._failures["collision"] = None
        self._note_change()
        if self._writer.steps == 1:
            self.commit()

    def reach(self, trial: int, step: int) -> None:
        """Every step up to this one has been offered."""
        self._reached = trial, step
        self._finish_if_ended()

    def commit_if_due(self) -> None:
        if time.monotonic() >= self._commit_by:
            self.commit()

    def commit(self, complete: bool = False) -> None:
        self._commit_by = float("inf")
        if self._writer:
            self._writer.commit(
                {
                    "complete": complete,
                    "dropped_steps": self._dropped_steps(self._writer),
                    "dropped_frames": self._dropped_frames,
                    "failures": [kind for kind in self._failures if kind],
                    "status": self._status and asdict(self._status),
                }
            )

    def _note_change(self) -> None:
        self._commit_by = min(self._commit_by, time.monotonic() + COMMIT_S)

    def _dropped_steps(self, writer: EpisodeWriter) -> int:
        first, last, status = self._first_step, self._last_step, self._status
        if status and status.events:  # steps can go missing at either end, too
            first = min(first, status.events[0].step + 1)
            last = max(last, status.step) if self._has_ended(status) else last
        return last - first + 1 - writer.steps

    def _has_ended(self, status: Status) -> bool:
        return status.ended and self._reached >= (status.trial, status.step)

    def _finish_if_ended(self) -> None:
        if (status := self._status) is None or not self._has_ended(status):
            return
        self.commit(complete=True)
        if writer := self._writer:
            steps, frames = self._dropped_steps(writer), self._dropped_frames
            warning = f"Not recorded: {steps} steps, and the pictures of {frames} more."
            status = replace(
                status,
                episode=str(writer.path),
                episode_sha256=overall_digest(writer.digests),
                episode_warning=warning if steps or frames else "",
            )
        self._writer, self._status, self._finished = None, None, status.request.task_id
        self._saved(status)
