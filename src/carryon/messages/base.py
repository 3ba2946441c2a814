"""The array types and the step's stamp that all messages use."""

from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

import numpy as np

from carryon.conventions import Floats, Floats32


class Tensor(NamedTuple):
    """The element type and shape of an array field; a free dimension is given by its name."""

    dtype: Any
    shape: tuple[int | str, ...]
    large: bool = False
    """A reader gets a view of Arrow's buffer. For a small array a copy is quicker."""


Pose = Annotated[Floats, Tensor(np.float64, (4, 4))]
Poses = Annotated[Floats, Tensor(np.float64, ("steps", 4, 4))]
Joints = Annotated[Floats, Tensor(np.float64, ("joints",))]
JointPath = Annotated[Floats, Tensor(np.float64, ("steps", "joints"))]
Series = Annotated[Floats, Tensor(np.float64, ("steps",))]
Spatial = Annotated[Floats, Tensor(np.float64, (6,))]


@dataclass(frozen=True, kw_only=True)
class Stamped:
    """A message that belongs to one step of the rig's clock."""

    trial: int = 0
    """Rises when the simulated world is replaced. Steps and time then restart, and nodes forget."""
    step: int = 0
    time: float = 0.0

    @property
    def stamp(self) -> dict[str, Any]:
        """Keyword arguments that put an answer on the same step."""
        return {"trial": self.trial, "step": self.step, "time": self.time}


Points = Annotated[Floats32, Tensor(np.float32, ("points", 3), large=True)]


def no_points() -> Floats32:
    return np.empty((0, 3), np.float32)
