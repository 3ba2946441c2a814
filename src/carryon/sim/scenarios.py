"""Random tasks for the benchmarks and for training."""

import numpy as np

from carryon.sim.layout import Placement
from carryon.sim.objects import GRASPABLE, RECEPTACLES
from carryon.sim.world import Sensors, World

FIRST_TRAINING_SEED = 1_000_000
"""Training uses no seed below this."""
POOR_CAMERAS = Sensors(
    depth_noise=0.002, min_range=0.15, calibration_shift=0.01, calibration_turn=np.radians(1)
)


def nominal_world(seed: int) -> tuple[World, str, str]:
    """A world without obstacles, its target and its destination. Consecutive seeds cycle through the targets.

    The lid starts on the pot, unless it is to go there. A quarter of the other targets start in a
    receptacle, most often the pot. Two to four other objects stand about.
    """
    random = np.random.default_rng([seed, 2])
    target = GRASPABLE[seed % len(GRASPABLE)]
    destination = str(random.choice(RECEPTACLES))
    others = [name for name in RECEPTACLES if name != destination]
    source = None
    if target == "lid":
        source = "pot" if destination != "pot" else str(random.choice(others))
    elif random.uniform() < 0.25:
        source = "pot" if "pot" in others and random.uniform() < 0.7 else str(random.choice(others))
    objects = [Placement(name=target, inside=source), Placement(name=destination)]
    if source or random.uniform() < 0.5:
        objects.append(Placement(name=source or str(random.choice(others))))
    spare = [name for name in GRASPABLE if name not in (target, "lid")]
    objects += [
        Placement(name=str(name)) for name in random.choice(spare, random.integers(2, 5), replace=False)
    ]
    return World(objects=tuple(objects)).arranged(seed), target, destination


def instruction_for(target: str, destination: str) -> str:
    on_top = target == "lid" or destination in ("plate", "tray")
    return f"put the {target} {'on' if on_top else 'in'} the {destination}"
