"""How a graph is set up. Each field is read from the variable `CARRYON_<FIELD>`."""

import re
from ipaddress import IPv4Address
from pathlib import Path
from typing import Literal

from platformdirs import user_data_path
from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from carryon.config.scene_files import find_scene
from carryon.config.yaml_files import describe
from carryon.episodes.format import Pictures
from carryon.errors import CarryOnError

DATAFLOW = Path(__file__).parents[1] / "dataflow.yml"
INHERITED = "CARRYON_INHERITED"
"""For a node on the models' machine: the robot's settings, as a URL's query."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CARRYON_", env_ignore_empty=True, frozen=True)

    home: Path = user_data_path("carryon")
    """Memory, the audit log and a running graph's address. By default the platform's user data folder."""
    scene: str = "lunch"
    """A built-in scene's name, or a file."""
    seed: int = Field(0, ge=0, lt=2**63)
    rig: Path | None = None
    """A YAML file with the rig's configuration."""
    robot: str | None = None
    """In place of the rig's: `fr3`, or a robot's file."""
    arm: str | None = None
    """This and the next four override the back end that the rig's file names."""
    cameras: str | None = None
    policy: str | None = None
    segmenter: str | None = None
    judge: str | None = None
    shadow: bool = False
    """The policy and the shield work as ever, and the arm doesn't move."""
    clock: Literal["realtime", "lockstep"] = "realtime"
    """For `dora start`. The commands have `--clock`."""
    shield: str = "full"
    """`full`, the baseline `prefix`, or `none`."""
    recovery: bool = True
    """If false, the policy keeps the arm after a failure."""
    episodes: Path | None = None
    """Where episodes go. By default under `home`, or in a checkout's `datasets` if `home` isn't set."""
    pictures: Pictures = "compact"
    """How episodes keep pictures: as JPEG and whole millimetres, `lossless`, or only the `first` step's."""
    nodes: Path | None = None
    """A YAML list of the user's own dora nodes, which join the graph. Their paths start from that file."""
    trace: Path | None = None
    """A folder in which each node writes down all that it receives and sends, for a replay."""
    run_folder: Path | None = None
    """Set by the launcher: where a node leaves its process id and the reason for its crash."""
    private: bool = False
    """Set by the launcher: the graph serves one command, and `carryon ask` doesn't find it."""
    listen: IPv4Address | None = None
    """This machine's address, at which another joins to run the models."""
    console_host: str = "127.0.0.1"
    """The one address at which the console listens. `0.0.0.0` is refused."""
    console_names: str = ""
    """Further host names, between commas, under which a proxy reaches the console."""
    console_port: int = Field(0, ge=0, le=65535)
    """0 takes a free one."""
    operator_timeout_s: float = Field(600.0, ge=0)
    """How long a task that is paused, or needs a human, waits for one. A simulated `run` doesn't wait."""
    stall_timeout_s: float = Field(120.0, gt=0)
    """Wall-clock time without a step after which an open task ends with an error."""

    @field_validator("scene")
    @classmethod
    def _scene_from_anywhere(cls, scene: str) -> str:
        """Nodes run in another folder than the command, so a file's name is made absolute."""
        is_file = Path(scene).expanduser().is_file()
        return str(find_scene(scene)) if is_file else scene

    @field_validator("robot")
    @classmethod
    def _robot_from_anywhere(cls, robot: str | None) -> str | None:
        return str(Path(robot).expanduser().absolute()) if robot and Path(robot).suffix else robot

    @field_validator("policy")
    @classmethod
    def _policy_from_anywhere(cls, policy: str | None) -> str | None:
        if policy and (file := re.match(r".*?\.(py(?=:)|ya?ml(?=@|$))", policy)):
            return f"{Path(file[0]).expanduser().absolute()}{policy[file.end() :]}"
        return policy

    @property
    def lockstep(self) -> bool:
        return self.clock == "lockstep"

    @property
    def episode_folder(self) -> Path:
        datasets = DATAFLOW.resolve().parent / "datasets"
        in_checkout = datasets.is_dir() and "home" not in self.model_fields_set
        return self.episodes or (datasets if in_checkout else self.home / "episodes")

    @property
    def address_file(self) -> Path:
        """Where the console says how to reach it."""
        return (self.run_folder if self.private and self.run_folder else self.home) / "console.json"

    def as_environment(self) -> dict[str, str]:
        """The variables from which another process reads these settings."""
        values = self.model_dump(exclude_none=True) | {"episodes": self.episode_folder}
        return {
            f"CARRYON_{key.upper()}": str(value.absolute() if isinstance(value, Path) else value)
            for key, value in values.items()
        }


def load_settings(**given: object) -> Settings:
    """The environment's settings, overridden by what is given and not None."""
    try:
        return Settings(**{key: value for key, value in given.items() if value is not None})  # type: ignore[arg-type]
    except ValidationError as error:
        raise CarryOnError(f"Bad setting: {describe(error)}") from error
