"""The rig's geometry: what is fixed to the hand, and the boxes that the arm or people stay out of."""

from typing import TYPE_CHECKING, Self

from pydantic import Field, model_validator

from carryon.config.yaml_files import Strict

if TYPE_CHECKING:
    from carryon.robot.body import Body
    from carryon.robot.description import Robot

Point = tuple[float, float, float]
_FARTHEST = 5


class Zone(Strict):
    """A box in the base's frame."""

    name: str = Field(min_length=1, max_length=80)
    low: Point
    high: Point

    @model_validator(mode="after")
    def _check_corners(self) -> Self:
        if any(low >= high for low, high in zip(self.low, self.high, strict=True)):
            raise ValueError("`low` must be below `high` in x, y and z")
        if max(*self.low, *(-high for high in self.high)) > _FARTHEST:
            raise ValueError(f"the corners are in metres, and the box is over {_FARTHEST} m from the base")
        return self


class Sphere(Strict):
    centre: Point
    """In the tool's frame, with z along the fingers."""
    radius: float = Field(gt=0, le=0.3)

    @model_validator(mode="after")
    def _check_centre(self) -> Self:
        if max(map(abs, self.centre)) > 0.5:
            raise ValueError("`centre` is in metres, and at most 0.5 from the tool along each axis")
        return self


class ToolConfig(Strict):
    spheres: tuple[Sphere, ...] = Field((), max_length=32)
    """They cover what is fixed to the hand, such as a camera and its mount."""

    def body(self, robot: "Robot") -> "Body":
        """The arm's shape with this tool."""
        from carryon.robot.body import with_spheres

        return with_spheres(robot.body, ((sphere.centre, sphere.radius) for sphere in self.spheres))
