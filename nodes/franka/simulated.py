"""The arm in MuJoCo, with its world."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from carryon.config.rig import Rig
from carryon.config.settings import Settings
from carryon.graph.simulation_streams import TRUTH
from carryon.graph.streams import STATE, Stream
from carryon.messages.simulation import Reset
from carryon.sim.meddling import with_post
from carryon.sim.physics import Simulation
from carryon.sim.world import World, load_world

from .interlock import Interlock, answered
from .path_follower import PathFollower

Build = Callable[[World, int, int, float], Simulation]


class _Switch:
    """A drive that is always ready, so that the operator's commands can be rehearsed."""

    fault = ""

    def engage(self) -> Future[str]:
        return answered()

    disengage = clear = engage


class SimulatedRig:
    def __init__(self, rig: Rig, settings: Settings, build: Build = Simulation) -> None:
        self._build, self._private = build, settings.private
        self._robot, self.period = rig.description.check().name, rig.period
        self._load(load_world(settings.scene, settings.seed), settings.seed, trial=0)
        self.interlock = Interlock(
            PathFollower(self.simulation, period=self.period), _Switch(), rig, settings
        )

    def reset(self, order: Reset) -> None:
        self._load(World.model_validate_json(order.world), order.seed, order.trial)
        self.interlock.follower = PathFollower(self.simulation, self.interlock.follower.stopped, self.period)

    def advance(self, slices: int) -> bool:
        """Advances by one of a period's `slices`, and says whether a new step begins."""
        self.simulation.advance(self.period / slices)
        self._slice += 1
        if stepped := self._slice % slices == 0:
            self.step += 1
        return stepped

    def reports(self) -> list[tuple[Stream[Any], Any]]:
        return [(TRUTH, self.simulation.truth(self.step)), (STATE, self.interlock.measure(self.step))]

    def _load(self, world: World, seed: int, trial: int) -> None:
        world = world.model_copy(update={"robot": self._robot})
        self.simulation = self._build(world if self._private else with_post(world), seed, trial, self.period)
        self.trial, self.step, self._slice = trial, 0, 0
