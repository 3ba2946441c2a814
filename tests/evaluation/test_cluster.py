from pathlib import Path

import pytest
from support.isolation import run_isolated


@pytest.mark.extras
def test_the_same_command_on_two_ray_nodes(monkeypatch):
    pytest.importorskip("ray")
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    run_isolated(Path(__file__).with_name("isolated_cluster.py"))
