"""A ROS 2 node on dora's bridge, which reads the interfaces' definitions from a sourced workspace."""

import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import dora
import pyarrow as pa

from carryon.config.ros2 import Ros2Config
from carryon.errors import CarryOnError

INTERFACES = Path(__file__).resolve().with_name("carryon_interfaces")
_PACKAGES = ("action_msgs", "diagnostic_msgs", "sensor_msgs", INTERFACES.name)


def require_interfaces() -> None:
    prefixes = [Path(prefix) for prefix in os.environ.get("AMENT_PREFIX_PATH", "").split(":") if prefix]
    index = "share/ament_index/resource_index/rosidl_interfaces"
    if missing := [name for name in _PACKAGES if not any((p / index / name).exists() for p in prefixes)]:
        raise CarryOnError(
            f"ros2: AMENT_PREFIX_PATH has no {', '.join(missing)}. Source your ROS 2, then run "
            f"`colcon build --paths {INTERFACES}` and source its install/setup.sh."
        )


def stamp() -> dict[str, Any]:
    """The wall clock, as ROS 2 nodes keep it."""
    seconds, nanoseconds = divmod(time.time_ns(), 10**9)
    return {"sec": pa.scalar(seconds, pa.int32()), "nanosec": pa.scalar(nanoseconds, pa.uint32())}


class Bridge:
    def __init__(self, config: Ros2Config) -> None:
        require_interfaces()
        self.namespace = config.namespace
        self._context = dora.Ros2Context(domain_id=config.domain_id)
        self._node: Any = self._context.new_node("carryon", "/", dora.Ros2NodeOptions())

    def publisher(self, topic: str, kind: str, latched: bool = False) -> Callable[[dict[str, Any]], None]:
        kinds: Any = dora.Ros2Durability  # dora's stubs lack its members
        qos = dora.Ros2QosPolicies(
            durability=kinds.TransientLocal if latched else kinds.Volatile, reliable=True
        )
        publisher = self._node.create_publisher(self._node.create_topic(topic, kind, qos))
        return lambda message: publisher.publish(pa.array([message]))

    def action_server(self, name: str, kind: str) -> Any:
        return self._node.create_action_server(name, kind, dora.Ros2QosPolicies(reliable=True, keep_last=32))
