"""Getting out of the way of something that is coming toward the arm."""

import numpy as np

from carryon.conventions import Floats
from carryon.nodes.shield import contacts
from carryon.nodes.shield.check import Check
from carryon.nodes.shield.clearance import Scene, least_slack, sweep
from carryon.nodes.shield.limits import confine
from carryon.nodes.shield.steering import move_toward
from carryon.robot.body import place_parts
from carryon.robot.kinematics import solve_joints

_ALARM = -0.02
"""The slack toward a moving obstacle's coming path at which the arm starts to leave it."""
_SPEED, _ACCELERATION = 0.7, 8.0
_STRIDE = 0.07
_STRIDES = 4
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

    def dodge(self, check: Check) -> Floats | None:
        """Set points that leave a moving obstacle's path. None if there is no need, or no way out."""
        previous, self._direction = self._direction, None
        if check.slacks[:, contacts.MOVING].min() >= (_ALARM if previous is None else 0.005):
            return None
        moving = np.arange(contacts.KINDS) == contacts.MOVING
        threats = check.strict._replace(margins=np.where(moving, check.strict.margins, -np.inf))
        fixed = check.scene._replace(margins=np.where(moving, -np.inf, check.scene.margins))
        options = []
        for direction in _DIRECTIONS:
            score, goal = _escape(check, fixed, threats, direction)
            loyalty = 0.0 if previous is None else 0.008 * float(direction @ previous)
            options.append((score + loyalty + 0.006 * direction[2], goal, direction))
        for _, goal, direction in sorted(options, key=lambda option: -option[0])[:4]:
            if goal is not None:
                joints = move_toward(check, goal, _SPEED, _ACCELERATION)
                if steps := check.verdict(joints, fixed).steps:
                    self._direction = direction
                    return joints[:steps]
        return None


def _escape(check: Check, fixed: Scene, threats: Scene, direction: Floats) -> tuple[float, Floats | None]:
    """How well the best stop in one direction avoids the threats, and the joints of the first stride."""
    pose, joints, first = check.tool.copy(), check.start, None
    best, on_the_way, stride_s = -np.inf, np.inf, _STRIDE / max(min(_SPEED, check.speed), 0.05)
    for stride in range(_STRIDES):
        pose[:3, 3] += _STRIDE * direction
        before, joints = joints, solve_joints(fixed.chain, joints, confine(pose, check.floor))
        if not sweep(fixed, np.array([before, joints]), 0.0, 0.0)[0]:
            break
        first = joints if first is None else first
        parts, arrival = (
            place_parts(fixed.chain, fixed.body, joints, fixed.width),
            0.1 + (stride + 1) * stride_s,
        )
        on_the_way = min(on_the_way, least_slack(threats, parts, arrival - stride_s / 2, arrival))
        staying = least_slack(threats, parts, arrival, arrival + check.horizon)
        best = max(best, 2 * min(on_the_way, 0.01) + min(staying, 0.01) - 0.004 * stride)
        if staying >= 0.01:
            break
    return best, first
