"""The arm's surface, link by link. The hand is left out, as labs fix all sorts of things to it."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from carryon.conventions import Floats
from carryon.errors import CarryOnError
from carryon.geometry import transformed
from carryon.robot.description import DEFAULT_ROBOT, Robot, load_robot
from carryon.robot.files import HULL, VISUAL
from carryon.robot.kinematics import link_poses
from carryon.robot.shapes import geom_triangles

try:
    import open3d as o3d
except ImportError as error:
    raise CarryOnError(
        f"Calibrated cameras need Open3D ({error}): pip install '.[hardware]' in CarryOn's folder, "
        "and install libusb-1.0-0."
    ) from error

__all__ = ["ArmModel", "LinkSurface", "arm_model", "o3d"]


class LinkSurface(NamedTuple):
    """Points on the links and their outward normals: (links, N, 3), each in its link's frame."""

    points: Floats
    normals: Floats
    link_poses: Callable[[Floats], Floats]

    def at(self, joints: Floats) -> tuple[Floats, Floats]:
        """Both as (links * N, 3), in the base's frame."""
        poses = self.link_poses(joints)
        turns = poses[:, :3, :3].transpose(0, 2, 1)
        return (self.points @ turns + poses[:, None, :3, 3]).reshape(-1, 3), (self.normals @ turns).reshape(
            -1, 3
        )


class ArmModel:
    def __init__(self, robot: Robot, visual: bool) -> None:
        """With `visual` it has a real arm's shape, and without it the simulated cameras' convex links."""
        self._robot, model = robot, robot.spec(visual).compile()
        meshes: dict[int, list[tuple[Floats, Any]]] = {}
        for geom in np.flatnonzero(model.geom_group == (VISUAL if visual else HULL)):
            mount = robot.mounts.get(model.body(model.geom_bodyid[geom]).name)
            if mount and mount.frame <= len(robot.joints):
                vertices, faces = geom_triangles(model, geom)
                meshes.setdefault(mount.frame, []).append((transformed(vertices, mount.T_frame_link), faces))
        self._frames, self._scenes, self._boxes = sorted(meshes), [], []
        for frame in self._frames:
            self._scenes.append(scene := o3d.t.geometry.RaycastingScene(nthreads=1))
            for vertices, faces in meshes[frame]:
                scene.add_triangles(_tensor(vertices), _tensor(faces, np.uint32))
            corners = np.vstack([vertices for vertices, _ in meshes[frame]])
            self._boxes.append((corners.min(0), corners.max(0)))
        self._link_poses(robot.home)  # compiled now, and not at the first step

    def link_pose(self, link: str | None, joints: Floats) -> Floats:
        """`T_base_link` of a camera's link. None is the base."""
        return self._robot.link_pose(joints, link) if link else np.eye(4)

    def _link_poses(self, joints: Floats) -> Floats:
        poses: Floats = link_poses(self._robot.chain, np.array(joints, float))[self._frames]
        return poses

    def skin(self, count: int) -> LinkSurface:
        """So many points of each link. Rays from outside find them, as the meshes have inner faces too."""
        random, points, normals = np.random.default_rng(0), [], []
        for scene, (low, high) in zip(self._scenes, self._boxes, strict=True):
            directions = random.normal(size=(4 * count, 3))
            directions /= np.linalg.norm(directions, axis=1, keepdims=True)
            origins = random.uniform(low, high, directions.shape) - directions
            hits = scene.cast_rays(_tensor(np.hstack([origins, directions])), nthreads=1)
            ranges, faces = hits["t_hit"].numpy(), hits["primitive_normals"].numpy()
            slant = np.sum(faces * directions, axis=1)
            kept = np.flatnonzero(np.isfinite(ranges) & (np.abs(slant) > 0.2))[:count]
            points.append(origins[kept] + ranges[kept, None] * directions[kept])
            normals.append(-np.sign(slant[kept, None]) * faces[kept])
        return LinkSurface(np.array(points), np.array(normals), self._link_poses)

    def hides(self, joints: Floats, points: Floats, eye: Floats) -> NDArray[np.bool_]:
        """For each base-frame point, whether the arm lies between it and the eye."""
        hidden = np.zeros(len(points), bool)
        for scene, pose in zip(self._scenes, self._link_poses(joints), strict=True):
            rays = np.hstack(
                [np.tile((eye - pose[:3, 3]) @ pose[:3, :3], (len(points), 1)), (points - eye) @ pose[:3, :3]]
            )
            hidden |= scene.test_occlusions(_tensor(rays), tfar=0.998, nthreads=1).numpy()
        return hidden


@cache
def arm_model(visual: bool, robot: str = DEFAULT_ROBOT) -> ArmModel:
    return ArmModel(load_robot(robot), visual)


def _tensor(values: Floats, kind: type = np.float32) -> Any:
    return o3d.core.Tensor.from_numpy(np.ascontiguousarray(values, kind))
