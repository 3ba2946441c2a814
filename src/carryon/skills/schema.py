"""The recovery skill's parameters, each with its bounds. The defaults are the paper's base skill."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, ConfigDict, Field

from carryon.config.yaml_files import Strict, validate
from carryon.errors import CarryOnError, unknown_choice
from carryon.world.catalogue import plain

Shape = Literal["tall", "long", "wide", "compact"]
Value = bool | int | float | str
Changes = dict[str, Value]

EVERYTHING = "all"
MAX_TILT, MAX_OFFSET = 1.57, 0.05


class _Bounded(Strict):
    model_config = ConfigDict(strict=True, use_attribute_docstrings=True)


class Parameters(_Bounded):
    """Parameter memory, in metres, radians and seconds."""

    look_out_x: float = Field(0.42, ge=0.25, le=0.6)
    """Where the tool goes to see the table, in the base's frame."""
    look_out_y: float = Field(0.0, ge=-0.3, le=0.3)
    """See look_out_x."""
    look_out_z: float = Field(0.4, ge=0.25, le=0.6)
    """See look_out_x."""
    travel_speed: float = Field(0.3, ge=0.05, le=0.5)
    """Between poses in free space."""
    approach_speed: float = Field(0.15, ge=0.02, le=0.3)
    """Near the object."""
    pre_grasp_height: float = Field(0.1, ge=0.03, le=0.25)
    """How far from the grasp the last straight approach begins."""
    grasp_depth: float = Field(0.025, ge=0.0, le=0.04)
    """How far below the object's top the fingertips' centre goes."""
    lowest_grasp: float = Field(0.012, ge=0.008, le=0.1)
    """The least height of the fingertips' centre above the table."""
    carry_height: float = Field(0.2, ge=0.1, le=0.4)
    """Of the tool above the table, with a load."""
    max_tilt: float = Field(0.0, ge=0.0, le=MAX_TILT)
    """How far the hand may lean to keep clear of something, or to reach. At the most it is level."""
    max_offset: float = Field(0.0, ge=0.0, le=MAX_OFFSET)
    """How far along the object from its middle the fingers may grasp."""


class Strategy(_Bounded):
    """Strategy memory."""

    attempts: int = Field(1, ge=1, le=5)
    """Grasps tried in one recovery. Each retry begins with a new look from above the object."""
    look_closer: bool = False
    """Whether to look from above the object before any grasp that is not plainly clear."""
    search_views: int = Field(0, ge=0, le=6)
    """Further poses to look from, if the object is not in view."""
    reground: bool = False
    """Whether to ask the rig's VLM where an object is that is not in view."""
    nudge: bool = False
    """Whether to push an object into the open, if no grasp of it is clear."""
    release: bool = False
    """Whether to set the load down too, where the policy could not, or has never held it that way."""
    hand_back: Literal["above destination", "after lift", "above object"] = "above destination"
    """Where the policy gets the arm back."""


class Skill(Strategy, Parameters):
    """Both memories, as they apply to one object."""

    @property
    def look_out(self) -> tuple[float, float, float]:
        return self.look_out_x, self.look_out_y, self.look_out_z


def admit(changes: Mapping[str, object]) -> Changes:
    """The changes, unless there are none, or one is unknown, of the wrong type or out of bounds."""
    if not changes:
        raise CarryOnError("The revision changes nothing.")
    skill = validate(Skill, dict(changes), "The revision is refused")
    return {name: getattr(skill, name) for name in changes}


def check_scope(scope: str) -> str:
    """`all`, `shape:SHAPE` or `object:NAME`, in its plain form."""
    kind, _, name = map(plain, scope.partition(":"))
    if kind == "shape" and name not in get_args(Shape):
        raise ValueError(unknown_choice("shape", name, get_args(Shape)))
    if (kind, name) == (EVERYTHING, ""):
        return kind
    if kind not in ("shape", "object") or not 0 < len(name) <= 80:
        raise ValueError("a scope is all, shape:SHAPE or object:NAME")
    return f"{kind}:{name}"


Scope = Annotated[str, AfterValidator(check_scope)]


def scopes_of(name: str, shape: str) -> tuple[str, str, str]:
    """What applies to an object, from the widest scope to the one that prevails."""
    return EVERYTHING, f"shape:{shape}", f"object:{name}"
