"""LIBERO's two cameras. Nearly all of their cost is triangles, so those that cannot matter are left out."""

from typing import Any

import mujoco
import numpy as np

SIDE = 256
CAMERAS = ("agentview", "robot0_eye_in_hand")
_VISUAL, _HIDDEN = 1, 5
_STILL = 1e-5
"""A mesh whose pose changed by less, in metres and radians, has not moved."""
_REST_STEPS = 10
_PORTRAITS = ((0, -35), (90, -35), (180, -35), (270, -35), (45, -70), (225, -70))
_CORNERS = np.array([[x, y, z] for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)])

Picture = tuple[Any, Any]
"""Colour, and depth in metres. Row 0 is the top."""


class Painter:
    """`smooth` keeps LIBERO's multisampling, which a VLA was trained on, at four times the cost."""

    def __init__(self, model: Any, data: Any, smooth: bool) -> None:
        self._model, self._data, self._smooth = model, data, smooth
        if not smooth:
            model.vis.quality.offsamples = 0
        self._context = mujoco.MjrContext(model, mujoco.mjtFontScale.mjFONTSCALE_50)
        self._scene, self._option = mujoco.MjvScene(model, maxgeom=model.ngeom + 16), mujoco.MjvOption()
        self._option.geomgroup[:] = np.arange(6) == _VISUAL
        self._option.sitegroup[:] = 0
        self._visual = np.flatnonzero(model.geom_group == _VISUAL)
        self.forget()

    def forget(self) -> None:
        """So that pictures don't depend on the episode before."""
        self._poses = np.full((len(self._visual), 12), np.inf)
        self._rested = np.zeros(len(self._visual), int)
        self._backdrop: tuple[Any, Picture] | None = None

    def close(self) -> None:
        self._context.free()

    def capture(self) -> list[dict[str, Any]]:
        """For each camera: `rgb`, `depth`, `intrinsics` and `T_world_camera`."""
        external, wrist = CAMERAS
        pictures = (self._over_backdrop(external), self.draw(wrist, self._in_view(wrist)))
        return [
            {"rgb": rgb, "depth": depth, "intrinsics": self._lens(name), "T_world_camera": self._pose(name)}
            for name, (rgb, depth) in zip(CAMERAS, pictures, strict=True)
        ]

    def draw(self, camera: Any, shown: Any = slice(None)) -> Picture:
        """Of the visual geoms that `shown` selects, through a named or a free camera."""
        model = self._model
        if isinstance(name := camera, str):
            camera = mujoco.MjvCamera()
            camera.type, camera.fixedcamid = mujoco.mjtCamera.mjCAMERA_FIXED, model.camera(name).id
        model.geom_group[self._visual] = _HIDDEN
        model.geom_group[self._visual[shown]] = _VISUAL
        mujoco.mjv_updateScene(
            model, self._data, self._option, None, camera, mujoco.mjtCatBit.mjCAT_ALL, self._scene
        )
        model.geom_group[self._visual] = _VISUAL
        viewport = mujoco.MjrRect(0, 0, SIDE, SIDE)
        rgb, depth = np.empty((SIDE, SIDE, 3), np.uint8), np.empty((SIDE, SIDE), np.float32)
        mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, self._context)
        mujoco.mjr_render(viewport, self._scene, self._context)
        mujoco.mjr_readPixels(rgb, depth, viewport, self._context)
        near, far = model.vis.map.znear * model.stat.extent, model.vis.map.zfar * model.stat.extent
        return rgb[::-1].copy(), (near / (1 - depth[::-1].astype(float) * (1 - near / far))).astype("f4")

    def portraits(self, body: int, centre: Any, size: float) -> list[Any]:
        """An object alone on white: from its four sides, and steeply down on two corners."""
        camera, pictures = mujoco.MjvCamera(), []
        camera.lookat, camera.distance = centre, 1.8 * size
        own = self._model.body_rootid[self._model.geom_bodyid[self._visual]] == body
        for camera.azimuth, camera.elevation in _PORTRAITS:
            rgb, depth = self.draw(camera, own)
            pictures.append(np.where(depth[..., None] < 4 * size, rgb, 255))
        return pictures

    def _over_backdrop(self, camera: str) -> Picture:
        """A fixed camera's picture of what stands still is kept, and only what moves is drawn."""
        in_view = self._in_view(camera)
        if self._smooth:  # the layers' blended edges wouldn't meet
            return self.draw(camera, in_view)
        poses = np.hstack([self._data.geom_xpos[self._visual], self._data.geom_xmat[self._visual]])
        moved = np.abs(poses - self._poses).max(1) > _STILL
        self._poses[moved], self._rested = poses[moved], np.where(moved, 0, self._rested + 1)
        resting = in_view & (self._rested >= _REST_STEPS)
        if self._backdrop is None or (self._backdrop[0] != resting).any():
            self._backdrop = resting, self.draw(camera, resting)
        (back_rgb, back_depth), (rgb, depth) = self._backdrop[1], self.draw(camera, in_view & ~resting)
        nearer = depth < back_depth
        return np.where(nearer[..., None], rgb, back_rgb), np.minimum(depth, back_depth)

    def _in_view(self, camera: str) -> Any:
        """False for a mesh whose bounding box lies wholly beyond one side of the picture."""
        model, data, geoms = self._model, self._data, self._visual
        boxes, pose = model.geom_aabb[geoms], self._pose(camera)
        corners = boxes[:, None, :3] + _CORNERS * boxes[:, None, 3:]
        corners = corners @ data.geom_xmat[geoms].reshape(-1, 3, 3).transpose(0, 2, 1)
        x, y, z = ((corners + data.geom_xpos[geoms, None] - pose[:3, 3]) @ pose[:3, :3]).transpose(2, 0, 1)
        edge = z * SIDE / 2 / self._lens(camera)[0, 0]
        outside = np.array([x > edge, -x > edge, y > edge, -y > edge]).all(2).any(0)
        return ~outside | (model.geom_type[geoms] != int(mujoco.mjtGeom.mjGEOM_MESH))

    def _lens(self, camera: str) -> Any:
        focal = SIDE / 2 / np.tan(np.radians(self._model.camera(camera).fovy[0]) / 2)
        return np.array([[focal, 0, (SIDE - 1) / 2], [0, focal, (SIDE - 1) / 2], [0, 0, 1]])

    def _pose(self, name: str) -> Any:
        """MuJoCo's cameras look along -z, with y up."""
        camera, pose = self._data.camera(name), np.eye(4)
        pose[:3, :3], pose[:3, 3] = camera.xmat.reshape(3, 3) * (1, -1, -1), camera.xpos
        return pose
