from pathlib import Path

import psutil
import pytest
from support.driving import alive, instruction

from carryon.config.settings import Settings
from carryon.errors import CarryOnError
from carryon.graph import launcher
from carryon.graph.processes import all_exit

pytestmark = pytest.mark.slow


def wedged_graph(folder, hangs):
    (folder / "hangs").write_text(str(hangs))
    judge = launcher.Swap(Path(__file__).with_name("wedged_node.py"), folder / "hangs")
    return launcher.running_graph(Settings(clock="lockstep"), swapped={"judge": judge})


def test_a_graph_that_hangs_while_it_connects_is_started_again(tmp_path, monkeypatch):
    monkeypatch.setattr(launcher, "_CONNECT_TIMEOUT_S", 5.0)
    with wedged_graph(tmp_path, hangs=1) as graph:
        assert graph.serve(instruction()).state == "succeeded"
        here = [p for p in psutil.process_iter(["cwd"]) if p.info["cwd"] == graph.process.cwd()]
        assert set(alive(here)) == {graph.process, *alive(graph.process.children(recursive=True))}


def test_dora_does_not_take_an_idle_lock_step_graph_for_a_finished_one(monkeypatch):
    monkeypatch.setenv("DORA_FINISH_DRAIN_GRACE_SECS", "1")
    with launcher.running_graph(Settings(clock="lockstep")) as graph:
        assert not graph.has_stopped(within_s=8)


@pytest.mark.parametrize("victim", ["node", "client"])
def test_a_forked_node_and_its_client_end_together(victim):
    with launcher.running_graph(Settings(clock="lockstep")) as graph:
        (client,) = (p for p in graph.process.children() if "judge" in p.cmdline())
        (graph.nodes["judge"] if victim == "node" else client).kill()
        assert graph.has_stopped(within_s=30) and all_exit([client], within_s=30)


def test_a_graph_that_always_hangs_names_the_node(tmp_path, monkeypatch):
    monkeypatch.setattr(launcher, "_CONNECT_TIMEOUT_S", 3.0)
    monkeypatch.setattr(launcher, "_STARTS", 1)
    with pytest.raises(CarryOnError, match=r"Not ready: .*judge"), wedged_graph(tmp_path, hangs=9):
        pass
