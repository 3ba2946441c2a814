"""libfranka and the robots' simulators listen on every interface, so they get a network of their own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from support.environments import environment

from carryon.clients.embeddings import fetch_embedding_model

pytestmark = pytest.mark.realtime


NAMESPACE = ["unshare", "--net", *(["--map-root-user"] if os.geteuid() else [])]
LOOPBACK_UP_THEN_PYTEST = """
import fcntl, socket, struct, sys, pytest
SIOCSIFFLAGS, IFF_UP = 0x8914, 1
fcntl.ioctl(socket.socket(), SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
sys.exit(pytest.main(sys.argv[1:]))
"""


def run_isolated(name):
    if subprocess.run([*NAMESPACE, "true"]).returncode:
        pytest.skip("this machine allows no network namespaces")
    script = Path(__file__).with_name(f"isolated_{name}.py")
    done = subprocess.run(
        [*NAMESPACE, sys.executable, "-c", LOOPBACK_UP_THEN_PYTEST, "-xqs", script], timeout=900
    )
    assert done.returncode == 0


def test_the_driver_on_franky_sim():
    run_isolated("driver")


@pytest.mark.extras
def test_the_graph_on_franky_sim():
    fetch_embedding_model()
    run_isolated("graph")


@pytest.mark.extras
def test_one_command_from_a_cold_start_to_a_placement():
    fetch_embedding_model()
    run_isolated("run")


@pytest.mark.extras
def test_the_driver_on_franka_sims_own_reflexes(monkeypatch):
    monkeypatch.setenv("FRANKA_SIM_PYTHON", str(environment("franka-sim", "franka-sim==1.1.7")))
    run_isolated("reflexes")
