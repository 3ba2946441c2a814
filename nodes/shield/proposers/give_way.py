"""Getting out of the way of something that is coming toward the arm."""

import heapq
from collections.abc import Iterator
from itertools import islice

import numpy as np

from carryon.conventions import Floats
from carryon.robot.body import FINGER, place_parts
from carryon.robot.kinematics import solve_joints

from ..verifier import contacts
from ..verifier.check import Check
from ..verifier.clearance import ObstacleScene, least_slack, sweep
from ..verifier.limits import confine
from .steering import move_toward

_ALARM = -0.02
"""The slack toward a moving obstacle's coming path at which the arm starts to leave it."""
_SPEED, _ACCELERATION = 0.7, 8.0
_STRIDE = 0.07
_STRIDES = 4
_ATTEMPTS = 4
_IN_TOUCH, _DRAG = 0.04, 0.2
"""What stays this near over so long a flight is not chasing the arm: it hangs on to it."""
_HEADINGS = np.arange(8) * np.pi / 4
_DIRECTIONS = np.array(
    [
        [0, 0, 1.0],
        *(
            [np.cos(h) * np.cos(up), np.sin(h) * np.cos(up), np.sin(up)]
            for up in (0.9, 0.1)
            for h in _HEADINGS
        ),
    ]
)


class GiveWay:
    def __init__(self) -> None:
        self._direction: Floats | None = None
        self._dragged = 0.0

    @property
    def is_dragging(self) -> bool:
        return self._dragged > _DRAG

    def dodge(self, check: Check) -> Floats | None:
        """Set points that leave a moving obstacle's path. None if there is no need, or no way out."""
        previous, self._direction = self._direction, None
        if check.slacks[:, contacts.MOVING].min() >= (_ALARM if previous is None else 0.005):
            return None
        moving = np.arange(contacts.KINDS) == contacts.MOVING
        threats = check.strict._replace(margins=np.where(moving, check.strict.margins, -np.inf))
        self._note_drag(check, threats)
        fixed = check.scene._replace(margins=np.where(moving, -np.inf, check.scene.margins))
        for goal, direction in islice(_ranked(check, fixed, threats, previous), _ATTEMPTS):
            joints = move_toward(check, goal, _SPEED, _ACCELERATION)
            if steps := check.verdict(joints, fixed).steps:
                self._direction = direction
                return joints[:steps]
        return None

    def _note_drag(self, check: Check, threats: ObstacleScene) -> None:
        state, margins = check.state, np.full_like(threats.margins, -np.inf)
        margins[threats.body.roles >= FINGER, contacts.MOVING] = _IN_TOUCH
        here = place_parts(threats.chain, threats.body, np.array(state.joints), threats.width)
        if state.gripper_closed and least_slack(threats._replace(margins=margins), here, 0.0, 0.0) < 0:
            self._dragged += state.period * float(np.linalg.norm(state.tool_velocity[:3]))
        else:
            self._dragged = 0.0


def _ranked(
    check: Check, fixed: ObstacleScene, threats: ObstacleScene, previous: Floats | None
) -> Iterator[tuple[Floats, Floats]]:
    """The first stride and the direction of each escape, the best first.

    Fixed obstacles can only lower a score and are costly to sweep, so only a leading escape is swept.
    """
    escapes = [_escape(check, threats, direction) for direction in _DIRECTIONS]
    leanings = 0.006 * _DIRECTIONS[:, 2] + (0.0 if previous is None else 0.008 * _DIRECTIONS @ previous)
    queue = sorted((-max(scores) - leanings[i], i, False) for i, (_, scores) in enumerate(escapes))
    while queue:
        _, i, swept = heapq.heappop(queue)
        path, scores = escapes[i]
        if swept:
            yield path[1], _DIRECTIONS[i]
        elif clear := sweep(fixed, path[: int(np.argmax(scores)) + 2], 0.0, 0.0)[0]:
            heapq.heappush(queue, (-max(scores[:clear]) - leanings[i], i, True))


def _escape(check: Check, threats: ObstacleScene, direction: Floats) -> tuple[Floats, list[float]]:
    """The joints along one direction, and how well a stop after each stride avoids the threats."""
    pose, path, scores = check.tool.copy(), [check.start], []
    on_the_way, stride_s = np.inf, _STRIDE / max(min(_SPEED, check.speed), 0.05)
    for stride in range(_STRIDES):
        pose[:3, 3] += _STRIDE * direction
        path.append(solve_joints(threats.chain, path[-1], confine(threats.chain, pose, check.floor)))
        parts = place_parts(threats.chain, threats.body, path[-1], threats.width)
        arrival = 0.1 + (stride + 1) * stride_s
        on_the_way = min(on_the_way, least_slack(threats, parts, arrival - stride_s / 2, arrival))
        staying = least_slack(threats, parts, arrival, arrival + check.horizon)
        scores.append(2 * min(on_the_way, 0.01) + min(staying, 0.01) - 0.004 * stride)
        # A farther stop cannot score better once this one is safe, or the way to it was the worse part.
        if staying >= 0.01 or 2 * on_the_way + 0.01 - 0.004 * (stride + 1) <= max(scores):
            break
    return np.array(path), scores
