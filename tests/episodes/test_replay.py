import sys

import imageio_ffmpeg
import mujoco
import numpy as np
import pytest
from PIL import Image
from support import made_up_episodes as made
from support.driving import CHECKOUT

from carryon.episodes.replay.encoder import encode
from carryon.errors import CarryOnError

SAMPLE = CHECKOUT / "datasets/sample.zarr"


def frames_of(video):
    reader = imageio_ffmpeg.read_frames(video)
    width, height = next(reader)["size"]
    return [np.frombuffer(frame, np.uint8).reshape(height, width, 3).astype(int) for frame in reader]


def test_a_simulated_episode_is_drawn_without_a_step_of_physics(command, tmp_path, monkeypatch):
    for name in ("mj_step", "mj_step1", "mj_step2"):
        monkeypatch.delattr(mujoco, name)
    command("replay", SAMPLE, "-o", tmp_path / "sample.gif", "--speed", 4)
    with Image.open(tmp_path / "sample.gif") as gif:
        red, green, blue = np.asarray(gif.convert("RGB"), int)[44:440, :500].transpose(2, 0, 1)
        assert gif.n_frames > 1
    assert ((red > 1.7 * green) & (green > 2 * blue)).sum() > 50  # the carrot


def test_episodes_of_a_real_rig_play_side_by_side_on_the_same_tick(command, tmp_path):
    long, short = (
        made.episode(tmp_path, "ppxxpppppppp", "long"),
        made.episode(tmp_path, "pppppp", "short", first=11),
    )
    frames = frames_of(command("replay", long, short, "--speed", 0.5)["replay"])
    for tick in range(12):
        left, right = frames[tick][140, 30], frames[tick][140, 674]
        assert np.abs(left - made.colour(1 if tick in (2, 3) else tick)).max() <= 4
        assert np.abs(right - made.colour(11 + min(tick, 5))).max() <= 4


def test_the_timeline_shows_who_held_the_arm_and_when_the_shield_acted(command, tmp_path, monkeypatch):
    monkeypatch.setenv("CARRYON_EPISODES", str(tmp_path))
    made.episode(tmp_path, "ppppssssrrrr", "by-id")
    picture = frames_of(command("replay", "by-id")["replay"])[0]
    arm, shield = picture[44 + 320 + 10, [150, 340, 530]], picture[44 + 320 + 24, [150, 340, 530]]
    assert arm.argmax(axis=1).tolist() == [2, 2, 1]  # blue, blue, green
    assert (shield[:, 0] > 200).tolist() == [False, True, False]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "mine.mp4"], "already exists"),
        (["-o", "new.avi"], "must end in"),
        (["--view", "scene"], "not from the simulator"),
        (["--speed", "nan"], "speed"),
        (["-o", "new.rrd"], r"\[rerun\]"),
        (["nothing"], "not an episode"),
    ],
)
def test_a_refusal_says_why_and_leaves_nothing(command, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "rerun", None)
    (tmp_path / "mine.mp4").write_text("mine")
    with pytest.raises(CarryOnError, match=message):
        command("replay", made.episode(tmp_path, "pp"), *options)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["mine.mp4", "task.zarr"]
    assert (tmp_path / "mine.mp4").read_text() == "mine"


def test_a_failure_of_the_encoder_is_an_error(tmp_path):
    with pytest.raises(CarryOnError, match="Cannot write"):
        encode([np.zeros((512, 512, 3), np.uint8)] * 9, tmp_path / "no/folder.mp4", 10, ())


@pytest.mark.extras
def test_rerun_reads_the_recording_back(command, tmp_path, monkeypatch):
    monkeypatch.setenv("CI", "1")
    from rerun.chunk import RrdReader

    command("replay", made.episode(tmp_path, "ppssp"), SAMPLE, "-o", tmp_path / "two.rrd")
    rows = {}
    for chunk in RrdReader(tmp_path / "two.rrd").stream():
        rows[str(chunk.entity_path)] = rows.get(str(chunk.entity_path), 0) + chunk.num_rows
    assert (rows["/1-task/world/wrist/rgb"], rows["/2-sample/world/external/depth"]) == (5, 8)
    assert (rows["/1-task/world/released"], rows["/2-sample/events"]) == (5, 3)
