"""The lab's commands, as an operator types them, on the simulated arm in lock-step."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.driving import answer, carryon, instruction

from carryon.clients.embeddings import fetch_embedding_model
from carryon.config.settings import Settings
from carryon.episodes.reader import Episode
from carryon.episodes.trial_log import TrialLog
from carryon.errors import CarryOnError
from carryon.graph.launcher import running_graph

CARROT, BREAD = "put the carrot in the bowl", "put the bread on the plate"
JOB = {"target": "", "destination": "", "contacts": [], "timeout_s": 30.0}


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    fetch_embedding_model()
    settings = Settings(home=tmp_path_factory.mktemp("lab"), clock="lockstep")
    with running_graph(settings, private=False) as graph:
        yield graph.station, settings.home


@pytest.fixture
def station(graph, monkeypatch):
    monkeypatch.setenv("CARRYON_HOME", str(graph[1]))
    return graph[0]


def trials(*arguments, keys):
    done = carryon("trials", *arguments, "--json", input="".join(f"{key}\n" for key in keys))
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.slow
def test_a_disarmed_arm_takes_no_task(station):
    assert answer("disarm") == {"armed": False}
    assert "not armed" in station.serve(instruction()).reason
    assert answer("arm") == {"armed": True}
    opened = answer("release", "--here")
    assert (opened["request"]["mode"], opened["state"]) == ("open", "succeeded")


@pytest.mark.slow
def test_an_interrupted_run_goes_on_and_the_operators_labels_are_the_score(station):
    # Skip the way home, start, and then the terminal closes before the label.
    first = trials("day", "--instruction", CARROT, "--instruction", BREAD, "--count", 1, keys=["s", ""])
    assert (first["rows"], first["unlabelled"], first["remaining"]) == ([], 1, 2)
    result = trials("day", keys=["what?", "s", "n", "", "", "", "f", "y", "it slid off"])
    carrot, bread, both = result["rows"]
    assert (carrot["condition"], carrot["safe_success"], bread["contact"]) == (CARROT, 1.0, 1.0)
    assert (both["n"], both["success"], both["false_successes"]) == (2, 0.5, 1)
    assert both["success_ci"] == [0.0945, 0.9055] and result["remaining"] == 0
    last = TrialLog(Path(result["file"]).parent.parent, "day").trials[-1]
    labels = Episode(last["episode"]).labels
    assert (labels["success"], labels["contact"], labels["note"]) == (False, True, "it slid off")


def test_a_void_trial_is_repeated_and_the_terms_of_a_run_stay(tmp_path):
    log = TrialLog(tmp_path, "day")
    log.plan([CARROT], 1, JOB)
    log.note("a", instruction=CARROT, outcome="void")
    assert log.due() == CARROT
    log.note("b", instruction=CARROT, outcome="failure")
    assert log.due() is None
    with pytest.raises(CarryOnError, match="other instructions"):
        TrialLog(tmp_path, "day").plan([BREAD], None, JOB)
    with pytest.raises(CarryOnError, match="name"):
        TrialLog(tmp_path, "../day")


@given(cut=st.integers(0, 400))
def test_a_file_that_was_cut_anywhere_keeps_its_whole_lines_and_can_go_on(tmp_path_factory, cut):
    log = TrialLog(tmp_path_factory.mktemp("home"), "day")
    log.plan([CARROT], 5, JOB)
    for task_id in "abc":
        log.note(task_id, instruction=CARROT, outcome="success", contact=False, note="{odd}")
    kept = log.path.read_bytes()[: -cut or None]
    log.path.write_bytes(kept)
    TrialLog(log.path.parent.parent, "day").note("d", instruction=CARROT, outcome="failure", contact=False)
    whole = max(kept.count(b'+00:00"}') - 1, 0)
    assert [t["task_id"] for t in TrialLog(log.path.parent.parent, "day").trials] == [*"abc"[:whole], "d"]
