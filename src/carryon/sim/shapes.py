"""The primitives from which objects and obstacles are composed."""

from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from carryon.config.yaml_files import Strict
from carryon.conventions import Floats

Coordinate = Annotated[float, Field(ge=-10, le=10)]
Vector = tuple[Coordinate, Coordinate, Coordinate]
Fraction = Annotated[float, Field(ge=0, le=1)]
Colour = tuple[Fraction, Fraction, Fraction]
Shape = Literal["box", "cylinder", "sphere", "capsule", "ellipsoid"]

SIZES: dict[Shape, tuple[str, ...]] = {
    "box": ("half x", "half y", "half z"),
    "cylinder": ("radius", "half height"),
    "sphere": ("radius",),
    "capsule": ("radius", "half length"),
    "ellipsoid": ("x radius", "y radius", "z radius"),
}


class Part(Strict):
    """One primitive in its body's frame. Cylinders and capsules lie along their z axis."""

    shape: Shape
    size: tuple[Annotated[float, Field(ge=1e-4, le=2)], ...]
    """A box's half sizes, an ellipsoid's radii, or a radius and, but for a sphere, half the length."""
    offset: Vector = (0, 0, 0)
    rpy: Vector = (0, 0, 0)
    """Roll, pitch and yaw about the fixed axes."""
    colour: Colour | None = None
    """In place of the obstacle's colour."""

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        if len(self.size) != len(SIZES[self.shape]):
            raise ValueError(f"the size of a {self.shape} is [{', '.join(SIZES[self.shape])}]")
        return self

    @property
    def half(self) -> tuple[float, ...]:
        """Half its bounding box."""
        radius, length = self.size[0], self.size[-1] + self.size[0] * (self.shape == "capsule")
        return self.size if len(self.size) == 3 else (radius, radius, length)

    def footprint(
        self, position: Vector, rpy: Vector, table: float = 0.0
    ) -> tuple[float, float, float] | None:
        """A circle (x, y, radius) round the part of a body so posed, if it is within 10 cm of the table."""
        x, y, z = position + rotation(rpy) @ self.offset - (0, 0, table)
        extent = np.abs(rotation(rpy) @ rotation(self.rpy)) @ self.half
        return (x, y, float(np.hypot(*extent[:2]))) if z - extent[2] < 0.1 and z + extent[2] > 0 else None


def rotation(rpy: Vector) -> Floats:
    """The matrix of a roll, pitch and yaw about the fixed axes."""
    (a, b, c), (d, e, f) = np.cos(rpy), np.sin(rpy)
    roll, pitch = np.array([[1, 0, 0], [0, a, -d], [0, d, a]]), np.array([[b, 0, e], [0, 1, 0], [-e, 0, b]])
    matrix: Floats = np.array([[c, -f, 0], [f, c, 0], [0, 0, 1]]) @ pitch @ roll
    return matrix
