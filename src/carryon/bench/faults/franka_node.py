"""The arm's node, driving the plant in the other process in place of physics of its own."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from carryon.bench.faults.servers import connect
from carryon.config.rig import rig_for
from carryon.graph.ports import run_node
from carryon.nodes.franka.main import run_simulated
from carryon.nodes.franka.public import SimulatedRig
from carryon.sim.world import World


class RemoteSimulation:
    def __init__(self, world: World, seed: int, trial: int, period: float) -> None:
        self._plant, self._trial = connect(Path(sys.argv[1])), trial
        # A graph that starts finds the arm as it was left.
        if trial > 0:
            self._plant.load(world.model_dump_json(), seed)

    @property
    def time(self) -> Any:
        return self._plant.now()

    def advance(self, seconds: float) -> None:
        """The plant advances by itself."""

    def state(self, step: int) -> Any:
        return replace(self._plant.state(step), trial=self._trial)

    def truth(self, step: int) -> Any:
        return replace(self._plant.truth(step), trial=self._trial)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._plant, name)


if __name__ == "__main__":
    build: Any = RemoteSimulation
    run_node(
        "franka", lambda settings: run_simulated(SimulatedRig(rig_for(settings), settings, build), False)
    )
