"""The arm's shape, as one convex part for each link, and the distance from a point to a part."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.spatial import ConvexHull

from carryon.conventions import Floats, Floats32
from carryon.robot.kinematics import Chain, link_poses
from carryon.robot.shapes import ball

BASE, ARM, FINGER, LOAD = range(4)
"""The roles of parts. The base only turns on the spot, and the load is what the hand carries."""

PLANES = 128


class Hull(NamedTuple):
    """The arguments of `convex_part`."""

    vertices: Floats
    role: int
    frame: int
    slide: Sequence[float] = (0.0, 0.0, 0.0)


class Body(NamedTuple):
    """Each part lies inside a box and behind its planes."""

    roles: NDArray[np.int64]
    frames: NDArray[np.int64]
    """Which of `link_poses` a part moves with."""
    slides: Floats
    """(P, 3): how far a part moves in its frame for each metre of gripper width."""
    centres: Floats
    """(P, 3), of the boxes, in the parts' frames."""
    halves: Floats32
    """(P, 3)"""
    planes: Floats32
    """(P, 4, PLANES): outward normal and offset, about the box's centre."""

    @property
    def tool_frame(self) -> int:
        return int(self.frames.max())

    def only(self, parts: slice | NDArray[np.bool_]) -> "Body":
        return Body._make(field[parts] for field in self)


def convex_part(vertices: Floats, role: int, frame: int, slide: Sequence[float] = (0.0, 0.0, 0.0)) -> Body:
    """A body of one part that contains the vertices' convex hull."""
    low, high = vertices.min(0), vertices.max(0)
    centre, half = (low + high) / 2, (high - low) / 2
    hull = ConvexHull(vertices - centre)
    faces = hull.points[hull.simplices].mean(1)
    heights = faces @ hull.equations[:, :3].T + hull.equations[:, 3]
    # Any subset of the faces bounds the hull. Take each time the one that lies deepest inside the rest.
    distances, chosen = np.full(len(faces), -np.inf), []
    for _ in range(PLANES):
        chosen.append(distances.argmin())
        distances = np.maximum(distances, heights[:, chosen[-1]])
    planes = np.ascontiguousarray(hull.equations[chosen].T[None], np.float32)
    return Body(
        np.array([role]),
        np.array([frame]),
        np.array([slide]),
        centre[None],
        np.array([half], np.float32),
        planes,
    )


def join(*bodies: Body) -> Body:
    return Body(*(np.concatenate(arrays) for arrays in zip(*bodies, strict=True)))


def fr3_body() -> Body:
    from carryon.robot.description import load_robot

    return load_robot().body


def with_spheres(body: Body, spheres: Iterable[tuple[Sequence[float], float]]) -> Body:
    """The body and what is fixed to its hand: spheres, each a centre in the tool's frame and a radius."""
    return join(body, *(convex_part(np.add(c, r * ball()), ARM, body.tool_frame) for c, r in spheres))


@njit(cache=True)
def place_parts(chain: Chain, body: Body, joints: Floats, width: float) -> Floats32:
    """(P, 3, 4) base-frame poses of the parts' boxes."""
    links = link_poses(chain, joints)
    poses = np.empty((len(body.roles), 3, 4), np.float32)
    for part in range(len(poses)):
        link = body.frames[part]
        for row in range(3):
            origin = links[link, row, 3]
            for axis in range(3):
                poses[part, row, axis] = links[link, row, axis]
                origin += links[link, row, axis] * (
                    body.centres[part, axis] + body.slides[part, axis] * width
                )
            poses[part, row, 3] = origin
    return poses


@njit(cache=True)
def travels(body: Body, before: Floats32, after: Floats32) -> Floats:
    """For each part, how far the corner of its box is moved that is moved most."""
    lengths = np.zeros(len(before))
    for part in range(len(before)):
        for corner in range(8):
            squared = 0.0
            for row in range(3):
                shift = after[part, row, 3] - before[part, row, 3]
                for axis in range(3):
                    arm = body.halves[part, axis] * (2 * (corner >> axis & 1) - 1)
                    shift += (after[part, row, axis] - before[part, row, axis]) * arm
                squared += shift * shift
            lengths[part] = max(lengths[part], np.sqrt(squared))
    return lengths


@njit(cache=True, fastmath=True)
def into_part(poses: Floats32, part: int, x: Any, y: Any, z: Any) -> tuple[float, float, float]:
    """A base-frame point in the frame of a part's box."""
    x, y, z = x - poses[part, 0, 3], y - poses[part, 1, 3], z - poses[part, 2, 3]
    return (
        poses[part, 0, 0] * x + poses[part, 1, 0] * y + poses[part, 2, 0] * z,
        poses[part, 0, 1] * x + poses[part, 1, 1] * y + poses[part, 2, 1] * z,
        poses[part, 0, 2] * x + poses[part, 1, 2] * y + poses[part, 2, 2] * z,
    )


@njit(cache=True, fastmath=True)
def box_distance(halves: Floats32, part: int, x: float, y: float, z: float) -> Any:
    """From a point in a part's frame to its box; negative inside."""
    zero = np.float32(0)
    a, b, c = abs(x) - halves[part, 0], abs(y) - halves[part, 1], abs(z) - halves[part, 2]
    outside = np.sqrt(max(a, zero) * max(a, zero) + max(b, zero) * max(b, zero) + max(c, zero) * max(c, zero))
    return outside + min(max(a, b, c), zero)


@njit(cache=True, fastmath=True)
def plane_distance(planes: Floats32, part: int, x: float, y: float, z: float) -> Any:
    """From a point in a part's frame to the farthest plane. It never exceeds the distance to the link."""
    # Positive floats order as their bits do, and only the integer maximum vectorises.
    shift, highest = np.float32(4), np.int32(0)
    for k in range(PLANES):
        height = planes[part, 0, k] * x + planes[part, 1, k] * y + planes[part, 2, k] * z + planes[part, 3, k]
        highest = max(highest, np.float32(height + shift).view(np.int32))
    return np.int32(highest).view(np.float32) - shift


@njit(cache=True, fastmath=True)
def nearest_parts(
    body: Body, poses: Floats32, points: Floats32, within: float
) -> tuple[Floats32, NDArray[np.int64]]:
    """For each of (N, 3) points, the distance to the body, at most `within`, and the part, or -1."""
    count, halves, planes = len(points), body.halves, body.planes
    distances, parts = np.empty(count, np.float32), np.empty(count, np.int64)
    columns, rough = np.empty((3, count), np.float32), np.empty(count, np.float32)
    for i in range(count):
        distances[i], parts[i] = within, -1
        columns[0, i], columns[1, i], columns[2, i] = points[i, 0], points[i, 1], points[i, 2]
    for part in range(len(poses)):
        for i in range(count):
            x, y, z = into_part(poses, part, columns[0, i], columns[1, i], columns[2, i])
            rough[i] = box_distance(halves, part, x, y, z)
        for i in range(count):
            if rough[i] < distances[i]:
                x, y, z = into_part(poses, part, columns[0, i], columns[1, i], columns[2, i])
                distance = max(rough[i], plane_distance(planes, part, x, y, z))
                if distance < distances[i]:
                    distances[i], parts[i] = distance, part
    return distances, parts
