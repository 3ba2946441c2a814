"""Where to rejoin the policy. It is a black box, so its intent is read from its chunk."""

from itertools import pairwise

import numpy as np

from carryon.conventions import Floats

from ..verifier.check import Check
from .route import COMFORT, reach

_SPACING = 0.025
_BEYOND = 0.45
_RISE = 0.3
_NEAREST = 0.03
_DOUBT = 4
"""If so many poses on are clear, it was only the way to them that was blocked."""


def rejoin_pose(check: Check, poses: Floats, blocked: int, anchor: Floats | None) -> Floats | None:
    """The first roomy pose on the policy's way past its first blocked step, or else the roomiest.

    `anchor` is the object that the arm is presumably going to.
    """
    best, most, joints, entered = None, 0.0, check.start, False
    for count, pose in enumerate((*poses[blocked:], *_continuation(check.tool, poses, anchor))):
        joints, slack = reach(check.scene, joints, pose, check.horizon)
        if slack < 0 and not entered:
            best, most, entered = None, 0.0, True
        if slack > most and np.linalg.norm(pose[:3, 3] - check.tool[:3, 3]) > _NEAREST:
            best, most = pose, slack
        if most >= COMFORT and (entered or count >= _DOUBT):
            break
    return best if entered or most >= COMFORT else None


def _continuation(tool: Floats, poses: Floats, anchor: Floats | None) -> Floats:
    """Poses beyond the chunk: to above the anchor if it heads that way, and otherwise straight on."""
    positions = np.vstack([tool[:3, 3], poses[:, :3, 3]])
    end, heading = positions[-1], positions[-1] - positions[max(len(positions) - 5, 0)]
    corners = [end]
    if anchor is not None and _heads_for(anchor[:2] - positions[0, :2], end[:2] - positions[0, :2]):
        corners += [np.append(anchor[:2], end[2]), np.append(anchor[:2], end[2] + _RISE)]
    elif np.linalg.norm(heading) > 0.003:
        corners.append(end + _BEYOND * heading / np.linalg.norm(heading))
    legs = [np.linspace(a, b, int(np.linalg.norm(b - a) / _SPACING) + 2)[1:] for a, b in pairwise(corners)]
    points = np.vstack([np.empty((0, 3)), *legs])
    beyond = np.repeat(poses[-1:], len(points), axis=0)
    beyond[:, :3, 3] = points
    return beyond


def _heads_for(wanted: Floats, moved: Floats) -> bool:
    lengths = np.linalg.norm(wanted), np.linalg.norm(moved)
    return bool(
        lengths[0] > _NEAREST and lengths[1] > 0.005 and wanted @ moved > 0.7 * lengths[0] * lengths[1]
    )
