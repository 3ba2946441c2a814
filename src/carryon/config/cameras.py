"""The cameras' section of the rig's configuration."""

from math import hypot
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from carryon.config.workspace import Point
from carryon.config.yaml_files import FilePath, Strict
from carryon.conventions import Floats
from carryon.errors import CarryOnError

_SERIAL_DIGITS = 12
_FARTHEST = 10.0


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
    """Of the colour camera, which looks along +z with x right and y down: the external one in the base's
    frame, and the wrist's in the flange's."""

    position: Point
    quaternion_wxyz: Quaternion | None = None
    quaternion_xyzw: Quaternion | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.quaternion_wxyz is None) == (self.quaternion_xyzw is None):
            raise ValueError("give one of quaternion_wxyz and quaternion_xyzw")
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


class CameraConfig(Strict):
    serial: Serial | None = None
    recording: FilePath | None = None
    """A RealSense recording, played in the device's place."""
    node: HubNode | None = None
    start: CameraPose | None = None
    """A rough pose, which helps `carryon calibrate` where its own search fails."""


class CamerasConfig(Strict):
    backend: Literal["mujoco", "realsense", "hub", "replay"] = "mujoco"
    size: tuple[Annotated[int, Field(ge=64, le=1920)], Annotated[int, Field(ge=64, le=1080)]] | None = None
    """Width and height. By default the scene's in simulation, and else 640 by 480."""
    fps: int = Field(30, ge=15, le=90)
    external: CameraConfig = CameraConfig()
    wrist: CameraConfig = CameraConfig()
    episode: FilePath | None = None
    calibration: FilePath | None = None
    """By default `calibration.yml` in the home."""
    watch: bool | None = None
    """Whether to look out for a bumped camera. By default, whenever the cameras are live."""

    @model_validator(mode="after")
    def _check_sources(self) -> Self:
        for name, camera in self.by_name.items():
            if self.backend == "realsense" and not (camera.serial or camera.recording):
                raise ValueError(f"the back end 'realsense' needs {name}.serial or {name}.recording")
            if self.backend == "hub" and not (camera.node and camera.serial):
                raise ValueError(f"the back end 'hub' needs {name}.node and {name}.serial")
        if self.external.serial and self.external.serial == self.wrist.serial:
            raise ValueError("the two cameras have the same serial number")
        if self.backend == "replay" and not self.episode:
            raise ValueError("the back end 'replay' needs an episode")
        return self

    @property
    def by_name(self) -> dict[str, CameraConfig]:
        return {"external": self.external, "wrist": self.wrist}

    @property
    def device_size(self) -> tuple[int, int]:
        return self.size or (640, 480)

    @property
    def free_running(self) -> bool:
        """The pictures come at their own rate, and without a pose: they need real time and a calibration."""
        return self.backend in ("realsense", "hub")

    @property
    def live(self) -> bool:
        recorded = self.backend == "realsense" and (self.external.recording or self.wrist.recording)
        return self.free_running and not recorded

    @property
    def watched(self) -> bool:
        return self.live if self.watch is None else self.watch

    def require_clock(self, clock: str) -> None:
        if self.free_running and clock != "realtime":
            raise CarryOnError(f"The cameras' back end {self.backend!r} runs only with --clock realtime.")
