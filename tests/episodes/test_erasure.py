import contextlib
import json
import shutil
import sqlite3
import tarfile
from dataclasses import replace
from pathlib import Path

import pytest
from support import made_up_episodes as made
from support.driving import CHECKOUT, answer, instruction

from carryon.config.settings import Settings
from carryon.episodes import erasure
from carryon.episodes.audit import audit
from carryon.episodes.audit_log import AuditLog
from carryon.episodes.erasure import erase_user
from carryon.episodes.folders import prepare_folders
from carryon.episodes.labels import add_label
from carryon.episodes.reader import Episode
from carryon.episodes.trial_log import TrialLog
from carryon.errors import BusyError, CarryOnError
from carryon.graph.launcher import running_graph
from carryon.messages.planning import Request
from carryon.messages.tasks import Event
from carryon.nodes.console.task_board import TaskBoard


def holding(words, *folders):
    """The files with those words, as JSON, SQLite or an array of text would store them."""
    forms = [words.encode(), words.encode("utf-32-le")]
    files = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    return [path for path in files if any(form in path.read_bytes() for form in forms)]


@pytest.fixture
def released(tmp_path):
    """Written by 0.1.0. Ana mentioned her lupus in a statement, a plan, and a trial with its label."""
    with tarfile.open(CHECKOUT / "tests/samples/records-0.1.0.tar.xz") as archive:
        archive.extractall(home := tmp_path / "home", filter="data")
    return home


def audits(home):
    reports = {path.stem: audit(path, home) for path in home.glob("episodes/*.zarr")}
    assert len(reports) == 3 and all(report.facts["in_log"] for report in reports.values())
    return [problem for report in reports.values() for problem in report.problems]


def serve(board, settings, task_id, user, text, events=()):
    """One task through the console's board and the recorder."""
    board.hear_pulse(made.made_up.state(0))
    request = Request(task_id=task_id, text=text, user=user)
    board.submit(request, lambda request: None)
    ending = {"request": request, "events": events, "reason": events[-1].text if events else ""}
    made.episode(
        settings.episode_folder, "ppp", task_id, saved=lambda end: board.hear_status(end, True), **ending
    )
    return board.latest


def test_a_user_leaves_the_records_of_the_last_release_and_their_audits_pass(command, released):
    assert {"audit.sqlite", ".zattrs", "0", "labels.jsonl", "monday.jsonl"} <= {
        path.name for path in holding("lupus", released)
    }
    for name in ("last-crash.log", "episodes/tried.mp4", "episodes/other-and-1-more.mp4"):
        (released / name).write_text("lupus")
    bens = (released / "episodes/other.zarr/.zattrs").read_bytes()
    assert audits(released) == []
    erased = command("memory", "erase", "--user", " ANA", "--yes")
    assert (erased["tasks"], erased["episodes"]) == (3, 2)
    assert holding("lupus", released) == holding('"Ana"', released) == holding('"ana"', released) == []
    assert audits(released) == []
    assert (released / "episodes/other.zarr/.zattrs").read_bytes() == bens
    assert AuditLog(released).entries("other")[0].body["request"]["text"] == "I like carrots"
    assert Episode(released / "episodes/tried.zarr")["target"][-1] == "carrot"  # the catalogue's word
    assert command("trials", "monday", "--summary")["rows"][0]["n"] == 1
    with pytest.raises(CarryOnError, match="were erased"):
        TrialLog(released, "monday").plan([], 5, {})
    with pytest.raises(CarryOnError, match="erased"):
        command("export", "--outcome=failed", "--format=lerobot", "-o", released / "out")


@pytest.mark.parametrize("writes", range(4))
def test_an_interrupted_erasure_is_finished_by_the_next(released, monkeypatch, writes):
    def failing(path, content, real=erasure.replace_file, left=iter(range(writes))):  # noqa: B008
        if next(left, None) is None:
            raise OSError("the disk has gone")
        real(path, content)

    with monkeypatch.context() as patch, pytest.raises(CarryOnError, match="not finished"):
        patch.setattr(erasure, "replace_file", failing)
        erase_user(Settings(home=released), "ana")
    erase_user(Settings(home=released), "ana")
    assert holding("lupus", released) == [] and audits(released) == []


def test_erasure_hides_no_damage_and_damage_keeps_no_words(released):
    with contextlib.closing(sqlite3.connect(released / "audit.sqlite")) as log, log:
        log.execute("PRAGMA secure_delete = OFF")
        log.execute("DELETE FROM entries WHERE task_id = 'tried' AND number = 2")
    chunk = released / "episodes/tried.zarr/instruction/0"
    chunk.write_bytes(chunk.read_bytes().replace("bowl".encode("utf-32-le"), "pail".encode("utf-32-le")))
    attributes = released / "episodes/noted.zarr/.zattrs"
    attributes.write_bytes(attributes.read_bytes()[:-50])
    erase_user(Settings(home=released), "ana")
    assert holding("lupus", released) == []
    assert not AuditLog(released).is_intact("tried")
    assert "instruction is altered" in Episode(released / "episodes/tried.zarr").problems()[0]


def test_episodes_are_found_where_they_were_recorded_and_where_they_are_now(tmp_path):
    then = Settings(home=tmp_path / "home", episodes=tmp_path / "then")
    serve(TaskBoard(then), then, "a", "Ana", "my lupus " * 400)
    now = Settings(home=then.home, episodes=tmp_path / "now")
    demo = made.episode(tmp_path / "now/kept", request=Request(task_id="task", text="lupus", user="ana"))
    (demo.parent / "alien.zarr").mkdir()
    assert erase_user(now, "ana").episodes == 2
    assert holding("lupus", tmp_path) == [] and (demo.parent / "alien.zarr").exists()


def test_a_running_console_forgets_and_cannot_write_the_words_back(tmp_path):
    settings = Settings(home=tmp_path)
    status = serve(board := TaskBoard(settings), settings, "a", "ana", "lupus")
    erase_user(settings, "ana")
    revised = Event(step=9, time=1.0, source="judge", text="lupus moved it")
    board.hear_status(replace(status, placed="no", events=(revised,)), saved=False)
    assert holding("lupus", tmp_path) == []
    board.check_progress()
    assert "lupus" not in repr(board.latest) and board.latest.placed == "no"


def test_nothing_is_erased_under_an_open_task(tmp_path):
    settings = Settings(home=tmp_path)
    serve(board := TaskBoard(settings), settings, "a", "ana", "lupus")
    board.submit(replace(instruction(), user="Ana"), lambda request: None)
    with pytest.raises(BusyError, match="is open"):
        erase_user(settings, "ana")
    assert board.find("a").request.text == "lupus"
    erase_user(settings, "ben")


def test_what_she_said_as_an_operator_goes_and_the_rest_of_that_task_stays(tmp_path):
    settings = Settings(home=tmp_path)
    events = tuple(
        Event(step=0, time=0.0, source="operator", text=text, operator=name)
        for name, text in (("cy", "cy pauses"), ("Ana", "Ana resumes: lupus"))
    )
    status = serve(board := TaskBoard(settings), settings, "b", "ben", "Serve me", events)
    board.note("", {"kind": "stop", "operator": "ana"})
    add_label(status.episode, "ana", success=True, note="lupus")
    erase_user(settings, "ana")
    assert holding("lupus", tmp_path) == holding('"Ana', tmp_path) == holding('"ana', tmp_path) == []
    for kept in (board.find("b"), Episode(status.episode).status):
        assert (kept.request.text, kept.events[0].text) == ("Serve me", "cy pauses")
    assert not [problem for problem in audit(Path(status.episode), tmp_path).problems if "log" in problem]
    assert AuditLog(tmp_path).is_intact("") and Episode(status.episode).labels["success"]


def test_only_the_owner_can_read_words_new_or_old(released, tmp_path):
    shutil.move(released / "episodes", shared := tmp_path / "shared")
    shared.chmod(0o755)
    settings = Settings(home=released, episodes=shared)
    prepare_folders(settings)
    add_label(serve(TaskBoard(settings), settings, "new", "ana", "lupus").episode, "cy", note="lupus")
    TrialLog(released, "tuesday").plan(["lupus"], 1, {})
    paths = [released, *shared.iterdir(), *holding("lupus", released, shared)]
    assert len(paths) > 12 and [path for path in paths if path.stat().st_mode & 0o077] == []
    assert shared.stat().st_mode & 0o777 == 0o755  # it may hold other people's data


def test_past_tasks_are_listed_after_a_restart(released):
    settings = Settings(home=released)
    serve(board := TaskBoard(settings), settings, "new", "cy", "Serve me")
    board.submit(instruction(), lambda request: None)  # open, in a process that is alive
    shutil.rmtree(released / "episodes/other.zarr", ignore_errors=True)
    past = (restarted := TaskBoard(settings)).past(10)
    ids = [status.request.task_id for _, status in past]
    assert sorted(ids) == ["new", "noted", "other", "planned", "tried"]
    assert [when for when, _ in past] == sorted((when for when, _ in past), reverse=True)
    tasks = {status.request.task_id: status for _, status in past}
    assert (tasks["tried"].request.user, tasks["tried"].code) == ("Ana", "timeout") and tasks["tried"].reason
    assert tasks["new"].episode and not tasks["other"].episode
    first = restarted.past(2)
    assert first + restarted.past(10, before=first[-1][0]) == past


@pytest.mark.slow
def test_a_user_is_erased_beside_a_running_graph(tmp_path):
    settings = Settings(home=tmp_path / "home", episodes=tmp_path / "elsewhere", clock="lockstep")
    with running_graph(settings, private=False) as graph:
        graph.serve(Request(task_id="told", user="Ana", text="I am allergic to peanuts, says Dr. Quixote"))
        done = graph.serve(replace(instruction("put the carrot in the bowl for Quixote"), user="ana"))
        assert done.state == "succeeded" and len(holding("uixote", tmp_path)) >= 5
        assert answer("memory", "erase", "--user", "ana", "--yes")["episodes"] == 2
        assert "uixote" not in repr(graph.station.status(done.request.task_id))
        assert holding("uixote", tmp_path) == []
        assert graph.serve(Request(task_id="next", user="ben", text="I like carrots")).code == "done"
    report = audit(Path(done.episode), settings.home)
    assert report.problems == [] and report.facts["placed"] and report.facts["erased"]
    assert json.loads((Path(done.episode) / ".zattrs").read_text())["status"]["request"]["user"] == "[erased]"
