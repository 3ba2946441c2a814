"""A push with the closed fingers, which brings an object out from beside another."""

from typing import NamedTuple

import numpy as np

from carryon.conventions import Floats

from ..object_view import HEADINGS, ObjectView
from .clearance import NAMED
from .grasps import clearance_at, leaning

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
    unknown = view.obstacles[view.margins > NAMED, :2]
    best, most = None, _room(footprint, view.obstacles[:, :2])
    for heading in HEADINGS[::2]:
        way = np.array([np.cos(heading), np.sin(heading)])
        along, across = ((view.points[:, :2] - middle) @ [[way[0], -way[1]], [way[1], way[0]]]).T
        behind = along[np.abs(across) < 0.02].min(initial=0)
        ends = [np.array([*(middle + (behind + run) * way), height]) for run in (-_STAND_OFF, _LENGTH)]
        moved = [footprint + share * _LENGTH * way for share in (0.3, 0.65, 1.0)]
        # A pushed object may turn, so it needs room on every side.
        if min(_gaps(points, unknown).min() for points in moved) < 0.02:
            continue
        if (room := sum(_room(points, view.obstacles[:, :2]) for points in moved[1:]) / 2) <= most:
            continue
        for tilt in _TILTS:
            poses = [
                leaning(p, view.arm.easy_yaw(heading, ends[0]), tilt)
                for p in np.linspace(ends[0], ends[1], 4)
            ]
            if all(
                view.arm.reaches(pose) and clearance_at(view, pose, view.arm.closed_hand) > 0
                for pose in poses
            ):
                best, most = Push(poses[0], poses[-1]), room
                break
    return best


def _gaps(footprint: Floats, obstacles: Floats) -> Floats:
    gaps: Floats = np.linalg.norm(footprint[:, None] - obstacles, axis=2).min(axis=1, initial=_ROOM)
    return gaps


def _room(footprint: Floats, obstacles: Floats) -> float:
    return float(_gaps(footprint, obstacles).mean())
