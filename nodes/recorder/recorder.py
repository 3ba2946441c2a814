"""Opens an episode when a task begins, and closes it when the task has ended."""

import contextlib
import errno
import os
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from carryon.config.storage import MB, OWNER_FOLDER, Reserve, free_bytes
from carryon.episodes.folders import size_on_disk
from carryon.episodes.format import Pictures, episode_path, is_picture, overall_digest
from carryon.episodes.writer import EpisodeWriter, Row
from carryon.messages.tasks import Status

COMMIT_S = 0.4
"""With the join's wait for a silent node, a kill then loses less than a second."""
RESERVE_BYTES = 16 * MB
"""Set aside for the rows that follow once pictures have ceased."""
PICTURES_FLOOR, ROWS_FLOOR = 10 * MB, 6 * MB
"""With less free, pictures cease, and then all recording. What is left is for the audit log and memory."""


class Recording:
    """One task's episode. A disk that fills or fails ends the pictures or the recording, never the task."""

    def __init__(
        self,
        path: Path,
        provenance: Mapping[str, Any],
        groups: Mapping[str, Mapping[str, Any]],
        pictures: Pictures,
    ) -> None:
        self._path, self._stopped_by, self._every_picture = path, "", pictures != "first"
        self._writer: EpisodeWriter | None = None
        self._reserve: Reserve | None = None
        self._first_step: int | None = None
        self._last_step = self._picture_steps = self._dropped_frames = 0
        self._failures: dict[str, None] = {}
        with self._surviving():
            path.parent.mkdir(OWNER_FOLDER, parents=True, exist_ok=True)
            self._reserve = Reserve(path.parent, RESERVE_BYTES)
            self._writer = EpisodeWriter(path, provenance, self._reserve.covering, pictures == "compact")
            for name, attributes in groups.items():
                self._writer.describe(name, attributes)

    def append(self, row: Row) -> None:
        self._last_step = int(row["step"])
        if self._first_step is None:
            self._first_step = self._last_step
        if not (self._writer and self._reserve):
            return
        with self._surviving():
            if free_bytes(self._path.parent) < PICTURES_FLOOR:
                self._reserve.release()
                if free_bytes(self._path.parent) < ROWS_FLOOR:
                    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            # Readers need one of each camera.
            pictured = (self._reserve.held and self._every_picture) or self._writer.steps == 0
            self._writer.append(row if pictured else {k: v for k, v in row.items() if not is_picture(k)})
            self._picture_steps += pictured
            if self._every_picture:
                self._dropped_frames += not pictured or int(row["frames/step"]) != self._last_step
            self._failures[str(row.get("recovery/failure", ""))] = None
            if row.get("truth/collided"):
                self._failures["collision"] = None

    def commit(self, status: Status | None, complete: bool = False) -> None:
        if writer := self._writer:
            with self._surviving():
                attributes = {
                    "complete": False,
                    "picture_steps": self._picture_steps,
                    "dropped_steps": self._dropped_steps(writer, status, complete),
                    "dropped_frames": self._dropped_frames,
                    "failures": [kind for kind in self._failures if kind],
                    "status": status and asdict(status),
                }
                writer.commit(attributes)
                if complete:
                    writer.commit(attributes | {"complete": True, "size": size_on_disk(self._path)})

    def finish(self, status: Status) -> Status:
        """Closes the episode, and returns the status with what became of it."""
        self.commit(status, complete=True)
        if self._reserve:
            self._reserve.release()
        if not (writer := self._writer):
            warning = f"The recording in {self._path.parent} broke off: {self._stopped_by}."
            episode = str(self._path) if self._path.exists() else ""
            return replace(status, episode=episode, episode_warning=warning)
        steps, frames = self._dropped_steps(writer, status, ended=True), self._dropped_frames
        warning = f"Not recorded: {steps} steps, and the pictures of {frames} more." * bool(steps or frames)
        warning += " The disk is nearly full." * (self._every_picture and self._picture_steps < writer.steps)
        digest = overall_digest(writer.digests)
        return replace(status, episode=str(self._path), episode_sha256=digest, episode_warning=warning)

    def _dropped_steps(self, writer: EpisodeWriter, status: Status | None, ended: bool) -> int:
        first, last = self._first_step or 0, self._last_step
        if status and status.events:  # steps can go missing at either end, too
            first = min(first, status.events[0].step + 1)
            last = max(last, status.step) if ended else last
        return last - first + 1 - writer.steps

    @contextlib.contextmanager
    def _surviving(self) -> Iterator[None]:
        """Nothing is written after a failure, which may leave half a row. The last commit still opens."""
        try:
            yield
        except OSError as error:
            self._writer, self._stopped_by = None, error.strerror or str(error)
            if self._reserve:
                self._reserve.release()


class Recorder:
    """`saved` gets each ended task, once its episode is on disk."""

    def __init__(
        self,
        folder: Path,
        provenance: Mapping[str, Any],
        saved: Callable[[Status], None],
        pictures: Pictures = "lossless",
    ) -> None:
        self._pictures = pictures
        self._folder, self._provenance, self._saved = folder, provenance, saved
        self._recording: Recording | None = None
        self._status: Status | None = None
        self._reached, self._finished = (0, -1), ""
        self._commit_by = float("inf")

    @property
    def pictures(self) -> Pictures | None:
        """How those of the next row are kept, if they are."""
        return None if self._pictures == "first" and self._recording else self._pictures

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
        is_first = self._recording is None
        if self._recording is None:
            self._recording = Recording(
                episode_path(self._folder, task_id), self._provenance, groups, self._pictures
            )
        self._recording.append(row)
        self._note_change()
        if is_first:
            self.commit()

    def reach(self, trial: int, step: int) -> None:
        """Every step up to this one has been offered."""
        self._reached = trial, step
        self._finish_if_ended()

    def commit_if_due(self) -> None:
        if time.monotonic() >= self._commit_by:
            self.commit()

    def commit(self) -> None:
        self._commit_by = float("inf")
        if self._recording:
            self._recording.commit(self._status)

    def _note_change(self) -> None:
        self._commit_by = min(self._commit_by, time.monotonic() + COMMIT_S)

    def _finish_if_ended(self) -> None:
        status = self._status
        if status and status.ended and self._reached >= (status.trial, status.step):
            status = self._recording.finish(status) if self._recording else status
            self._recording, self._status, self._finished = None, None, status.request.task_id
            self._saved(status)
