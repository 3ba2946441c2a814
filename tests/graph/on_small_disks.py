"""Tests on real small filesystems. test_full_disk.py runs them in a mount namespace of their own."""

import contextlib
import os
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from support import made_up_episodes as made
from support.driving import answer, carryon, instruction, until

from carryon.config.settings import Settings
from carryon.config.storage import MB, free_bytes
from carryon.episodes.audit import audit
from carryon.episodes.audit_log import AuditLog
from carryon.episodes.reader import Episode
from carryon.errors import CarryOnError
from carryon.graph.launcher import running_graph
from carryon.messages.tasks import Event, Status
from carryon.nodes.console.task_board import TaskBoard
from carryon.nodes.recorder.main import record
from carryon.nodes.recorder.recorder import Recorder


@pytest.fixture
def disk(tmp_path):
    (folder := tmp_path / "disk").mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", folder], check=True)
    return folder


def leave(disk, free):
    """Another program takes all but `free` bytes."""
    with (disk / "filler").open("ab") as file:
        while True:
            size = max(512 * os.fstat(file.fileno()).st_blocks + free_bytes(disk) - free, 1)
            file.truncate(size)
            with contextlib.suppress(OSError):  # the graph took some meanwhile
                return os.posix_fallocate(file.fileno(), 0, size)


def test_a_read_only_home_is_named_before_anything_starts(disk):
    subprocess.run(["mount", "-o", "remount,ro", disk], check=True)
    done = carryon("run", "Serve me food", env=os.environ | {"CARRYON_HOME": str(disk)})
    assert done.returncode == 1
    assert f"Cannot write to {disk}: Read-only file system" in done.stderr and "crash" not in done.stderr


def test_a_graph_refuses_a_task_without_room_and_finishes_one_that_runs_out(disk, monkeypatch):
    def fill_once_recording(event):
        if "Begins" in event.text:
            until(lambda: any(disk.glob("episodes/*/wrist/rgb/0.*")))
            leave(disk, 0)

    monkeypatch.setenv("CARRYON_HOME", str(disk))
    with running_graph(Settings(home=disk, clock="lockstep")) as graph:
        leave(disk, 8 * MB)
        with pytest.raises(CarryOnError, match=r"Too little room.*8\.0 MB free"):
            graph.serve(instruction())
        assert not list(disk.glob("episodes/*"))
        leave(disk, 41 * MB)
        status = graph.serve(instruction(), fill_once_recording)
    assert status.state == "succeeded" and "nearly full" in status.episode_warning
    episode, report = Episode(status.episode), audit(Path(status.episode), disk)
    assert 0 < episode.picture_steps < episode.steps
    assert report.problems == [] and report.facts["placed"] and report.facts["in_log"]
    leave(disk, 0)
    assert answer("episodes", "--delete", "--yes")["deleted"] == 1 and free_bytes(disk) > 0


@pytest.mark.parametrize("step", range(4))
def test_a_write_that_meets_a_full_disk_is_repeated_from_the_reserve(disk, monkeypatch, step):
    monkeypatch.setattr(
        "carryon.nodes.recorder.recorder.free_bytes", lambda folder: 50 * MB
    )  # looked too early
    recorder = Recorder(disk, {}, print)
    for number, each in enumerate(made.steps("p" * 6)):
        record(recorder, each, simulated=False)
        if number == step:
            leave(disk, 0)
    recorder.commit()
    episode = Episode(disk / "task.zarr")
    assert (episode.steps, episode.picture_steps, episode.problems()) == (6, step + 2, [])


def test_when_no_room_is_left_the_recording_ends_and_the_task_does_not(disk):
    saved = []
    recorder = Recorder(disk, {}, saved.append)
    for number, step in enumerate(made.steps("p" * 12)):
        record(recorder, step, simulated=False)
        recorder.commit()
        if number >= 4:
            leave(disk, 0)
    recorder.hear(Status(request=replace(instruction(), task_id="task"), state="succeeded", code="done"))
    recorder.reach(0, 11)
    assert saved[0].state == "succeeded" and "No space left" in saved[0].episode_warning
    episode = Episode(saved[0].episode)
    assert (episode.steps, episode.picture_steps, episode.complete, episode.problems()) == (6, 5, False, [])


def test_the_audit_log_has_a_reserve_and_shows_nothing_once_that_is_gone(disk):
    board = TaskBoard(Settings(home=disk))
    board.hear_pulse(made.made_up.state(0))
    status = board.submit(instruction(), lambda request: None)
    long = Event(step=0, time=0.0, source="judge", text="x" * 20_000)
    leave(disk, 0)
    board.hear_status(replace(status, events=(long,)), saved=False)
    leave(disk, 0)
    with pytest.raises(CarryOnError, match="Cannot write the audit log"):  # which ends the graph
        board.hear_status(replace(status, events=(long, long)), saved=False)
    with pytest.raises(CarryOnError, match="Cannot write the audit log"):  # also between entries
        board.check_progress()
    assert board.latest.events == (long,)
    with contextlib.closing(AuditLog(disk)) as log:
        assert log.is_intact(status.request.task_id)


def test_a_load_can_be_set_down_though_no_episode_has_room(disk):
    board, sent = TaskBoard(Settings(home=disk)), []
    board.hear_pulse(made.made_up.state(0))
    leave(disk, 2 * MB)
    board.submit(replace(instruction(), mode="release"), sent.append)
    assert len(sent) == 1
