"""Ports: released motion and the directive in; state out. The simulated arm is also the graph's clock."""

import time

from carryon.conventions import PERIOD_S
from carryon.graph.ports import Ports, run_node
from carryon.graph.simulation_streams import RESET, TRUTH
from carryon.graph.streams import DIRECTIVE, RELEASE, STATE
from carryon.nodes.franka.path_follower import PathFollower
from carryon.settings import Settings
from carryon.sim.physics import Simulation
from carryon.sim.world import World, load_world

SLICES = 5
"""In real time the physics advances this often a period, so that a command takes effect within it."""


class SimulatedArm:
    def __init__(self, settings: Settings) -> None:
        self._begin(load_world(settings.scene, settings.seed), settings.seed, trial=0)
        self._ports = Ports(RELEASE, DIRECTIVE, RESET)

    def run_in_lockstep(self) -> None:
        self._publish()
        while True:
            self._listen(timeout=None)
            if self._follower.has_answers(self._step):
                self._advance(slices=1)

    def run_in_real_time(self) -> None:
        self._publish()
        due = time.monotonic()
        while True:
            self._listen(timeout=max(due - time.monotonic(), 1e-4))
            if time.monotonic() >= due:
                # An overloaded machine slows the world down; it never replays a backlog at speed.
                due = max(due + PERIOD_S / SLICES, time.monotonic() - PERIOD_S)
                self._advance(SLICES)

    def _begin(self, world: World, seed: int, trial: int) -> None:
        self._simulation = Simulation(world, seed, trial)
        self._follower = PathFollower(self._simulation)
        self._trial, self._step, self._slice = trial, 0, 0

    def _listen(self, timeout: float | None) -> None:
        for stream, message in self._ports.receive(timeout):
            if stream is RESET:
                self._begin(World.model_validate_json(message.world), message.seed, message.trial)
                self._publish()
            elif message.trial == self._trial:
                self._follower.take(message)

    def _advance(self, slices: int) -> None:
        self._follower.drive()
        self._simulation.advance(PERIOD_S / slices)
        self._slice += 1
        if self._slice % slices == 0:
            self._step += 1
            self._publish()

    def _publish(self) -> None:
        self._ports.send(TRUTH, self._simulation.truth(self._step))
        self._ports.send(STATE, self._follower.measure(self._step))


def main(settings: Settings) -> None:
    arm = SimulatedArm(settings)
    if settings.lockstep:
        arm.run_in_lockstep()
    else:
        arm.run_in_real_time()


if __name__ == "__main__":
    run_node("franka", main)
