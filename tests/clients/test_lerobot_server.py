"""The client against LeRobot's own `lerobot-policy-server`, round a tiny ACT with random weights."""

import contextlib
import os
import socket
import subprocess
from pathlib import Path

import numpy as np
import pytest
import yaml
from support.driving import until
from support.environments import lerobot_python
from support.policy_kit import marked_frames, own_preset, state_at

from carryon.clients.policy_servers import NoAnswerError
from carryon.config.preset import load_preset
from carryon.errors import CarryOnError
from carryon.nodes.vla.served.observations import observe
from carryon.nodes.vla.served.policy import ServedPolicy

pytestmark = pytest.mark.extras
PRESET = load_preset("lerobot-libero")


def observation():
    return observe(PRESET, "put the bowl on the plate", marked_frames(), state_at())


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """The server's URL, and what the policy answers to `observation` in LeRobot's own process."""
    python, folder = lerobot_python(), tmp_path_factory.mktemp("act")
    variables = os.environ | {"HF_HUB_OFFLINE": "1", "OMP_NUM_THREADS": "1"}
    arrays = observation().images | observation().states
    np.savez(folder / "observation.npz", **arrays)
    script = Path(__file__).with_name("lerobot_checkpoint.py")
    subprocess.run([python, script, folder / "act", folder / "observation.npz"], env=variables, check=True)
    with socket.create_server(("127.0.0.1", 0)) as reserved:
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
    rgb, vector = {"dtype": "uint8", "kind": "rgb"}, {"dtype": "float32"}
    config = {
        "deployment": "libero",
        "semantics": "libero",
        "model": {"repo_or_path": str(folder / "act"), "device": "cpu"},
        "execution": {"action_fps": 20, "action_deadline_s": 60, "warmup_calls": 1},
        "zenoh": {"listen_endpoints": [f"tcp/{address}"]},
        "features": [
            {"name": key, "shape": list(array.shape), "semantics": "libero"}
            | (rgb if "images" in key else vector)
            for key, array in arrays.items()
        ],
        "action_feature": {"name": "action", "shape": [7], "semantics": "libero"} | vector,
    }
    (folder / "server.yaml").write_text(yaml.safe_dump(config))
    command = [python.with_name("lerobot-policy-server"), f"--config_path={folder / 'server.yaml'}"]
    with (folder / "log").open("w") as log, subprocess.Popen(command, env=variables, stderr=log) as server:
        try:
            until(lambda: server.poll() is not None or "server ready" in (folder / "log").read_text(), 300)
            assert server.poll() is None, (folder / "log").read_text()
            yield f"tcp://{address}", np.load(folder / "act/answer.npy")
        finally:
            server.kill()


@contextlib.contextmanager
def connected(url, preset=PRESET):
    policy = ServedPolicy(preset, url, 60)
    with contextlib.closing(policy.client):
        yield policy


@pytest.mark.parametrize("path", ["", "/libero"])
def test_the_answer_is_the_policys_own_in_each_new_episode(served, path):
    url, answer = served
    with connected(url + path) as policy:
        for _ in range(2):
            policy.reset("go")
            assert policy.client.infer(observation(), 60) == pytest.approx(answer, abs=1e-5)
            assert len(policy.act(marked_frames(), state_at()).targets) == 10


def test_a_late_reply_never_answers_the_next_request(served):
    url, answer = served
    with connected(url) as policy:
        other = observe(PRESET, "go", marked_frames(), state_at(gripper_width=0.0))
        assert np.abs(policy.client.infer(other, 60) - answer).max() > 1e-4
        with pytest.raises(NoAnswerError):
            policy.client.infer(other, 0.005)
        assert policy.client.infer(observation(), 60) == pytest.approx(answer, abs=1e-5)


def test_a_second_client_a_wrong_name_and_a_wrong_preset_are_told_why(served, tmp_path):
    def refused(url, message, preset=PRESET):
        with connected(url, preset) as policy, pytest.raises(CarryOnError, match=message):
            policy.act(marked_frames(), state_at())

    url, _ = served
    with connected(url) as first:
        first.act(marked_frames(), state_at())
        refused(url, "active_session")
    refused(f"{url}/other", "nothing serves .*other")
    refused(url, "declares 20.*rate_hz", own_preset(tmp_path, "lerobot-libero", actions={"rate_hz": 30}))
    shorter = own_preset(tmp_path, "lerobot-libero", states={"observation.state": "position"})
    refused(url, r"'observation.state': \(8,\)", shorter)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        refused(f"tcp://127.0.0.1:{unheard.getsockname()[1]}", "cannot be reached")
