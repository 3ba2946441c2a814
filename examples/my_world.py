"""A world of your own, and a policy that acts in its numbers.

carryon eval --env examples/my_world.py:Reach --policy examples/my_world.py:Homing --harness bare
"""

from typing import Any

import numpy as np

from carryon.conventions import Floats
from carryon.sim.worlds import Environment, TaskSetup


class Reach(Environment):
    """A point has to reach a goal. With a MuJoCo arm the harnesses would work too: see docs/evaluation.md."""

    def tasks(self) -> list[str]:
        return ["near", "far"]

    def reset(self, task: str, seed: int) -> TaskSetup:
        self._point = np.zeros(2)
        self._goal = np.random.default_rng(seed).uniform(0.1, 0.3 if task == "near" else 1.0, 2)
        return TaskSetup("reach the goal", steps=60)

    def observe(self) -> dict[str, Any]:
        return {"point": self._point, "goal": self._goal}

    def step(self, action: Floats) -> bool:
        self._point = self._point + 0.01 * np.clip(action, -1, 1)
        return bool(np.linalg.norm(self._goal - self._point) < 0.01)


class Homing:
    def reset(self, instruction: str) -> None:
        """Called at the start of each episode."""

    def infer(self, observation: dict[str, Any]) -> Floats:
        """One action, or a chunk of them."""
        return np.asarray(100 * (observation["goal"] - observation["point"]))
