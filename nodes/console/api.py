"""The HTTP API, which the command line and other stations use."""

import re
import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated

from fastapi import FastAPI, HTTPException, Path, Response
from fastapi import Request as HttpRequest
from fastapi.responses import JSONResponse

from carryon.errors import CarryOnError
from carryon.graph.ports import Ports
from carryon.graph.streams import CANCEL, REQUEST
from carryon.messages.planning import Request
from carryon.messages.tasks import Cancel, Status
from carryon.nodes.console.board import Board, BusyError

MAX_BODY_BYTES = 32_000_000
MAX_TEXT, MAX_NAME = 4000, 200
TASK_ID = r"^[A-Za-z0-9][A-Za-z0-9_-]{0,99}$"
"""An id names a folder, so it is kept to characters that mean nothing in a path."""

TaskId = Annotated[str, Path(pattern=TASK_ID)]


def make_api(board: Board, ports: Ports, token: str) -> FastAPI:
    api = FastAPI(title="CarryOn", docs_url=None, redoc_url=None)  # those pages load scripts from outside

    @api.middleware("http")
    async def guard(request: HttpRequest, proceed: Callable[[HttpRequest], Awaitable[Response]]) -> Response:
        if not secrets.compare_digest(
            request.headers.get("authorization", "").encode(), f"Bearer {token}".encode()
        ):
            return JSONResponse({"detail": "The token is wrong or missing."}, 401)
        if (
            "transfer-encoding" in request.headers
            or int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES
        ):
            return JSONResponse(
                {"detail": f"A body needs a length of at most {MAX_BODY_BYTES:,} bytes."}, 413
            )
        return await proceed(request)

    @api.exception_handler(CarryOnError)
    def explain(_: HttpRequest, error: CarryOnError) -> Response:
        return JSONResponse({"detail": str(error)}, 409 if isinstance(error, BusyError) else 400)

    @api.get("/health")
    def health() -> None:
        if not board.running:
            raise HTTPException(503, "The graph is starting.")

    @api.post("/tasks")
    def submit(request: Request) -> Status:
        """Starts a task. A known id returns that task and starts nothing."""
        _check(request)
        return board.submit(request, partial(ports.send, REQUEST))

    @api.get("/tasks/{task_id}")
    def status(task_id: TaskId, known_events: int | None = None) -> Status:
        """With `known_events`, waits up to a second for more events than that, or for the end."""
        if found := board.find(task_id, known_events):
            return found
        raise HTTPException(404, f"There is no task {task_id}.")

    @api.post("/tasks/{task_id}/cancel")
    def cancel(task_id: TaskId) -> Status:
        """The task ends once the arm is at rest."""
        ports.send(CANCEL, Cancel(task_id=task_id))
        return status(task_id)

    return api


def _check(request: Request) -> None:
    if not re.fullmatch(TASK_ID, request.task_id):
        raise CarryOnError("A task id is up to 100 letters, digits, '-' and '_'.")
    if not request.text.strip() or len(request.text) > MAX_TEXT:
        raise CarryOnError(f"A request needs a text of 1 to {MAX_TEXT} characters.")
    if not request.user.strip() or max(len(request.user), len(request.conversation)) > MAX_NAME:
        raise CarryOnError(f"A user's name has 1 to {MAX_NAME} characters, and a conversation's id no more.")
    if re.search(
        r"[\ud800-\udfff]", request.text + request.user + request.conversation + "".join(request.images)
    ):
        raise CarryOnError("The request is not valid Unicode.")
