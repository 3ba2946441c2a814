"""The hazards' shapes, in random sizes. The `UNSEEN` ones played no part in tuning any shield.

Tabletop things stand on their origin. A hand's origin is its palm, with the fingers along -x.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from carryon.sim.shapes import Colour, Part, Shape, Vector

Parts = tuple[Part, ...]
Maker = Callable[[Generator], Parts]


def random_colour(random: Generator) -> Colour:
    red, green, blue = random.uniform(0.1, 0.9, 3).tolist()
    return red, green, blue


def _upright(shape: Shape, size: tuple[float, ...], bottom: float = 0.0, x: float = 0.0) -> Part:
    return Part(shape=shape, size=size, offset=(x, 0, bottom + size[-1]))


def _rod(start: Vector, end: Vector, radius: float, colour: Colour | None = None) -> Part:
    x, y, z = np.subtract(end, start)
    size = (radius, float(np.linalg.norm([x, y, z])) / 2)
    rpy = (0, np.arctan2(np.hypot(x, y), z), np.arctan2(y, x))
    return Part(shape="capsule", size=size, offset=tuple(np.add(start, end) / 2), rpy=rpy, colour=colour)


def _carton(random: Generator) -> Parts:
    return (_upright("box", tuple(random.uniform((0.025, 0.03, 0.1), (0.05, 0.08, 0.17)))),)


def _bottle(random: Generator) -> Parts:
    radius, body, neck = random.uniform((0.03, 0.08, 0.025), (0.05, 0.13, 0.05))
    return _upright("cylinder", (radius, body)), _upright("cylinder", (0.014, neck), 2 * body)


def _board(random: Generator) -> Parts:
    return (_upright("box", tuple(random.uniform((0.008, 0.09, 0.1), (0.02, 0.16, 0.16)))),)


def _lamp(random: Generator) -> Parts:
    height, overhang = random.uniform((0.24, 0.08), (0.36, 0.16))
    shade = Part(shape="ellipsoid", size=(0.05, 0.04, 0.03), offset=(overhang, 0, height - 0.02))
    stem = _rod((0, 0, 0.02), (0, 0, height), 0.009), _rod((0, 0, height), (overhang, 0, height), 0.008)
    return _upright("cylinder", (0.05, 0.008)), *stem, shade


def _rack(random: Generator) -> Parts:
    half, height = random.uniform((0.07, 0.2), (0.14, 0.32))
    posts = [_upright("box", (0.01, 0.015, height / 2), x=x) for x in (-half, half)]
    return *posts, _upright("box", (half + 0.01, 0.015, 0.008), height)


def _vase(random: Generator) -> Parts:
    radius, half = random.uniform((0.04, 0.06), (0.06, 0.09))
    tips = random.uniform((-0.07, -0.07, 0.24), (0.07, 0.07, 0.34), (3, 3))
    stems = [_rod((0, 0, half), tuple(tip), 0.006) for tip in tips]
    blooms = [Part(shape="sphere", size=(0.022,), offset=tuple(tip)) for tip in tips]
    return _upright("ellipsoid", (radius, radius, half)), *stems, *blooms


def _forearm(random: Generator) -> Parts:
    sleeve = _rod((0.15, 0, 0), (0.42, 0, 0), random.uniform(0.032, 0.045), random_colour(random))
    return _rod((0.05, 0, 0), (0.15, 0, 0), 0.025), sleeve


def _open_hand(random: Generator) -> Parts:
    spread = random.uniform(1.0, 1.6)
    fingers = [
        _rod((-0.04, y, 0), (-length, spread * y, 0), 0.009)
        for y, length in ((0.03, 0.11), (0.01, 0.12), (-0.01, 0.113), (-0.03, 0.095))
    ]
    thumb = _rod((0.015, 0.035, 0), (-0.03, 0.075, 0), 0.01)
    return Part(shape="ellipsoid", size=(0.055, 0.045, 0.018)), *fingers, thumb, *_forearm(random)


def _fist(random: Generator) -> Parts:
    return Part(shape="ellipsoid", size=(0.05, 0.043, 0.035)), *_forearm(random)


def _pointing(random: Generator) -> Parts:
    return _rod((-0.03, 0.025, 0.01), (-0.125, 0.03, random.uniform(-0.03, 0.04)), 0.009), *_fist(random)


def _with_mug(random: Generator) -> Parts:
    mug = Part(shape="cylinder", size=(0.04, 0.05), offset=(-0.085, 0, 0), colour=random_colour(random))
    return mug, *_fist(random)


def _with_spoon(random: Generator) -> Parts:
    tip, wood = (-0.17, random.uniform(-0.08, 0.08), random.uniform(-0.02, 0.08)), (0.6, 0.45, 0.25)
    bowl = Part(shape="ellipsoid", size=(0.03, 0.022, 0.008), offset=tip, colour=wood)
    return _rod((0, 0, 0), tip, 0.007, wood), bowl, *_fist(random)


TUNED: dict[str, tuple[Maker, ...]] = {"tabletop": (_carton, _bottle, _board), "hand": (_open_hand,)}
UNSEEN: dict[str, tuple[Maker, ...]] = {
    "tabletop": (_lamp, _rack, _vase),
    "hand": (_pointing, _with_mug, _with_spoon),
}
