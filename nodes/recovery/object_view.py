"""One look at an object: its points, its size, what it stands on and what is round it."""

from dataclasses import dataclass

import numpy as np

from carryon.conventions import Floats
from carryon.geometry import back_project
from carryon.messages.perception import Sightings
from carryon.messages.rig import Frames, State
from carryon.skills.schema import Shape
from carryon.world.relations import centre
from carryon.world.supports import TABLE_HEIGHTS, find_table, height_under

from .grasping.clearance import NAMED, UNRECOGNISED, Arm, clearances

HEADINGS = np.radians(np.arange(0, 360, 7.5))
_ROWS, _VOXEL = 256, 0.006
_NEAR, _HIGHEST = 0.24, 0.3
_ROUGHNESS = 0.008
"""Anything lower is taken for the surface that it lies on."""
_SAME_SURFACE, _SAME_NAME = (0.009, 0.025), (0.012, 0.06)
_WIDE_SHARE = 0.3
"""Spare room from an unrecognised thing counts for less: the shield's margin grows with the arm's speed."""
_SPILL = 0.2
"""The largest share of an object's points that may be another's."""


@dataclass(frozen=True)
class Surroundings:
    arm: Arm
    floor: float
    obstacles: Floats
    margins: Floats
    """For each point of `obstacles`, how far the shield keeps the hand from it."""

    @property
    def unknown(self) -> Floats:
        return self.obstacles[self.margins > NAMED]

    def clearances(self, poses: Floats, hand: Floats) -> Floats:
        """Beyond the margins, on the whole way in. Only the fingertips may come down to the floor."""
        down = -poses[:, 2, :3]
        depths = down[:, :2] @ hand[:, :2].T + np.abs(down[:, :2]) @ hand[:, 2:4].T + down[:, 2:] * hand[:, 4]
        over_floor = poses[:, 2, 3] - depths.max(1) - self.floor + _ROUGHNESS
        room, wide = (
            clearances(poses, hand, self.obstacles[some], self.margins[some])
            for some in (self.margins <= NAMED, self.margins > NAMED)
        )
        room = np.minimum(room, np.minimum(wide, _WIDE_SHARE * wide))
        return np.where(over_floor < 0, np.minimum(room, over_floor), room)


@dataclass(frozen=True)
class ObjectView:
    arm: Arm
    points: Floats
    table: float
    floor: float
    """The height of what the object lies on, such as a plate."""
    around: Surroundings

    @property
    def centre(self) -> Floats:
        return centre(self.points)

    @property
    def top(self) -> float:
        """Without a stalk or a leaf."""
        return float(np.percentile(self.points[:, 2], 90))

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


def spacing_of(points: Floats, neighbour: int = 2) -> float:
    """How far apart they lie, which grows with a thing's size."""
    from scipy.spatial import KDTree  # it takes a third of a second, which most runs need not pay

    return float(np.percentile(KDTree(points).query(points, k=[min(neighbour, len(points))])[0], 90))


def scan(arm: Arm, frames: Frames, state: State) -> Floats:
    """All cameras' points, one a voxel, without the robot's own."""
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
    return np.compress(~arm.covers(state, points), points, axis=0)


def view_of(arm: Arm, name: str, sightings: Sightings, cloud: Floats) -> ObjectView | None:
    if (target := sightings.find(name)) is None:
        return None
    points, table = _without_spill(target.points), find_table(cloud, np.inf) or 0.0
    cloud = without(_near(cloud, points), points)
    floor = height_under(points, cloud, table)
    return ObjectView(arm, points, table, floor, surroundings(arm, points, floor, sightings, cloud))


def surroundings(arm: Arm, thing: Floats, floor: float, sightings: Sightings, cloud: Floats) -> Surroundings:
    """What rises above `floor` round a thing."""
    from scipy.spatial import KDTree

    cloud = _near(cloud[cloud[:, 2] > floor + _ROUGHNESS], thing)
    # A stray depth has few neighbours.
    cloud = cloud[KDTree(cloud).query_ball_point(cloud, 0.015, return_length=True) > 3]
    margins = np.full(len(cloud), UNRECOGNISED)
    for points in (sighting.points for sighting in sightings.objects):
        margins[KDTree(points).query(cloud)[0] < np.clip(spacing_of(points, 5), *_SAME_NAME)] = NAMED
    return Surroundings(arm, floor, cloud, margins)


def without(cloud: Floats, thing: Floats) -> Floats:
    from scipy.spatial import KDTree

    same = np.clip(spacing_of(thing, 5), *_SAME_SURFACE)
    return cloud[np.isinf(KDTree(thing).query(cloud, distance_upper_bound=same)[0])]


def _near(cloud: Floats, thing: Floats) -> Floats:
    ways = cloud - centre(thing)
    return np.compress((np.hypot(*ways[:, :2].T) < _NEAR) & (ways[:, 2] < _HIGHEST), cloud, axis=0)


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
