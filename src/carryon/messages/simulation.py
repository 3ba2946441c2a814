"""The simulator's truth. Only the simulated back ends, the recorder and the benchmarks import this."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from carryon.conventions import Floats
from carryon.messages.base import Stamped, Tensor


@dataclass(frozen=True, kw_only=True)
class Truth(Stamped):
    """Enough to draw or score one step without physics."""

    world: str
    """The world, as JSON, with every random choice made."""
    seed: int
    qpos: Annotated[Floats, Tensor(np.float64, ("coordinates",))]
    obstacle_poses: Annotated[Floats, Tensor(np.float64, ("obstacles", 7))]
    """MuJoCo's mocap positions and wxyz quaternions."""
    collisions: tuple[str, ...]
    """The obstacles that a link or the carried object touched since the last step."""


@dataclass(frozen=True, kw_only=True)
class Reset:
    """Replaces the simulated world and starts a new trial."""

    trial: int
    world: str
    seed: int
