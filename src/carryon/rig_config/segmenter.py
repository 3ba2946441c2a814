"""The segmenter's section of the rig's configuration."""

from typing import Literal

from carryon.yaml_files import Strict


class SegmenterConfig(Strict):
    backend: Literal["builtin"] = "builtin"
