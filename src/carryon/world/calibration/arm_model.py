"""The arm's surface, link by link. The hand is left out, as labs fix all sorts of things to it."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from carryon.conventions import Floats
from carryon.errors import CarryOnError
from carryon.robot.description import load_robot
from carryon.robot.kinematics import fr3_chain, link_poses

try:
    import open3d as o3d
except ImportError as error:
    raise CarryOnError(
        f"Calibrated cameras need Open3D ({error}): pip install '.[hardware]' in CarryOn's folder, "
        "and install libusb-1.0-0."
    ) from error

__all__ = ["LINKS", "ArmModel", "LinkSurface", "arm_model", "o3d"]

LINKS = 8
_T_LINK7_FLANGE = np.array([[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0.107], [0, 0, 0, 1]])
_VISUAL, _HULL = 2, 3
"""The model's geom groups."""


def _links(joints: Floats) -> Floats:
    return link_poses(fr3_chain(), np.array(joints, float))[:LINKS]


class LinkSurface(NamedTuple):
    """Points on the links and their outward normals: (LINKS, N, 3), each in its link's frame."""

    points: Floats
    normals: Floats

    def at(self, joints: Floats) -> tuple[Floats, Floats]:
        """Both as (LINKS * N, 3), in the base's frame."""
        poses = _links(joints)
        turns = poses[:, :3, :3].transpose(0, 2, 1)
        return (self.points @ turns + poses[:, None, :3, 3]).reshape(-1, 3), (self.normals @ turns).reshape(
            -1, 3
        )


class ArmModel:
    def __init__(self, visual: bool) -> None:
        """With `visual` it has a real arm's shape, and without it the simulated cameras' convex links."""
        import mujoco

        model = load_robot().spec(visual).compile()
        self._scenes, self._boxes = [], []
        for link in range(LINKS):
            scene, placed = o3d.t.geometry.RaycastingScene(nthreads=1), []
            own = model.geom_bodyid == model.body(f"fr3_link{link}").id
            for geom in np.flatnonzero(own & (model.geom_group == (_VISUAL if visual else _HULL))):
                mesh, turn = model.geom_dataid[geom], np.empty(9)
                mujoco.mju_quat2Mat(turn, model.geom_quat[geom])
                vertices = model.mesh_vert[model.mesh_vertadr[mesh] :][: model.mesh_vertnum[mesh]]
                faces = model.mesh_face[model.mesh_faceadr[mesh] :][: model.mesh_facenum[mesh]]
                placed.append(vertices @ turn.reshape(3, 3).T + model.geom_pos[geom])
                scene.add_triangles(_tensor(placed[-1]), _tensor(faces, np.uint32))
            self._scenes.append(scene)
            self._boxes.append((np.vstack(placed).min(0), np.vstack(placed).max(0)))

    def link_pose(self, link: str | None, joints: Floats) -> Floats:
        """`T_base_link` of a camera's link. None is the base."""
        if link is None:
            return np.eye(4)
        pose: Floats = _links(joints)[7] @ _T_LINK7_FLANGE
        return pose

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
        return LinkSurface(np.array(points), np.array(normals))

    def hides(self, joints: Floats, points: Floats, eye: Floats) -> NDArray[np.bool_]:
        """For each base-frame point, whether the arm lies between it and the eye."""
        hidden = np.zeros(len(points), bool)
        for scene, pose in zip(self._scenes, _links(joints), strict=True):
            rays = np.hstack(
                [np.tile((eye - pose[:3, 3]) @ pose[:3, :3], (len(points), 1)), (points - eye) @ pose[:3, :3]]
            )
            hidden |= scene.test_occlusions(_tensor(rays), tfar=0.998, nthreads=1).numpy()
        return hidden


@cache
def arm_model(visual: bool) -> ArmModel:
    return ArmModel(visual)


def _tensor(values: Floats, kind: type = np.float32) -> Any:
    return o3d.core.Tensor.from_numpy(np.ascontiguousarray(values, kind))
