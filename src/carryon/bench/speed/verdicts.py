"""One job, done three ways: a depth frame to 1 cm obstacle voxels without the arm, then a chunk's sweep."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy.spatial import ConvexHull

from carryon.conventions import Floats
from carryon.errors import CarryOnError
from carryon.messages.rig import Frame
from carryon.nodes.shield.public import SELF_PAD, ObstacleMap, Scene, depth, gather, margins, sweep
from carryon.robot.body import BASE, fr3_body, place_parts
from carryon.robot.description import load_robot
from carryon.robot.kinematics import fr3_chain, link_poses
from carryon.robot.model import MAX_WIDTH
from carryon.world.margins import NARROW, WIDE

_FLOOR = 0.015
_FILTER_SPACING, _SWEPT_POINTS = 0.015, 400


class Workload(NamedTuple):
    frame: Frame
    path: Floats
    """(13, 7): the arm's joints in the frame, and then a chunk."""


class Kernels:
    """The shield's own functions."""

    def __init__(self) -> None:
        self._map, self._chain, self._body = ObstacleMap(fr3_chain().workspace), fr3_chain(), fr3_body()
        self._table = margins.margin_table(self._body, np.zeros(len(self._body.roles)))[:1]

    def is_clear(self, job: Workload) -> bool:
        view, poses = (
            depth.view_of(job.frame, job.frame.T_base_camera),
            place_parts(self._chain, self._body, job.path[0], MAX_WIDTH),
        )
        points = self._map.observe(view, _FLOOR - NARROW, 0.0, self._body, poses)[1]
        kinds = np.full(len(points), margins.UNRECOGNISED)
        obstacles = gather(
            points, kinds, kinds, np.zeros_like(points), np.empty((0, 2, 3)), kinds[:0], self._map.grid
        )
        scene = Scene(self._chain, self._body, MAX_WIDTH, obstacles, 0.0, 0.0)
        allowed = np.ascontiguousarray(self._table[..., obstacles.kinds], np.float32)
        return all(sweep(scene, allowed, *line, 0.0)[0] < 0 for line in pairwise(job.path))


class Coal:
    """MoveIt's method: an octree of the points, against each link's convex hull at each pose.

    It is let off lightly. The points come from Open3D, thinned and without the arm, and no rays are cast.
    """

    def __init__(self) -> None:
        try:
            import coal
        except ImportError as error:
            raise CarryOnError(f"The variant coal needs the `dev` extra: {error}") from error

        self._coal, self._points, self._links = coal, Open3D(), []
        self._request = coal.CollisionRequest()
        self._request.security_margin = WIDE - depth.VOXEL / 2
        for vertices, role, link, slide in load_robot().hulls:
            hull, corners, faces = (
                ConvexHull(vertices + np.multiply(slide, MAX_WIDTH)),
                coal.StdVec_Vec3s(),
                coal.StdVec_Triangle(),
            )
            corners.extend(list(hull.points[hull.vertices]))
            faces.extend(
                [coal.Triangle(*face) for face in np.searchsorted(hull.vertices, hull.simplices).tolist()]
            )
            self._links += [(link, coal.Convex(corners, faces))] * (role != BASE)

    def is_clear(self, job: Workload) -> bool:
        coal, tree = (
            self._coal,
            self._coal.makeOctree(np.asarray(self._points.obstacles(job).points), depth.VOXEL),
        )
        for joints in job.path[1:]:
            poses = link_poses(fr3_chain(), joints)
            for link, hull in self._links:
                pose = coal.Transform3s(poses[link, :3, :3], poses[link, :3, 3])
                if coal.collide(hull, pose, tree, coal.Transform3s(), self._request, coal.CollisionResult()):
                    return False
        return True


class Open3D:
    """The usual calls. It is let off lightly: no filter for flying pixels, and 400 points at 12 poses."""

    def __init__(self) -> None:
        try:
            import open3d
        except ImportError as error:
            raise CarryOnError(f"The variant open3d needs the `hardware` extra: {error}") from error
        self._o3d = open3d
        open3d.utility.set_max_threads(1)
        open3d.utility.random.seed(0)
        rear, extent, top = depth.extent_of(depth.grid_for(fr3_chain().workspace))
        self._box = open3d.geometry.AxisAlignedBoundingBox((-rear, -extent, _FLOOR), (extent, extent, top))
        self._surface: list[tuple[int, Floats]] = []
        swept = []
        for vertices, role, link, slide in load_robot().hulls:
            hull = self._cloud(vertices + np.multiply(slide, MAX_WIDTH)).compute_convex_hull()[0]
            points = np.asarray(
                hull.sample_points_uniformly(int(hull.get_surface_area() / _FILTER_SPACING**2)).points
            )
            # Where a link is hollow, its surface lies inside the hull.
            self._surface += [(link, points), (link, (points[::6] + points.mean(0)) / 2)]
            swept += [(link, points)] * (role != BASE)
        self._swept = [(link, points[: _SWEPT_POINTS // len(swept)]) for link, points in swept]

    def is_clear(self, job: Workload) -> bool:
        distances = self._posed(self._swept, job.path[1:]).compute_point_cloud_distance(self.obstacles(job))
        return bool(np.min(distances) >= WIDE)

    def obstacles(self, job: Workload) -> Any:
        o3d, k, (height, width) = self._o3d, job.frame.intrinsics, job.frame.depth.shape
        lens = o3d.camera.PinholeCameraIntrinsic(width, height, k[0, 0], k[1, 1], k[0, 2], k[1, 2])
        cloud = o3d.geometry.PointCloud.create_from_depth_image(
            o3d.geometry.Image(job.frame.depth), lens, np.linalg.inv(job.frame.T_base_camera), depth_scale=1.0
        )
        voxels = cloud.crop(self._box).voxel_down_sample(depth.VOXEL)
        apart = (
            np.asarray(voxels.compute_point_cloud_distance(self._posed(self._surface, job.path[:1])))
            > SELF_PAD + _FILTER_SPACING
        )
        return voxels.select_by_index(np.flatnonzero(apart))

    def _posed(self, parts: list[tuple[int, Floats]], path: Floats) -> Any:
        poses = np.array([link_poses(fr3_chain(), joints) for joints in path])
        moved = [
            points @ poses[:, link, :3, :3].swapaxes(1, 2) + poses[:, link, None, :3, 3]
            for link, points in parts
        ]
        return self._cloud(np.concatenate(moved, axis=1).reshape(-1, 3))

    def _cloud(self, points: Floats) -> Any:
        return self._o3d.geometry.PointCloud(self._o3d.utility.Vector3dVector(points))
