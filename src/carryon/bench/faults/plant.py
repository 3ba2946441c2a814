"""The arm and its world, running in real time whatever becomes of the graph, as a real robot does."""

import threading
import time
from typing import Any, Literal

from carryon.conventions import Floats
from carryon.messages.rig import State
from carryon.messages.simulation import Truth
from carryon.sim.physics import TICK_S, Simulation
from carryon.sim.world import World

Call = tuple[float, Literal["command", "hold", "epoch"]]
_FALLING_SPEED = 0.8
_SLICE_S = 5 * TICK_S


class Plant:
    """It has no watchdog: a set point ramps for one period, and then stands."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self.load(World().model_dump_json(), 0)
        threading.Thread(target=self._run, daemon=True).start()

    def load(self, world: str, seed: int) -> None:
        simulation = Simulation(World.model_validate_json(world), seed)
        with self._lock:
            self._simulation, self._started = simulation, time.monotonic()
            self._calls: list[Call] = []
            self._collided = self._dropped = False
            self._removed: list[int] = []

    def now(self) -> float:
        return self._simulation.time

    def command(self, joints: Floats, gripper: float) -> None:
        self._apply("command", joints, gripper)
        self._calls.append((time.monotonic(), "command"))

    def hold(self) -> None:
        self._apply("hold")
        self._calls.append((time.monotonic(), "hold"))

    def set_grip_force(self, newtons: float) -> None:
        """The arm's node calls this once for each new epoch."""
        self._apply("set_grip_force", newtons)
        self._calls.append((time.monotonic(), "epoch"))

    def state(self, step: int) -> State:
        state: State = self._apply("state", step)
        return state

    def truth(self, step: int) -> Truth:
        truth: Truth = self._apply("truth", step)
        self._collided |= bool(truth.collisions)
        return truth

    def remove(self, name: str) -> None:
        with self._lock:
            model, data = self._simulation.model, self._simulation.data
            body = model.body(f"object/{name}")
            data.joint(body.jntadr[0]).qpos[:2] = -3.0, 0.0
            self._removed.append(body.dofadr[0])  # it falls beside the table, and the arm didn't drop it

    def calls(self) -> list[Call]:
        """On the machine's monotonic clock."""
        return list(self._calls)

    def dropped(self) -> bool:
        return self._dropped

    def collided(self) -> bool:
        self.truth(0)
        return self._collided

    def _apply(self, method: str, *arguments: Any) -> Any:
        with self._lock:
            return getattr(self._simulation, method)(*arguments)

    def _is_falling(self) -> bool:
        """Some object sinks faster than the hand can lower it, or than a release from 3 cm gives."""
        robot, speeds = self._simulation.robot, self._simulation.data.qvel
        objects = range(len(robot.joints) + len(robot.gripper.joints), len(speeds), 6)
        return any(speeds[first + 2] < -_FALLING_SPEED for first in objects if first not in self._removed)

    def _run(self) -> None:
        while True:
            with self._lock:
                behind = time.monotonic() - self._started - self._simulation.time
                if behind >= _SLICE_S:
                    self._simulation.advance(_SLICE_S)
                    self._dropped |= self._is_falling()
            time.sleep(max(_SLICE_S - behind, 1e-4))
