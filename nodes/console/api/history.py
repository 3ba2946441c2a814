"""The routes that show past tasks."""

import subprocess
import sys
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response

from carryon.errors import CarryOnError
from carryon.messages.tasks import Status

from .context import ApiContext
from .tasks import TaskId, known_task

MAX_LISTED = 200
_REPLAY = ("nice", "-n", "19", sys.executable, "-c", "from carryon.cli.main import main; main()", "replay")
"""A process of its own, at the lowest priority, so that drawing delays neither a stop nor the fast path."""


@dataclass(frozen=True)
class PastTask:
    started: float
    """Unix time."""
    task: Status


class _Video(Response):
    media_type = "video/mp4"


def history_routes(context: ApiContext) -> APIRouter:
    routes, board, one_at_a_time = context.limited("History"), context.board, threading.Lock()

    @routes.get("/history")
    def past(
        limit: Annotated[int, Query(ge=1, le=MAX_LISTED)] = 30, before: float | None = None
    ) -> list[PastTask]:
        """The tasks in this home's audit log, from the newest."""
        return [PastTask(started, task) for started, task in board.past(limit, before)]

    @routes.get("/tasks/{task_id}/replay", response_class=_Video)
    def replay(task_id: TaskId) -> _Video:
        """An ended task's video with its timeline, as `carryon replay` draws it. No copy is kept."""
        episode = known_task(board, task_id).episode
        if not episode or not Path(episode).is_dir():
            raise HTTPException(404, f"Task {task_id} has no recording, or it was deleted.")
        with one_at_a_time, tempfile.TemporaryDirectory(prefix="carryon-replay-") as folder:
            file = Path(folder) / "replay.mp4"
            drawn = subprocess.run([*_REPLAY, "-o", file, "--", episode], capture_output=True, text=True)
            if drawn.returncode:
                cause = drawn.stderr.strip().rpartition("\n")[2].removeprefix("Error: ")
                raise CarryOnError(f"The replay cannot be drawn: {cause}")
            return _Video(file.read_bytes())

    return routes
