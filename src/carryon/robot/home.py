"""Finds a home posture for an arm whose description gives none."""

from collections.abc import Callable
from itertools import product

import numpy as np

from carryon.conventions import Floats
from carryon.errors import CarryOnError
from carryon.geometry import pointing_down
from carryon.robot.kinematics import Chain, link_poses, reaches, solve_joints

_STARTS = 40
_PLACE = 0.42
"""How far in front of the base, and above it, the fingers are at home. A small arm takes a share of that."""
_WORK = [(r, b, b / 2 + turn) for r in (0.9, 1.4) for b in (-0.7, 0.0, 0.7) for turn in (-1.4, 0.0, 1.4)]
"""Low poses that a home should lead to: the radius as a multiple of the home's, the bearing and the yaw."""


def find_home(chain: Chain, T_grip_tool: Floats, is_free: Callable[[Floats], bool]) -> Floats:
    """Of the postures that point the fingers down, one that reaches the table with the elbow high."""
    middle, random = chain.limits.mean(1), np.random.default_rng(0)
    starts = [middle, *np.clip(middle + random.uniform(-3, 3, (_STARTS, len(middle))), *chain.limits.T)]
    # The hand is turned about the fingers only if the wrist's range demands it.
    level = pointing_down(origin := (0, 0, 0))
    grips = [
        level.T @ pointing_down(origin, yaw) @ T_grip_tool for yaw in np.pi * np.array([0, 1, 0.5, -0.5])
    ]
    for grip, distance in product(grips, _PLACE * np.array([1.0, 0.8, 0.6, 0.4, 0.25])):
        if distance > 0.55 * chain.workspace.reach:
            continue
        goal = pointing_down((distance, 0, distance)) @ grip
        found = {tuple(q.round(1)): q for q in (_settled(chain, start, goal) for start in starts)}
        homes = [q for q in found.values() if reaches(chain, q, goal) and is_free(q)]
        if homes:
            return max(homes, key=lambda home: _merit(chain, home, distance, grip, is_free)).round(4)
    raise CarryOnError("no posture points its fingers down in front of the base, so give a `home`")


def _settled(chain: Chain, joints: Floats, goal: Floats) -> Floats:
    """A solution that is drawn toward the middle of the joints' ranges."""
    middle = chain.limits.mean(1)
    for pull in (0.0, 0.0, *[0.15] * 20, 0.0):
        joints = middle + (1 - pull) * ((joints - middle + np.pi) % (2 * np.pi) - np.pi)
        joints = solve_joints(chain._replace(posture=joints), joints, goal)
    return joints


def _merit(
    chain: Chain, home: Floats, distance: float, T_grip_tool: Floats, is_free: Callable[[Floats], bool]
) -> float:
    reached, heights, chain = 0, [], chain._replace(posture=home)
    for radius, bearing, yaw in _WORK:
        end, joints = distance * np.array([radius * np.cos(bearing), radius * np.sin(bearing), 0.05]), home
        for share in np.linspace(0.125, 1, 8):
            goal = pointing_down((1 - share) * np.array([distance, 0, distance]) + share * end, share * yaw)
            joints = solve_joints(chain, joints, goal @ T_grip_tool)
        reached += reaches(chain, joints, goal @ T_grip_tool) and is_free(joints)
        heights.append(link_poses(chain, joints)[2:-1, 2, 3].mean())
    off_middle = np.abs(home - chain.limits.mean(1)).mean()
    return float(reached / len(_WORK) + 2 * np.mean(heights) / distance - 0.2 * off_middle)
