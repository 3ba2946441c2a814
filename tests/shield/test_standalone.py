import runpy
from pathlib import Path

import numpy as np
import pytest

from carryon import Camera, Shield
from carryon.errors import CarryOnError
from carryon.robot.model import HOME


def test_the_example_goes_round_its_carton(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples/shield_in_your_loop.py"))
    assert capsys.readouterr().out == "0 cm from the goal, 0 contacts\n"


def test_a_mask_lets_the_fingers_grasp_and_lift(rig):
    loop, shield = rig(objects=[{"name": "can", "position": (0.5, 0)}], shield="none"), Shield()
    for step in range(80):
        state, frames = loop.simulation.state(step), loop.cameras.capture(loop.simulation.truth(step))
        blue = [(frame.rgb[..., 2] > frame.rgb[..., 0]) & (frame.depth < 1.3) for frame in frames.views]
        cameras = [
            Camera(f.depth, f.intrinsics, f.T_base_camera, mask)
            for f, mask in zip(frames.views, blue, strict=True)
        ]
        loop.state = state
        chunk = loop.proposal((0.5, 0, 0.07 if 25 < step < 60 else 0.2), float(step > 48))
        command = shield.filter(chunk.poses, chunk.gripper, state.joints, state.gripper_width, *cameras)
        loop.simulation.command(command.joints, command.gripper)
        loop.simulation.advance(0.05)
    assert state.grasping and state.T_base_tool[2, 3] > 0.19


def test_bad_arguments_are_named():
    camera = Camera(np.ones((8, 8)), np.eye(3), np.eye(4))
    with pytest.raises(CarryOnError, match="seven joint angles"):
        Shield().filter([np.eye(4)], [0], HOME[:6], 0.08, camera)
    with pytest.raises(CarryOnError, match="in metres"):
        Shield().filter([np.eye(4)], [0], HOME, 80, camera)
    with pytest.raises(CarryOnError, match="target mask"):
        Shield().filter(
            [np.eye(4)], [0], HOME, 0.08, Camera(np.ones((8, 8)), np.eye(3), np.eye(4), np.ones((4, 4)))
        )
    held = Shield().filter(np.zeros((5, 7)), np.zeros(5), HOME, 0.08, camera)
    assert held.action == "wait" and "4x4" in held.reason and (held.joints == HOME).all()
