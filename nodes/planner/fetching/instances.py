"""Tells things in view apart by colour, size, position and what they lie in or near."""

import colorsys
from collections.abc import Callable, Sequence

import numpy as np

from carryon.conventions import Floats
from carryon.messages.planning import Seen

COLOURS = {
    "red": (1, 0, 0), "orange": (1, 0.5, 0), "yellow": (1, 1, 0), "green": (0, 0.7, 0), "blue": (0, 0.2, 1),
    "purple": (0.5, 0, 0.7), "pink": (1, 0.6, 0.75), "brown": (0.45, 0.25, 0.1), "black": (0, 0, 0),
    "white": (1, 1, 1), "grey": (0.5, 0.5, 0.5), "gray": (0.5, 0.5, 0.5), "silver": (0.7, 0.7, 0.7),
}  # fmt: skip
ALIKE_COLOUR, OTHER_COLOUR = 0.15, 1.25
"""Distances in `_appearance`. Red is 1 from yellow and from grey, and 1.7 from green and from blue."""
APART_M = 0.02
"""Sizes and positions that differ by less tell nothing apart."""


def _centre(thing: Seen) -> Floats:
    return np.asarray(np.add(thing.low, thing.high) / 2, np.float64)


def _size(thing: Seen) -> float:
    return float(np.linalg.norm(np.subtract(thing.high, thing.low)))


# Left, right, near and far are as the robot has them: x ahead, y to its left.
_ORDERS: dict[str, Callable[[Seen], float]] = {
    "small smaller smallest little tiny": _size,
    "big bigger biggest large larger largest": lambda thing: -_size(thing),
    "short shorter shortest": lambda thing: thing.high[2] - thing.low[2],
    "tall taller tallest": lambda thing: thing.low[2] - thing.high[2],
    "left leftmost": lambda thing: -_centre(thing)[1],
    "right rightmost": lambda thing: _centre(thing)[1],
    "near nearer nearest closer closest front": lambda thing: float(np.linalg.norm(_centre(thing)[:2])),
    "far farther farthest further furthest back": lambda thing: -float(np.linalg.norm(_centre(thing)[:2])),
    "top upper higher highest": lambda thing: -_centre(thing)[2],
    "bottom lower lowest": lambda thing: _centre(thing)[2],
}
_ORDER_OF = {word: order for words, order in _ORDERS.items() for word in words.split()}
QUALITIES = frozenset({*COLOURS, *_ORDER_OF})


def described(things: Sequence[Seen], words: Sequence[str]) -> list[Seen]:
    """Those that the words fit best. None are left if all are plainly of another colour."""
    left = list(things)
    for word in words:
        if word in COLOURS and left and all(thing.colour and word not in thing.name for thing in left):
            gaps = [float(np.linalg.norm(_appearance(t.colour) - _appearance(COLOURS[word]))) for t in left]
            left = _least(left, gaps, ALIKE_COLOUR) if min(gaps) < OTHER_COLOUR else []
    for word in reversed(words):  # In "far left" the last word decides.
        if word in _ORDER_OF and left:
            left = _least(left, [*map(_ORDER_OF[word], left)], APART_M)
    return left


def placed(things: Sequence[Seen], relation: str, landmarks: Sequence[Seen]) -> list[Seen]:
    """Those on the named side of a landmark, and of these the nearest to it."""
    side = _ORDER_OF.get(next((word for word in relation.split() if word in QUALITIES - {"near"}), ""))
    side = _ORDER_OF["back"] if relation == "behind" else None if relation.endswith(" to") else side
    left = [t for t in things if not side or any(side(t) < side(mark) for mark in landmarks)] or list(things)
    gaps = [min(float(np.linalg.norm(_centre(t) - _centre(mark))) for mark in landmarks) for t in left]
    return _least(left, gaps, APART_M)


def _least(things: list[Seen], scores: list[float], margin: float) -> list[Seen]:
    return [thing for thing, score in zip(things, scores, strict=True) if score <= min(scores) + margin]


def _appearance(colour: Sequence[float]) -> Floats:
    """Hue as a direction, which pale and dark colours lack, and brightness."""
    hue, saturation, value = colorsys.rgb_to_hsv(*colour)
    strength = min(1.0, 2 * saturation, 4 * value)
    return np.array([strength * np.cos(2 * np.pi * hue), strength * np.sin(2 * np.pi * hue), 0.7 * value])
