"""Grasp candidates from an object's points, each with its yaw, width and clearance."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from carryon.conventions import Floats
from carryon.geometry import pointing_down
from carryon.skills.schema import MAX_OFFSET, MAX_TILT, Skill

from ..object_view import HEADINGS, ObjectView, top_of
from .clearance import Arm, distances_to_hand

ROOMY = 0.006
"""More clearance than this makes a grasp no better."""
_OFFSETS = np.linspace(-MAX_OFFSET, MAX_OFFSET, 15)
_TILTS = np.linspace(-MAX_TILT, MAX_TILT, 7)
_PAD = 0.009
"""Half its length."""
_NOISE = 0.004
_MAX_SLOPE = 0.55
"""Of a side against the pad that presses on it. At more, the object is squeezed out or spun."""
_HANDLE_HEIGHT = 0.014


class Grasp(NamedTuple):
    position: Floats
    yaw: float
    tilt: float
    """About the axis along which the fingers close, so that both stay level."""
    offset: float
    width: float
    cost: float
    """Zero for an upright, deep grasp, square across the middle."""
    clearance: float = 0.0
    """Beyond the shield's margins, on the whole way in."""

    @property
    def pose(self) -> Floats:
        return leaning(self.position, self.yaw, self.tilt)

    def allowed_by(self, skill: Skill) -> bool:
        return abs(self.tilt) <= skill.max_tilt + 1e-3 and abs(self.offset) <= skill.max_offset + 1e-3

    def resembles(self, other: "Grasp") -> bool:
        near = np.linalg.norm(self.position - other.position) < 0.01
        return bool(near and abs(np.sin(self.yaw - other.yaw)) < 0.3 and abs(self.tilt - other.tilt) < 0.1)


def leaning(position: Floats, yaw: float, tilt: float) -> Floats:
    """With a positive tilt the fingers point forward, along the yaw."""
    pose, cos, sin = pointing_down(position, yaw), np.cos(tilt), np.sin(tilt)
    pose[:3, :3] = pose[:3, :3] @ [[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]]
    return pose


def grasp_candidates(view: ObjectView, skill: Skill) -> list[Grasp]:
    """Every grasp that fits between the fingers, whether or not the skill allows it."""
    if view.shape == "wide":
        handle, normal = _handle(view.points)
        if len(handle) and (grasps := list(_grasps_of(view.arm, handle, view.floor, skill))):
            # Taken square to its plane, the thing hangs level once the hand is upright.
            skews = np.arccos(np.clip([-grasp.pose[:3, 2] @ normal for grasp in grasps], -1, 1))
            return [g._replace(cost=g.cost + 6 * skew) for g, skew in zip(grasps, skews, strict=True)]
    return list(_grasps_of(view.arm, view.points, view.floor, skill))


def best_grasp(view: ObjectView, grasps: Sequence[Grasp], failed: Sequence[Grasp] = ()) -> Grasp | None:
    """The cheapest that is clear, or else the clearest. None if the arm reaches none."""
    costs = [grasp.cost + sum(1.0 for other in failed if grasp.resembles(other)) for grasp in grasps]
    best, least = None, np.inf
    for index in np.argsort(costs):
        if costs[index] >= least:
            break
        if not view.arm.reaches(pose := grasps[index].pose):
            continue
        clearance = clearance_at(view, pose, view.arm.open_hand)
        if (squeezed := distances_to_hand(view.points, pose, view.arm.round_the_gap).min() + _NOISE / 2) < 0:
            clearance = min(clearance, squeezed)
        score = costs[index] + 100 * max(ROOMY - clearance, 0) + (10 - 500 * clearance) * (clearance < 0)
        if score < least:
            best, least = grasps[index]._replace(clearance=float(clearance)), score
    return best


def clearance_at(view: ObjectView, pose: Floats, hand: Floats) -> float:
    return float((distances_to_hand(view.obstacles, pose, hand).min(0) - view.margins).min(initial=0.1))


def _grasps_of(arm: Arm, points: Floats, floor: float, skill: Skill) -> Iterator[Grasp]:
    # A shallow grasp may fit where a deep one doesn't: a bottle's neck, and not its shoulder.
    top, depth = top_of(points), skill.grasp_depth
    deep, shallow = (max(top - below, floor + skill.lowest_grasp) for below in (depth, depth / 2))
    for height, cost in [(deep, 0.0), (shallow, 0.8)][: 1 + (shallow > deep + _NOISE)]:
        gripped = points[points[:, 2] >= min(height - _NOISE, top), :2]
        outline = gripped[(gripped @ [np.cos(HEADINGS), np.sin(HEADINGS)]).argmax(0)]
        for index in range(len(HEADINGS) // 2):
            yield from _grasps_across(arm, np.roll(outline, -index, axis=0), HEADINGS[index], height, cost)


def _grasps_across(arm: Arm, outline: Floats, yaw: float, height: float, cost: float) -> Iterator[Grasp]:
    """`outline` runs anticlockwise from the point that lies farthest along the yaw."""
    axes = np.array([[np.cos(yaw), -np.sin(yaw)], [np.sin(yaw), np.cos(yaw)]])
    along, across = (np.vstack([outline, outline[:1]]) @ axes).T
    half = len(outline) // 2
    middle, reach = (along[0] + along[half]) / 2, (along[0] - along[half]) / 2
    for offset in _OFFSETS[np.abs(_OFFSETS) < max(reach - _PAD - _NOISE, 1e-6)]:
        pad = middle + offset + np.array([-1, 0, 1]) * min(_PAD, max(reach / 2, 1e-3))
        left, right = (
            np.interp(pad, along[half::-1], across[half::-1]),
            np.interp(pad, along[half:], across[half:]),
        )
        width = left.max() - right.min()
        slope = max(abs(side[2] - side[0]) for side in (left, right)) / (pad[2] - pad[0])
        if width > arm.max_width - 1.5 * _NOISE or slope > _MAX_SLOPE:
            continue
        position = np.array([*(axes @ (middle + offset, (left.max() + right.min()) / 2)), height])
        own, heading = cost + 2 * slope + 12 * width + 20 * abs(offset), arm.easy_yaw(yaw, position)
        # A fixed jaw comes down just beside the object.
        position -= (
            arm.drift * min(width + 4 * _NOISE, arm.max_width) * pointing_down(position, heading)[:3, 1]
        )
        for tilt in _TILTS:
            yield Grasp(position, heading, float(tilt), float(offset), float(width), own + 1.5 * abs(tilt))


def _handle(points: Floats) -> tuple[Floats, Floats]:
    """What stands out of a flat thing, as a knob does from a lid that may lie aslant, and which way."""
    flat = points
    for _ in range(4):
        middle = flat.mean(0)
        normal = np.linalg.eigh((flat - middle).T @ (flat - middle))[1][:, 0]
        normal *= np.copysign(1, normal[2])
        heights = (points - middle) @ normal
        flat = points[np.abs(heights) <= np.percentile(np.abs(heights), 75)]
    raised = points[heights > _HANDLE_HEIGHT]
    return raised if 4 <= len(raised) < len(points) / 3 else raised[:0], normal
