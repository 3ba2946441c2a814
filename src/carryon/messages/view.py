"""What the operator's page asks of the graph, and what it is shown."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

import numpy as np

from carryon.conventions import Bytes, Floats
from carryon.messages.base import Points, Stamped, Tensor, no_points
from carryon.messages.control import Directive, Release
from carryon.messages.perception import Labels
from carryon.messages.rig import State


@dataclass(frozen=True, kw_only=True)
class ViewRequest:
    """Asks the shield for one `View`. Unasked, it makes none."""

    number: int = 0


@dataclass(frozen=True, kw_only=True)
class LabelledPicture:
    camera: str
    rgb: Annotated[Bytes, Tensor(np.uint8, ("height", "width", 3), large=True)]
    labels: Labels
    """The size of `rgb`, and all zero where the segmenter has not answered lately."""
    projection: Annotated[Floats, Tensor(np.float64, (3, 4))]
    """From the base frame to this picture's homogeneous pixels."""
    captured: float


@dataclass(frozen=True, kw_only=True)
class View(Stamped):
    """One step, as the shield saw and answered it. Points are in the base frame."""

    state: State
    directive: Directive
    release: Release
    pictures: tuple[LabelledPicture, ...] = ()
    names: tuple[str, ...] = ()
    """Label i + 1 is `names[i]`."""
    links: Points = field(default_factory=no_points)
    """From the base to the tool."""
    proposed: Points = field(default_factory=no_points)
    released: Points = field(default_factory=no_points)
    """The tool's positions on the released path."""
    obstacles: Points = field(default_factory=no_points)
    """What the shield keeps its full margin from."""
    things: Points = field(default_factory=no_points)
    """The rest of its map: low, named objects."""
    unknown: Points = field(default_factory=no_points)
    """The middles of the 4 cm cubes at the tool's height that no camera has lately seen into."""


@dataclass(frozen=True, kw_only=True)
class Meddle:
    """In simulation: drops an obstacle in, takes it away, or knocks the target away."""

    kind: Literal["obstacle", "clear", "knock"]
    number: int = 0
    target: str = ""
    """What is knocked. An obstacle stands between the tool and this, or the destination once it is held."""
    destination: str = ""
    position: tuple[float, ...] = ()
    """Or else as near to this x and y as there is room."""
