"""The routes that work only in simulation."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Body, Depends

from carryon.errors import CarryOnError
from carryon.graph.simulation_streams import RESET
from carryon.graph.streams import COMMAND
from carryon.graph.view_streams import MEDDLE
from carryon.messages.simulation import Reset
from carryon.messages.tasks import Command, Reply
from carryon.messages.view import Meddle
from carryon.sim.world import World, load_world

from .context import ApiContext
from .limits import MAX_NAME, check_text


def simulation_routes(context: ApiContext) -> APIRouter:
    routes, board = context.limited("Simulation"), context.board

    async def in_simulation() -> None:
        if context.rig.arm.real:
            raise CarryOnError("This graph drives a real arm.")

    @routes.post("/simulation/reset", dependencies=[Depends(in_simulation)])
    def reset(seed: Annotated[int, Body(ge=0, lt=2**63)], world: World | None = None) -> None:
        """Replaces the simulated world, between tasks. Without `world`, it sets the scene's up afresh."""
        chosen = (world or load_world(context.settings.scene, seed)).model_dump_json()
        board.next_trial(lambda trial: context.ports.send(RESET, Reset(trial=trial, world=chosen, seed=seed)))

    @routes.post("/simulation/meddle", dependencies=[Depends(in_simulation)])
    def meddle(order: Meddle, operator: str = "") -> Reply:
        """Drops an obstacle in, takes it away, or knocks an object away. `reason` says what was done."""
        check_text(MAX_NAME, target=order.target, destination=order.destination, operator=operator)
        if len(order.position) not in (0, 2) or not all(abs(value) <= 10 for value in order.position):
            raise CarryOnError("A position is x and y, in metres.")
        reply = context.resender.deliver(MEDDLE, order)
        task_id = board.open_id
        done = {"number": reply.number, "operator": operator, "reply": asdict(reply)}
        board.note(task_id, asdict(order) | done)
        if task_id and reply.code == "accepted":
            note = Command(kind="note", task_id=task_id, operator=operator, reason=reply.reason)
            context.resender.deliver(COMMAND, note)
        return reply

    return routes
