"""Draws recorded truth for people to watch, with the arm's visual meshes."""

import mujoco
import numpy as np

from carryon.conventions import Bytes, Floats
from carryon.geometry import looking
from carryon.messages.simulation import Truth
from carryon.sim.assembly import ARM_VISUAL, world_spec
from carryon.sim.canvas import Canvas, add_camera
from carryon.sim.world import World

_POSITION, _LOOK_AT = (1.42, -0.5, 0.8), (0.42, 0.0, 0.2)
_FOV_DEG = 42
_PIXEL = 0.003
"""About the size of one, at the arm. Finer detail would take most of the time."""


class ReplayCamera:
    def __init__(self, world: World, width: int, height: int) -> None:
        spec = world_spec(world, visual=True)
        add_camera(
            spec.worldbody,
            "replay",
            looking(_POSITION, np.subtract(_LOOK_AT, _POSITION), (0, 0, 1)),
            _FOV_DEG,
        )
        quality, light = spec.visual.quality, spec.visual.headlight
        # Shadows would draw the arm twice more.
        quality.shadowsize, quality.offsamples, quality.numquads = 0, 4, 1
        quality.numslices, quality.numstacks = 20, 10
        light.ambient, light.diffuse, light.specular = (0.3,) * 3, (0.4,) * 3, (0.05,) * 3
        sun = spec.worldbody.add_light(dir=(-0.1, -0.4, -1), diffuse=(0.5, 0.48, 0.45), specular=(0.1,) * 3)
        sun.type = mujoco.mjtLightType.mjLIGHT_DIRECTIONAL
        self._canvas = Canvas(spec, width, height, ARM_VISUAL)
        self._canvas.simplify(_PIXEL)
        self._size = width, height

    def draw(self, truth: Truth) -> Bytes:
        self._canvas.pose(truth)
        return self._canvas.draw("replay")

    def lens(self) -> tuple[Floats, Floats]:
        """The intrinsics and `T_base_camera` of the last picture."""
        (width, height), camera, pose = self._size, self._canvas.data.camera("replay"), np.eye(4)
        focal = height / 2 / np.tan(np.radians(_FOV_DEG) / 2)
        pose[:3, :3], pose[:3, 3] = camera.xmat.reshape(3, 3) * (1, -1, -1), camera.xpos
        return np.array([[focal, 0, width / 2], [0, focal, height / 2], [0, 0, 1]]), pose

    def close(self) -> None:
        self._canvas.close()
