"""Between tool poses and delta actions: a shift in metres and a rotation vector, both in the base's frame."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from carryon.conventions import Floats
from carryon.errors import CarryOnError


def poses_from_deltas(T_base_tool: ArrayLike, deltas: ArrayLike) -> Floats:
    """The (N, 4, 4) poses to which (N, 6) deltas lead, one after the other. (N, 3) deltas don't turn."""
    pose, steps = np.array(T_base_tool, np.float64), np.array(deltas, np.float64, ndmin=2)
    if steps.shape[1:] not in ((3,), (6,)) or not np.isfinite(steps).all():
        raise CarryOnError(f"Deltas are finite, and (N, 6) or (N, 3) without the gripper, not {steps.shape}.")
    poses = np.empty((len(steps), 4, 4))
    for index, step in enumerate(steps):
        pose[:3, 3] += step[:3]
        if len(step) > 3:
            pose[:3, :3] = Rotation.from_rotvec(step[3:]).as_matrix() @ pose[:3, :3]
        poses[index] = pose
    return poses


def delta_between(start: Floats, goal: Floats) -> Floats:
    """The six numbers that lead from one pose to the other."""
    turn = Rotation.from_matrix(goal[:3, :3] @ start[:3, :3].T).as_rotvec()
    return np.append(goal[:3, 3] - start[:3, 3], turn)
