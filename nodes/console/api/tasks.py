"""The routes that start and follow tasks."""

import math
import re
from functools import partial
from typing import Annotated

from fastapi import APIRouter, HTTPException, Path

from carryon.errors import CarryOnError
from carryon.graph.streams import REQUEST
from carryon.memory.user_names import user_key
from carryon.messages.planning import Request
from carryon.messages.tasks import Status

from ..task_board import TaskBoard
from .access import MAX_BODY_BYTES
from .context import ApiContext
from .limits import MAX_NAME, MAX_TEXT, check_text

MAX_CONTACTS = 32
TASK_ID = r"^[A-Za-z0-9][A-Za-z0-9_-]{0,99}$"
"""An id names a folder, so it is kept to characters that mean nothing in a path."""

TaskId = Annotated[str, Path(pattern=TASK_ID)]


def known_task(board: TaskBoard, task_id: str, known_events: int | None = None) -> Status:
    if found := board.find(task_id, known_events):
        return found
    raise HTTPException(404, f"There is no task {task_id}.")


def task_routes(context: ApiContext) -> APIRouter:
    routes, board = context.limited("Tasks"), context.board

    @routes.post("/tasks")
    def submit(request: Request) -> Status:
        """Starts a task. A known id returns that task and starts nothing."""
        _check(request)
        return board.submit(request, partial(context.ports.send, REQUEST))

    @routes.get("/latest")
    def latest() -> Status:
        """The open task, or else the last one."""
        if board.latest is None:
            raise HTTPException(404, "This graph has had no task yet.")
        return board.latest

    @routes.get("/tasks/{task_id}")
    def status(task_id: TaskId, known_events: int | None = None) -> Status:
        """With `known_events`, waits up to a second for more events than that, or for the end."""
        return known_task(board, task_id, known_events)

    return routes


def _check(request: Request) -> None:
    if not re.fullmatch(TASK_ID, request.task_id):
        raise CarryOnError("A task id is up to 100 letters, digits, '-' and '_'.")
    if not request.text.strip() or not user_key(request.user):
        raise CarryOnError("A request needs a text and a user.")
    if len(request.contacts) > MAX_CONTACTS:
        raise CarryOnError(f"A request has at most {MAX_CONTACTS} contacts.")
    if not math.isfinite(request.timeout_s) or abs(request.retries) >= 2**31:
        raise CarryOnError("A request's `timeout_s` or `retries` is out of range.")
    check_text(MAX_TEXT, text=request.text)
    check_text(MAX_NAME, user=request.user, conversation=request.conversation)
    check_text(MAX_NAME, target=request.target, destination=request.destination)
    for contact in request.contacts:
        check_text(MAX_NAME, contact=contact)
    check_text(MAX_BODY_BYTES, images="".join(request.images))
