"""The action server in a whole graph, and rclpy on Fast DDS. It needs a network namespace."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np

from carryon.config.settings import Settings
from carryon.episodes.reader import Episode
from carryon.graph.launcher import running_graph

SUCCEEDED, CANCELED, ABORTED = 4, 5, 6


def test_goal_feedback_cancel_and_result(tmp_path):
    # dora's DDS ignores loopback. This pair of interfaces leads nowhere.
    for command in (
        "link add dds0 type veth peer name dds1",
        "address add 192.0.2.1/24 dev dds0",
        "link set dds0 up",
        "link set dds1 up",
        "route add 224.0.0.0/4 dev dds0",
    ):
        subprocess.run(["ip", *command.split()], check=True)
    (tmp_path / "rig.yml").write_text("ros2: {domain_id: 7}")
    client = [
        Path(os.environ["AMENT_PREFIX_PATH"], "bin/python"),
        Path(__file__).with_name("rclpy_client.py"),
    ]
    settings = Settings(home=tmp_path, rig=tmp_path / "rig.yml", clock="lockstep")
    with running_graph(settings, private=False):
        seen = json.loads(subprocess.run(client, stdout=subprocess.PIPE, check=True).stdout.splitlines()[-1])
    first, repeated, blank, canceled = (seen[name] for name in ("first", "repeated", "blank", "canceled"))
    assert (first["status"], first["code"]) == (SUCCEEDED, "done") and "transfer" in first["phases"]
    assert repeated == first | {"phases": []}
    assert (blank["status"], blank["code"]) == (ABORTED, "refused") and "needs a text" in blank["reason"]
    assert (canceled["status"], canceled["code"]) == (CANCELED, "canceled")
    assert Episode(canceled["episode"])["state/grasping"][-1]
    assert len(list(settings.episode_folder.glob("*.zarr"))) == 2  # the repeated goal started nothing

    recorded = np.concatenate([Episode(task["episode"])["state/joints"] for task in (first, canceled)])
    heard = np.array(seen["joints"]["positions"])
    assert seen["joints"]["names"][6] == "fr3_joint7" and np.ptp(heard, axis=0).max() > 0.3
    assert np.median(np.abs(heard[:, None] - recorded).max(axis=2).min(axis=1)) < 1e-5
    assert "ready" in seen["diagnoses"]
