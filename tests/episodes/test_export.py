import json
import os
import shutil
import subprocess
import tarfile
from dataclasses import replace
from pathlib import Path

import imageio_ffmpeg
import numpy as np
import pytest
import zarr
from support import made_up_episodes as made
from support.driving import CHECKOUT, answer
from support.environments import environment, lerobot_python

from carryon.episodes.labels import add_label
from carryon.episodes.reader import Episode
from carryon.episodes.truth import read_truth
from carryon.errors import CarryOnError
from carryon.graph.join import Step
from carryon.graph.streams import DIRECTIVE, FRAMES, RELEASE, SUPERVISION
from carryon.nodes.recorder.main import record
from carryon.nodes.recorder.recorder import Recorder
from carryon.robot.kinematics import fr3_chain, link_poses
from carryon.sim.physics import Simulation
from carryon.sim.scoring import placed, world_of

TEN = "p" * 10


@pytest.fixture
def buffer(command, tmp_path):
    def export(source, *options):
        command("export", source, "-o", tmp_path / "out", "--format", "replay-buffer", *options)
        root = zarr.open_group(tmp_path / "out", mode="r")
        arrays = {key: array[:] for group in ("data", "meta") for key, array in root[group].arrays()}
        shutil.rmtree(tmp_path / "out")
        return arrays

    return export


def test_an_action_is_the_set_point_that_the_arm_followed(buffer, tmp_path):
    path = made.episode(tmp_path, "..ppppswwp???pp.lll")
    data = buffer(path, "--actions", "joints")
    followed = [
        (2, 0),
        (3, 0),
        (4, 0),
        (5, 0),
        (6, 0),
        (6, 0),
        (6, 0),
        (9, 0),
        (9, 1),
        (9, 2),
        (9, 2),
        (13, 0),
        (14, 0),
    ]
    assert data["step"].tolist() == list(range(2, 15))
    assert np.allclose(data["action"][:, :7], [made.set_point(*point) for point in followed])
    assert data["action"][:, 7].tolist() == [0] * 3 + [1] * 10
    assert data["step"][data["shielded"]].tolist() == [6, 7, 8]
    assert np.allclose(data["state"][:, :7], [made.set_point(step - 1) for step in data["step"]])
    assert data["wrist_rgb"][:, 0, 0].tolist() == [list(made.colour(step)) for step in data["step"]]
    poses = np.array([link_poses(fr3_chain(), made.set_point(*point))[-1] for point in followed])
    action = buffer(path)["action"]
    assert np.allclose(action[:, :3], poses[:, :3, 3], atol=1e-6)
    assert np.allclose(np.cross(action[:, 3:6], action[:, 6:9]), poses[:, 2, :3], atol=1e-6)


@pytest.mark.parametrize(
    ("script", "options", "lengths"),
    [
        (TEN + "." * 5 + TEN, [], [25]),
        (TEN + "." * 30 + TEN, [], [20]),
        (TEN + "i" * 30 + TEN, [], [20]),
        (TEN + "w" * 30 + TEN, [], [50]),
        (TEN + "." * 120 + TEN, [], [10, 10]),  # the arm has moved meanwhile
        (TEN + "x" + TEN + "x" + "ppp", [], [10, 10]),
        (TEN + "ffff" + TEN, [], [12, 10]),
        (TEN + "hhhh" + TEN, [], [12, 10]),
        (TEN + "v|" + TEN, [], [11, 10]),
        (TEN + "pp|" + TEN, [], [10]),  # the first subtask was given up
        (TEN + "rrr" + TEN + "rr" + TEN, [], [35]),
        (TEN + "rrr" + TEN + "rr" + TEN, ["--from-recovery"], [12]),
    ],
)
def test_demonstrations_hold_no_gap_and_no_unexplained_rest(buffer, tmp_path, script, options, lengths):
    data = buffer(made.episode(tmp_path, script), *options)
    assert np.diff(data["episode_ends"], prepend=0).tolist() == lengths
    assert all(len(data[key]) == sum(lengths) for key in ("state", "action", "external_rgb"))


def test_only_successes_are_exported_unless_asked(buffer, tmp_path):
    made.episode(tmp_path, task_id="a", target="carrot")
    made.episode(tmp_path, task_id="b", target="steak", state="failed", code="timeout")
    made.episode(tmp_path, task_id="c", target="apple", code="shadow")
    made.episode(tmp_path, task_id="d", target="bread", state="executing", code="")
    add_label(made.episode(tmp_path, task_id="e", target="cheese"), "ann", success=False)
    add_label(made.episode(tmp_path, task_id="f", target="sponge"), "ann", success=True, contact=True)
    assert buffer(tmp_path)["instructions"].tolist() == ["put the carrot in the bowl"]
    assert buffer(tmp_path, "--outcome=failed", "--object=steak")["instructions"].tolist() == [
        "put the steak in the bowl"
    ]
    with pytest.raises(CarryOnError, match="of 6 episodes, 0 match"):
        buffer(tmp_path, "--recovered")


def test_pictures_of_different_sizes_need_one_size(buffer, tmp_path):
    made.episode(tmp_path, task_id="a")
    made.episode(tmp_path, task_id="b", sizes={"external": (64, 64), "wrist": (64, 48)})
    with pytest.raises(CarryOnError, match=r"64x64, 96x54.*--size"):
        buffer(tmp_path)
    assert buffer(tmp_path, "--size", "48x32")["external_rgb"].shape == (40, 32, 48, 3)


@pytest.mark.parametrize("layout", ["replay-buffer", "lerobot"])
def test_a_folder_is_never_overwritten_or_half_written(command, tmp_path, layout):
    path, out = made.episode(tmp_path / "in"), tmp_path / "to/out"
    out.mkdir(parents=True)
    (out / "notes.txt").write_text("mine")
    with pytest.raises(CarryOnError, match="already exists"):
        command("export", path, "-o", out, "--format", layout)
    (out / "notes.txt").unlink()
    (path / "wrist/rgb/15.0.0.0").rename(tmp_path / "picture")
    with pytest.raises(CarryOnError, match="damaged"):
        command("export", path, "-o", out, "--format", layout)
    assert list(out.parent.rglob("*")) == [out]
    (tmp_path / "picture").rename(path / "wrist/rgb/15.0.0.0")
    assert command("export", path, "-o", out, "--format", layout)["frames"] == 20


@pytest.mark.slow
def test_the_export_of_a_shielded_and_recovered_run_does_the_task_again(buffer):
    result = answer("run", "--instruction", "put the carrot in the bowl", "--scene", "lunch-interrupted")
    assert result["shield_interventions"] and result["recoveries"]
    data = buffer(result["episode"], "--actions", "joints", "--shielded", "--recovered")
    start = read_truth(Episode(result["episode"]))[0]
    simulation = Simulation(world_of(start.world), start.seed)
    simulation.set_grip_force(40)
    simulation.advance(0.05 * data["step"][0])
    for state, action in zip(data["state"], data["action"], strict=True):
        assert np.abs(simulation.state(0).joints - state[:7]).max() < 0.02
        simulation.command(action[:7].astype(float), float(action[7]))
        simulation.advance(0.05)
    assert placed(simulation.truth(0), "carrot", "bowl")


def test_a_success_that_the_truth_contradicts_is_left_out_and_counted(command, tmp_path):
    """The stored trial timed out with the carrot on the table. A judge's mistake is written into it."""
    with tarfile.open(CHECKOUT / "tests/samples/records-0.1.0.tar.xz") as archive:
        archive.extractall(tmp_path / "old", filter="data")
    path = tmp_path / "old/episodes/tried.zarr"
    export = ("export", "--format=replay-buffer", "-o")
    assert command(*export, tmp_path / "failure", path, "--outcome=failed")["episodes"] == 1
    (path / "labels.jsonl").unlink()
    attributes = json.loads((path / ".zattrs").read_text())
    attributes["status"] |= {"state": "succeeded", "code": "done"}
    (path / ".zattrs").write_text(json.dumps(attributes))
    result = command(*export, tmp_path / "out", path, made.episode(tmp_path))
    assert (result["episodes"], result["left_out"], result["left_out_false_success"]) == (1, 1, 1)


def test_a_rigs_own_cameras_and_rate_are_exported_and_replayed(command, tmp_path):
    recorder, names = Recorder(tmp_path, {}, print), ("top", "hand", "side")
    for step in made.steps("p" * 12 + "???" + "p" * 5, "odd", sizes=dict.fromkeys(names, (64, 48))):
        frames = step[FRAMES]
        frames.cameras["side"] = replace(frames.cameras["side"], depth=np.empty((0, 0), np.float32))
        step.lead = replace(step.lead, period=1 / 15)
        record(recorder, step, simulated=False)
    recorder.commit()
    episode = Episode(tmp_path / "odd.zarr")
    assert (episode.cameras, episode.has_depth("side"), episode.has_depth("top")) == (names, False, True)
    export = ("export", "--outcome=incomplete", "--outcome=succeeded", "--format=lerobot", "-o")
    command(*export, tmp_path / "out", episode.path)
    info = json.loads((tmp_path / "out/meta/info.json").read_text())
    assert (info["fps"], info["total_frames"]) == (15, 20)
    assert [key.rpartition(".")[2] for key in info["features"] if "images" in key] == list(names)
    _, seconds = imageio_ffmpeg.count_frames_and_secs(command("replay", episode.path)["replay"])
    assert seconds == pytest.approx(20 / 15 + 1, abs=0.15)  # the last frame stays for a second
    with pytest.raises(CarryOnError, match=r"different rigs.*15 Hz.*20 Hz"):
        command(*export, tmp_path / "mixed", episode.path, made.episode(tmp_path))


def ask_peer(python, code, folder):
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_TELEMETRY": "1", "HF_HOME": str(folder.parent / "hub")}
    return json.loads(subprocess.check_output([python, "-I", "-c", code, folder], env=os.environ | offline))


@pytest.fixture
def two_tasks(tmp_path):
    made.episode(tmp_path / "in", "ppppsspppppp", "a")
    made.episode(tmp_path / "in", "p" * 15, "b", "crème brûlée", first=12)
    return tmp_path / "in"


@pytest.mark.extras
def test_zarr_2_opens_the_replay_buffer(command, two_tasks, tmp_path):
    command("export", two_tasks, "-o", tmp_path / "out", "--format", "replay-buffer", "--actions", "joints")
    code = """
import json, sys, zarr
root = zarr.open(sys.argv[1], "r")
print(json.dumps({
    "version": zarr.__version__,
    "lengths": {key: len(array[:]) for key, array in root["data"].items()},
    "meta": {key: array[:].tolist() for key, array in root["meta"].items()},
    "ends_type": str(root["meta/episode_ends"].dtype),
    "action": root["data/action"][13].tolist(),
    "colour": root["data/wrist_rgb"][13, 0, 0].tolist(),
}))"""
    seen = ask_peer(environment("zarr2", "zarr==2.18.7"), code, tmp_path / "out")
    assert seen["version"].startswith("2.") and set(seen["lengths"].values()) == {27}
    assert (seen["meta"]["episode_ends"], seen["ends_type"]) == ([12, 27], "int64")
    assert np.allclose(seen["action"], [*made.set_point(13), 0]) and seen["colour"] == list(made.colour(13))


@pytest.mark.extras
def test_lerobot_loads_the_data_set(command, two_tasks, tmp_path):
    command("export", two_tasks, "-o", tmp_path / "out", "--format", "lerobot", "--actions", "joints")
    code = """
import json, sys
from lerobot.datasets import LeRobotDataset, split_dataset
data = LeRobotDataset("me/carryon", root=sys.argv[1], delta_timestamps={"action": [0, 0.05]})
second = split_dataset(data, {"second": [1]}, sys.argv[1] + "-split")["second"]
frames = [
    {key: frame[key].tolist() for key in ("action", "action_is_pad", "observation.state", "shielded")}
    | {"task": frame["task"], "colour": (255 * frame["observation.images.wrist"].mean((1, 2))).tolist()}
    for frame in map(data.__getitem__, range(len(data)))
]
print(json.dumps({
    "frames": frames,
    "episodes": [data.num_episodes, len(second)],
    "shape": data[0]["observation.images.external"].shape,
    "means": {key: value["mean"].ravel().tolist() for key, value in data.meta.stats.items()},
}))"""
    seen = ask_peer(lerobot_python(), code, tmp_path / "out")
    assert (seen["episodes"], seen["shape"], len(seen["frames"])) == ([2, 15], [3, 54, 96], 27)
    for step, frame in enumerate(seen["frames"]):
        assert frame["task"] == f"put the {'carrot' if step < 12 else 'crème brûlée'} in the bowl"
        assert np.allclose(frame["action"][0][:7], made.set_point(step))
        assert np.abs(np.subtract(frame["colour"], made.colour(step))).max() <= 3.5
        assert (frame["action_is_pad"][1], frame["shielded"]) == (step in (11, 26), step in (4, 5))
    assert np.allclose(seen["means"]["action"][:7], made.set_point(13))
    colours = np.mean([made.colour(step) for step in range(27)], axis=0)
    assert np.allclose(seen["means"]["observation.images.wrist"], colours / 255)


def test_another_arms_actions_come_from_the_geometry_in_its_episode(command, buffer, tmp_path):
    """Five joints about z, each 0.1 m beyond the last: a planar arm, whose tool is easily worked out."""
    link = np.eye(4)
    link[0, 3] = 0.1
    recorder = Recorder(tmp_path, {"robot": {"name": "planar", "offsets": [link.tolist()] * 6}}, print)
    angles = np.array([0.3, 0.2, -0.4, 0.1, 0.5])
    for step in made.steps(TEN):
        step.lead = replace(step.lead, joints=angles, joint_velocities=np.zeros(5))
        release = replace(step[RELEASE], joints=np.tile(angles, (4, 1)))
        others = {stream: step[stream] for stream in (FRAMES, DIRECTIVE, SUPERVISION)}
        record(recorder, Step(step.lead, others | {RELEASE: release}), simulated=False)
    recorder.commit()
    path, headings = tmp_path / "task.zarr", np.cumsum([0, *angles])
    assert buffer(path, "--outcome=incomplete", "--actions=joints")["action"].shape == (10, 6)
    tool = 0.1 * np.cos(headings).sum(), 0.1 * np.sin(headings).sum(), 0
    assert np.allclose(buffer(path, "--outcome=incomplete")["action"][:, :3], tool, atol=1e-6)
    assert Path(command("replay", path)["replay"]).stat().st_size
