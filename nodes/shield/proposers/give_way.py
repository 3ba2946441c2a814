"""Gets out of the way of something that is coming toward the arm."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from carryon.conventions import Floats, Floats32
from carryon.robot.kinematics import solve_joints
from carryon.world.margins import CREEP, WIDE

from ..verifier.clearance import sweep
from ..verifier.margins import FREE, MOVING
from .following import confine, separation
from .outlook import Outlook, nearest

_SPEED, _ACCELERATION = 0.7, 8.0
"""Metres a second, and m/s²: the most that leaves a load in the grip."""
_STRIDE, _STRIDES = 0.07, 4
"""Metres, and how many of them an escape has at most."""
_FARTHEST = 0.4
"""Metres. What has followed the arm so far is not passing by: it hangs on to it, or means to reach it."""
_DIRECTIONS = np.array([way for way in product((-1.0, 0, 1), (-1, 0, 1), (0, 1)) if any(way)])
_DIRECTIONS /= np.linalg.norm(_DIRECTIONS, axis=1, keepdims=True)


class GiveWay:
    def __init__(self) -> None:
        self._direction, self._from = np.zeros(3), np.eye(4)

    def escapes(self, outlook: Outlook) -> Iterator[Floats]:
        """Set points that leave a moving obstacle's path, the best first. None if there is no need."""
        previous, self._direction, moving = (
            self._direction,
            np.zeros(3),
            outlook.scene.obstacles.kinds == MOVING,
        )
        if not moving.any():
            return
        # It is left alone until it will be well inside its margin.
        threats, alarm = outlook.margins_for([MOVING]), 0.0 if previous.any() else -WIDE
        if nearest(outlook.scene, outlook.start, threats, WIDE)[0] >= alarm:
            return
        self._from = self._from if previous.any() else outlook.tool
        if separation(self._from, outlook.tool) > _FARTHEST:
            self._direction = previous
            return
        fixed = np.where(moving, np.float32(FREE), outlook.verifier.margins)
        found = [_escape(outlook, threats, fixed, direction) for direction in _DIRECTIONS]
        # Upward is mostly free, and a change of mind loses time.
        scores = np.array([score for score, _ in found]) + WIDE / 3 * (
            _DIRECTIONS @ (previous + np.eye(3)[2])
        )
        for best in np.argsort(-scores)[:_STRIDES]:
            if np.isfinite(scores[best]):
                self._direction = _DIRECTIONS[best]
                yield outlook.toward(found[best][1], _SPEED, _ACCELERATION)


def _escape(outlook: Outlook, threats: Floats32, fixed: Floats32, direction: Floats) -> tuple[float, Floats]:
    """How well the best stop along a direction avoids the threats, and the joints after the first stride."""
    scene, pose, path = outlook.scene, outlook.tool.copy(), [outlook.start]
    best, on_the_way, full_speed_s = -np.inf, np.inf, _STRIDE / np.clip(outlook.speed, CREEP, _SPEED)
    arrival = full_speed_s  # it takes about so long to get going
    for stride in range(_STRIDES):
        pose[:3, 3] += _STRIDE * direction
        path.append(solve_joints(scene.chain, path[-1], confine(scene.chain, pose, outlook.floor)))
        creeps = sweep(scene, fixed, path[-2], path[-1], 0.0)[0] >= 0
        if creeps and sweep(scene, fixed[:1], path[-2], path[-1], 0.0)[0] >= 0:
            break
        stride_s = _STRIDE / CREEP if creeps else full_speed_s
        arrival += stride_s
        passing, staying = (
            nearest(scene._replace(since=since, until=until), path[-1], threats, WIDE / 2)[0]
            for since, until in ((arrival - stride_s / 2, arrival), (arrival, arrival + scene.until))
        )
        on_the_way = min(on_the_way, passing)
        best = max(best, 2 * on_the_way + staying - stride * WIDE / _STRIDES)
        if staying >= 0 or on_the_way < best - WIDE:
            break
    return best, path[1]
