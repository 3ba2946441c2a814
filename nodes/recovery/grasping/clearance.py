"""Whether the hand fits at a pose, and the arm reaches it. This only ranks poses: the shield decides.

All of recovery's poses are of the gripper's grip frame, whose fingers close along y.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from carryon.config.workspace import Sphere
from carryon.conventions import Floats
from carryon.geometry import pointing_down, transformed, yaw_of
from carryon.robot.description import Robot

if TYPE_CHECKING:
    from carryon.robot.body import Hull

NAMED, UNRECOGNISED = 0.0025, 0.021
"""The shield's margins and a little for its prediction error, less the 2 mm by which the boxes are loose."""

_SLICE, _PAD_LENGTH = 0.003, 0.018
_GROWTH, _LOOSENING = 0.001, 0.07
"""How much a box may exceed the hand: at the fingertips, and more for each metre behind them."""
_SLACK = 0.02
"""An arm that could go this much farther out is not stretched straight."""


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
        self._home = robot.tool_pose(robot.home) @ self.T_tool_grip
        wrist_centred = [*robot.home[:-1], robot.limits[-1].mean()]
        self._easy_yaw = yaw_of(robot.tool_pose(wrist_centred) @ self.T_tool_grip)
        radii = np.arange(0.1, robot.chain.workspace.reach, 0.02)
        self.span = max((float(r) for r in radii if self.reaches(pointing_down((r, 0, 0.02)))), default=0.1)
        """How far out it gets at the base's height with the fingers down."""

    def reaches(self, pose: Floats) -> bool:
        from carryon.robot.kinematics import reaches, solve_joints

        chain, goal = self._robot.chain, pose @ self.T_grip_tool
        joints = solve_joints(chain, solve_joints(chain, chain.posture, goal), goal)
        within = chain.workspace.core < np.hypot(*goal[:2, 3]) < chain.workspace.reach
        return bool(within) and reaches(chain, joints, goal)

    def look_out(self, position: tuple[float, float, float]) -> Floats:
        """With the fingers down at a position, or at home if the arm cannot do that."""
        return pose if self.reaches(pose := pointing_down(position)) else self._home

    def drawn_in(self, pose: Floats) -> Floats:
        """The pose, or one up to 10 cm nearer to the base at which the arm isn't stretched straight."""
        outward = np.zeros((4, 4))
        outward[:2, 3] = pose[:2, 3] / np.hypot(*pose[:2, 3])
        nearer = (pose - distance * outward for distance in np.arange(0, 0.101, 0.01))
        return next((near for near in nearer if self.reaches(near + _SLACK * outward)), pose)

    def easy_yaw(self, yaw: float, position: Floats) -> float:
        """Of a yaw and its opposite, the nearer to that at home and to the middle of the wrist's range."""
        middle = (np.clip(self._easy_yaw, -0.7, 0.7) + np.arctan2(position[1], position[0])) / 2
        return float(middle + (yaw - middle + np.pi / 2) % np.pi - np.pi / 2)

    def _surface(self, hull: "Hull", width: float) -> Floats:
        """Points along the edges of a part's hull."""
        from scipy.spatial import ConvexHull

        vertices = hull.vertices + np.multiply(hull.slide, width)
        if hull.frame == len(self._robot.joints):
            tool = self._robot.chain.offsets[-1]
            vertices = (vertices - tool[:3, 3]) @ tool[:3, :3]
        corners = transformed(vertices, self.T_grip_tool)[ConvexHull(vertices, qhull_options="QJ").simplices]
        return np.linspace(corners, np.roll(corners, 1, axis=1), 24).reshape(-1, 3)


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


def distances_to_hand(points: Floats, pose: Floats, boxes: Floats) -> Floats:
    """(boxes, points), negative inside."""
    x, y, z = pose[:3, :3].T @ (points - pose[:3, 3]).T
    middle_x, middle_y, half_x, half_y, end = boxes.T[:, :, None]
    beyond = np.array([np.abs(x - middle_x) - half_x, np.abs(y - middle_y) - half_y, z - end])
    outside = np.maximum(beyond, 0)
    distances: Floats = np.sqrt((outside * outside).sum(0)) + np.minimum(beyond.max(0), 0)
    return distances
