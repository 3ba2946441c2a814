"""Pictures of the simulator's objects, each from a direction of its own."""

from collections.abc import Sequence

import mujoco
import numpy as np
from PIL import Image

from carryon.geometry import looking
from carryon.sim.assembly import ARM_HULL, world_spec
from carryon.sim.canvas import Canvas, add_camera
from carryon.sim.layout import Placement
from carryon.sim.objects import KINDS
from carryon.sim.world import World

SIDE = 160
FOV_DEG = 30.0
_FITS = 0.075
"""The radius of the largest object that leaves some background at the usual distance."""


def photograph(names: Sequence[str], views: int, seed: int) -> dict[str, list[Image.Image]]:
    random = np.random.default_rng([seed, 6])
    pictures = {}
    for name in names:
        spec = world_spec(World(objects=(Placement(name=name, position=(0.55, 0.3)),)).arranged(seed))
        for view in range(views):
            turn, tilt, distance = random.uniform((0, 0.6, 0.26), (2 * np.pi, 1.3, 0.36))
            distance *= max(KINDS[name].radius / _FITS, 1)
            back = np.array([np.cos(turn) * np.cos(tilt), np.sin(turn) * np.cos(tilt), np.sin(tilt)])
            x, y, z = np.array([0.55, 0.3, 0.02]) + distance * back
            add_camera(spec.worldbody, str(view), looking((x, y, z), -back, (0, 0, 1)), FOV_DEG)
        spec.visual.headlight.ambient = (0.45,) * 3
        canvas = Canvas(spec, SIDE, SIDE, ARM_HULL)
        mujoco.mj_forward(canvas.model, canvas.data)
        pictures[name] = [Image.fromarray(canvas.draw(str(view)).copy()) for view in range(views)]
        canvas.close()
    return pictures
