"""Random shapes in the training pictures, which the vision network learns to leave unnamed."""

import numpy as np

from carryon.sim.objects import KINDS
from carryon.sim.shapes import SIZES, Colour, Part
from carryon.sim.world import Obstacle

_OBJECT_COLOURS = [
    part.colour for kind in KINDS.values() for part in (*kind.solid, *kind.trim) if part.colour
]
_PALE_SKIN, _DARK_SKIN = np.array([0.98, 0.8, 0.7]), np.array([0.35, 0.2, 0.13])


def random_colour(random: np.random.Generator) -> Colour:
    """Often that of a known object, or of skin, because those are the hard cases."""
    choices = [
        random.uniform(0, 1, 3),
        np.array(_OBJECT_COLOURS[random.integers(len(_OBJECT_COLOURS))]),
        _PALE_SKIN + random.uniform() * (_DARK_SKIN - _PALE_SKIN),
        np.full(3, random.uniform()),
    ]
    colour = choices[random.choice(4, p=(0.35, 0.4, 0.15, 0.1))]
    red, green, blue = np.clip(colour + random.normal(0, 0.025, 3), 0, 1)
    return red, green, blue


def random_obstacle(name: str, random: np.random.Generator) -> Obstacle:
    build = (_lump, _hand, _bottle)[random.choice(3, p=(0.65, 0.2, 0.15))]
    return Obstacle(name=name, parts=build(random), position=(0, 0, -5))


def _lump(random: np.random.Generator) -> tuple[Part, ...]:
    """One to three primitives, from the size of a walnut to that of a wall or a pole."""
    parts: list[Part] = []
    scale = np.exp(random.uniform(np.log(0.015), np.log(0.11)))
    for _ in range(random.choice([1, 1, 1, 2, 3])):
        shape = list(SIZES)[random.integers(len(SIZES))]
        size = np.clip(scale * np.exp(random.normal(0, 0.65, len(SIZES[shape]))), 0.004, 0.25)
        if len(size) < 3:
            size[0] = min(size[0], 0.13)
        offset, rpy = random.normal(0, (scale, 1), (3, 2)).T * bool(parts)
        parts.append(Part(shape=shape, size=tuple(size), offset=tuple(offset), rpy=tuple(rpy)))
    return tuple(parts)


def _hand(random: np.random.Generator) -> tuple[Part, ...]:
    along, splay, curl = np.pi / 2, random.uniform(0, 6), random.uniform(0, 0.6)
    palm = Part(shape="box" if random.uniform() < 0.3 else "ellipsoid", size=(0.05, 0.043, 0.017))
    fingers = [
        Part(
            shape="capsule",
            size=(random.uniform(0.008, 0.011), random.uniform(0.025, 0.042)),
            offset=(-0.075, y, -0.03 * curl),
            rpy=(0, along - curl, -splay * y),
        )
        for y in (-0.031, -0.01, 0.01, 0.031)
    ]
    thumb = Part(shape="capsule", size=(0.01, 0.028), offset=(-0.01, 0.052, 0), rpy=(0, along, -0.8))
    wrist = Part(shape="capsule", size=(0.026, 0.06), offset=(0.1, 0, 0), rpy=(0, along, 0))
    sleeve = Part(shape="cylinder", size=(0.036, 0.12), offset=(0.25, 0, 0), rpy=(0, along, 0))
    return palm, *fingers, thumb, wrist, sleeve


def _bottle(random: np.random.Generator) -> tuple[Part, ...]:
    radius, half = random.uniform(0.022, 0.05), random.uniform(0.05, 0.12)
    return (
        Part(shape="cylinder", size=(radius, half)),
        Part(shape="sphere", size=(radius,), offset=(0, 0, half)),
        Part(shape="cylinder", size=(0.4 * radius, 0.03), offset=(0, 0, half + radius)),
    )
