"""The routes that show past tasks."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response

from carryon.episodes.replay.cached import cached_replay
from carryon.messages.tasks import Status

from .context import ApiContext
from .tasks import TaskId, known_task

MAX_LISTED = 200


@dataclass(frozen=True)
class PastTask:
    started: float
    """Unix time."""
    task: Status


class _Video(Response):
    media_type = "video/mp4"


def history_routes(context: ApiContext) -> APIRouter:
    routes, board = context.limited("History"), context.board

    @routes.get("/history")
    def past(
        limit: Annotated[int, Query(ge=1, le=MAX_LISTED)] = 30, before: float | None = None
    ) -> list[PastTask]:
        """The tasks in this home's audit log, from the newest."""
        return [PastTask(started, task) for started, task in board.past(limit, before)]

    @routes.get("/tasks/{task_id}/replay", response_class=_Video)
    def replay(task_id: TaskId) -> _Video:
        """An ended task's video with its timeline. The first call takes a while.

        The header `Start-Time` is the rig's time in the first frame, to compare with an event's `time`.
        """
        episode = known_task(board, task_id).episode
        if not episode or not Path(episode).is_dir():
            raise HTTPException(404, f"Task {task_id} has no recording, or it was deleted.")
        video, start_time = cached_replay(Path(episode))
        return _Video(video.read_bytes(), headers={"Start-Time": str(start_time)})

    return routes
