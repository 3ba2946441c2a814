"""One look at an object: its points, its size, what it stands on and what is round it."""

from dataclasses import dataclass

import numpy as np

from carryon.conventions import Floats
from carryon.geometry import back_project
from carryon.messages.perception import Sightings
from carryon.messages.rig import Frames
from carryon.skills.schema import Shape
from carryon.world.relations import centre
from carryon.world.supports import TABLE_HEIGHTS, find_table, height_under

from .grasping.clearance import NAMED, UNRECOGNISED, Arm, distances_to_hand

HEADINGS = np.radians(np.arange(0, 360, 7.5))
_ROWS, _VOXEL = 256, 0.006
_NEAR, _HIGHEST = 0.24, 0.3
_ROUGHNESS = 0.008
"""Anything lower is taken for the surface that it lies on."""
_SAME_SURFACE, _BORROWED_NAME = (0.009, 0.025), 0.02
_SPILL = 0.2
"""The largest share of an object's points that may be another's."""


@dataclass(frozen=True)
class ObjectView:
    arm: Arm
    points: Floats
    table: float
    floor: float
    """The height of what the object lies on, such as a plate."""
    obstacles: Floats
    margins: Floats
    """For each point of `obstacles`, how far the shield keeps the hand from it."""

    @property
    def centre(self) -> Floats:
        return centre(self.points)

    @property
    def top(self) -> float:
        return top_of(self.points)

    @property
    def size(self) -> tuple[float, float, float]:
        """Length, width and height."""
        spans = np.ptp(self.points[:, :2] @ [np.cos(HEADINGS), np.sin(HEADINGS)], axis=0)
        narrowest = int(spans.argmin())
        return float(spans[narrowest - len(HEADINGS) // 4]), float(spans[narrowest]), self.top - self.floor

    @property
    def shape(self) -> Shape:
        length, width, height = self.size
        if width > self.arm.max_width:
            return "wide"
        return "tall" if height > 1.25 * length else "long" if length > 1.4 * width else "compact"


def top_of(points: Floats) -> float:
    """Without a stalk or a leaf."""
    return float(np.percentile(points[:, 2], 90))


def scan(arm: Arm, frames: Frames, tool: Floats) -> Floats:
    """All cameras' points, one a voxel, without the hand's own."""
    clouds = []
    for frame in frames.views:
        stride = max(1, round(len(frame.depth) / _ROWS))
        depth = frame.depth[::stride, ::stride]
        rows, columns = np.nonzero((depth > 0) & (depth < 3))
        clouds.append(back_project(frame, rows * stride, columns * stride))
    points = np.vstack(clouds)
    points = points[(np.hypot(*points[:, :2].T) < arm.span + 0.3) & (points[:, 2] > TABLE_HEIGHTS[0])]
    voxels = np.floor(points / _VOXEL).astype(np.int64) & 0xFFF
    points = points[np.unique(voxels @ [1 << 24, 1 << 12, 1], return_index=True)[1]]
    outside: Floats = points[distances_to_hand(points, tool, arm.open_hand).min(0) > 0.015]
    return outside


def view_of(arm: Arm, name: str, sightings: Sightings, cloud: Floats) -> ObjectView | None:
    from scipy.spatial import KDTree  # it takes a third of a second, which most runs need not pay

    if (target := sightings.find(name)) is None:
        return None
    points, table = _without_spill(target.points), find_table(cloud, np.inf) or 0.0
    cloud = cloud[np.linalg.norm((cloud - centre(points))[:, :2], axis=1) < _NEAR]
    cloud = cloud[cloud[:, 2] < points[:, 2].min() + _HIGHEST]
    # The points of a large object lie far apart.
    own = KDTree(points)
    spacing = np.percentile(own.query(points, k=[min(5, len(points))])[0], 90)
    cloud = cloud[own.query(cloud)[0] > np.clip(spacing, *_SAME_SURFACE)]
    floor = height_under(points, cloud, table)
    cloud = cloud[cloud[:, 2] > floor + _ROUGHNESS]
    # A stray depth has few neighbours.
    cloud = cloud[KDTree(cloud).query_ball_point(cloud, 0.015, return_length=True) > 3]
    named = np.vstack([sighting.points for sighting in sightings.objects])
    margins = np.where(KDTree(named).query(cloud)[0] < _BORROWED_NAME, NAMED, UNRECOGNISED)
    return ObjectView(arm, points, table, floor, cloud, margins)


def _without_spill(points: Floats) -> Floats:
    """A mask's edge falls on a wall or a rim in front of the object too. A knob is apart, but above it."""
    from scipy.cluster.hierarchy import fcluster, linkage

    tree = linkage(points)
    link = max(_SAME_SURFACE[0], 2.5 * float(np.median(tree[:, 2])))
    pieces = fcluster(tree, link, "distance")
    sizes = np.bincount(pieces)
    body = sizes[pieces] >= min(_SPILL * len(points), sizes.max())
    along = points[:, :2] @ [np.cos(HEADINGS), np.sin(HEADINGS)]
    above = np.bincount(pieces, (along < along[body].max(0)).all(1)) > 0.9 * sizes
    kept: Floats = points[body | above[pieces]]
    return kept if len(kept) > (1 - _SPILL) * len(points) else points.copy()
