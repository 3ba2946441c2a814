"""Draws a world's cameras: as the world itself does for a policy, or quickly for the shield."""

import os
from collections.abc import Sequence
from functools import cache
from typing import Any, Literal

import mujoco
import numpy as np

from . import overview
from .geometry import Capsule, pose_of, restored
from .interface import Environment, Floats, Ids

Kind = Literal["own", "segments", "replay"]
_SIZE = 256
_THIN = 0.003
"""In a thinned mesh, vertices merge within cubes of this many metres."""
_AXES = (1, -1, -1, 1)
"""MuJoCo's cameras look along -z, with y up."""
_SKIN = np.array([0.85, 0.62, 0.5, 1], np.float32)


@cache
def _gl_context() -> Any:
    os.environ.setdefault("LP_NUM_THREADS", "0")
    from mujoco.egl import GLContext

    return GLContext(0, 0)


class Painter:
    """But for `own`, meshes are thinned and edges are hard. `segments` draws each pixel's geom."""

    def __init__(self, env: Environment, kind: Kind) -> None:
        self._model = model = env.model
        size = env.picture_size if kind == "own" else _SIZE
        self._data, self._size, self._segments = env.data, size, kind == "segments"
        self._scene, self._option = mujoco.MjvScene(model, maxgeom=model.ngeom + 1000), mujoco.MjvOption()
        self._option.geomgroup[:] = np.isin(np.arange(6), env.shown_groups)
        vis, samples = model.vis, model.vis.quality.offsamples
        vis.global_.offwidth = vis.global_.offheight = max(vis.global_.offwidth, vis.global_.offheight, size)
        _gl_context().make_current()
        meshes = model.mesh_face, model.mesh_facenum, model.mesh_facenormal, model.mesh_facetexcoord
        with restored(*meshes, model.tex_width, model.tex_height):  # only the context keeps the changes
            if kind != "own":
                self._simplify()
            self._context = mujoco.MjrContext(model, mujoco.mjtFontScale.mjFONTSCALE_50)
        vis.quality.offsamples = samples

    def close(self) -> None:
        _gl_context().make_current()
        self._context.free()

    def overview(self, camera: str, pose: Floats, capsules: Sequence[Capsule]) -> dict[str, Any]:
        """The shield's own depth image. A model cannot gain a camera, so one is lent and put at this pose."""
        own, lens = self._data.camera(camera), self._model.camera(camera)
        with restored(own.xpos, own.xmat, lens.fovy):
            own.xpos, own.xmat, lens.fovy = pose[:3, 3], (pose[:3, :3] * _AXES[:3]).ravel(), overview.FOV_DEG
            frame = self.draw(camera, capsules, min(overview.SIZE, self._size))[0]
        depth = np.where(frame["depth"] > 0, frame["depth"], np.inf).clip(max=overview.ROOM)
        return frame | {"rgb": frame["rgb"][:0, :0], "depth": depth}

    def draw(
        self, camera: str, capsules: Sequence[Capsule] = (), size: int = 0
    ) -> tuple[dict[str, Any], Ids]:
        """A frame's fields in the world's frame, and each pixel's geom or -1. Row 0 is the top."""
        model, scene, size, view = self._model, self._scene, size or self._size, mujoco.MjvCamera()
        view.type, view.fixedcamid = mujoco.mjtCamera.mjCAMERA_FIXED, model.camera(camera).id
        mujoco.mjv_updateScene(model, self._data, self._option, None, view, mujoco.mjtCatBit.mjCAT_ALL, scene)
        shown = [scene.geoms[index] for index in range(scene.ngeom * self._segments)]
        geoms = np.array([-1, *(g.objid for g in shown if g.segid >= 0), *[-1] * len(capsules)])
        for number, capsule in enumerate(capsules):
            self._add(capsule, len(geoms) - 1 - len(capsules) + number)
        rgb, depth = np.empty((size, size, 3), np.uint8), np.empty((size, size), np.float32)
        viewport = mujoco.MjrRect(0, 0, size, size)
        _gl_context().make_current()
        mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, self._context)
        mujoco.mjr_render(viewport, scene, self._context)
        mujoco.mjr_readPixels(rgb, depth, viewport, self._context)
        near, far = model.vis.map.znear * model.stat.extent, model.vis.map.zfar * model.stat.extent
        metres = np.where(depth < 1, near / (1 - depth.astype(np.float64) * (1 - near / far)), 0)
        focal = size / 2 / np.tan(np.radians(model.camera(camera).fovy[0]) / 2)
        pose: Floats = pose_of(self._data.camera(camera)) * _AXES
        frame = {
            "rgb": rgb[::-1].copy(),
            "depth": metres[::-1].astype(np.float32),
            "intrinsics": np.array([[focal, 0, (size - 1) / 2], [0, focal, (size - 1) / 2], [0, 0, 1]]),
            "T_base_camera": pose,
        }
        if not self._segments:
            return frame, np.empty((0, 0), np.intp)
        return frame, geoms.take(rgb[::-1, :, 0] + 256 * rgb[::-1, :, 1].astype(np.intp), mode="clip")

    def _add(self, capsule: Capsule, segment: int) -> None:
        geom, kind = self._scene.geoms[self._scene.ngeom], mujoco.mjtGeom.mjGEOM_CAPSULE
        mujoco.mjv_initGeom(geom, kind, np.zeros(3), np.zeros(3), np.eye(3).ravel(), _SKIN)
        mujoco.mjv_connector(geom, kind, capsule.radius, capsule.start, capsule.end)
        geom.segid, geom.category = segment, mujoco.mjtCatBit.mjCAT_DYNAMIC
        self._scene.ngeom += 1

    def _simplify(self) -> None:
        model, flags = self._model, mujoco.mjtRndFlag
        model.vis.quality.offsamples = 0
        if self._segments:
            model.tex_width[:] = model.tex_height[:] = 1
            self._option.sitegroup[:] = self._option.tendongroup[:] = 0
            self._scene.flags[flags.mjRND_SEGMENT] = self._scene.flags[flags.mjRND_IDCOLOR] = 1
        for flag in (flags.mjRND_SHADOW, flags.mjRND_REFLECTION, flags.mjRND_SKYBOX):
            self._scene.flags[flag] = 0
        for mesh in range(model.nmesh):
            vertices = model.mesh_vert[model.mesh_vertadr[mesh] :][: model.mesh_vertnum[mesh]]
            cubes = np.floor(vertices / _THIN).astype(np.int64) @ [1 << 40, 1 << 20, 1]
            _, first, cube = np.unique(cubes, return_index=True, return_inverse=True)
            own = np.arange(model.mesh_facenum[mesh]) + model.mesh_faceadr[mesh]
            faces = first[cube][model.mesh_face[own]]
            kept = (faces != np.roll(faces, 1, axis=1)).all(1)
            model.mesh_facenum[mesh] = count = kept.sum()
            model.mesh_face[own[:count]] = faces[kept]
            for field in (model.mesh_facenormal, model.mesh_facetexcoord):
                field[own[:count]] = field[own[kept]]
