"""A push with the closed fingers, which brings an object out from beside another."""

from typing import NamedTuple

import numpy as np

from carryon.conventions import Floats

from ..object_view import HEADINGS, ObjectView
from .clearance import leaning

_STAND_OFF, _LENGTH = 0.026, 0.07
_ROOM = 0.05
_TILTS = (0.0, 0.5, -0.5)


class Push(NamedTuple):
    start: Floats
    end: Floats


def best_push(view: ObjectView, lowest: float) -> Push | None:
    """The one that leaves the object most room. None if each would bring it nearer to something unknown."""
    height = view.floor + max(lowest, min(view.size[2] / 4, 0.03))
    footprint, middle = view.points[::6, :2], view.centre[:2]
    around = view.around
    obstacles, unknown = around.obstacles[:, :2], around.unknown[:, :2]
    best, most = None, _room(footprint, obstacles)
    for heading in HEADINGS[::2]:
        way = np.array([np.cos(heading), np.sin(heading)])
        along, across = ((view.points[:, :2] - middle) @ [[way[0], -way[1]], [way[1], way[0]]]).T
        behind = along[np.abs(across) < 0.02].min(initial=0)
        ends = [np.array([*(middle + (behind + run) * way), height]) for run in (-_STAND_OFF, _LENGTH)]
        moved = [footprint + share * _LENGTH * way for share in (0.3, 0.65, 1.0)]
        # A pushed object may turn, so it needs room on every side.
        if min(_gaps(points, unknown).min() for points in moved) < 0.02:
            continue
        if (room := sum(_room(points, obstacles) for points in moved[1:]) / 2) <= most:
            continue
        yaw = heading + np.pi * (abs(view.arm.turn_to(heading, ends[0])) > np.pi / 2)
        for tilt in _TILTS:
            poses = leaning(np.linspace(ends[0], ends[1], 4), yaw, tilt)
            if around.clearances(poses, view.arm.closed_hand).min() > 0 and all(map(view.arm.reaches, poses)):
                best, most = Push(poses[0], poses[-1]), room
                break
    return best


def _gaps(footprint: Floats, obstacles: Floats) -> Floats:
    from scipy.spatial import KDTree

    return np.asarray(np.minimum(KDTree(obstacles).query(footprint)[0], _ROOM))


def _room(footprint: Floats, obstacles: Floats) -> float:
    return float(_gaps(footprint, obstacles).mean())
