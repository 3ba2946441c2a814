"""The routes by which an operator steers a task and the arm. Each act takes effect, then goes on record."""

import asyncio
import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from typing import Annotated

from fastapi import APIRouter, Body

from carryon.errors import CarryOnError
from carryon.graph.streams import ARM_COMMAND, COMMAND, STOP
from carryon.messages.control import ArmCommand, Stop
from carryon.messages.tasks import Command, Reply

from .context import ApiContext
from .limits import MAX_NAME, check_text, cut_to_fit
from .tasks import TaskId, known_task

_ARM_PATIENCE_S = 15.0
"""Clearing a reflex may take a new connection to the robot."""
_NO_IDENTITY = Reply(number=-1, code="refused", reason="This needs the operator's identity.")

Operator = Annotated[str, Body(embed=True)]


def steering_routes(context: ApiContext) -> APIRouter:
    routes, board, resender = APIRouter(tags=["Steering"]), context.board, context.resender
    # Clients that wait for news can fill the server's own threads.
    stop_threads, command_threads, arm_threads = (ThreadPoolExecutor(8) for _ in range(3))

    def send_command(command: Command) -> Reply:
        if command.task_id != board.open_id:
            known_task(board, command.task_id)
        reply = resender.deliver(COMMAND, command)
        if command.kind != "jog_on" or reply.code != "accepted":
            board.note(command.task_id, asdict(command) | {"number": reply.number, "reply": asdict(reply)})
        return reply

    def on_record(kind: str, operator: str, reply: Reply) -> Reply:
        board.note(board.open_id, {"kind": kind, "operator": operator, "reply": asdict(reply)})
        return reply

    def latch(latched: bool, operator: str) -> Reply:
        reply = resender.deliver(STOP, Stop(latched=latched))
        if reply.code == "accepted":
            board.latched = latched
        return on_record("stop" if latched else "unlatch", operator, reply)

    def send_to_arm(command: ArmCommand) -> Reply:
        reply = resender.deliver(ARM_COMMAND, command, _ARM_PATIENCE_S)
        return on_record(command.kind, command.operator, reply)

    @routes.post("/tasks/{task_id}/commands")
    async def command(task_id: TaskId, command: Command) -> Reply:
        """Pause, resume, cancel, takeover and the rest. A cancel ends the task once the arm is at rest."""
        if command.only_brakes:
            command = replace(command, operator=cut_to_fit(command.operator))
        else:
            context.rates.changes.spend()
        _check(command)
        return await asyncio.wrap_future(
            command_threads.submit(send_command, replace(command, task_id=task_id))
        )

    @routes.post("/stop")
    async def stop(operator: Operator = "") -> Reply:
        """The software stop. It is no substitute for the hardware one."""
        return await asyncio.wrap_future(stop_threads.submit(latch, True, cut_to_fit(operator)))

    @routes.post("/unlatch")
    def unlatch(operator: Operator) -> Reply:
        """Clears the software stop. A task stays paused until it is resumed."""
        context.rates.changes.spend()
        check_text(MAX_NAME, operator=operator)
        return latch(False, operator) if operator.strip() else _NO_IDENTITY

    @routes.post("/arm")
    async def operate(command: ArmCommand) -> Reply:
        """Arms or disarms a real arm, or clears its reflex."""
        if command.kind != "disarm":
            context.rates.changes.spend()
            check_text(MAX_NAME, operator=command.operator)
            if not command.operator.strip():
                return _NO_IDENTITY
        command = replace(command, operator=cut_to_fit(command.operator))
        return await asyncio.wrap_future(arm_threads.submit(send_to_arm, command))

    return routes


def _check(command: Command) -> None:
    check_text(MAX_NAME, operator=command.operator, reason=command.reason, target=command.target)
    if max(map(len, (command.allowed, command.displacement, command.velocity))) > 3:
        raise CarryOnError("`allowed`, `displacement` and `velocity` have at most three items.")
    if not all(map(math.isfinite, (command.duration_s, *command.displacement, *command.velocity))):
        raise CarryOnError("A command's numbers must be finite.")
