import subprocess
import sys

import numpy as np
import pytest

from carryon.clients.vision.encoding import NAMES
from carryon.clients.vision.network import WEIGHTS
from carryon.geometry import back_project
from carryon.sim.objects import KINDS
from carryon.sim.world import Sensors
from carryon.training.pictures import staged_scenes
from carryon.training.rollouts import roll_out


def test_labelled_pixels_lie_on_the_object_that_they_name():
    checked = set()
    for scene in staged_scenes(0, Sensors(flying_pixels=0)):
        for frame, labels in zip(scene.frames.views, scene.labels, strict=True):
            for label in np.unique(labels[frame.depth > 0])[1:]:
                points = back_project(frame, *np.nonzero((labels == label) & (frame.depth > 0)))
                reach = np.linalg.norm(points - scene.key_points[label - 1, :3], axis=1).max()
                assert reach < np.linalg.norm(KINDS[NAMES[label - 1]].half) + 0.04
                checked.add(NAMES[label - 1])
    assert checked == set(NAMES)


def test_the_expert_completes_its_demonstrations():
    assert all(roll_out(seed, WEIGHTS, None).success for seed in range(8, 12))


@pytest.mark.extras
def test_one_command_trains_models_that_the_policy_can_run(tmp_path):
    command = [sys.executable, "-m", "carryon.training", "--effort", "0.0001", "--out", str(tmp_path)]
    subprocess.run(command, check=True)
    rollout = roll_out(0, tmp_path / "vision.onnx", tmp_path / "head.onnx")
    assert np.isfinite(rollout.situations.tool).all()
