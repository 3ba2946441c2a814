"""A task's life on the real graph, in lock-step, so that a busy machine changes nothing."""

import json
import shutil
import sqlite3
from dataclasses import replace
from pathlib import Path

import httpx
import numpy as np
import pytest
from support.driving import answer, instruction, until

from carryon.bench.faults import camera_node
from carryon.config.settings import Settings
from carryon.episodes.audit import audit
from carryon.episodes.reader import Episode
from carryon.episodes.truth import read_truth
from carryon.errors import CarryOnError
from carryon.graph.launcher import running_graph
from carryon.messages.tasks import Command
from carryon.sim.scoring import placed
from carryon.sim.world import World, load_world

pytestmark = pytest.mark.slow


PLAIN = {
    "objects": [
        {"name": "carrot", "position": [0.5, -0.25], "yaw": 0.3},
        {"name": "bowl", "position": [0.5, 0.25]},
    ]
}
RIG = "guard_zones: [{name: aisle, low: [0.2, -0.6, 0.25], high: [0.7, -0.45, 0.5]}]"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def graph(home):
    (home / "rig.yml").write_text(RIG)
    settings = Settings(home=home, clock="lockstep", rig=home / "rig.yml")
    with running_graph(
        settings, private=False, swapped={"camera": camera_node.swap(home / "gaps.json")}
    ) as graph:
        yield graph


@pytest.fixture
def station(graph, home, monkeypatch):
    monkeypatch.setenv("CARRYON_HOME", str(home))
    (home / "gaps.json").unlink(missing_ok=True)
    reset(graph.station)
    yield graph.station
    graph.station.unlatch("test")
    graph.station.cancel(latest := graph.station.latest().request.task_id)
    graph.station.follow(latest)


def reset(station, **more):
    station.reset(World.model_validate(PLAIN | more).model_dump_json(), seed=1)


def reaches(station, **wanted):
    def look():
        status = station.latest()
        found = all(getattr(status, key) == value for key, value in wanted.items())
        assert found or not status.ended, status.events
        return found and status

    return until(look)


def carrying(station):
    station.submit(request := instruction())
    reaches(station, phase="transfer")
    return request.task_id


def test_a_seed_gives_the_same_trajectory_twice(station):
    episodes = []
    for _ in range(2):
        station.reset(load_world("lunch-interrupted", 3).model_dump_json(), seed=3)
        episodes.append(Episode(station.serve(instruction()).episode))
    assert episodes[0].status.recoveries >= 1
    for key in ("truth/qpos", "wrist/depth", "released/joints"):
        assert np.array_equal(episodes[0][key], episodes[1][key], equal_nan=True)


def test_a_cancel_ends_at_rest_with_the_load_and_a_repeated_id_moves_nothing(station):
    task_id = carrying(station)
    with pytest.raises(CarryOnError, match="busy"):
        station.submit(instruction())
    station.cancel(task_id).require_accepted()
    result = station.follow(task_id)
    episode = Episode(result.episode)
    assert result.code == "canceled"
    assert episode["state/grasping"][-1]
    assert np.abs(episode["state/joint_velocities"][-1]).max() < 0.02
    assert station.submit(result.request) == result
    assert station.serve(instruction()).code == "done"
    assert station.submit(result.request) == result


@pytest.mark.parametrize(("text", "placed"), [("Put the carrot in the bowl", True), ("Put that down", False)])
def test_a_load_that_a_cancel_left_above_the_bowl_is_dealt_with(station, text, placed):
    station.submit(request := instruction())
    reaches(station, phase="lower")
    station.cancel(request.task_id).require_accepted()
    assert Episode(station.follow(request.task_id).episode)["state/grasping"][-1]
    result = answer("ask", text)
    assert (result["state"], result["moved"], result["placed"] == "yes") == ("succeeded", True, placed)
    assert not Episode(result["episode"])["state/grasping"][-1]
    assert answer("audit", result["task_id"])["passed"]


def test_an_instruction_is_held_to_the_allergies_of_any_spelling_of_its_user(station):
    answer("memory", "add", "allergy", "carrots", "--user", "ben")
    result = answer("ask", "--instruction", instruction().text, "--user", "Ben ", exit_code=1)
    assert (result["code"], result["new_user"]) == ("declined", False)
    assert "allergic to carrot" in result["reason"]


def test_the_stop_latches_until_an_operator_clears_it_and_resumes(station):
    task_id = carrying(station)
    station.stop().require_accepted()
    reaches(station, state="paused")
    assert "latched" in answer("task", "resume", "--operator", "ana", exit_code=1)["error"]
    assert station.unlatch("").code == "refused"
    answer("task", "unlatch", "--operator", "ana")
    assert answer("task", "status")["state"] == "paused"
    answer("task", "resume", "--operator", "ana")
    result = answer("task", "follow", task_id)
    assert (result["code"], result["recoveries"]) == ("done", 0)
    assert answer("audit", result["task_id"])["operators"] == ["ana"]


def test_the_shield_stays_on_while_an_operator_jogs(station):
    slab = {"name": "slab", "parts": [{"shape": "box", "size": [0.12, 0.12, 0.1]}], "position": [0.3, 0, 0.1]}
    reset(
        station,
        obstacles=[slab],
        objects=[{"name": "carrot", "position": [0.6, -0.25]}, {"name": "bowl", "position": [0.6, 0.25]}],
    )
    station.submit(request := instruction())
    reaches(station, state="executing")
    terms = {"task_id": request.task_id, "operator": "ana"}
    station.command(
        Command(kind="takeover", reason="a test", allowed=("jog",), duration_s=3000, **terms)
    ).require_accepted()
    for _ in range(5):
        station.command(Command(kind="jog", displacement=(0, 0, -0.09), **terms)).require_accepted()
        began = station.latest().time
        until(lambda: station.latest().time > began + 1.5)  # noqa: B023
    station.cancel(request.task_id)
    episode = Episode(station.follow(request.task_id).episode)
    assert episode.status.shield_interventions >= 1
    assert episode["state/T_base_tool"][:, 2, 3].min() < 0.32
    assert not any(truth.collisions for truth in read_truth(episode))


def test_the_result_names_the_target_that_an_operator_chose(station):
    station.reset(load_world("lunch", 0).model_dump_json(), seed=0)
    station.submit(request := replace(instruction("Put the carrot in the bowl"), mode="run"))
    reaches(station, state="executing")
    terms = {"task_id": request.task_id, "operator": "ana"}
    takeover = Command(kind="takeover", reason="a test", allowed=("retarget",), duration_s=3000, **terms)
    for command in (
        takeover,
        Command(kind="retarget", target="bread", **terms),
        Command(kind="resume", **terms),
    ):
        station.command(command).require_accepted()
    status = station.follow(request.task_id)
    assert (status.state, [subtask.target for subtask in status.subtasks]) == ("succeeded", ["bread"])


def test_someone_in_a_guard_zone_pauses_the_task(station):
    path = [
        {"time": 0.5, "position": [0.45, -0.52, 0.35]},
        {"time": 2, "position": [0.45, -0.52, 0.35]},
        {"time": 2.5, "position": [0.45, -1.2, 0.35]},
    ]
    visitor = {
        "name": "visitor",
        "parts": [{"shape": "sphere", "size": [0.06]}],
        "position": [0.45, -1.2, 0.35],
    }
    reset(station, obstacles=[visitor | {"keyframes": path, "when": {"lifted": "carrot", "delay": 0.5}}])
    station.submit(request := instruction())
    assert "aisle" in reaches(station, state="paused").reason
    until(
        lambda: (
            station.command(Command(kind="resume", task_id=request.task_id, operator="ana")).code
            == "accepted"
        )
    )
    assert station.follow(request.task_id).code == "done"


def test_without_pictures_the_arm_keeps_its_load_and_asks_for_a_human(station, home):
    task_id = carrying(station)
    camera_node.schedule(home / "gaps.json", "repeated", 0, 1e9)
    status = reaches(station, state="needs_human")
    assert (status.controller, status.observed) == ("aborted", False)
    station.cancel(task_id)
    assert Episode(station.follow(task_id).episode)["state/grasping"][-1]


def test_the_audit_checks_a_resume_compares_two_runs_and_notices_tampering(station, home, tmp_path):
    clean = Path(station.serve(instruction()).episode)
    reset(station)
    camera_node.schedule(home / "gaps.json", "repeated", 3.0, 0.4)
    result = station.serve(instruction())
    report = audit(Path(result.episode), home, against=clean)
    assert report.problems == []
    assert [hold["then"] for hold in report.facts["holds"]] == ["running"]
    assert 60 <= report.facts["first_differing_decision"] < report.facts["first_differing_state"]

    def problems_after(tamper):
        shutil.rmtree(tmp_path / "copy", ignore_errors=True)
        tamper(copy := shutil.copytree(result.episode, tmp_path / "copy"))
        return " ".join(audit(copy, home).problems)

    def hide_the_hold(copy):
        attributes = json.loads((copy / ".zattrs").read_text())
        attributes["status"] |= {"holds": 0, "events": attributes["status"]["events"][::2]}
        (copy / ".zattrs").write_text(json.dumps(attributes))

    assert "wrist/rgb is missing" in problems_after(lambda copy: (copy / "wrist/rgb/7.0.0.0").unlink())
    assert "time is altered" in problems_after(lambda copy: shutil.copy(copy / "time/0", copy / "time/1"))
    assert "owner is missing" in problems_after(lambda copy: shutil.rmtree(copy / "owner"))
    assert "differs from the audit log" in problems_after(hide_the_hold)
    assert "1 holds were recorded" in problems_after(hide_the_hold)
    with sqlite3.connect(home / "audit.sqlite") as log:
        log.execute("DELETE FROM entries WHERE task_id = ? AND number = 3", (result.request.task_id,))
    assert "have a gap" in problems_after(lambda copy: None)


def test_the_api_refuses_a_wrong_token_and_an_id_that_is_a_path(station, home):
    assert (
        httpx.get(
            f"{station.url}/health", headers={"Authorization": "Bearer no"}, trust_env=False
        ).status_code
        == 401
    )
    assert (home / "console.json").stat().st_mode & 0o077 == 0
    with pytest.raises(CarryOnError, match="task id"):
        station.submit(replace(instruction(), task_id="../outside"))
    with pytest.raises(CarryOnError, match="limit"):
        station.submit(instruction("x" * 5000))
    station.submit(instruction())


def test_an_instruction_of_two_steps_is_carried_out_and_judged_as_one_task(station):
    reset(station, objects=[*PLAIN["objects"], {"name": "bread", "position": [0.42, -0.05], "yaw": 0}])
    result = station.serve(instruction("put the carrot and the bread in the bowl"))
    last = read_truth(Episode(result.episode))[-1]
    assert (result.code, placed(last, "carrot", "bowl"), placed(last, "bread", "bowl")) == (
        "done",
        True,
        True,
    )
    assert answer("audit", result.request.task_id)["passed"]
