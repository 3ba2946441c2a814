"""The collision shapes of a compiled MuJoCo model, as points whose convex hull contains them."""

from functools import cache
from typing import Any

import mujoco
import numpy as np

from carryon.conventions import Floats

CUBE = np.array([[x, y, z] for x in (-1.0, 1.0) for y in (-1.0, 1.0) for z in (-1.0, 1.0)])


@cache
def ball(count: int = 50) -> Floats:
    """The vertices of a polyhedron round the unit sphere."""
    from scipy.spatial import ConvexHull

    index = np.arange(count) + 0.5
    z, angle = 1 - 2 * index / count, np.pi * (1 + 5**0.5) * index
    unit = np.column_stack([np.sqrt(1 - z * z) * np.cos(angle), np.sqrt(1 - z * z) * np.sin(angle), z])
    outside: Floats = unit / -ConvexHull(unit).equations[:, 3].max()
    return outside


def pose_of(item: Any) -> Floats:
    """Of a body or a site of an `MjData`."""
    pose = np.eye(4)
    pose[:3, :3], pose[:3, 3] = item.xmat.reshape(3, 3), item.xpos
    return pose


def body_vertices(model: Any, data: Any, body: int, frame: Floats) -> Floats:
    """(N, 3) points round a body's geoms as they are posed, in the frame whose pose is given."""
    placed = [
        _geom_vertices(model, geom) @ data.geom_xmat[geom].reshape(3, 3).T + data.geom_xpos[geom]
        for geom in np.flatnonzero(model.geom_bodyid == body)
    ]
    local: Floats = (np.vstack([np.empty((0, 3)), *placed]) - frame[:3, 3]) @ frame[:3, :3]
    return local


def geom_triangles(model: Any, geom: np.intp) -> tuple[Floats, Any]:
    """A geom's vertices in its body's frame, and its faces."""
    from scipy.spatial import ConvexHull

    vertices, turn = _geom_vertices(model, geom), np.empty(9)
    if (mesh := model.geom_dataid[geom]) >= 0:
        faces = model.mesh_face[model.mesh_faceadr[mesh] :][: model.mesh_facenum[mesh]]
    else:
        faces = ConvexHull(vertices).simplices
    mujoco.mju_quat2Mat(turn, model.geom_quat[geom])
    return vertices @ turn.reshape(3, 3).T + model.geom_pos[geom], faces


def _geom_vertices(model: Any, geom: np.intp) -> Floats:
    kind, size, kinds = mujoco.mjtGeom(model.geom_type[geom]), model.geom_size[geom], mujoco.mjtGeom
    points = CUBE * size
    if kind == kinds.mjGEOM_MESH:
        mesh = model.geom_dataid[geom]
        points = model.mesh_vert[model.mesh_vertadr[mesh] :][: model.mesh_vertnum[mesh]].astype(np.float64)
    elif kind in (kinds.mjGEOM_SPHERE, kinds.mjGEOM_ELLIPSOID):
        points = ball(100) * (size[0] if kind == kinds.mjGEOM_SPHERE else size)
    elif kind in (kinds.mjGEOM_CAPSULE, kinds.mjGEOM_CYLINDER):
        angles = np.arange(24) * np.pi / 12
        ring = np.column_stack([np.cos(angles), np.sin(angles), 0 * angles]) / np.cos(np.pi / 24)
        end = size[0] * (ring if kind == kinds.mjGEOM_CYLINDER else ball(100))
        points = np.vstack([end + np.array([0, 0, z]) for z in (-size[1], size[1])])
    return np.asarray(points)
