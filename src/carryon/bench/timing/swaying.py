"""A policy that never finishes, for episodes of any length."""

import numpy as np

from carryon.conventions import OPEN, PERIOD_S, Floats
from carryon.geometry import pointing_down
from carryon.messages.rig import Frames, State


class Swaying:
    def reset(self, instruction: str) -> None:
        """It has no memory."""

    def act(self, frames: Frames, state: State) -> tuple[Floats, Floats]:
        x, _, z = state.T_base_tool[:3, 3]
        sideways = 0.1 * np.sin(state.time + PERIOD_S * np.arange(1, 13))
        return np.array([pointing_down((x, y, z)) for y in sideways]), np.full(len(sideways), OPEN)
