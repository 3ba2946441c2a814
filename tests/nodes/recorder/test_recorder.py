import errno
import json
import threading
from dataclasses import dataclass, field, replace

import numpy as np
import pytest
import zarr
from hypothesis import given
from hypothesis import strategies as st
from support import made_up_episodes as made

from carryon.bench.recording import experiments
from carryon.bench.recording.pictures import save_moments
from carryon.episodes.format import DEPTH_UNIT
from carryon.episodes.reader import Episode
from carryon.episodes.replay.story import Story
from carryon.episodes.replay.views import CamerasView
from carryon.graph.streams import FRAMES, MASKS, RELEASE
from carryon.messages.perception import Masks
from carryon.messages.recovery import Attempt, RecoveryReport
from carryon.nodes.recorder import recorder as recorder_module
from carryon.nodes.recorder.backlog import MAX_BYTES, Backlog
from carryon.nodes.recorder.main import record
from carryon.nodes.recorder.rows import step_row

[STEP] = made.steps("p")


@pytest.mark.parametrize(
    ("script", "steps", "frames"),
    [("pppppp", 0, 0), ("ppxxpffp", 2, 2), ("ppppxxx", 3, 0), ("xxxxppp", 3, 0)],
)
def test_it_says_what_it_dropped(tmp_path, script, steps, frames):
    """The request's own step may come before the first directive, so it doesn't count."""
    saved = []
    attributes = Episode(made.episode(tmp_path, script, saved=saved.append)).attributes
    assert (attributes["dropped_steps"], attributes["dropped_frames"]) == (steps, frames)
    assert bool(saved[0].episode_warning) == bool(steps or frames)


@given(st.lists(st.floats(width=32), min_size=1, max_size=50), st.floats(0.0078125, 32.0, width=32))
def test_depth_comes_back_within_half_a_count_or_as_a_hole(anything, usual):
    depth, frames = np.array([[usual, *anything]], np.float32), STEP[FRAMES]
    with np.errstate(over="ignore", invalid="ignore"):
        row = step_row(STEP.lead, frames.replacing(wrist=replace(frames.wrist, depth=depth)), {})
    stored = row["wrist/depth"] * DEPTH_UNIT
    assert stored[0, 0] > 0
    assert (np.abs(stored - depth)[stored > 0] < 0.26e-3).all()


def recorded(folder, pictures):
    """Three steps of noisy pictures, and the wrist's."""
    random, recorder = np.random.default_rng(0), recorder_module.Recorder(folder, {}, print, pictures)
    ramp = np.linspace(40, 200, 160)[None, :, None] * np.ones((120, 1, 3))
    wrist = replace(
        STEP[FRAMES].wrist,
        rgb=random.normal(ramp, 3).astype(np.uint8),
        depth=random.normal(1, 0.002, (120, 160)).astype(np.float32),
    )
    for step in made.steps("ppp"):
        step._others[FRAMES] = step[FRAMES].replacing(wrist=wrist)
        record(recorder, step, simulated=False)
    recorder.commit()
    return Episode(folder / "task.zarr"), wrist


def test_compact_pictures_are_small_near_and_guarded_by_their_digest(tmp_path):
    (compact, sent), (lossless, _) = recorded(tmp_path / "a", "compact"), recorded(tmp_path / "b", "lossless")
    assert (lossless.picture("wrist", 2) == sent.rgb).all()
    assert 0 < np.abs(compact.picture("wrist", 2) - sent.rgb.astype(int)).mean() < 3
    assert np.abs(compact.depth("wrist", 2) - sent.depth).max() < 0.51e-3
    assert (zarr.open_group(compact.path, mode="r")["wrist/rgb"][2] == compact.picture("wrist", 2)).all()
    small, large = (episode.path / "wrist/rgb/1.0.0.0" for episode in (compact, lossless))
    assert small.stat().st_size < large.stat().st_size / 5 and not compact.problems()
    small.write_bytes(small.read_bytes()[:-20] + bytes(20))
    assert Episode(compact.path).problems() == ["wrist/rgb is altered, or a part is missing."]


def test_an_episode_of_first_pictures_is_whole_and_reports_no_loss(tmp_path):
    episode, _ = recorded(tmp_path, "first")
    assert (episode.steps, episode.picture_steps, episode.attributes["dropped_frames"]) == (3, 1, 0)
    assert not episode.problems() and episode.cameras == ("external", "wrist")


def test_masks_and_what_blocked_the_arm_are_kept_and_replayed(tmp_path):
    recorder, (before, blocked) = recorder_module.Recorder(tmp_path, {}, print), made.steps("pw")
    views = tuple(np.eye(*frame.depth.shape, dtype=np.uint8) for frame in blocked[FRAMES].views)
    blocked._others[MASKS] = Masks(step=1, names=("carrot",), views=views)
    blocked._others[RELEASE] = replace(blocked[RELEASE], blocker=np.float32([[0.45, 0, 0.2]] * 5))
    for step in (before, blocked):
        record(recorder, step, simulated=False)
    recorder.commit()
    story = Story(episode := Episode(tmp_path / "task.zarr"))
    assert episode["masks/step"].tolist() == [-1, 1] and episode["masks/names"][1] == '["carrot"]'
    assert (episode["wrist/mask"] == [0 * views[1], views[1]]).all()
    assert [len(story.blocker(row)) for row in (0, 1)] == [0, 5]
    red = [(np.array(CamerasView(story).draw(row)) == (255, 82, 82)).all(2).any() for row in (0, 1)]
    assert red == [False, True]


def test_a_field_that_a_message_gains_is_recorded():
    @dataclass
    class Grasp:
        width: float = 0.02

    @dataclass
    class Report:
        tries: int = 2
        note: str = "slipped"
        grasp: Grasp = field(default_factory=Grasp)
        turns: tuple[float, ...] = (0.5, 1.0)

    row = step_row(STEP.lead, STEP[FRAMES], {"new/": Report()})
    assert {key: value.item() for key, value in row.items() if key.startswith("new/")} == {
        "new/tries": 2,
        "new/note": "slipped",
        "new/grasp_width": 0.02,
        "new/turns": "[0.5, 1.0]",
    }


def test_a_long_list_of_grasps_stays_json():
    report = RecoveryReport(attempts=tuple(Attempt(step=step, failure="slipped") for step in range(30)))
    attempts = json.loads(str(step_row(STEP.lead, STEP[FRAMES], {"": report})["attempts"]))
    assert len(attempts) >= 5 and attempts[-1]["step"] == 29


def test_rows_are_committed_though_the_clock_has_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(recorder_module, "COMMIT_S", 0.0)
    recorder = recorder_module.Recorder(tmp_path, {}, print)
    for step in made.steps("pppp"):
        record(recorder, step, simulated=False)
    assert Episode(tmp_path / "task.zarr").steps == 1
    recorder.commit_if_due()
    assert Episode(tmp_path / "task.zarr").steps == 4


def test_a_stalled_disk_fills_the_backlog_and_holds_nobody_up():
    backlog, disk, written = Backlog(threaded=True), threading.Event(), []
    backlog.run(lambda: disk.wait(60))
    for number in range(4):
        assert not backlog.full
        backlog.run(lambda number=number: written.append(number), MAX_BYTES // 4)
    assert backlog.full and not written
    disk.set()
    backlog.finish()
    assert written == [0, 1, 2, 3] and not backlog.full


def test_nothing_is_committed_after_a_failed_write():
    def fill_the_disk():
        disk.wait(60)
        raise OSError(errno.ENOSPC, "full")

    backlog, disk, commits = Backlog(threaded=True), threading.Event(), []
    backlog.run(fill_the_disk)
    backlog.run(lambda: commits.append(1))
    disk.set()
    with pytest.raises(OSError, match="full"):
        backlog.finish()
    backlog.finish()
    assert not commits


@pytest.fixture(scope="module")
def moments(tmp_path_factory):
    file = tmp_path_factory.mktemp("moments") / "moments.pickle"
    return file, save_moments(file, 0, 160, 120)


@pytest.mark.realtime
def test_a_graph_records_what_was_sent_and_owns_up_to_the_rest(tmp_path, moments):
    row = experiments.stream(tmp_path, *moments, seconds=2)
    assert row["reported_drops"] == row["missing_steps"] + row["missing_frames"] < row["n"]
    assert 0 < row["max_depth_error_mm"] <= 0.51 and row["colour_rms_error"] < 8


@pytest.mark.parametrize("seed", [0, 2, 3])
def test_a_killed_recorder_leaves_an_episode_that_opens(tmp_path, moments, seed):
    sample = experiments.kill(tmp_path, moments[0], seed)
    assert sample["opens"] and sample["intact"] and sample["marked_incomplete"]
