"""Each back end in a real dora graph."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import yaml
from support.driving import answer, carryon, instruction
from support.software_cameras import record, store_calibration

from carryon.config.rig import rig_for
from carryon.config.scene_files import find_scene
from carryon.config.settings import Settings
from carryon.episodes.reader import Episode
from carryon.graph.launcher import Swap, running_graph
from carryon.robot.model import HOME
from carryon.world.calibration.arm_model import arm_model
from carryon.world.calibration.by_hand import guide, listening_dataflow, shooting
from carryon.world.calibration.fits import gap
from carryon.world.calibration.listener import write_shot

pytestmark = pytest.mark.realtime


HERE = Path(__file__).parent
TASK = ("run", "--instruction", "put the carrot in the bowl")


def write_rig(folder, **cameras):
    (folder / "rig.yml").write_text(yaml.safe_dump({"cameras": cameras}))
    return folder / "rig.yml"


@pytest.fixture
def recorded(tmp_path, lunch):
    for name, serial, unit in (("external", "E", 0.001), ("wrist", "W", 0.0001)):
        record(tmp_path / f"{name}.db3", serial, getattr(lunch, name), unit)
    sides = {name: {"recording": f"{name}.db3"} for name in ("external", "wrist")}
    return write_rig(tmp_path, backend="realsense", size=[320, 240], **sides)


def test_the_realsense_pipeline_plays_a_recording_into_the_shield(recorded, lunch):
    settings = Settings(rig=recorded)
    store_calibration(settings.home / "calibration.yml", lunch, HOME)
    with running_graph(settings) as graph:
        status = graph.serve(replace(instruction(), timeout_s=2.0))
    episode = Episode(status.episode)
    assert len(np.unique(episode["wrist/captured"])) > 5
    assert 0 <= np.median(episode["time"] - episode["wrist/captured"]) < 0.3
    for name in ("external", "wrist"):
        assert np.median(np.abs(episode.depth(name, 0) - getattr(lunch, name).depth)) < 0.001
    # The shield has measured a clearance in this depth, and has released motion on it.
    assert np.isfinite(episode["released/clearance"]).any() and not episode["released/live"].any()
    assert np.abs(episode["state/joints"] - HOME).max() > 0.01


def test_calibrate_stores_nothing_when_it_is_broken_off(recorded, tmp_path):
    done = carryon("calibrate", "--rig", recorded, input="\n\n")
    assert done.returncode == 1 and "Pose 2 of 12" in done.stderr and "Nothing was stored" in done.stderr, (
        done.stderr
    )
    assert not list(tmp_path.rglob("calibration.yml"))


def test_nothing_can_reach_the_arm_during_a_calibration():
    nodes = {node["id"]: node for node in listening_dataflow(Settings(), {})["nodes"]}
    assert set(nodes) == {"franka", "camera", "listener"}
    assert all(source.startswith("dora/timer") for source in nodes["franka"]["inputs"].values())


def test_a_hand_guided_calibration_through_hub_nodes(session, tmp_path):
    shot_file, shots = tmp_path / "shot.npz", iter(session.shots)
    write_shot(shot_file, session.shots[-1])
    node = {"path": str(HERE / "hub_node.py"), "env": {"SHOT": str(shot_file)}, "depth_unit": 0.001}
    sides = {"external": {"serial": "012345678901", "node": node}, "wrist": {"serial": "2", "node": node}}
    settings = Settings(rig=write_rig(tmp_path, backend="hub", fps=15, **sides))
    prompts = []

    def person(prompt):
        if prompt not in prompts:
            prompts.append(prompt)
            write_shot(shot_file, next(shots))

    with shooting(settings, {"franka": Swap(HERE / "posed_arm.py", shot_file)}) as take:
        outcome = guide(
            take, rig_for(settings).cameras, arm_model(True), person, print, tmp_path / "sheet.jpg"
        )
    for name, fit in outcome.fits.items():  # the hub's whole-pixel intrinsics cost a little
        assert np.less(gap(fit.pose, session.true_poses[name]), (0.004, np.radians(0.5))).all()


def test_a_replayed_episode_makes_the_same_task_succeed_at_its_size(tmp_path):
    first = Episode(answer(*TASK, "--rig", write_rig(tmp_path, size=[320, 240], watch=True))["episode"])
    rig = write_rig(tmp_path, backend="replay", episode=str(first.path))
    again = Episode(answer(*TASK, "--rig", rig)["episode"])
    assert again.depth("wrist", 30).shape == (240, 320)
    assert (again.depth("wrist", 30) == first.depth("wrist", 30)).all()


def test_a_bumped_camera_stops_the_task(tmp_path):
    scene = yaml.safe_load(find_scene("lunch").read_text())
    scene["world"]["sensors"] = {"calibration_turn": 0.05}
    (tmp_path / "scene.yml").write_text(yaml.safe_dump(scene))
    status = answer(
        *TASK, "--scene", tmp_path / "scene.yml", "--rig", write_rig(tmp_path, watch=True), exit_code=1
    )
    assert "carryon calibrate" in str(status["events"])
