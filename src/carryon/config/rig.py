"""The rig's configuration file: one section for each part that can be set up."""

import os
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, HttpUrl, ValidationInfo, model_validator

from carryon.config.arm import ArmConfig
from carryon.config.cameras import CamerasConfig
from carryon.config.policy import PolicyConfig
from carryon.config.ros2 import Ros2Config
from carryon.config.segmenter import SegmenterConfig
from carryon.config.settings import Settings
from carryon.config.workspace import ToolConfig, Zone
from carryon.config.yaml_files import Strict, read_yaml, validate
from carryon.conventions import PERIOD_S
from carryon.errors import CarryOnError
from carryon.robot.description import DEFAULT_ROBOT, SHIPPED, Robot, load_robot
from carryon.robot.droid import ROBOTIQ
from carryon.tasks.kinds import Kind
from carryon.world.catalogue import Name

THIS_ARM = "arm"
"""The endpoint that every graph has: its own arm."""

SWITCHABLE = ("arm", "cameras", "policy", "segmenter", "judge")
"""The sections whose back end one variable can set."""

Control = Literal["joints", "pose", "position", "either"]

Url = Annotated[str, AfterValidator(lambda text: str(HttpUrl(text)))]


def secret(variable: str | None) -> str:
    """A key or token. The file names its variable, so that no secret reaches an episode's record."""
    if variable and not os.environ.get(variable):
        raise CarryOnError(f"The rig's configuration names the variable {variable}, which is not set.")
    return os.environ[variable] if variable else ""


class PlannerConfig(Strict):
    backend: Literal["builtin", "vlm"] = "builtin"
    attempts: int = Field(3, ge=1, le=10)
    """How often a back end may try for one valid plan."""


class JudgeConfig(Strict):
    backend: Literal["geometric", "vlm"] = "geometric"
    every_s: float = Field(2.0, ge=0.25, le=600)
    """The least time between two questions to the VLM."""


class VlmConfig(Strict):
    model: str = Field(min_length=1)
    """The name that the server knows or, without `url`, a hub name or folder for transformers."""
    url: Url | None = None
    """The base of an OpenAI-compatible API, such as http://localhost:8000/v1."""
    api_key_env: str | None = None
    """The variable that holds the key."""
    timeout_s: float = Field(60.0, gt=0, le=3600)
    max_tokens: int = Field(1024, ge=16, le=65536)
    """An answer that reaches this is never used."""


class Endpoint(Strict):
    """Another graph's arm (`station`), or an HTTP service that observes or looks something up (`tool`)."""

    kind: Literal["station", "tool"]
    url: Url
    token_env: str | None = None
    place: Name | None = None
    """What it sees. A tool without one looks things up."""
    skills: str = Field("", max_length=500)
    """What it can do, in words for the VLM."""
    timeout_s: float = Field(100.0, gt=0, le=3600)

    @model_validator(mode="after")
    def _station_is_complete(self) -> Self:
        if self.kind == "station" and not (self.place and self.token_env):
            raise ValueError("a station needs a place and a token_env")
        return self


def _robot_beside_the_file(robot: str, info: ValidationInfo) -> str:
    return robot if robot in SHIPPED else str(Path(info.context or "") / Path(robot).expanduser())


class Rig(Strict):
    robot: Annotated[str, Field(min_length=1), AfterValidator(_robot_beside_the_file)] = DEFAULT_ROBOT
    """`fr3`, or the MJCF, URDF or YAML file of the arm with its gripper."""
    rate_hz: float = Field(1 / PERIOD_S, ge=10, le=80)
    """How often the graph steps."""
    control: Control = "joints"
    """What the arm follows: `joints`, the tool's `pose`, its `position` alone, or `either` of the first two.
    The shield steers with nothing else, and leaves the joints' limits to a controller that picks them."""
    arm: ArmConfig = ArmConfig()
    cameras: CamerasConfig = CamerasConfig()
    policy: PolicyConfig = PolicyConfig()
    segmenter: SegmenterConfig = SegmenterConfig()
    judge: JudgeConfig = JudgeConfig()
    kinds: dict[Name, Kind] = Field({}, max_length=64)
    """Kinds of task, besides those that are shipped."""
    tool: ToolConfig = ToolConfig()
    keep_out: tuple[Zone, ...] = Field((), max_length=64)
    """The arm and its load stay out of these."""
    clear: tuple[Zone, ...] = Field((), max_length=64)
    """What no camera can see in these is taken to be empty."""
    guard_zones: tuple[Zone, ...] = Field((), max_length=64)
    """These must stay empty, but for the arm, while a task runs."""
    planner: PlannerConfig = PlannerConfig()
    vlm: VlmConfig | None = None
    endpoints: dict[Name, Endpoint] = Field({}, max_length=32)
    ros2: Ros2Config | None = None

    @model_validator(mode="after")
    def _sections_agree(self) -> Self:
        for name, backend in (("planner", self.planner.backend), ("judge", self.judge.backend)):
            if backend == "vlm" and not self.vlm:
                raise ValueError(f"the {name}'s back end 'vlm' needs a 'vlm' section")
        if (
            self.segmenter.backend == "simulator"
            and (self.arm.backend, self.cameras.backend) != ("mujoco",) * 2
        ):
            raise ValueError("the segmenter 'simulator' needs the simulated arm and cameras")
        if self.arm.backend == "fr3" and len(self.description.joints) != len(self.arm.stiffness):
            raise ValueError(f"the back end 'fr3' cannot drive the robot {self.robot}; give a class for it")
        if self.arm.backend == "fr3" and bool(self.arm.gripper_port) != (
            self.description.file.gripper == ROBOTIQ
        ):
            raise ValueError("a Robotiq gripper needs both `robot: droid` and arm.gripper_port")
        if THIS_ARM in self.endpoints:
            raise ValueError(f"the endpoint name {THIS_ARM!r} is taken by this graph's own arm")
        return self

    @property
    def description(self) -> Robot:
        return load_robot(self.robot)

    @property
    def period(self) -> float:
        return 1 / self.rate_hz


def load_rig(path: Path | None, robot: str | None = None, **backends: str) -> Rig:
    """The file's configuration, or the defaults where there is no file, with some sections' back ends set."""
    content = (read_yaml(path) if path else None) or {}
    if isinstance(content, dict):
        content = {key: section for key, section in content.items() if section is not None}
        content |= {"robot": robot} if robot else {}
        for key, backend in backends.items():
            if isinstance(section := content.get(key, {}), dict):
                content[key] = section | {"backend": backend}
    source = " and ".join(
        str(part) for part in (path, *(f"CARRYON_{key.upper()}" for key in backends)) if part
    )
    return validate(Rig, content, source, folder=path.absolute().parent if path else Path.cwd())


def rig_for(settings: Settings) -> Rig:
    """The settings' rig. A variable such as `CARRYON_ARM` overrides its section's back end."""
    return load_rig(
        settings.rig, settings.robot, **settings.model_dump(include=set(SWITCHABLE), exclude_none=True)
    )
