"""Ports: released motion, the directive and the stop in; state out. The arm is also the graph's clock."""

import time
from collections.abc import Callable

from carryon.conventions import PERIOD_S
from carryon.graph.ports import Ports, run_node
from carryon.graph.simulation_streams import RESET, TRUTH
from carryon.graph.streams import DIRECTIVE, LATCH, RELEASE, STATE, STOP
from carryon.messages.tasks import Reply
from carryon.nodes.franka.path_follower import PathFollower
from carryon.settings import Settings
from carryon.sim.physics import Simulation
from carryon.sim.world import World, load_world

SLICES = 5
"""In real time the physics advances this often a period, so that a command takes effect within it."""


class SimulatedArm:
    def __init__(
        self, settings: Settings, build: Callable[[World, int, int], Simulation] = Simulation
    ) -> None:
        self._lockstep, self._build = settings.lockstep, build
        self._begin(load_world(settings.scene, settings.seed), settings.seed, trial=0, stopped=False)
        self._ports = Ports(RELEASE, DIRECTIVE, STOP, RESET)

    def run(self) -> None:
        self._publish()
        try:
            if self._lockstep:
                self._run_in_lockstep()
            else:
                self._run_in_real_time()
        finally:
            self._simulation.hold()

    def _run_in_lockstep(self) -> None:
        while True:
            self._listen(timeout=None)
            if self._follower.has_answers(self._step):
                self._follower.drive()
                self._advance(slices=1)

    def _run_in_real_time(self) -> None:
        due = time.monotonic()
        while True:
            self._listen(timeout=max(due - time.monotonic(), 1e-4))
            self._follower.drive()
            if time.monotonic() >= due:
                # An overloaded machine slows the world down; it never replays a backlog at speed.
                due = max(due + PERIOD_S / SLICES, time.monotonic() - PERIOD_S)
                self._advance(SLICES)

    def _begin(self, world: World, seed: int, trial: int, stopped: bool) -> None:
        self._simulation = self._build(world, seed, trial)
        self._follower = PathFollower(self._simulation, stopped)
        self._trial, self._step, self._slice = trial, 0, 0

    def _listen(self, timeout: float | None) -> None:
        for stream, message in self._ports.receive(timeout):
            if stream is RESET:
                world = World.model_validate_json(message.world)
                self._begin(world, message.seed, message.trial, self._follower.stopped)
                self._publish()
            elif stream is STOP:
                self._follower.take(message)
                self._ports.send(LATCH, Reply(number=message.number, code="accepted"))
            elif message.trial == self._trial:
                self._follower.take(message)

    def _advance(self, slices: int) -> None:
        self._simulation.advance(PERIOD_S / slices)
        self._slice += 1
        if self._slice % slices == 0:
            self._step += 1
            self._publish()

    def _publish(self) -> None:
        self._ports.send(TRUTH, self._simulation.truth(self._step))
        self._ports.send(STATE, self._follower.measure(self._step))


if __name__ == "__main__":
    run_node("franka", lambda settings: SimulatedArm(settings).run())
