"""The ROS 2 section of the rig's configuration. Without it, no ROS 2 node runs."""

from pydantic import Field

from carryon.config.yaml_files import Strict

ROS2_NODE = {
    "id": "ros2",
    "path": "nodes/ros2/main.py",
    "finish_grace_secs": 10**9,
    "inputs": {"state": {"source": "franka/state", "queue_size": 1}},
}


class Ros2Config(Strict):
    domain_id: int = Field(ge=0, le=232)
    """It has no default, as whoever reaches that DDS domain can give the arm tasks."""
    namespace: str = Field("/carryon", pattern=r"^(/[A-Za-z](_?[A-Za-z0-9])*)+$", max_length=100)
