"""The rig's simulated cameras."""

from typing import Any

import mujoco
import numpy as np

from carryon.config.cameras import CameraConfig, CamerasConfig
from carryon.conventions import Floats
from carryon.errors import CarryOnError
from carryon.geometry import looking
from carryon.messages.rig import OVERVIEWS, Frame, Frames
from carryon.messages.simulation import Truth
from carryon.robot.description import load_robot
from carryon.sim.assembly import ARM_HULL, ARM_VISUAL, GRIP, world_spec
from carryon.sim.canvas import MUJOCO_AXES, Canvas, add_camera, check_rendering
from carryon.sim.depth_faults import degraded
from carryon.sim.world import Sensors, World
from carryon.sim.worlds import overview

__all__ = ["Cameras", "check_rendering"]

_EXTERNAL_FOV_DEG, _WRIST_FOV_DEG = 58.0, 88.0
_WRIST_POSITION, _WRIST_TILT = (0.065, 0.0, -0.0678), 0.3
"""In the grip frame: in front of the hand, and leaning toward the fingertips."""


class Cameras:
    """Pictures depend only on the truth, its step and the seed."""

    def __init__(
        self, world: World, seed: int, rig: CamerasConfig | None = None, visual: bool = False
    ) -> None:
        """`rig` names the cameras. With `visual` the arm has its true shape, and draws slowly."""
        sensors, spec = world.sensors, world_spec(world.arranged(seed), visual)
        rig = rig or CamerasConfig()
        if size := rig.size:
            sensors = sensors.model_copy(update={"width": size[0], "height": size[1]})
        self._sensors, self._seed, self._cameras = sensors, seed, rig.by_name
        for name, camera in self._cameras.items():
            _mount(spec, name, camera, sensors)
        self._overviews = OVERVIEWS * rig.shield_overviews
        poses = overview.overview_poses(np.array([1.0, 0.0]), load_robot(world.robot).reach)
        for name, pose in zip(self._overviews, poses, strict=False):
            add_camera(spec.worldbody, name, pose, overview.FOV_DEG)
        quality, light = spec.visual.quality, spec.visual.headlight
        quality.shadowsize = quality.offsamples = 0
        quality.numslices, quality.numstacks, quality.numquads = 12, 6, 1
        light.ambient, light.diffuse, light.specular = (0.45,) * 3, (0.6,) * 3, (0.0,) * 3
        self.canvas = Canvas(spec, sensors.width, sensors.height, ARM_VISUAL if visual else ARM_HULL)
        random = np.random.default_rng([seed, 4])
        self._errors = {name: _calibration_error(sensors, random) for name in (*self._cameras, *OVERVIEWS)}

    def capture(self, truth: Truth) -> Frames:
        self.canvas.pose(truth)
        random = np.random.default_rng([self._seed, 5, truth.step])
        size = self._sensors.width, self._sensors.height
        cameras = {
            name: self._frame(name, *size, own.depth, truth.time, random)
            for name, own in self._cameras.items()
        }
        side = min(overview.SIZE, *size)
        overviews = {
            name: self._frame(name, side, side, True, truth.time, random) for name in self._overviews
        }
        return Frames(**truth.stamp, cameras=cameras, overviews=overviews)

    def true_pose(self, name: str) -> Floats:
        """`T_base_camera` at the last capture, without calibration error."""
        camera, pose = self.canvas.data.camera(name), np.eye(4)
        pose[:3, :3], pose[:3, 3] = camera.xmat.reshape(3, 3) * MUJOCO_AXES, camera.xpos
        return pose

    def close(self) -> None:
        self.canvas.close()

    def _frame(
        self, name: str, width: int, height: int, measures: bool, time: float, random: np.random.Generator
    ) -> Frame:
        depth = np.empty((height, width), np.float32)
        rgb = self.canvas.draw(name, depth if measures else None)
        if name in self._overviews:
            rgb, depth = rgb[:0, :0], depth.clip(max=overview.ROOM)
        depth = degraded(depth, self._sensors, random) if measures else depth[:0, :0]
        focal = height / 2 / np.tan(np.radians(self.canvas.model.camera(name).fovy[0]) / 2)
        intrinsics = np.array([[focal, 0, (width - 1) / 2], [0, focal, (height - 1) / 2], [0, 0, 1]])
        reported = self.true_pose(name) @ self._errors[name]
        return Frame(rgb=rgb, depth=depth, intrinsics=intrinsics, T_base_camera=reported, captured=time)


def _mount(spec: Any, name: str, camera: CameraConfig, sensors: Sensors) -> None:
    """Without a pose, a fixed camera is where the scene says, and one on the flange sees the fingertips."""
    body = spec.worldbody
    if camera.link:
        body = spec.body(camera.link if camera.pose else GRIP)
    if body is None:
        raise CarryOnError(
            f"The camera {name!r} is on the link {camera.link!r}, which the robot doesn't have."
        )
    if camera.pose:
        pose = camera.pose.matrix()
    elif camera.link:
        pose = looking(_WRIST_POSITION, (-np.sin(_WRIST_TILT), 0, np.cos(_WRIST_TILT)), up=(1, 0, 0))
    else:
        forward = np.subtract(sensors.external_look_at, sensors.external_position)
        pose = looking(sensors.external_position, forward, up=(0, 0, 1))
    add_camera(body, name, pose, camera.fov_deg or (_WRIST_FOV_DEG if camera.link else _EXTERNAL_FOV_DEG))


def _calibration_error(sensors: Sensors, random: np.random.Generator) -> Floats:
    """The reported camera in the true one's frame: of the stated size, in a random direction."""
    direction, axis = (vector / np.linalg.norm(vector) for vector in random.normal(size=(2, 3)))
    turn, matrix, error = np.empty(4), np.empty(9), np.eye(4)
    mujoco.mju_axisAngle2Quat(turn, axis, sensors.calibration_turn)
    mujoco.mju_quat2Mat(matrix, turn)
    error[:3, :3], error[:3, 3] = matrix.reshape(3, 3), sensors.calibration_shift * direction
    return error
