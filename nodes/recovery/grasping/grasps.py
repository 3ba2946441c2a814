"""Antipodal grasps, sampled from level sections of a thing's points.

A section is all that reaches above a height, seen from above: a disc for a bottle, a ring for a bowl, a ring
with a spur for a mug. Two points of its outline that face each other make a grasp. The fingers close level,
and the hand leans about that axis, from upright to fully from the side.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from carryon.conventions import Floats
from carryon.skills.schema import Skill

from ..object_view import ObjectView, spacing_of
from .clearance import cheapest_clear, clearances, leaning

_TILTS = np.radians([0, 15, -15, 30, -30, 45, -45, 65, -65, 90, -90])
_SIDES = (0, 1, -1)
"""The thing is midway between the open fingers, or just beside one, which then draws it to the middle."""
_CELL, _NOISE, _LEVELS, _LEVEL_STEP = 0.002, 0.004, 10, 0.008
_FRICTION = 0.45
"""Radians between a pad and the surface that it presses on. At more, the thing is squeezed out or spun."""
_APART = np.array([0.007, 0.007, 0.13])
"""Of grasps that are nearer in x, y and yaw, only the squarest is kept."""
_MAX_TURN = 2.0


class Grasp(NamedTuple):
    pose: Floats
    tilt: float
    offset: float
    """Of the hand from the thing's middle, beyond the least that any grasp has."""
    aside: float
    """The part of that along the closing axis, by which the closing fingers shift the thing."""
    width: float
    clearance: float
    """Beyond the shield's margins, on the whole way in."""


def best_grasp(
    view: ObjectView, skill: Skill, failed: Sequence[Floats] = (), familiar: Floats | None = None
) -> Grasp | None:
    """The plainest that the skill allows and is clear, or else the clearest. None if none is in reach.

    It keeps away from the `failed` poses. `familiar` is where the thing's middle was in the grip frame when
    the policy held it: the policy goes on best with a load that hangs as its own did.
    """
    if not len(pinches := antipodal_pinches(view, skill)):
        return None
    flipped = pinches + np.eye(6)[3] * np.pi
    pinches = np.repeat(np.vstack([pinches, flipped]), len(_TILTS) * len(_SIDES), axis=0)
    tilts, sides = (np.resize(grid, len(pinches)) for grid in np.meshgrid(_TILTS, _SIDES))
    positions, (yaws, widths, costs) = pinches[:, :3], pinches[:, 3:].T
    poses, turns = leaning(positions, yaws, tilts), view.arm.turn_to(yaws, positions)
    to_middle = np.einsum("ni,nij->nj", view.centre - positions, leaning(positions, yaws, 0.0)[:, :3, :3])
    strange = to_middle[:, :2] if familiar is None else to_middle - familiar
    costs = costs + 25 * np.linalg.norm(strange, axis=1) + 1.5 * np.abs(tilts) + 0.1 * np.abs(turns)
    # A fixed jaw comes down just beside the thing.
    opening = np.minimum(widths + 4 * _NOISE, view.arm.max_width)
    asides = sides * (view.arm.max_width - opening) / 2 * (not view.arm.drift)
    poses[:, :3, 3] += (asides - view.arm.drift * opening)[:, None] * poses[:, :3, 1]
    along = np.abs(to_middle[:, 0])
    offsets = np.hypot(np.maximum(along - along.min() - _NOISE, 0), asides)
    allowed = (
        (np.abs(tilts) <= skill.max_tilt + 0.02) & (offsets <= skill.max_offset) & (np.abs(turns) < _MAX_TURN)
    )
    costs += np.abs(sides)
    choice = cheapest_clear(
        view.arm, poses, np.where(allowed, costs, np.inf), lambda some: _clearances(view, some), failed
    )
    if choice is None:
        return None
    index, clearance = choice
    tilt, offset, aside, width = (float(values[index]) for values in (tilts, offsets, asides, widths))
    return Grasp(poses[index], tilt, offset, aside, width, clearance)


def antipodal_pinches(view: ObjectView, skill: Skill) -> Floats:
    """(N, 6): the position, yaw, width and cost of each pinch that fits between the fingers."""
    points, lowest = view.points, view.floor + skill.lowest_grasp
    step = max(_LEVEL_STEP, (points[:, 2].max() - lowest) / _LEVELS)
    heights = view.top - skill.grasp_depth + step * np.arange(-_LEVELS, _LEVELS)
    heights = np.unique(np.maximum(heights[heights < points[:, 2].max() - _NOISE], lowest))
    radius, found = float(np.clip(1.2 * spacing_of(points), 0.01, 0.02)), [np.empty((0, 6))]
    for height in heights:
        section = points[points[:, 2] >= min(height - _NOISE, view.top)]
        found += [_pinches(section, height, radius, view.arm.max_width - _NOISE, lowest, skill.grasp_depth)]
    return np.vstack(found)


def _pinches(
    section: Floats, height: float, radius: float, widest: float, lowest: float, depth: float
) -> Floats:
    outline, normals = _outline(section[:, :2], radius)
    first, second = np.triu_indices(len(outline), 1)
    chords = outline[second] - outline[first]
    lengths = np.linalg.norm(chords, axis=1)
    axes = chords / lengths[:, None]
    squareness = np.minimum((normals[second] * axes).sum(1), -(normals[first] * axes).sum(1))
    fit = np.flatnonzero((squareness > np.cos(_FRICTION)) & (lengths - 2 * radius < widest + _NOISE))
    fit = fit[np.argsort(-squareness[fit])]
    middles, yaws = (outline[first] + outline[second])[fit] / 2, np.arctan2(-axes[fit, 0], axes[fit, 1])
    cells = np.round(np.column_stack([middles, yaws % np.pi]) / _APART)
    kept = np.unique(cells, axis=0, return_index=True)[1]
    fit, middles, yaws = fit[kept], middles[kept], yaws[kept]
    # The outline is smoothed, so the width is measured on the points that the pads would meet.
    ways = section[:, :2] - middles[:, None]
    across = (ways * axes[fit, None]).sum(2)
    between = (np.abs(across) < lengths[fit, None] / 2) & ((ways**2).sum(2) - across**2 < 0.012**2)
    near, far = (np.where(between, side * across, -1.0).max(1, initial=-1.0) for side in (-1, 1))
    top = np.sort(np.where(between, section[:, 2], -np.inf))[:, -min(3, len(section))]
    misplaced = np.minimum(np.abs(height - np.maximum(top - depth, lowest)), 0.04)
    costs = 2 * np.arccos(np.minimum(squareness[fit], 1)) + 12 * (near + far) + 60 * misplaced
    middles = middles + axes[fit] * (far - near)[:, None] / 2
    pinches = np.column_stack([middles, np.full(len(fit), height), yaws, near + far, costs])
    return np.compress(np.isfinite(top) & (near + far < widest), pinches, axis=0)


def _outline(points: Floats, radius: float) -> tuple[Floats, Floats]:
    """Places at `radius` from the points, which closes the gaps between them, and the outward normals."""
    from scipy import ndimage

    corner = points.min(0) - 4 * radius
    cells = np.round((points - corner) / _CELL).astype(int)
    empty = np.ones(cells.max(0) + int(4 * radius / _CELL), bool)
    empty[tuple(cells.T)] = False
    distance = ndimage.distance_transform_edt(empty) * _CELL
    inside = distance <= radius
    edge = np.argwhere(inside & ~ndimage.binary_erosion(inside))
    edge = edge[np.unique(edge // 2, axis=0, return_index=True)[1]]
    smooth = ndimage.gaussian_filter(np.maximum(distance, radius / 2), 0.6 * radius / _CELL)
    normals = np.dstack([*np.gradient(smooth)])[tuple(edge.T)]
    return corner + edge * _CELL, normals / np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-9)


def _clearances(view: ObjectView, poses: Floats) -> Floats:
    """Of the open hand from all else, and of its palm and pads from the thing itself."""
    arm = view.arm
    squeezed = clearances(poses, arm.round_the_gap, view.points, np.full(len(view.points), -_NOISE / 2))
    return np.minimum(view.around.clearances(poses, arm.open_hand), np.where(squeezed < 0, squeezed, np.inf))
