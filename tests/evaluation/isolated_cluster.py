"""Two Ray nodes of one core each. `test_cluster.py` runs this in a network namespace."""

import json
import socket

import pytest
from ray.cluster_utils import Cluster
from support.driving import CHECKOUT, answer, carryon

EXAMPLE = CHECKOUT / "examples" / "my_world.py"
POLICIES = f"""
import os, pathlib, runpy, time, ray
Homing = runpy.run_path({str(EXAMPLE)!r})["Homing"]

class Meeting(Homing):
    "It waits until it has run on both nodes."
    def reset(self, instruction):
        print("noise on standard output")
        pathlib.Path("node-" + ray.get_runtime_context().get_node_id()).touch()
        while len(list(pathlib.Path().glob("node-*"))) < 2: time.sleep(0.1)

class Faulty(Homing):
    def infer(self, observation): raise ValueError("no checkpoint")

class Dying(Homing):
    def infer(self, observation): os._exit(1)
"""
COMMAND = "eval", "--env", f"{EXAMPLE}:Reach", "--harness", "bare", "--episodes", 4, "--policy"


@pytest.fixture(scope="module")
def address():
    assert [name for _, name in socket.if_nameindex()] == ["lo"]
    cluster, node = Cluster(), {"num_cpus": 1, "object_store_memory": 10**8, "include_dashboard": False}
    cluster.add_node(**node)
    cluster.add_node(**node)
    yield cluster.address
    cluster.shutdown()


@pytest.fixture(autouse=True)
def policies(tmp_path, monkeypatch):
    (tmp_path / "policies.py").write_text(POLICIES)
    monkeypatch.chdir(tmp_path)


def test_both_nodes_play_and_give_the_episodes_of_one_machine(address):
    spread = answer(*COMMAND, "policies.py:Meeting", "--ray", address, "--jobs", 3)
    alone = answer(*COMMAND, f"{EXAMPLE}:Homing")
    assert [episode | {"policy": ""} for episode in spread["episodes"]] == [
        episode | {"policy": ""} for episode in alone["episodes"]
    ]
    assert 0 < spread["rows"][-1]["success"] < 1


@pytest.mark.parametrize(
    ("policy", "given", "message"),
    [
        ("Faulty", "", "The policy raised ValueError('no checkpoint')"),
        ("Dying", "", "A worker has failed"),
        ("Meeting", "127.0.0.1:1", "The Ray cluster at 127.0.0.1:1 cannot be joined"),
    ],
)
def test_a_fault_ends_the_run_with_its_cause(policy, given, message, address):
    done = carryon(*COMMAND, f"policies.py:{policy}", "--ray", given or address, "--json")
    assert json.loads(done.stdout)["error"].startswith(message)
