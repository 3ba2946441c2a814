"""Where a simulated world's small cameras for the shield stand. No policy uses them.

There is one to each side of the arm. With only one, the arm would creep through its own shadow.
"""

import numpy as np

from .interface import Floats

SIZE, FOV_DEG = 96, 70.0
ROOM = 3.9
"""Metres. Where a world has no wall, one is drawn this far away, as the sky would prove nothing empty."""


def overview_poses(heading: Floats, reach: float = 0.9) -> list[Floats]:
    """`T_base_camera` on the left and on the right of an arm that works along a heading (x, y)."""
    ahead, up, poses = np.append(heading, 0) / np.linalg.norm(heading), np.array([0, 0, 1.0]), []
    for side in (np.cross(up, ahead), np.cross(ahead, up)):
        position = reach * (0.1 * ahead + 1.4 * side + 1.1 * up)
        forward = reach * (0.35 * ahead + 0.4 * up) - position
        right = np.cross(forward, up)
        axes = np.array([right, np.cross(forward, right), forward])
        poses.append(np.eye(4))
        poses[-1][:3] = np.column_stack([*(axes / np.linalg.norm(axes, axis=1, keepdims=True)), position])
    return poses
