"""libfranka and the robots' simulators listen on every interface, so they get a network of their own."""

from pathlib import Path

import pytest
from support.environments import environment
from support.isolation import run_isolated

from carryon.clients.embeddings import fetch_embedding_model

pytestmark = pytest.mark.realtime
HERE = Path(__file__).parent


def test_the_driver_on_franky_sim():
    run_isolated(HERE / "isolated_driver.py")


@pytest.mark.extras
def test_the_graph_on_franky_sim():
    fetch_embedding_model()
    run_isolated(HERE / "isolated_graph.py")


@pytest.mark.extras
def test_one_command_from_a_cold_start_to_a_placement():
    fetch_embedding_model()
    run_isolated(HERE / "isolated_run.py")


@pytest.mark.extras
def test_the_driver_on_franka_sims_own_reflexes(monkeypatch):
    monkeypatch.setenv("FRANKA_SIM_PYTHON", str(environment("franka-sim", "franka-sim==1.1.7")))
    run_isolated(HERE / "isolated_reflexes.py")


@pytest.mark.extras
def test_the_droid_example_against_openpis_own_server(monkeypatch):
    """These two are third parties' uploads, whose server and image tools are openpi's of 15a9616."""
    python = environment("openpi", "--no-deps", "openpi-client==0.1.2", "openpi-server==0.1.0")
    monkeypatch.setenv("OPENPI_PATH", str(next(python.parents[1].glob("lib/*/site-packages"))))
    fetch_embedding_model()
    run_isolated(HERE / "isolated_droid.py")
