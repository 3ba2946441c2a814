"""The paper's rival, VLSA: a control barrier function between a gripper ellipsoid and obstacle ellipsoids.

Each step a quadratic programme finds the tool velocity nearest the policy's for which no gap h shrinks
faster than `rate` x h. It is given the map of `full`, with its calibration and its memory.
"""

import numpy as np

from carryon.conventions import Floats
from carryon.messages.control import Directive, Release
from carryon.nodes.shield.public import Chunk, FullShield, Outlook, follow_poses, least_change, margins
from carryon.robot.body import Body
from carryon.robot.shapes import CUBE

_MIN_VOXELS = 15
_SAMPLES = 200

Ellipsoid = tuple[Floats, Floats]
"""A centre and a matrix Q. Along a unit vector n, the ellipsoid extends sqrt(n Q n)."""


class BarrierShield(FullShield):
    foresight = 0.0
    rate = 8.0
    margin = 0.015

    def restart(self) -> None:
        super().restart()
        self._gripper: tuple[Body, Ellipsoid] | None = None

    def decide(self, outlook: Outlook, chunk: Chunk | None, directive: Directive) -> Release | None:
        if chunk is None:
            return None
        (centre, shape), turn, position = self._gripper_in_tool(), outlook.tool[:3, :3], outlook.tool[:3, 3]
        gripper = turn @ centre + position, turn @ shape @ turn.T
        gaps = [gap(gripper, obstacle) for obstacle in self._obstacles()]
        normals = np.array([normal for normal, _ in gaps]).reshape(-1, 3)
        pose = chunk.poses[0].copy()
        wanted = (pose[:3, 3] - position) / outlook.state.period
        wanted *= min(1.0, outlook.speed / max(float(np.linalg.norm(wanted)), 1e-9))
        shortfalls = -self.rate * (np.array([h for _, h in gaps]) - self.margin) - normals @ wanted
        if active := (shortfalls > 0).any():
            pose[:3, 3] = position + (wanted + least_change(normals, shortfalls)) * outlook.state.period
        return Release(
            joints=follow_poses(outlook.chain, outlook.start, pose[None], outlook.speed, outlook.floor),
            gripper=chunk.gripper[:1],
            action="steer" if active else "pass",
            reason="the barrier is active" if active else "",
        )

    def _gripper_in_tool(self) -> Ellipsoid:
        body = self.perception.load.body
        if self._gripper is None or self._gripper[0] is not body:
            parts = body.frames == body.tool_frame
            corners = body.centres[parts, None] + CUBE * body.halves[parts, None]
            self._gripper = body, enclosing_ellipsoid(corners.reshape(-1, 3))
        return self._gripper[1]

    def _obstacles(self) -> list[Ellipsoid]:
        voxels = self.perception.map.voxels[np.isin(self.perception.kinds(), margins.HAZARDS)]
        large = np.flatnonzero(np.bincount(voxels["cluster"]) >= _MIN_VOXELS)
        clouds = [voxels["point"][voxels["cluster"] == cluster].astype(np.float64) for cluster in large]
        return [enclosing_ellipsoid(cloud[:: len(cloud) // _SAMPLES + 1]) for cloud in clouds]


def enclosing_ellipsoid(points: Floats) -> Ellipsoid:
    """Of nearly the least volume, by Titterington's multiplicative weights."""
    lifted, weights = np.column_stack([points, np.ones(len(points))]), np.full(len(points), 1 / len(points))
    for _ in range(25):
        weights *= ((lifted @ np.linalg.inv(lifted.T * weights @ lifted + 1e-9 * np.eye(4))) * lifted).sum(1)
        weights /= weights.sum()
    offsets = points - weights @ points
    shape = offsets.T * weights @ offsets + 1e-6 * np.eye(3)
    return weights @ points, shape * ((offsets @ np.linalg.inv(shape)) * offsets).sum(1).max()


def gap(gripper: Ellipsoid, obstacle: Ellipsoid) -> tuple[Floats, float]:
    """The best separating direction, toward the gripper, and the distance between two ellipsoids."""
    between = gripper[0] - obstacle[0]
    normal = between / np.linalg.norm(between)
    for _ in range(20):
        bulge = sum(shape / np.sqrt(normal @ shape @ normal) for _, shape in (gripper, obstacle))
        distance = float(normal @ between - normal @ bulge @ normal)
        normal = np.linalg.solve(bulge + max(distance, 0) * np.eye(3), between)
        normal /= np.linalg.norm(normal)
    return normal, distance
