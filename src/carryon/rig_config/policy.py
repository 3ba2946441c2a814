"""The policy's section of the rig's configuration."""

from typing import Literal

from carryon.yaml_files import Strict


class PolicyConfig(Strict):
    backend: Literal["builtin"] = "builtin"
