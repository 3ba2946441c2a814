"""The arm's section of the rig's configuration."""

from typing import Literal

from carryon.yaml_files import Strict


class ArmConfig(Strict):
    backend: Literal["mujoco"] = "mujoco"
