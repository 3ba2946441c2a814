"""One lock-step task in the real graph, with a plain node listening and every node traced."""

import re
import shutil

import pytest
from support.driving import CHECKOUT, instruction

from carryon.config.settings import Settings
from carryon.errors import CarryOnError
from carryon.evaluation.node_replay import NODES, replay
from carryon.graph.launcher import dataflow_for, running_graph


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    settings = Settings(home=home, clock="lockstep", scene="lunch-interrupted")
    more = {"nodes": CHECKOUT / "examples" / "plain_node.yml", "trace": home / "traces"}
    with running_graph(settings.model_copy(update=more)) as graph:
        assert graph.serve(instruction()).state == "succeeded"
        shutil.copy(f"{graph.process.cwd()}/dora.log", home)
    return settings


def test_a_plain_node_reads_the_state_and_a_picture(run):
    source = (CHECKOUT / "examples" / "plain_node.py").read_text()
    assert set(re.findall(r"^(?:from|import) (\w+)", source, re.MULTILINE)) == {"dora", "pyarrow"}
    log = (run.home / "dora.log").read_text()
    heights = [float(z) for z in re.findall(r"7 joints, tool at \S+ \S+ (\d\.\d+)", log)]
    assert min(heights) < 0.05 and max(heights) > 0.2
    assert 20 < int(re.search(r"picture of 256x256 rgb8, brightness (\d+)", log)[1]) < 235


@pytest.mark.parametrize(
    "node", [n if n in ("shield", "judge") else pytest.param(n, marks=pytest.mark.slow) for n in NODES]
)
def test_a_node_answers_its_recorded_inputs_as_it_did(run, node):
    compared, differences = replay(run.home / "traces" / f"{node}.trace")
    assert compared > 20 and differences == []


def test_a_replay_finds_a_change_of_behaviour(run):
    _, differences = replay(run.home / "traces" / "shield.trace", shadow=True)
    assert differences[0].startswith("release[")


def test_a_file_of_nodes_that_is_no_list_is_refused(tmp_path):
    (tmp_path / "nodes.yml").write_text("id: plain")
    with pytest.raises(CarryOnError, match="a list of dora nodes"):
        dataflow_for(Settings(nodes=tmp_path / "nodes.yml"), {})
