"""The HTTP API, which the command line and other stations use."""

import re
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import asdict, replace
from functools import partial
from typing import Annotated

from fastapi import Body, FastAPI, HTTPException, Path, Response
from fastapi import Request as HttpRequest
from fastapi.responses import JSONResponse

from carryon.errors import CarryOnError
from carryon.graph.ports import Ports
from carryon.graph.streams import ARM_COMMAND, COMMAND, REQUEST, STOP
from carryon.messages.control import ArmCommand, Stop
from carryon.messages.planning import Request
from carryon.messages.tasks import Command, Reply, Status
from carryon.nodes.console.board import Board, BusyError
from carryon.nodes.console.courier import Courier

MAX_BODY_BYTES = 32_000_000
MAX_TEXT, MAX_NAME = 4000, 200
TASK_ID = r"^[A-Za-z0-9][A-Za-z0-9_-]{0,99}$"
"""An id names a folder, so it is kept to characters that mean nothing in a path."""

TaskId = Annotated[str, Path(pattern=TASK_ID)]
Operator = Annotated[str, Body(embed=True)]


def make_api(board: Board, courier: Courier, ports: Ports, token: str) -> FastAPI:
    api = FastAPI(title="CarryOn", docs_url=None, redoc_url=None)  # those pages load scripts from outside
    _add_guards(api, token)

    @api.get("/health")
    def health() -> None:
        if not board.running:
            raise HTTPException(503, "The graph is starting.")

    @api.post("/tasks")
    def submit(request: Request) -> Status:
        """Starts a task. A known id returns that task and starts nothing."""
        if not re.fullmatch(TASK_ID, request.task_id):
            raise CarryOnError("A task id is up to 100 letters, digits, '-' and '_'.")
        if not request.text.strip() or not request.user.strip():
            raise CarryOnError("A request needs a text and a user.")
        _check_text(MAX_TEXT, text=request.text)
        _check_text(MAX_NAME, user=request.user, conversation=request.conversation)
        _check_text(MAX_BODY_BYTES, images="".join(request.images))
        return board.submit(request, partial(ports.send, REQUEST))

    @api.get("/latest")
    def latest() -> Status:
        """The open task, or else the last one."""
        if board.latest is None:
            raise HTTPException(404, "This graph has had no task yet.")
        return board.latest

    @api.get("/tasks/{task_id}")
    def status(task_id: TaskId, known_events: int | None = None) -> Status:
        """With `known_events`, waits up to a second for more events than that, or for the end."""
        if found := board.find(task_id, known_events):
            return found
        raise HTTPException(404, f"There is no task {task_id}.")

    @api.post("/tasks/{task_id}/commands")
    def command(task_id: TaskId, command: Command) -> Reply:
        """An accepted cancel ends the task only once the arm is at rest."""
        _check_text(MAX_NAME, operator=command.operator, reason=command.reason, target=command.target)
        if len(command.allowed) > 3 or len(command.displacement) > 3:
            raise CarryOnError("`allowed` and `displacement` have at most three items.")
        if task_id != board.open_id:
            status(task_id)
        command = replace(command, task_id=task_id)
        reply = courier.deliver(COMMAND, command)
        board.note(task_id, asdict(command) | {"number": reply.number, "reply": asdict(reply)})
        return reply

    def latch(latched: bool, operator: str) -> Reply:
        _check_text(MAX_NAME, operator=operator)
        reply = courier.deliver(STOP, Stop(latched=latched))
        entry = {"kind": "stop" if latched else "unlatch", "operator": operator, "reply": asdict(reply)}
        board.note(board.open_id, dict(entry))
        return reply

    @api.post("/stop")
    def stop(operator: Operator = "") -> Reply:
        """The software stop. It is no substitute for the hardware one."""
        return latch(True, operator)

    @api.post("/unlatch")
    def unlatch(operator: Operator) -> Reply:
        """Clears the software stop. A task stays paused until it is resumed."""
        if not operator.strip():
            return Reply(number=-1, code="refused", reason="This needs the operator's identity.")
        return latch(False, operator)

    @api.post("/arm")
    def operate(command: ArmCommand) -> Reply:
        """Arms or disarms a real arm, or clears its reflex."""
        _check_text(MAX_NAME, operator=command.operator)
        if command.kind != "disarm" and not command.operator.strip():
            return Reply(number=-1, code="refused", reason="This needs the operator's identity.")
        reply = courier.deliver(ARM_COMMAND, command, patience_s=15.0)
        board.note(
            board.open_id, {"kind": command.kind, "operator": command.operator, "reply": asdict(reply)}
        )
        return reply

    return api


def _add_guards(api: FastAPI, token: str) -> None:
    @api.middleware("http")
    async def guard(request: HttpRequest, proceed: Callable[[HttpRequest], Awaitable[Response]]) -> Response:
        headers = request.headers
        if not secrets.compare_digest(headers.get("authorization", "").encode(), f"Bearer {token}".encode()):
            return JSONResponse({"detail": "The token is wrong or missing."}, 401)
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
            return JSONResponse(
                {"detail": f"A body needs a length of at most {MAX_BODY_BYTES:,} bytes."}, 413
            )
        return await proceed(request)

    @api.exception_handler(CarryOnError)
    def explain(_: HttpRequest, error: CarryOnError) -> Response:
        return JSONResponse({"detail": str(error)}, 409 if isinstance(error, BusyError) else 400)


def _check_text(limit: int, **texts: str) -> None:
    for key, text in texts.items():
        if len(text) > limit:
            raise CarryOnError(f"The {key} has {len(text):,} characters; the limit is {limit:,}.")
        if re.search(r"[\ud800-\udfff]", text):
            raise CarryOnError(f"The {key} is not valid Unicode.")
