"""Small changes to the policy's chunk that clear something beside its goal, where a detour has no end."""

from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from carryon.conventions import Floats

from ..verifier.check import Check
from .route import reach

_SWEEPS = 4


class _Bend(NamedTuple):
    turn: Floats
    shift: Floats
    swing: float = 0.0


def _bends() -> list[_Bend]:
    """The least first. A swing of the elbow leaves the tool alone; a radian of turn weighs as 3 cm."""
    headings, still = np.arange(8) * np.pi / 4, np.zeros(3)
    directions = [np.array([0, 0, 1.0]), *np.column_stack([np.cos(headings), np.sin(headings), 0 * headings])]
    shifts = [(0.0, size * direction) for size in (0.003, 0.007, 0.014) for direction in directions]
    turns = [(sign * angle, still) for angle in (0.15, 0.3, 0.5, 0.8, 1.2, np.pi / 2) for sign in (1, -1)]
    ordered = sorted(shifts + turns, key=lambda bend: 0.03 * abs(bend[0]) + float(np.linalg.norm(bend[1])))
    return [
        *(_Bend(np.eye(3), still, swing) for swing in (2.0, -2.0, 5.0, -5.0)),
        *(_Bend(Rotation.from_rotvec([0, 0, angle]).as_matrix(), shift) for angle, shift in ordered),
    ]


_BENDS = _bends()


def bend(check: Check, poses: Floats, blocked: int) -> Floats | None:
    """Set points for the least changed chunk that is clear, if there is one."""
    sweeps, unbent = 0, check.follow(poses)
    for turn, shift, swing in _BENDS:
        bent, near = poses.copy(), check.follow(poses, swing) if swing else unbent
        bent[:, :3, :3], bent[:, :3, 3] = turn @ poses[:, :3, :3], poses[:, :3, 3] + shift
        if all(reach(check.scene, near[k], bent[k], check.horizon)[1] >= 0.001 for k in (-1, blocked)):
            joints = check.follow(bent, swing)
            if check.verdict(joints).steps == len(joints):
                return joints
            if (sweeps := sweeps + 1) == _SWEEPS:
                break
    return None
