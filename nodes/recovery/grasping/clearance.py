"""Whether the hand fits at a pose, and the arm reaches it. This only ranks poses: the shield decides.

All of recovery's poses are of the gripper's grip frame, whose fingers close along y.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import ArrayLike, NDArray

from carryon.config.workspace import Sphere
from carryon.conventions import Floats
from carryon.geometry import pointing_down, transformed, yaw_of
from carryon.messages.rig import State
from carryon.robot.description import Robot
from carryon.robot.kinematics import link_poses, reaches, solve_joints
from carryon.world.margins import NARROW, WIDE

if TYPE_CHECKING:
    from carryon.robot.body import Hull

NAMED, UNRECOGNISED = NARROW, WIDE
"""The boxes are 2 mm loose, which makes up for the shield's tracking error."""
ROOMY = 0.006
"""More clearance than this makes a pose no better."""

_BATCH, _SKIN, _FAR = 300, 0.015, 0.05
_SLICE, _PAD_LENGTH = 0.003, 0.018
_GROWTH, _LOOSENING = 0.001, 0.07
"""How much a box may exceed the hand: at the fingertips, and more for each metre behind them."""
_SLACK, _STRETCH_COST = 0.03, 3.0
"""An arm that could go this much farther out is not stretched straight. There an elbow can lock."""


class Arm:
    """A robot's hand as a few boxes, and its reach.

    A box is its middle in x and y, its half sizes, and where it ends along the fingers. Each reaches back
    without end, and so covers the hand's way in.
    """

    def __init__(self, robot: Robot, spheres: Sequence[Sphere] = ()) -> None:
        self._robot, gripper, last = robot, robot.gripper, len(robot.joints)
        self.T_tool_grip, self.T_grip_tool = gripper.T_tool_grip, gripper.T_grip_tool
        self.max_width, self.drift = gripper.max_width, gripper.drift
        hulls = [hull for hull in robot.hulls if hull.frame >= last]
        opened, shut = ([self._surface(hull, width) for hull in hulls] for width in (self.max_width, 0.0))
        centres = transformed(np.array([s.centre for s in spheres]).reshape(-1, 3), self.T_grip_tool)
        mounted = [
            (x, y, s.radius, s.radius, z + s.radius) for (x, y, z), s in zip(centres, spheres, strict=True)
        ]
        self.open_hand = np.array([*_boxes(np.vstack(opened)), *mounted])
        """The fingers' boxes span the gap."""
        self.closed_hand = np.array([*_boxes(np.vstack(shut)), *mounted])
        ends = [points[:, 2].max() for points in opened]
        pads = [points for points, end in zip(opened, ends, strict=True) if end > max(ends) - _PAD_LENGTH]
        palm = [points for points, end in zip(opened, ends, strict=True) if end <= max(ends) - _PAD_LENGTH]
        tips = [_box(points[points[:, 2] > max(ends) - _PAD_LENGTH]) for points in pads]
        self.round_the_gap = np.array([*tips, *(_boxes(np.vstack(palm)) if palm else ())])
        """The parts that must miss the target itself."""
        self._links = [
            (
                h.frame,
                (both := np.vstack([h.vertices, h.vertices + np.multiply(h.slide, self.max_width)])).min(0),
                both.max(0),
            )
            for h in robot.hulls
        ] + [(last + 1, np.subtract(s.centre, s.radius), np.add(s.centre, s.radius)) for s in spheres]
        self.home = robot.tool_pose(robot.home) @ self.T_tool_grip
        wrist_centred = [*robot.home[:-1], robot.limits[-1].mean()]
        self._easy_yaw = yaw_of(robot.tool_pose(wrist_centred) @ self.T_tool_grip)
        radii = np.arange(0.1, robot.chain.workspace.reach, 0.02)
        self.span = max((float(r) for r in radii if self.reaches(pointing_down((r, 0, 0.02)))), default=0.1)
        """How far out it gets at the base's height with the fingers down."""

    def reaches(self, pose: Floats) -> bool:
        chain, goal = self._robot.chain, pose @ self.T_grip_tool
        joints = solve_joints(chain, solve_joints(chain, chain.posture, goal), goal)
        within = chain.workspace.core < np.hypot(*goal[:2, 3]) < chain.workspace.reach
        return bool(within) and reaches(chain, joints, goal)

    def look_out(self, position: tuple[float, float, float]) -> Floats:
        """With the fingers down at a position, or at home if the arm cannot do that."""
        return pose if self.reaches(pose := pointing_down(position)) else self.home

    def drawn_in(self, pose: Floats) -> Floats:
        """The pose, or one up to 10 cm nearer to the base at which the arm isn't stretched straight."""
        nearer = (_farther_out(pose, -distance) for distance in np.arange(0, 0.101, 0.01))
        return next((near for near in nearer if self.reaches(_farther_out(near, _SLACK))), pose)

    def turn_to(self, yaws: Floats, positions: Floats) -> Floats:
        """From the yaw that is easiest at each position: between that at home and mid-range of the wrist."""
        easiest = (np.clip(self._easy_yaw, -0.7, 0.7) + np.arctan2(positions[..., 1], positions[..., 0])) / 2
        return np.asarray((yaws - easiest + np.pi) % (2 * np.pi) - np.pi)

    def covers(self, state: State, points: Floats) -> NDArray[np.bool_]:
        """Which points are the robot's own."""
        own, frames = np.zeros(len(points), bool), link_poses(self._robot.chain, state.joints)
        for frame, low, high in self._links:
            local = seen_from(frames[frame], points)
            own |= ((local > low - _SKIN) & (local < high + _SKIN)).all(1)
        return own

    def _surface(self, hull: "Hull", width: float) -> Floats:
        """Points along the edges of a part's hull."""
        from scipy.spatial import ConvexHull

        vertices = hull.vertices + np.multiply(hull.slide, width)
        if hull.frame == len(self._robot.joints):
            tool = self._robot.chain.offsets[-1]
            vertices = (vertices - tool[:3, 3]) @ tool[:3, :3]
        corners = transformed(vertices, self.T_grip_tool)[ConvexHull(vertices, qhull_options="QJ").simplices]
        return np.linspace(corners, np.roll(corners, 1, axis=1), 24).reshape(-1, 3)


def _farther_out(pose: Floats, distance: float) -> Floats:
    moved = pose.copy()
    moved[:2, 3] *= 1 + distance / np.hypot(*pose[:2, 3])
    return moved


def _box(points: Floats) -> tuple[float, ...]:
    low, high = points.min(0), points.max(0)
    return (*(low + high)[:2] / 2, *(high - low)[:2] / 2, high[2])


def _boxes(points: Floats) -> list[tuple[float, ...]]:
    """From the fingertips back, a new box begins wherever the outline has grown."""
    slices = ((points[:, 2].max() - points[:, 2]) / _SLICE).astype(int)
    runs: list[Floats] = []
    for index in np.unique(slices):
        corners = np.array([points[slices == index].min(0), points[slices == index].max(0)])
        if (
            runs
            and np.abs(np.clip(corners, *runs[-1][:2]) - corners)[:, :2].max()
            < _GROWTH + _LOOSENING * _SLICE * index
        ):
            runs[-1] = np.vstack([runs[-1], corners])
        else:
            runs.append(corners)
    return [_box(run) for run in runs]


def seen_from(pose: Floats, points: Floats) -> Floats:
    """Points of the base's frame, in that of a pose."""
    return np.asarray((points - pose[:3, 3]) @ pose[:3, :3])


def leaning(positions: Floats, yaws: ArrayLike, tilts: ArrayLike) -> Floats:
    """(..., 4, 4). With no tilt the fingers point down, and with a positive one forward, along the yaw."""
    yaw, tilt = np.broadcast_arrays(yaws, tilts, positions[..., 0])[:2]
    ahead, down = np.stack([np.cos(yaw), np.sin(yaw), 0 * yaw], -1), np.array([0, 0, -1.0])
    cos, sin, poses = np.cos(tilt)[..., None], np.sin(tilt)[..., None], np.tile(np.eye(4), (*yaw.shape, 1, 1))
    axes = [cos * ahead - sin * down, np.cross(down, ahead), sin * ahead + cos * down]
    poses[..., :3, :] = np.stack([*axes, positions + 0 * ahead], -1)
    return poses


@njit(cache=True, nogil=True)
def clearances(poses: Floats, boxes: Floats, points: Floats, margins: Floats) -> Floats:
    """For each pose, the least distance from the boxes to a point, less its margin. Negative inside."""
    least = np.full(len(poses), _FAR)
    for n in range(len(poses)):
        pose = poses[n]
        for i in range(len(points)):
            a, b, c = points[i, 0] - pose[0, 3], points[i, 1] - pose[1, 3], points[i, 2] - pose[2, 3]
            x = a * pose[0, 0] + b * pose[1, 0] + c * pose[2, 0]
            y = a * pose[0, 1] + b * pose[1, 1] + c * pose[2, 1]
            z = a * pose[0, 2] + b * pose[1, 2] + c * pose[2, 2]
            for k in range(len(boxes)):
                dx, dy = abs(x - boxes[k, 0]) - boxes[k, 2], abs(y - boxes[k, 1]) - boxes[k, 3]
                dz = z - boxes[k, 4]
                gap = max(dx, dy, dz)
                if gap - margins[i] < least[n]:
                    outside = np.sqrt(max(dx, 0.0) ** 2 + max(dy, 0.0) ** 2 + max(dz, 0.0) ** 2)
                    least[n] = min(least[n], outside + min(gap, 0.0) - margins[i])
            if least[n] < -_FAR / 2:
                break
    return least


class Choice(NamedTuple):
    number: int
    clearance: float


def cheapest_clear(
    arm: Arm, poses: Floats, costs: Floats, measure: Callable[[Floats], Floats], failed: Sequence[Floats]
) -> Choice | None:
    """Of the poses in reach, the cheapest that is clear, or else the clearest.

    `measure` gives clearances. A pose costs more the more it resembles one that has `failed`.
    """
    for other in failed:
        shifts = np.linalg.norm(poses[:, :3, 3] - other[:3, 3], axis=1) / 0.03
        turns = (2 - np.abs((poses[:, :3, 1:3] * other[:3, 1:3]).sum(1)).sum(1)) / 0.15
        costs = costs + 2 * np.exp(-(shifts**2) - turns)
    order, best, least = np.argsort(costs)[: np.isfinite(costs).sum()], None, np.inf
    for start in range(0, len(order), _BATCH):
        if costs[(batch := order[start : start + _BATCH])[0]] >= least:
            break
        room = measure(poses[batch])
        scores = costs[batch] + 200 * np.maximum(ROOMY - room, 0) + (10 - 500 * room) * (room < 0)
        for index in np.argsort(scores)[: np.sum(scores < least)]:
            if scores[index] < least and arm.reaches(pose := poses[batch[index]]):
                score = scores[index] + _STRETCH_COST * (not arm.reaches(_farther_out(pose, _SLACK)))
                if score < least:
                    best, least = Choice(int(batch[index]), float(room[index])), score
    return best
