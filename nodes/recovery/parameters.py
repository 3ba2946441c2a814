"""The numbers of the base skill."""

from pydantic import Field

from carryon.yaml_files import Strict


class SkillParameters(Strict):
    """Metres and seconds. Heights are above the base's plane, which is the table."""

    look_out: tuple[float, float, float] = (0.42, 0.0, 0.40)
    travel_speed: float = Field(0.3, gt=0, le=0.5)
    approach_speed: float = Field(0.15, gt=0, le=0.3)
    pre_grasp_height: float = Field(0.10, ge=0.03, le=0.25)
    """Above the grasp."""
    grasp_depth: float = Field(0.025, ge=0.0, le=0.04)
    """How far below the object's top the fingertips' centre goes."""
    lowest_grasp: float = Field(0.012, ge=0.008, le=0.1)
    carry_height: float = Field(0.2, ge=0.1, le=0.4)
