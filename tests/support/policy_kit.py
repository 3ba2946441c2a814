"""An arm and its cameras, for the tests of policies."""

from dataclasses import replace

import numpy as np
import yaml

from carryon.config.preset import load_preset
from carryon.config.rig import Rig
from carryon.nodes.vla.rehearsal import blank_observation
from carryon.robot.description import load_robot
from carryon.robot.model import HOME

RED, GREEN = (255, 0, 0), (0, 255, 0)


def state_at(joints=HOME, **fields):
    joints = np.array(joints, float)
    return replace(
        blank_observation(Rig())[1], joints=joints, T_base_tool=load_robot().tool_pose(joints), **fields
    )


def marked_frames(width=256, height=256):
    """Grey, with the top left quarter red for the external camera and green for the wrist's."""
    frames, views = blank_observation(Rig())[0], {}
    for camera, colour in (("external", RED), ("wrist", GREEN)):
        rgb, depth = np.full((height, width, 3), 128, np.uint8), np.ones((height, width), np.float32)
        rgb[: height // 2, : width // 2], depth[: height // 2, : width // 2] = colour, 0.5
        rgb.flags.writeable = depth.flags.writeable = False  # as in shared memory
        views[camera] = replace(frames.external, rgb=rgb, depth=depth)
    return frames.replacing(**views)


def written(path, **content):
    path.write_text(yaml.safe_dump(content, sort_keys=False))
    return path


def own_preset(folder, extends="openpi-libero", **changes):
    return load_preset(str(written(folder / "mine.yml", extends=extends, **changes)))
