"""The cameras' section of the rig's configuration."""

from typing import Literal

from carryon.yaml_files import Strict


class CamerasConfig(Strict):
    backend: Literal["mujoco"] = "mujoco"
