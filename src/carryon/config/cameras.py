"""The cameras' section of the rig's configuration."""

import re
from math import hypot
from typing import Annotated, Any, Self

import numpy as np
from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    ValidationInfo,
    model_validator,
)

from carryon.config.classes import is_class, located
from carryon.config.workspace import Point
from carryon.config.yaml_files import FilePath, Strict
from carryon.conventions import Floats
from carryon.episodes.format import RESERVED_NAMES
from carryon.errors import CarryOnError, unknown_choice
from carryon.geometry import looking
from carryon.messages.rig import OVERVIEWS

FLANGE = "flange"
"""As a camera's link: the arm's mounting face for its gripper."""
_MAX_CAMERAS = 4
_SERIAL_DIGITS = 12
_FARTHEST = 10.0
_HUB_REALSENSE_COUNTS, _LEAST_RANGE = 5000, 2.5


def _of_unit_length(quaternion: tuple[float, ...]) -> tuple[float, ...]:
    if abs(hypot(*quaternion) - 1) > 0.002:  # room for three decimals
        raise ValueError(f"a quaternion must have length 1, and this has {hypot(*quaternion):.3f}")
    return quaternion


def _serial_as_text(serial: Any) -> Any:
    if isinstance(serial, int) and len(str(serial)) != _SERIAL_DIGITS:
        raise ValueError("put it in quotes: YAML reads digits after a leading zero as another number")
    return str(serial) if isinstance(serial, int) else serial


Quaternion = Annotated[tuple[float, float, float, float], AfterValidator(_of_unit_length)]
Serial = Annotated[str, Field(min_length=1, max_length=200), BeforeValidator(_serial_as_text)]


class CameraPose(Strict):
    """Of the colour camera, in its link's frame or the base's. It looks along +z, with x right, y down."""

    position: Point
    quaternion_wxyz: Quaternion | None = None
    quaternion_xyzw: Quaternion | None = None
    look_at: Point | None = None
    """In place of a quaternion: the point in the picture's middle, with the frame's z axis upward."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.quaternion_wxyz, self.quaternion_xyzw, self.look_at).count(None) != 2:
            raise ValueError("give one of quaternion_wxyz and quaternion_xyzw, or look_at")
        if self.look_at and self.look_at[:2] == self.position[:2]:
            raise ValueError("look_at must not be straight below or above the position; give a quaternion")
        if hypot(*self.position) > _FARTHEST:
            raise ValueError(f"`position` is in metres, and at most {_FARTHEST:g} away")
        return self

    @classmethod
    def of(cls, matrix: Floats) -> Self:
        from scipy.spatial.transform import Rotation

        turn = Rotation.from_matrix(matrix[:3, :3]).as_quat(canonical=True, scalar_first=True)
        return cls(position=matrix[:3, 3].round(6).tolist(), quaternion_wxyz=turn.round(7).tolist())

    def matrix(self) -> Floats:
        from scipy.spatial.transform import RigidTransform, Rotation

        if self.look_at:
            return looking(self.position, np.subtract(self.look_at, self.position), up=(0, 0, 1))
        quaternion: Any = self.quaternion_wxyz or self.quaternion_xyzw
        turn = Rotation.from_quat(quaternion, scalar_first=self.quaternion_xyzw is None)
        return RigidTransform.from_components(self.position, turn).as_matrix()


class HubNode(Strict):
    """A dora node that answers `tick` with `image` and `depth`, as dora-hub's cameras do."""

    path: FilePath
    """Its program or Python file."""
    env: dict[str, str] = Field({}, max_length=64)
    depth_unit: float = Field(ge=1e-5, le=0.01)
    """Metres for each count. The nodes pass on the device's counts, and don't say."""
    latency_s: float = Field(0.04, ge=0, le=1)
    """From exposure until the node sends. The nodes give no capture time."""

    @model_validator(mode="after")
    def _check_range(self) -> Self:
        reach = _HUB_REALSENSE_COUNTS * self.depth_unit
        if "pyrealsense" in str(self.path) and reach < _LEAST_RANGE:
            raise ValueError(
                f"dora-pyrealsense drops depth over {_HUB_REALSENSE_COUNTS:,} counts, which is {reach:g} m "
                "with this `depth_unit`. Give this camera `backend: realsense` in place of its `node`"
            )
        return self


def _one_of(*names: str) -> AfterValidator:
    def check(backend: str, info: ValidationInfo) -> str:
        if backend not in names and not is_class(backend):
            raise ValueError(unknown_choice("back end", backend, [*names, "FILE.py:Class", "module:Class"]))
        return located(backend, info.context)

    return AfterValidator(check)


class CameraConfig(Strict):
    link: str | None = Field(None, min_length=1)
    """The model's link that it rides on. A camera named `wrist` has `flange`; any other stands still."""
    depth: bool = True
    pose: CameraPose | None = None
    """Where a simulated camera is. For a real one it replaces the calibration."""
    fov_deg: float | None = Field(None, ge=10, le=150)
    """Of a simulated camera, from top to bottom. By default 58, or 88 on a link."""
    backend: Annotated[str, _one_of("realsense", "hub")] | None = None
    """On a real rig, where it differs from the other cameras'."""
    options: dict[str, JsonValue] = Field({})
    """Keyword arguments for a class."""
    serial: Serial | None = None
    """Quote it, or YAML misreads a leading zero."""
    recording: FilePath | None = None
    """A RealSense `.db3` file, played in the device's place, over and over."""
    node: HubNode | None = None
    start: CameraPose | None = None
    """A rough pose, which helps `carryon calibrate` where its own search fails."""


class CamerasConfig(Strict):
    """Each further key names a camera. Without any, there are `external` and `wrist`."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, CameraConfig] = Field(init=False)

    backend: Annotated[str, _one_of("mujoco", "realsense", "hub", "replay")] = "mujoco"
    """`mujoco`, `realsense`, `hub`, `replay` or `FILE.py:Class`."""
    size: tuple[Annotated[int, Field(ge=64, le=1920)], Annotated[int, Field(ge=64, le=1080)]] | None = None
    """Width and height. By default the scene's in simulation, and else 640 by 480."""
    fps: int = Field(30, ge=15, le=90)
    episode: FilePath | None = None
    """For `replay`."""
    calibration: FilePath | None = None
    """By default `calibration.yml` in the home."""
    watch: bool | None = None
    """Whether to look out for a bumped camera. By default, whenever the cameras are live."""
    shield_overviews: bool = True
    """Whether the simulator adds two small depth cameras that see the whole arm, for the shield alone."""

    @model_validator(mode="before")
    @classmethod
    def _name_the_valid_keys(cls, content: Any) -> Any:
        """It takes the place of `Strict`'s check, as a key that holds a section is a camera's name."""
        if not isinstance(content, dict):
            return content
        cameras = {
            k: v
            for k, v in content.items()
            if k not in cls.model_fields and isinstance(v, dict | CameraConfig)
        }
        rest = {key: value for key, value in content.items() if key not in cameras}
        cls.refuse_unknown_keys(rest)
        cameras = cameras or {"external": {}, "wrist": {}}
        if "wrist" in cameras:
            wrist = cameras["wrist"]
            given = wrist if isinstance(wrist, dict) else wrist.model_dump(exclude_unset=True)
            cameras["wrist"] = {"link": FLANGE} | given
        return rest | cameras

    @model_validator(mode="after")
    def _check_sources(self) -> Self:
        if len(self.by_name) > _MAX_CAMERAS or not any(camera.depth for camera in self.by_name.values()):
            raise ValueError(f"a rig has 1 to {_MAX_CAMERAS} cameras, and at least one measures depth")
        for name, camera in self.by_name.items():
            backend = self.backend_of(name)
            if not re.fullmatch(r"[a-z][a-z0-9_]{0,31}", name) or name in RESERVED_NAMES | {*OVERVIEWS}:
                raise ValueError(
                    f"{name!r} won't do as a camera's name: it is taken, or not of a-z, 0-9 and _"
                )
            if backend == "realsense" and not (camera.serial or camera.recording):
                raise ValueError(f"the back end 'realsense' needs {name}.serial or {name}.recording")
            if backend == "hub" and not (camera.node and camera.serial):
                raise ValueError(f"the back end 'hub' needs {name}.node and {name}.serial")
            if backend == "mujoco" and not (camera.pose or camera.link == FLANGE or name == "external"):
                raise ValueError(f"the simulated camera {name!r} needs a pose")
        serials = [camera.serial for camera in self.by_name.values() if camera.serial]
        if len(set(serials)) < len(serials):
            raise ValueError("two cameras have the same serial number")
        if self.backend == "replay" and not self.episode:
            raise ValueError("the back end 'replay' needs an episode")
        return self

    @property
    def by_name(self) -> dict[str, CameraConfig]:
        return self.__pydantic_extra__

    @property
    def has_overviews(self) -> bool:
        return self.shield_overviews and self.backend == "mujoco"

    @property
    def to_calibrate(self) -> dict[str, CameraConfig]:
        return {name: camera for name, camera in self.by_name.items() if camera.depth and not camera.pose}

    def backend_of(self, name: str) -> str:
        return (self.free_running and self.by_name[name].backend) or self.backend

    @property
    def device_size(self) -> tuple[int, int]:
        return self.size or (640, 480)

    @property
    def free_running(self) -> bool:
        """The pictures come at their own rate, and without a pose: they need real time and a calibration."""
        return self.backend not in ("mujoco", "replay")

    @property
    def live(self) -> bool:
        recorded = any(
            each.recording and self.backend_of(name) == "realsense" for name, each in self.by_name.items()
        )
        return self.free_running and not recorded

    @property
    def watched(self) -> bool:
        return self.live if self.watch is None else self.watch

    def require_clock(self, clock: str) -> None:
        if self.free_running and clock != "realtime":
            raise CarryOnError(f"The cameras' back end {self.backend!r} runs only with --clock realtime.")
