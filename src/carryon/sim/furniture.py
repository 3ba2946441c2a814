"""A scene's own MJCF file: its bodies, meshes and joints, each known by its body's name."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import mujoco
import numpy as np

from carryon.conventions import Floats
from carryon.errors import CarryOnError
from carryon.robot.files import compiled, read_model
from carryon.robot.shapes import body_vertices
from carryon.world.catalogue import plain

_HEADROOM = 0.35
"""Nothing is scattered under what hangs lower than this over the table."""


class Furniture:
    """The file as it stands alone, before anything has moved."""

    def __init__(self, path: Path) -> None:
        self._model = model = compiled(read_model(path), path)
        self._data = mujoco.MjData(model)
        mujoco.mj_kinematics(model, self._data)
        named = [body for body in range(1, model.nbody) if model.body(body).name]
        self.bodies = {plain(model.body(body).name): body for body in named}
        if len(self.bodies) < len(named):
            raise CarryOnError(f"{path}: two bodies' names differ only in case or underscores.")
        self._shapes = {b: body_vertices(model, self._data, b, np.eye(4)) for b in range(1, model.nbody)}

    def is_loose(self, name: str) -> bool:
        body = self._model.body(self.bodies[name])
        return bool(body.jntnum[0] and self._model.jnt_type[body.jntadr[0]] == mujoco.mjtJoint.mjJNT_FREE)

    def middle(self, name: str) -> tuple[float, float]:
        if not len(points := self._shapes[self.bodies[name]]):
            raise CarryOnError(f"Nothing can lie on the {name}: its body has no geoms of its own.")
        x, y, _ = (points.min(0) + points.max(0)) / 2
        return float(x), float(y)

    def top(self, name: str, position: tuple[float, float]) -> float:
        """The height of the body's uppermost solid surface at a place."""
        model, start = self._model, np.array([*position, 10.0])
        own = (model.geom_bodyid == self.bodies[name]) & (model.geom_contype | model.geom_conaffinity > 0)
        hits = [hit for geom in np.flatnonzero(own) if (hit := _drop(model, self._data, geom, start)) >= 0]
        if not hits:
            raise CarryOnError(f"At {list(position)} there is no {name} to lie on.")
        return float(start[2] - min(hits))

    def footprints(self, table: float) -> list[tuple[float, float, float]]:
        """Circles (x, y, radius) round the bodies that stand on the table or low above it."""
        boxes = [(points.min(0), points.max(0)) for points in self._shapes.values() if len(points)]
        return [
            ((low[0] + high[0]) / 2, (low[1] + high[1]) / 2, float(np.hypot(*(high - low)[:2]) / 2))
            for low, high in boxes
            if low[2] < table + _HEADROOM and high[2] > table + 0.001
        ]


@lru_cache(maxsize=4)
def read_furniture(path: Path) -> Furniture:
    return Furniture(path)


def _drop(model: Any, data: Any, geom: np.intp, start: Floats) -> float:
    """How far straight below a point a geom is, or -1."""
    down = np.array([0, 0, -1.0])
    if model.geom_type[geom] == mujoco.mjtGeom.mjGEOM_MESH:
        return float(mujoco.mj_rayMesh(model, data, geom, start, down))
    pose = data.geom_xpos[geom], data.geom_xmat[geom]
    return float(mujoco.mju_rayGeom(*pose, model.geom_size[geom], start, down, model.geom_type[geom]))
