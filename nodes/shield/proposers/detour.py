"""The shield's own way round an obstacle. The policy is a black box, so its goal is read from its chunk."""

from collections.abc import Iterator

import numpy as np
from scipy.spatial.transform import Rotation

from carryon.conventions import Floats
from carryon.robot.kinematics import solve_joints

from .following import Chunk, confine, separation
from .outlook import Outlook
from .route import COMFORT, find_route, reach

_CRUISE, _ACCELERATION = 0.35, 4.0
"""Metres a second, and m/s²: a usual policy's."""
_SPACINGS = (0.045, 0.08, 0.025)
"""Metres. After a failed search the next lattice is tried: coarse for dead ends, fine for gaps."""
_BEYOND = 0.45
"""Metres past the chunk's end in which a place to rejoin it is sought."""
_SHORTCUT = 3
"""Way points that may be skipped in one step."""
_TURNS = np.outer([0.3, 0.6, 1.0, np.pi / 2], [1, -1]).ravel()
"""Radians about the vertical, with which the hand may fit beside an obstacle."""


class Detour:
    """A route that is kept until it is done, cut or needless, so that the arm does not dither."""

    def __init__(self) -> None:
        self._route, self._failures = np.empty((0, 4, 4)), 0

    def __bool__(self) -> bool:
        return len(self._route) > 0

    def drop(self) -> None:
        self._route = self._route[:0]

    def plan(self, outlook: Outlook, chunk: Chunk, anchor: Floats | None) -> None:
        """`anchor` is the thing that the arm is presumably going to."""
        if (goal := _rejoining(outlook, chunk, anchor)) is None:
            return
        shares, tool = np.linspace(0, 1, 9)[:, None], outlook.tool
        turn = Rotation.from_matrix(goal[:3, :3] @ tool[:3, :3].T).as_rotvec()
        poses = np.repeat(tool[None], len(shares), axis=0)
        poses[:, :3, :3], poses[-1] = Rotation.from_rotvec(shares * turn).as_matrix() @ tool[:3, :3], goal
        spacing = _SPACINGS[self._failures % len(_SPACINGS)]
        self._route = find_route(
            outlook.scene, outlook.verifier.margins, outlook.start, poses, spacing, outlook.floor
        )
        self._failures = 0 if self else self._failures + 1

    def is_needless(self, outlook: Outlook, chunk: Chunk) -> bool:
        """Whether the policy has turned elsewhere, or its way is clear for as far as the route would go."""
        here, end, goal = outlook.tool, chunk.poses[-1].copy(), self._route[-1]
        if (end - here)[:3, 3] @ (goal - here)[:3, 3] < 0:
            return True
        end[:3, 3] = here[:3, 3] + (end - here)[:3, 3] * max(
            separation(here, goal) / max(separation(here, end), COMFORT), 1
        )
        return outlook.is_clear(
            outlook.start,
            solve_joints(outlook.chain, outlook.start, confine(outlook.chain, end, outlook.floor)),
        )

    def advance(self, outlook: Outlook) -> Floats | None:
        """The next set points, or None at the route's end."""
        # A radian counts as a fifth of a metre, for an arm that can be turned.
        weights = np.append(np.full(3, 0.2 * (outlook.control != "position")), 1)
        while self and (np.abs(self._route[0] - outlook.tool) * weights).max() < COMFORT / 2:
            self._route = self._route[1:]
        for skip in range(min(_SHORTCUT, len(self._route) - 1), -1, -1):
            joints = solve_joints(outlook.chain, outlook.start, self._route[skip])
            if not skip or outlook.is_clear(outlook.start, joints, COMFORT / 2):
                self._route = self._route[skip:]
                return outlook.toward(joints, _CRUISE, _ACCELERATION)
        return None


def _rejoining(outlook: Outlook, chunk: Chunk, anchor: Floats | None) -> Floats | None:
    """The first roomy pose on the policy's way past the obstacle, or else the roomiest."""
    best, most, joints, blocked = None, 0.0, outlook.start, False
    for count, pose in enumerate(_way(outlook, chunk, anchor)):
        before, (joints, slack) = joints, reach(outlook.scene, outlook.firm[0], joints, pose, outlook.floor)
        blocked = blocked or slack < 0 or not outlook.is_clear(before, joints)
        if not blocked and count == len(chunk.poses) - 1 and separation(pose, outlook.tool) > COMFORT:
            return None  # it means to stop short of it
        if blocked and slack > most:
            best, most = pose, slack
        if most >= COMFORT:
            break
    for turn in _TURNS if best is None and blocked and outlook.control != "position" else ():
        pose = confine(outlook.chain, chunk.poses[-1], outlook.floor)
        pose[:3, :3] = Rotation.from_rotvec([0, 0, turn]).as_matrix() @ pose[:3, :3]
        if reach(outlook.scene, outlook.firm[0], outlook.start, pose, outlook.floor)[1] > 0:
            return np.asarray(pose)
    return best


def _way(outlook: Outlook, chunk: Chunk, anchor: Floats | None) -> Iterator[Floats]:
    """The chunk, and poses beyond it: to above the anchor if it heads that way, and otherwise straight on."""
    end = chunk.poses[-1]
    heading = (end - outlook.tool)[:3, 3]
    corners = [end[:3, 3], end[:3, 3] + _BEYOND * heading / max(np.linalg.norm(heading), 1e-9)]
    if len(chunk.poses) > 2 and separation(end, chunk.poses[-2]) < separation(*chunk.poses[:2]) / 4:
        corners.pop()  # it comes to rest there
    elif anchor is not None:
        wanted, moved = anchor[:2] - outlook.tool[:2, 3], heading[:2]
        if np.linalg.norm(wanted) < 2 * COMFORT or wanted @ moved > np.sqrt(0.5) * np.linalg.norm(
            wanted
        ) * np.linalg.norm(moved):
            above = np.append(anchor[:2], end[2, 3])
            corners[1:] = [above] * bool(np.linalg.norm(moved) > abs(heading[2]) / 2)
    beyond = np.linspace(
        corners[0], corners[-1], int(np.linalg.norm(corners[-1] - corners[0]) / COMFORT) + 1
    )[1:]
    poses = np.repeat(end[None], len(beyond), axis=0)
    poses[:, :3, 3] = beyond
    return (confine(outlook.chain, pose, outlook.floor) for pose in (*chunk.poses, *poses))
