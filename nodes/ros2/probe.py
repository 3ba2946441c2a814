"""For `carryon doctor`: whether the interfaces are built. It sends nothing to the network."""

from collections.abc import Iterator

from carryon.config.findings import Finding
from carryon.config.rig import Rig
from carryon.config.settings import Settings

from .bridge import require_interfaces


def probe(rig: Rig, settings: Settings) -> Iterator[Finding]:
    if rig.ros2:
        require_interfaces()
        warning = f"Whoever reaches domain {rig.ros2.domain_id} can give the armed arm a task."
        yield Finding("ROS 2", True, f"`carryon up` will serve {rig.ros2.namespace}/task", warning)
