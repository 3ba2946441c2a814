"""Pictures as hard to compress as a real camera's: the simulator's, with noise in colour as in depth."""

import pickle
from dataclasses import replace
from pathlib import Path

import numpy as np

from carryon.messages.rig import Frames, State
from carryon.messages.simulation import Truth

COLOUR_NOISE = 2.0
"""The standard deviation of each channel, in counts."""
_MOMENTS = 12

Moment = tuple[Truth, State, Frames]


def save_moments(file: Path, seed: int, width: int, height: int) -> list[Moment]:
    """A few moments of a moving arm. Each is compressed by itself, so repeating them gains nothing."""
    from carryon.robot.model import HOME
    from carryon.sim.physics import Simulation
    from carryon.sim.rendering import Cameras
    from carryon.sim.scenarios import nominal_world

    world, *_ = nominal_world(seed)
    sensors = world.sensors.model_copy(update={"width": width, "height": height})
    world = world.model_copy(update={"sensors": sensors})
    simulation, cameras = Simulation(world, seed, 0), Cameras(world, seed)
    random, moments = np.random.default_rng(seed), []
    for step in range(_MOMENTS):
        simulation.command(HOME + np.array([0.04, 0.02, 0, 0, 0, 0, 0]) * step, 0.0)
        simulation.advance(0.2)
        frames = cameras.capture(truth := simulation.truth(step))
        external, wrist = (
            replace(view, rgb=random.normal(view.rgb, COLOUR_NOISE).round().clip(0, 255).astype(np.uint8))
            for view in frames.views
        )
        moments.append((truth, simulation.state(step), frames.replacing(external=external, wrist=wrist)))
    cameras.close()
    file.write_bytes(pickle.dumps(moments))
    return moments
