import os
import subprocess
from pathlib import Path

import pytest
from support.environments import environment, lerobot_python
from support.isolation import run_isolated

from carryon.clients.embeddings import fetch_embedding_model
from carryon.config.settings import Settings
from carryon.errors import CarryOnError
from carryon.graph.launcher import dataflow_for
from carryon.nodes.ros2.bridge import INTERFACES, require_interfaces

JAZZY = [
    f"ros-jazzy-{package}"
    for package in (
        "rclpy==7.1.6",
        "rmw-fastrtps-cpp==8.4.3",
        "sensor-msgs==5.3.6",
        "diagnostic-msgs==5.3.6",
        "rosidl-default-generators==1.6.0",
        "rosidl-core-generators==0.2.0",
        "ament-cmake==2.5.4",
        "ament-cmake-include-directories==2.5.4",
        "ament-cmake-ros==0.12.0",
        "ament-cmake-gmock==2.5.4",
        "ament-cmake-gtest==2.5.4",
        "ament-cmake-pytest==2.5.4",
        "ament-package==0.16.4",
        "python-cmake-module==0.11.1",
    )
]


@pytest.mark.parametrize(
    ("rig", "private", "runs"),
    [("{}", False, False), ("ros2: {domain_id: 7}", True, False), ("ros2: {domain_id: 7}", False, True)],
)
def test_the_node_runs_only_in_a_standing_graph_whose_rig_asks_for_it(tmp_path, rig, private, runs):
    (tmp_path / "rig.yml").write_text(rig)
    dataflow = dataflow_for(Settings(rig=tmp_path / "rig.yml", private=private), {})
    assert ("ros2" in [node["id"] for node in dataflow["nodes"]]) == runs


def test_without_a_sourced_workspace_it_says_what_to_build(monkeypatch):
    monkeypatch.delenv("AMENT_PREFIX_PATH", raising=False)
    with pytest.raises(CarryOnError, match=r"colcon build --paths \S+carryon_interfaces"):
        require_interfaces()


@pytest.mark.extras
def test_an_rclpy_client_in_a_network_namespace(monkeypatch):
    python = environment("jazzy", *JAZZY, "catkin-pkg", "cmake<4", python=lerobot_python())  # for its 3.12
    prefix = python.parents[1]
    monkeypatch.setenv("AMENT_PREFIX_PATH", str(prefix))
    variables = os.environ | {"PATH": f"{python.parent}:{os.environ['PATH']}"}
    places = [
        f"-DCMAKE_PREFIX_PATH={prefix}",
        f"-DCMAKE_INSTALL_PREFIX={prefix}",
        f"-DPython3_EXECUTABLE={python}",
    ]
    build = prefix / "build"
    # The first complains of a folder of the wheels' builder, and writes its makefiles all the same.
    subprocess.run(["cmake", "-S", INTERFACES, "-B", build, *places], env=variables)
    subprocess.run(["cmake", "--build", build, "--target", "install"], env=variables, check=True)
    fetch_embedding_model()
    run_isolated(Path(__file__).with_name("isolated_action.py"))
