"""A policy of your own is a class with two methods. This one waves the hand from side to side.

carryon run --policy examples/my_policy.py:Wave --instruction "wave" --timeout 4
"""

import numpy as np

from carryon.conventions import OPEN, Floats
from carryon.errors import CarryOnError
from carryon.messages.rig import Frames, State


class Wave:
    def __init__(self, reach: float = 0.05) -> None:
        """Load and warm up your model here. The rig's `policy.options` are the keyword arguments."""
        self._reach = reach
        self._start: State | None = None

    def reset(self, instruction: str) -> None:
        """Called whenever the policy gets the arm: for a new task, and after a hold or a recovery."""
        if "wave" not in instruction.lower():
            raise CarryOnError("I can only wave.")  # the arm holds, and the operator is told this
        self._start = None

    def act(self, frames: Frames, state: State) -> tuple[Floats, Floats]:
        """The next tool poses in the base's frame, 50 ms apart, and a gripper command for each.

        A real policy would look at `frames.external.rgb` and `frames.wrist.rgb`.
        """
        self._start = start = self._start or state
        times = state.time - start.time + state.period * np.arange(1, 13)
        poses = np.tile(start.T_base_tool, (len(times), 1, 1))
        poses[:, 1, 3] += self._reach * np.sin(np.pi * times)
        return poses, np.full(len(times), OPEN)
