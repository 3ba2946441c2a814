"""examples/rig_droid.yml through the whole graph: franky-sim, a Modbus stand-in and openpi's server class.

test_isolated.py runs this in a network namespace. The cameras and the segmenter become the simulated ones.
"""

import contextlib
import json
import os
import threading

import numpy as np
import pytest
import yaml
from support.driving import CHECKOUT, carryon
from support.stand_in_robot import ADDRESS, stand_in
from support.stand_in_robotiq import StandInRobotiq

from carryon.episodes.reader import Episode

DROID_HOME = np.pi * np.array([0, -1 / 5, 0, -4 / 5, 0, 3 / 5, 0])
PROMPT, PACE = "Wave, please", float(os.environ.get("ROBOT_PACE", 0.3))


class Canned:
    """Turns the first joint, and closes the gripper from the task's second call on."""

    def __init__(self):
        self.requests = []

    def infer(self, request):
        self.requests += [request] * (request["prompt"] == PROMPT)
        return {"actions": np.tile([0.1, 0, 0, 0, 0, 0, 0, len(self.requests) > 1], (10, 1))}


def simulated_rig(port):
    rig = yaml.safe_load((CHECKOUT / "examples/rig_droid.yml").read_text())
    rig["arm"] |= {"address": ADDRESS, "gripper_port": port, "watchdog_s": 0.8}
    rig["cameras"]["backend"], rig["policy"]["url"] = "mujoco", "ws://127.0.0.1:8000"
    rig["cameras"]["external_2"]["pose"] = {"position": [0.9, -0.8, 0.8], "look_at": [0.35, 0, 0.25]}
    del rig["segmenter"]
    return yaml.safe_dump(rig, sort_keys=False)


def test_the_server_gets_what_openpis_droid_client_would_send(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(os.environ["OPENPI_PATH"])
    monkeypatch.setenv("CARRYON_OPERATOR_TIMEOUT_S", "0.2")
    monkeypatch.setenv("CARRYON_PICTURES", "lossless")
    from openpi_client.image_tools import resize_with_pad
    from openpi_server.websocket_policy_server import WebsocketPolicyServer

    policy = Canned()
    threading.Thread(
        target=WebsocketPolicyServer(policy, "127.0.0.1", 8000).serve_forever, daemon=True
    ).start()
    with (
        contextlib.closing(StandInRobotiq(obstacle=150)) as gripper,
        stand_in(tmp_path, pace=PACE, joints=DROID_HOME) as robot,
    ):
        (tmp_path / "rig.yml").write_text(simulated_rig(gripper.port))
        done = carryon(
            "run", "--instruction", PROMPT, "--timeout", 3, "--rig", tmp_path / "rig.yml", "--arm", "--json"
        )
        assert done.stdout, done.stderr
        moved = robot.trace(-1)[0, 1:8] - DROID_HOME
    result, requests = json.loads(done.stdout), policy.requests
    print(len(requests), "requests; moved", moved.round(3), [event["text"] for event in result["events"]])
    assert len(requests) >= 4 and moved[0] > 0.05 and np.abs(moved[1:]).max() < 0.02

    episode = Episode(result["episode"])
    assert np.median(np.diff(episode["time"])) == pytest.approx(1 / 15, rel=0.1)
    assert all(
        episode.row(f"{name}/rgb", 0).shape == (360, 640, 3) for name in ("external", "external_2", "wrist")
    )
    for request in requests:
        step = np.abs(episode["state/joints"] - request["observation/joint_position"]).max(1).argmin()
        expected = {
            "observation/exterior_image_1_left": resize_with_pad(episode.row("external/rgb", step), 224, 224),
            "observation/wrist_image_left": resize_with_pad(episode.row("wrist/rgb", step), 224, 224),
            "observation/joint_position": np.array(episode["state/joints"][step].tolist()),
            "observation/gripper_position": np.array(
                [1 - float(episode["state/gripper_width"][step]) / 0.085]
            ),
        }
        assert list(request) == [*expected, "prompt"]
        for key, array in expected.items():
            np.testing.assert_allclose(request[key], array, atol=1e-6, strict=True, err_msg=key)
    assert np.abs(requests[0]["observation/joint_position"] - DROID_HOME).max() < 0.01
    closures = [request["observation/gripper_position"][0] for request in requests]
    assert closures[0] == 0 and closures[-1] == pytest.approx((150 - 3) / (230 - 3))
