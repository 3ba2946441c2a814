"""Tables with new things among household objects, and the one picture that introduces each thing."""

from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

from carryon.config.yaml_files import read_yaml
from carryon.messages.rig import Frames, State
from carryon.sim.layout import Placement
from carryon.sim.objects import GRASPABLE, RECEPTACLES
from carryon.sim.physics import Simulation
from carryon.sim.rendering import Cameras
from carryon.sim.world import Obstacle, Sensors, World

THINGS = read_yaml(Path(__file__).with_name("things.yml"))
_APART = 0.16


def thing(name: str, x: float, y: float, yaw: float) -> Obstacle:
    return Obstacle(name=name, parts=THINGS[name], position=(x, y, 0), rpy=(0, 0, yaw))


def table(seed: int, present: bool) -> tuple[World, str]:
    """Two other new things, a dish and three household objects, with or without the thing that is sought."""
    random, sought = np.random.default_rng([seed, 11]), list(THINGS)[seed % len(THINGS)]
    names = [sought, *random.choice([name for name in THINGS if name != sought], 2, replace=False)]
    things: list[Obstacle] = []
    while len(things) < len(names):
        x, y, yaw = random.uniform([0.33, -0.35, -np.pi], [0.68, 0.35, np.pi])
        if all(np.hypot(x - other.position[0], y - other.position[1]) > _APART for other in things):
            things.append(thing(names[len(things)], x, y, yaw))
    household = [
        random.choice(RECEPTACLES),
        *random.choice([name for name in GRASPABLE if name != "lid"], 3, replace=False),
    ]
    objects = tuple(Placement(name=str(name)) for name in household)
    return World(objects=objects, obstacles=tuple(things[not present :])).arranged(seed), sought


def look_at(world: World, seed: int, trial: int = 0) -> tuple[Frames, State]:
    """With the arm at home."""
    simulation, cameras = Simulation(world, seed, trial), Cameras(world, seed)
    frames = cameras.capture(simulation.truth(0))
    cameras.close()
    return frames, simulation.state(0)


@cache
def reference_picture(name: str) -> Image.Image:
    """A close-up of the thing on the table, from where neither of the rig's cameras is."""
    close_up = Sensors(external_position=(0.72, -0.16, 0.2), external_look_at=(0.6, -0.2, 0.03))
    frames, _ = look_at(World(obstacles=(thing(name, 0.6, -0.2, 1.3),), sensors=close_up), 0)
    return Image.fromarray(frames.external.rgb)
