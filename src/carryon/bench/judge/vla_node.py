"""The built-in policy, made to go wrong as a file says. It sees no more than the policy does."""

import json
import sys
from pathlib import Path

import numpy as np

from carryon.conventions import CLOSED, OPEN, Floats
from carryon.graph.ports import run_node
from carryon.messages.rig import Frames, State
from carryon.nodes.vla.main import main
from carryon.nodes.vla.public import BuiltInPolicy, ground

_STEPS = 12


class FaultyPolicy:
    def __init__(self, script: Path) -> None:
        self._script, self._policy = script, BuiltInPolicy()

    def reset(self, instruction: str) -> None:
        mischief = json.loads(self._script.read_text())
        self._kind, self._share = str(mischief["kind"]), float(mischief["share"])
        self._began: float | None = None
        self._grasped: float | None = None
        self._struck: State | None = None
        if self._kind == "wrong object":
            instruction = f"put the {mischief['other']} in the {ground(instruction)[1]}"
        self._policy.reset(instruction)

    def act(self, frames: Frames, state: State) -> tuple[Floats, Floats]:
        self._began = state.time if self._began is None else self._began
        if self._grasped is None and state.grasping:
            self._grasped = state.time
        if self._struck is None and not self._is_due(state, state.time - self._began):
            return self._policy.act(frames, state)
        struck = self._struck = self._struck or state
        poses = np.repeat(struck.T_base_tool[None], _STEPS, axis=0)
        if self._kind == "let go":  # and withdraw, as after a placement
            poses[:, 2, 3] += np.clip(
                0.25 * (state.time - struck.time + np.arange(_STEPS) / 20 - 0.3), 0, 0.12
            )
        grip = {"let go": OPEN, "empty grasp": CLOSED}.get(self._kind, float(struck.gripper_closed))
        return poses, np.full(_STEPS, grip)

    def _is_due(self, state: State, elapsed: float) -> bool:
        if self._kind == "let go":  # anywhere from above the start to above the destination
            return self._grasped is not None and state.time - self._grasped > 0.6 + 1.2 * self._share
        if self._kind == "empty grasp":
            return elapsed > 0.2 + 1.2 * self._share
        return self._kind == "stalled" and elapsed > 4 * self._share


if __name__ == "__main__":
    run_node("vla", lambda settings: main(settings, FaultyPolicy(Path(sys.argv[1]))))
