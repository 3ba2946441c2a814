"""The household objects that the simulator knows. Each one's origin is the centre of its bounding box."""

from dataclasses import dataclass
from math import atan2, cos, hypot, pi, sin, tan

from carryon.sim.shapes import Colour, Part, Shape, Vector

_ALONG_X = (0.0, pi / 2, 0.0)
_WALL_SEGMENTS = 12


@dataclass(frozen=True)
class Turned:
    """A surface of revolution about z, only drawn. Its (radius, z) profile runs from below, outside first."""

    profile: tuple[tuple[float, float], ...]
    colour: Colour


@dataclass(frozen=True)
class ObjectKind:
    """A sort of object. Parts with a colour are drawn."""

    half: Vector
    """Half the bounding box, handles aside. The longer side lies along x."""
    mass: float
    solid: tuple[Part, ...]
    trim: tuple[Part | Turned, ...] = ()
    """Drawn, but without contact."""
    floor: float | None = None
    """For a receptacle, the height of its inner floor above its underside."""
    round: bool = False

    @property
    def radius(self) -> float:
        """Of the circle round its footprint."""
        return self.half[0] if self.round else hypot(*self.half[:2])

    @property
    def height(self) -> float:
        return 2 * self.half[2]


def _part(
    shape: Shape,
    size: tuple[float, ...],
    colour: Colour | None = None,
    offset: Vector = (0, 0, 0),
    rpy: Vector = (0, 0, 0),
) -> Part:
    return Part(shape=shape, size=size, colour=colour, offset=offset, rpy=rpy)


def _block(half: Vector, mass: float, colour: Colour | None, *trim: Part) -> ObjectKind:
    return ObjectKind(half, mass, (_part("box", half, colour),), trim)


def _vessel(
    inner: float, outer: float, height: float, floor: float, mass: float, colour: Colour, *trim: Part | Turned
) -> ObjectKind:
    """A round dish whose wall rises from radius `inner` on the floor to `outer` at the rim."""
    low, top, wall = floor - height / 2, height / 2, 0.005
    slant, lean = hypot(outer - inner, top - low), atan2(outer - inner, top - low)
    middle = (inner + outer) / 2 + wall / 2 * cos(lean)
    level = (low + top) / 2 - wall / 2 * sin(lean)
    size = (wall / 2, middle * tan(pi / _WALL_SEGMENTS), slant / 2)
    angles = [2 * pi * i / _WALL_SEGMENTS for i in range(_WALL_SEGMENTS)]
    walls = [
        _part("box", size, None, (middle * cos(a), middle * sin(a), level), (0, lean, a)) for a in angles
    ]
    base = _part("cylinder", (inner + wall, floor / 2), None, (0, 0, (low - top) / 2))
    profile = ((0, -top), (inner + wall, -top), (outer + wall, top), (outer, top), (inner, low), (0, low))
    half = (outer + wall, outer + wall, top)
    return ObjectKind(half, mass, (base, *walls), (Turned(profile, colour), *trim), floor, round=True)


def _tray() -> ObjectKind:
    x, y, z, wood = 0.15, 0.14, 0.009, (0.42, 0.26, 0.15)
    rims = [_part("box", (0.004, y, z), wood, (side * (x - 0.004), 0, 0)) for side in (-1, 1)]
    rims += [_part("box", (x, 0.004, z), wood, (0, side * (y - 0.004), 0)) for side in (-1, 1)]
    base = _part("box", (x - 0.004, y - 0.004, 0.004), (0.52, 0.34, 0.2), (0, 0, 0.004 - z))
    return ObjectKind((x, y, z), 0.6, (base, *rims), floor=0.008)


def _carrot() -> ObjectKind:
    orange, green = (0.97, 0.47, 0.08), (0.2, 0.6, 0.15)
    root = _part("capsule", (0.015, 0.026), orange, (-0.006, 0, 0), _ALONG_X)
    tip = _part("ellipsoid", (0.048, 0.0135, 0.0135), orange, (0.017, 0, 0))
    leaves = [
        _part("ellipsoid", (0.014, 0.004, 0.004), green, (-0.053, -0.011 * turn, 0.002), (0, 0, turn))
        for turn in (-0.55, 0, 0.55)
    ]
    return ObjectKind((0.065, 0.015, 0.015), 0.07, (root, tip), tuple(leaves))


def _banana() -> ObjectKind:
    yellow = (0.98, 0.85, 0.18)
    middle = _part("capsule", (0.016, 0.018), yellow, (0, 0.002, 0), _ALONG_X)
    ends = [
        _part("capsule", (0.014, 0.016), yellow, (0.036 * side, -0.006, 0), (0, pi / 2, -0.45 * side))
        for side in (-1, 1)
    ]
    tips = [_part("sphere", (0.005,), (0.3, 0.2, 0.08), (0.063 * side, -0.019, 0)) for side in (-1, 1)]
    return ObjectKind((0.067, 0.024, 0.016), 0.11, (middle, *ends), tuple(tips))


def _cup() -> ObjectKind:
    teal = (0.1, 0.62, 0.6)
    profile = ((0, -0.032), (0.028, -0.032), (0.028, 0.032), (0.024, 0.032), (0.024, -0.026), (0, -0.026))
    handle = [_part("capsule", (0.004, 0.008), teal, (0.035, 0, z), _ALONG_X) for z in (-0.015, 0.017)]
    grip = _part("capsule", (0.004, 0.016), teal, (0.044, 0, 0.001))
    body = _part("cylinder", (0.028, 0.032))
    return ObjectKind((0.04, 0.028, 0.032), 0.12, (body, grip), (Turned(profile, teal), *handle))


def _lid() -> ObjectKind:
    disc = _part("cylinder", (0.128, 0.004), None, (0, 0, -0.018))
    knob = _part("cylinder", (0.016, 0.018), (0.08, 0.08, 0.09), (0, 0, 0.004))
    dome = Turned(
        ((0, -0.022), (0.128, -0.022), (0.128, -0.017), (0.1, -0.014), (0, -0.012)), (0.8, 0.3, 0.25)
    )
    return ObjectKind((0.128, 0.128, 0.022), 0.2, (disc, knob), (dome,), round=True)


_CRUST, _CRUMB, _FAT, _STEEL = (0.76, 0.5, 0.22), (0.86, 0.66, 0.38), (0.95, 0.85, 0.76), (0.78, 0.79, 0.82)

KINDS: dict[str, ObjectKind] = {
    "carrot": _carrot(),
    "steak": ObjectKind(
        (0.052, 0.028, 0.012),
        0.15,
        (_part("box", (0.045, 0.026, 0.012)),),
        (
            *(
                _part("cylinder", (radius, 0.012), (0.55, 0.15, 0.13), (x, y, 0))
                for radius, x, y in ((0.027, -0.024, 0), (0.026, 0, 0), (0.021, 0.03, -0.004))
            ),
            _part("capsule", (0.006, 0.028), _FAT, (-0.002, 0.021, 0.005), (0, pi / 2, -0.08)),
            *(
                _part("box", (0.0018, 0.018, 0.001), (0.2, 0.07, 0.05), (x, -0.003, 0.0115), (0, 0, 0.5))
                for x in (-0.028, -0.004, 0.02)
            ),
        ),
    ),
    "peanut bar": _block(
        (0.05, 0.016, 0.01),
        0.05,
        (0.36, 0.19, 0.09),
        _part("box", (0.027, 0.0165, 0.0105), (0.45, 0.2, 0.65), (-0.024, 0, 0)),
        *(
            _part("ellipsoid", (0.007, 0.0045, 0.003), (0.92, 0.76, 0.48), (x, y, 0.01), (0, 0, 60 * y))
            for x, y in ((0.014, 0.007), (0.026, -0.007), (0.04, 0.005))
        ),
    ),
    "bread": _block(
        (0.05, 0.026, 0.021),
        0.08,
        None,
        *(_part("capsule", (0.017, 0.034), _CRUMB, (0, y, -0.004), _ALONG_X) for y in (-0.009, 0.009)),
        _part("ellipsoid", (0.05, 0.026, 0.019), _CRUST, (0, 0, 0.002)),
        *(
            _part("ellipsoid", (0.004, 0.017, 0.005), (0.97, 0.88, 0.66), (x, 0, z), (0, 0, 0.5))
            for x, z in ((-0.022, 0.0155), (0, 0.017), (0.022, 0.0155))
        ),
    ),
    "apple": ObjectKind(
        (0.029, 0.029, 0.029),
        0.12,
        (_part("sphere", (0.029,), (0.85, 0.1, 0.1)),),
        (
            _part("cylinder", (0.0018, 0.006), (0.3, 0.18, 0.08), (0, 0, 0.032)),
            _part("ellipsoid", (0.011, 0.006, 0.002), (0.25, 0.6, 0.15), (0.01, 0, 0.032), (0, -0.3, 0)),
        ),
        round=True,
    ),
    "banana": _banana(),
    "cheese": _block(
        (0.034, 0.022, 0.017),
        0.1,
        (1.0, 0.8, 0.3),
        *(
            _part("cylinder", (radius, 0.0173), (0.8, 0.55, 0.12), (x, y, 0))
            for radius, x, y in ((0.007, -0.018, 0.007), (0.005, 0.002, -0.01), (0.006, 0.02, 0.008))
        ),
        _part("cylinder", (0.006, 0.0223), (0.8, 0.55, 0.12), (0.008, 0, 0), (pi / 2, 0, 0)),
    ),
    "cup": _cup(),
    "can": ObjectKind(
        (0.026, 0.026, 0.044),
        0.2,
        (_part("cylinder", (0.026, 0.044)),),
        (
            _part("cylinder", (0.0245, 0.044), _STEEL),
            _part("cylinder", (0.026, 0.039), (0.12, 0.25, 0.8)),
            _part("cylinder", (0.0264, 0.01), (0.95, 0.95, 0.95)),
            _part("box", (0.008, 0.004, 0.001), (0.3, 0.3, 0.32), (0.008, 0, 0.044)),
        ),
        round=True,
    ),
    "sponge": _block(
        (0.042, 0.026, 0.015),
        0.03,
        None,
        _part("box", (0.042, 0.026, 0.011), (0.93, 0.9, 0.3), (0, 0, -0.004)),
        _part("box", (0.042, 0.026, 0.004), (0.1, 0.42, 0.22), (0, 0, 0.011)),
    ),
    "lid": _lid(),
    "bowl": _vessel(0.075, 0.102, 0.048, 0.008, 0.4, (0.4, 0.62, 0.88)),
    "plate": _vessel(
        0.08,
        0.102,
        0.018,
        0.007,
        0.4,
        (0.96, 0.96, 0.94),
        Turned(((0.107, 0.0093), (0.1015, 0.0093)), (0.2, 0.3, 0.6)),
    ),
    "pot": _vessel(
        0.118,
        0.12,
        0.06,
        0.012,
        1.2,
        (0.5, 0.52, 0.56),
        *(_part("box", (0.01, 0.026, 0.003), (0.1, 0.1, 0.11), (x, 0, 0.02)) for x in (-0.133, 0.133)),
    ),
    "tray": _tray(),
    "block": _block((0.025, 0.025, 0.025), 0.1, (0.85, 0.35, 0.6)),
}

GRASPABLE = tuple(name for name, kind in KINDS.items() if kind.floor is None and name != "block")
"""The household items. The block is a plain test piece, which the built-in models have never seen."""
RECEPTACLES = tuple(name for name, kind in KINDS.items() if kind.floor is not None)


def resting_height(name: str, receptacle: str) -> float:
    """How far above another's underside an object's underside rests: on its top, unless it fits inside."""
    kind, holder = KINDS[name], KINDS[receptacle]
    return holder.floor if holder.floor and kind.radius < 0.1 else holder.height


def fits_under_lid(name: str) -> bool:
    return resting_height(name, "pot") + KINDS[name].height < KINDS["pot"].height
