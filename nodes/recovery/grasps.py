"""Grasp candidates from above, made from an object's points."""

from typing import NamedTuple

import numpy as np

from carryon.conventions import Floats
from carryon.geometry import pointing_down
from carryon.nodes.recovery.parameters import SkillParameters
from carryon.robot.model import MAX_WIDTH

_YAWS = np.radians(np.arange(-90, 90, 7.5))
_PAD_HALF_LENGTH = 0.015
_FINGER_THICKNESS = 0.025
_PALM_HALF_SIZE, _PALM_HEIGHT = (0.035, 0.11), 0.03
_WIDTH_MARGIN = _NOISE = 0.004


class Grasp(NamedTuple):
    pose: Floats
    width: float
    crowding: int
    """How many points of other objects lie where the open fingers or the palm come down."""


def grasp_candidates(points: Floats, others: Floats, parameters: SkillParameters) -> list[Grasp]:
    """The grasps that fit in the hand: the least crowded first, then the narrowest."""
    # A shallow grasp may fit where a deep one doesn't: a lid's knob, and not its rim.
    top, depth = np.sort(points[:, 2])[-min(3, len(points))], parameters.grasp_depth
    deep, shallow = (max(top - below, parameters.lowest_grasp) for below in (depth, depth / 2))
    return _grasps_at(deep, points, others) or _grasps_at(shallow, points, others)


def _grasps_at(height: float, points: Floats, others: Floats) -> list[Grasp]:
    gripped = points[points[:, 2] >= min(height, points[:, 2].max() - _NOISE), :2]
    fingers = (_PAD_HALF_LENGTH, MAX_WIDTH / 2 + _FINGER_THICKNESS)
    in_the_way = others[others[:, 2] > height - 0.01]
    reach = np.where(in_the_way[:, 2:] > height + _PALM_HEIGHT, _PALM_HALF_SIZE, fingers)
    grasps = []
    for yaw in _YAWS:
        axes = np.array([[np.cos(yaw), -np.sin(yaw)], [np.sin(yaw), np.cos(yaw)]])
        along, across = (gripped @ axes).T
        middle = (along.min() + along.max()) / 2
        between_pads = across[np.abs(along - middle) < _PAD_HALF_LENGTH]
        if len(between_pads) == 0 or np.ptp(between_pads) > MAX_WIDTH - _WIDTH_MARGIN:
            continue
        grasp_point = np.array([middle, (between_pads.min() + between_pads.max()) / 2])
        crowding = int((np.abs(in_the_way[:, :2] @ axes - grasp_point) < reach).all(axis=1).sum())
        pose = pointing_down([*(axes @ grasp_point), height], yaw)
        grasps.append(Grasp(pose, float(np.ptp(across)), crowding))
    return sorted(grasps, key=lambda grasp: (grasp.crowding, grasp.width))
