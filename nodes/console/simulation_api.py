"""The routes that exist only in simulation."""

from typing import Annotated

from fastapi import Body, FastAPI

from carryon.graph.ports import Ports
from carryon.graph.simulation_streams import RESET
from carryon.messages.simulation import Reset
from carryon.nodes.console.board import Board
from carryon.sim.world import World


def add_simulation_routes(api: FastAPI, board: Board, ports: Ports) -> None:
    @api.post("/simulation/reset")
    def reset(world: World, seed: Annotated[int, Body(ge=0, lt=2**63)]) -> None:
        """Replaces the simulated world, between tasks."""
        board.next_trial(
            lambda trial: ports.send(RESET, Reset(trial=trial, world=world.model_dump_json(), seed=seed))
        )
