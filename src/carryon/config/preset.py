"""A preset: what one checkpoint is sent, and what its actions mean. docs/your-policy.md has the keys."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, JsonValue, model_validator

from carryon.config.policy import PRESETS, is_preset, shipped_presets
from carryon.config.yaml_files import Strict, read_yaml, validate
from carryon.errors import CarryOnError, unknown_choice

RotationFormat = Literal["axis_angle", "rpy", "quaternion_xyzw", "quaternion_wxyz", "rot6d"]
ROTATION_WIDTHS = {"axis_angle": 3, "rpy": 3, "quaternion_xyzw": 4, "quaternion_wxyz": 4, "rot6d": 6}

ArmQuantity = Literal[
    "position",
    RotationFormat,
    "axis_angle_positive_x",
    "rot6d_gr00t_droid",
    "joints",
    "joint_velocities",
    "gripper_width",
    "gripper_opening",
    "gripper_percent",
    "gripper_closure",
    "fingers",
    "gripper_closed",
    "grasping",
    "tool_velocity",
    "zero",
]
CAMERA_QUANTITIES = ("depth", "intrinsics", "pose")
"""Each follows a camera's name, as in `wrist_depth`."""


def split_index(quantity: str) -> tuple[str, int | None]:
    """`position.0` is the first number of `position`."""
    match = re.fullmatch(r"(.*)\.([0-9]{1,6})", quantity)
    return (match[1], int(match[2])) if match else (quantity, None)


def _known_quantity(quantity: str) -> str:
    name = split_index(quantity)[0]
    if name not in get_args(ArmQuantity) and name.rpartition("_")[2] not in CAMERA_QUANTITIES:
        choices = [*get_args(ArmQuantity), *(f"CAMERA_{each}" for each in CAMERA_QUANTITIES)]
        raise ValueError(unknown_choice("quantity", name, choices))
    return quantity


Quantity = Annotated[str, AfterValidator(_known_quantity)]

_MAX_ANCESTORS = 8
_one_or_more = BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])
_Share = Annotated[float, Field(ge=0, le=1)]
_Side = Annotated[int, Field(ge=8, le=4096)]
_Triple = tuple[float, float, float]


class ImageSpec(Strict):
    """Applied in this order to an upright picture."""

    camera: str = Field(min_length=1)
    """Its name in the rig's file."""
    crop: tuple[_Share, _Share, _Share, _Share] = (0, 0, 1, 1)
    """Left, top, right and bottom, as shares of the width and height."""
    rotate: Literal[0, 90, 180, 270] = 0
    """Degrees anticlockwise."""
    mirror: bool = False
    size: tuple[_Side, _Side] | None = None
    """Width and height."""
    fit: Literal["pad", "stretch", "crop"] = "pad"

    @model_validator(mode="after")
    def _check_crop(self) -> Self:
        left, top, right, bottom = self.crop
        if min(right - left, bottom - top) < 0.05:
            raise ValueError("`crop` is [left, top, right, bottom], and must keep at least 0.05 of each side")
        return self


class FrameSpec(Strict):
    """The policy's frames, against the robot's base and tool."""

    base_at: _Triple = (0, 0, 0)
    """The base, in the policy's world."""
    base_rpy: _Triple = (0, 0, 0)
    effector_at: _Triple = (0, 0, 0)
    """The policy's end effector, in the tool's frame."""
    effector_rpy: _Triple = (0, 0, 0)
    joint_offsets: Annotated[tuple[float, ...], _one_or_more] = (0.0,)
    """Radians that the policy's joint angles are above the robot's: one for all joints, or one for each."""
    joint_unit: Literal["radians", "degrees"] = "radians"
    """Of the joints in the policy's states and actions."""

    @model_validator(mode="after")
    def _check_units(self) -> Self:
        if max(map(abs, (*self.base_rpy, *self.effector_rpy, *self.joint_offsets))) > 6.3:
            raise ValueError("angles are in radians")
        if max(map(abs, self.base_at)) > 10 or max(map(abs, self.effector_at)) > 0.5:
            raise ValueError("positions are in metres: `base_at` within 10, and `effector_at` within 0.5")
        return self


class GripperSpec(Strict):
    """The values of the action's last column that open and that close."""

    open: float
    closed: float
    threshold: float | None = None
    """The value at which the fingers switch, if it is not halfway."""

    @model_validator(mode="after")
    def _check_values(self) -> Self:
        if self.open == self.closed:
            raise ValueError("`open` and `closed` must differ")
        if self.threshold is not None and (self.threshold - self.open) * (self.threshold - self.closed) >= 0:
            raise ValueError("`threshold` lies between `open` and `closed`")
        return self


class ActionSpec(Strict):
    space: Literal["cartesian", "joint"]
    mode: Literal["absolute", "delta", "delta_from_start", "velocity"]
    """`delta` is from the action before, and `delta_from_start` from the observed pose."""
    rate_hz: float = Field(ge=1, le=200)
    """Actions a second. They are interpolated to the rig's rate."""
    gripper: GripperSpec
    rotation: RotationFormat = "axis_angle"
    """`rpy` is about the fixed x, y and z; `rot6d` is the matrix's first two columns."""
    axes: Literal["world", "effector"] = "world"
    """Along which a Cartesian change is given."""
    scale: Annotated[tuple[float, ...], _one_or_more] = (1.0,)
    """Metres or radians, or as much a second, for an action of 1: one for all columns, or one for each."""
    limit: float | None = Field(None, gt=0)
    """Before scaling, motion is clipped to this, and refused beyond twice this."""
    replan: int = Field(5, ge=1, le=200)
    """How many actions run from one request to the next."""
    keys: tuple[str, ...] = ()
    """For GR00T, whose reply has named parts: those that make up an action, in order."""

    @property
    def pose_width(self) -> int | None:
        """The columns before the gripper's, unless they are the arm's joints."""
        return None if self.space == "joint" else 3 + ROTATION_WIDTHS[self.rotation]

    @model_validator(mode="after")
    def _keys_agree(self) -> Self:
        if self.pose_width and len(self.scale) not in (1, self.pose_width):
            raise ValueError(f"`scale` is one number, or {self.pose_width}: one for each column of motion")
        if self.space == "cartesian" and self.mode == "velocity" and self.pose_width != 6:
            raise ValueError("a velocity's `rotation` is axis_angle or rpy")
        if self.mode == "absolute" and (self.axes == "effector" or self.limit):
            raise ValueError("absolute actions take neither a `limit` nor the effector's `axes`")
        return self


_Steps = Annotated[tuple[Annotated[int, Field(ge=-200, le=0)], ...], Field(max_length=32)]


class HistorySpec(Strict):
    """Which moments are stacked along a new first axis, in actions from now, such as [-15, 0]."""

    images: _Steps = ()
    states: _Steps = ()


class TrainingSpec(Strict):
    """The rig that the checkpoint was trained on. `carryon doctor` names each difference from the user's."""

    gripper: str | None = None
    aspect: tuple[Annotated[float, Field(gt=0)], Annotated[float, Field(gt=0)]] | None = None
    """The pictures' width and height, before any padding."""
    home: tuple[float, ...] | None = None
    """The joint angles at an episode's start, in radians."""


class Preset(Strict):
    protocol: Literal["openpi", "starvla", "openvla-oft", "vla-eval", "gr00t", "lerobot"]
    prompt: str = Field(min_length=1)
    """The key of the instruction."""
    images: dict[str, ImageSpec] = Field({}, max_length=8)
    """By key, as uint8 RGB. StarVLA and most of vla-eval's servers go by their order."""
    states: dict[str, Annotated[tuple[Quantity, ...], _one_or_more, Field(min_length=1, max_length=64)]] = (
        Field({}, max_length=32)
    )
    """By key: a list of [quantities](your-policy.md#quantities), joined into one vector."""
    constants: dict[str, JsonValue] = Field({})
    """Sent as they are with every request."""
    frame: FrameSpec = FrameSpec()
    history: HistorySpec = HistorySpec()
    """For `gr00t` and `openpi`. Before the policy got the arm, its first moment is repeated."""
    actions: ActionSpec
    trained_on: TrainingSpec = TrainingSpec()
    replies: int = Field(1, ge=1, le=64)
    """For vla-eval, which hands a chunk out one action a reply: how many are fetched at once."""
    stateful: bool = False
    """For vla-eval: the model remembers, so its episode must not restart to empty the server's buffer."""

    @model_validator(mode="after")
    def _keys_agree(self) -> Self:
        keys = [self.prompt, *self.images, *self.states, *self.constants]
        if repeated := [key for key in keys if keys.count(key) > 1]:
            raise ValueError(f"the observation key {repeated[0]!r} is used twice")
        if self.protocol != "vla-eval" and (self.replies > 1 or self.stateful):
            raise ValueError("`replies` and `stateful` are only for the protocol vla-eval")
        if self.protocol not in ("gr00t", "openpi") and self.history != HistorySpec():
            raise ValueError("only the protocols gr00t and openpi carry a `history`")
        if (self.protocol == "gr00t") != bool(self.actions.keys):
            raise ValueError("the protocol gr00t needs `actions.keys`, and no other takes them")
        if self.protocol == "lerobot" and self.constants:
            raise ValueError("the protocol lerobot carries no `constants`")
        return self

    @property
    def cameras(self) -> set[str]:
        """Those that the rig must have."""
        quantities = {split_index(name)[0] for names in self.states.values() for name in names}
        quantities -= set(get_args(ArmQuantity))
        return {image.camera for image in self.images.values()} | {q.rpartition("_")[0] for q in quantities}


def load_preset(name: str) -> Preset:
    """A shipped preset by its name, or a file."""
    path = _locate(name, Path())
    return validate(Preset, _read(path, _MAX_ANCESTORS), path)


def _locate(name: str, folder: Path) -> Path:
    return PRESETS / f"{name}.yml" if name in shipped_presets() else folder / Path(name).expanduser()


def _read(path: Path, ancestors_left: int) -> dict[str, Any]:
    content = read_yaml(path)
    if not isinstance(content, dict):
        raise CarryOnError(f"{path}: a preset is a mapping, with `extends` or `protocol` among its keys.")
    if (parent := content.pop("extends", None)) is None:
        return content
    if not (isinstance(parent, str) and is_preset(parent)):
        choices = [*shipped_presets(), "FILE.yml"]
        raise CarryOnError(f"{path}: extends: {unknown_choice('preset', str(parent), choices)}")
    if not ancestors_left:
        raise CarryOnError(f"{path}: extends: presets go round in a circle, or over {_MAX_ANCESTORS} deep.")
    inherited = _read(_locate(parent, path.parent), ancestors_left - 1)
    _forget_other_units(inherited.get("actions"), content.get("actions"))
    return _merged(inherited, content)


def _forget_other_units(inherited: Any, own: Any) -> None:
    """The scale and limit of one kind of action would silently distort another kind."""
    if not (isinstance(inherited, dict) and isinstance(own, dict)):
        return
    if any(key in own and own[key] != inherited.get(key) for key in ("space", "mode")):
        inherited.pop("scale", None)
        inherited.pop("limit", None)


def _merged(inherited: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """Mappings merge key by key. Only a word removes one, as an empty value is too easily left by mistake."""
    merged = dict(inherited)
    for key, value in own.items():
        if value == "remove" and key in merged:
            del merged[key]
        elif isinstance(value, dict) and isinstance(merged.get(key), dict):
            merged[key] = _merged(merged[key], value)
        else:
            merged[key] = value
    return merged
