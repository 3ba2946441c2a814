"""Off-screen drawing through EGL."""

import os
import threading
from functools import cache
from typing import Any

import mujoco
import numpy as np
from numpy.typing import NDArray

from carryon.conventions import Bytes, Floats, Floats32
from carryon.errors import CarryOnError
from carryon.messages.simulation import Truth
from carryon.sim.assembly import ARM_VISUAL, DRAWN, quaternion

NEAR, FAR = 0.02, 6.0
MUJOCO_AXES = (1, -1, -1)
"""Its cameras look along -z, with y up."""


def check_rendering() -> None:
    """Raises a `CarryOnError` that says what to install, unless this machine can draw."""
    _gl_context(threading.get_ident())


@cache
def _gl_context(thread: int) -> Any:
    """One for each thread, kept because a new one compiles its shaders again."""
    # On pictures this small, Mesa's worker threads cost more than they save.
    os.environ.setdefault("LP_NUM_THREADS", "0")
    try:
        from mujoco.egl import GLContext

        return GLContext(0, 0)
    except Exception as error:  # PyOpenGL fails in many ways without its libraries.
        raise CarryOnError(
            f"The simulated cameras need EGL, which did not start ({error}). On Debian or Ubuntu: "
            "sudo apt-get install libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri"
        ) from error


def add_camera(body: Any, name: str, T_body_camera: Floats, fov_deg: float) -> None:
    turn = quaternion(T_body_camera[:3, :3] * MUJOCO_AXES)
    body.add_camera(name=name, pos=T_body_camera[:3, 3], quat=turn, fovy=fov_deg)


class Canvas:
    """Draws a model in a given state. It must be used on the thread that made it."""

    def __init__(self, spec: Any, width: int, height: int, arm_group: int) -> None:
        spec.visual.global_.offwidth, spec.visual.global_.offheight = width, height
        spec.stat.extent, spec.visual.map.znear, spec.visual.map.zfar = 1.0, NEAR, FAR
        spec.memory = 1 << 20
        self.model = spec.compile()
        self.data = mujoco.MjData(self.model)
        self.scene = mujoco.MjvScene(self.model, maxgeom=self.model.ngeom + 16)
        self.scene.flags[mujoco.mjtRndFlag.mjRND_REFLECTION] = 0
        self._option, self._camera = mujoco.MjvOption(), mujoco.MjvCamera()
        self._option.geomgroup[:] = [group in (DRAWN, arm_group) for group in range(6)]
        self._option.sitegroup[:] = 0
        self._camera.type = mujoco.mjtCamera.mjCAMERA_FIXED
        self._viewport = mujoco.MjrRect(0, 0, width, height)
        _gl_context(threading.get_ident()).make_current()
        self._context = mujoco.MjrContext(self.model, mujoco.mjtFontScale.mjFONTSCALE_50)
        self._context.readDepthMap = mujoco.mjtDepthMap.mjDEPTH_ZEROFAR

    def simplify(self, size: float) -> None:
        """Merges each mesh's vertices within cubes of that size, and drops the faces that collapse."""
        model = self.model
        for mesh in np.unique(model.geom_dataid[(model.geom_group == ARM_VISUAL) & (model.geom_dataid >= 0)]):
            vertices = model.mesh_vert[model.mesh_vertadr[mesh] :][: model.mesh_vertnum[mesh]]
            cubes = np.floor(vertices / size).astype(np.int64) @ [1 << 40, 1 << 20, 1]
            _, first, cube = np.unique(cubes, return_index=True, return_inverse=True)
            own = np.arange(model.mesh_facenum[mesh]) + model.mesh_faceadr[mesh]
            faces = first[cube][model.mesh_face[own]]
            kept = (faces != np.roll(faces, 1, axis=1)).all(1)
            model.mesh_facenum[mesh] = count = kept.sum()
            model.mesh_face[own[:count]] = faces[kept]
            model.mesh_facenormal[own[:count]] = model.mesh_facenormal[own[kept]]
            mujoco.mjr_uploadMesh(model, self._context, mesh)

    def pose(self, truth: Truth) -> None:
        self.data.qpos[:] = truth.qpos
        self.data.mocap_pos[:], self.data.mocap_quat[:] = np.hsplit(truth.obstacle_poses, [3])
        mujoco.mj_kinematics(self.model, self.data)
        mujoco.mj_comPos(self.model, self.data)
        mujoco.mj_camlight(self.model, self.data)

    def draw(self, camera: str, depth: Floats32 | None = None) -> Bytes:
        """A camera's picture. If `depth` is given, it sets the size, and gets metres along the z axis."""
        viewport = self._viewport if depth is None else mujoco.MjrRect(0, 0, *depth.shape[::-1])
        self._camera.fixedcamid = self.model.camera(camera).id
        everything = mujoco.mjtCatBit.mjCAT_ALL
        mujoco.mjv_updateScene(
            self.model, self.data, self._option, None, self._camera, everything, self.scene
        )
        mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, self._context)
        mujoco.mjr_render(viewport, self.scene, self._context)
        rgb = np.empty((viewport.height, viewport.width, 3), np.uint8)
        mujoco.mjr_readPixels(rgb, depth, viewport, self._context)
        if depth is not None:
            depth[:] = NEAR * FAR / (NEAR + (FAR - NEAR) * depth[::-1])
        return rgb[::-1].copy()

    def geoms(self, camera: str) -> NDArray[np.intp]:
        """The geom at each pixel of a camera's picture, or -1."""
        flags = [int(mujoco.mjtRndFlag.mjRND_SEGMENT), int(mujoco.mjtRndFlag.mjRND_IDCOLOR)]
        self.scene.flags[flags] = 1
        drawn = self.draw(camera).astype(np.intp) @ np.array([1, 1 << 8, 1 << 16], np.intp)
        self.scene.flags[flags] = 0
        shown = self.scene.geoms[: self.scene.ngeom]
        geom_of = np.array([-1, *(g.objid if g.objtype == mujoco.mjtObj.mjOBJ_GEOM else -1 for g in shown)])
        geoms: NDArray[np.intp] = geom_of[drawn]
        return geoms

    def close(self) -> None:
        self._context.free()
