"""Where objects stand: checks the poses that a scene gives, and draws the others from a seed."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import combinations
from math import cos, dist, hypot, pi, sin
from typing import TYPE_CHECKING, Any

import numpy as np
from pydantic import Field, field_validator, model_validator

from carryon.config.yaml_files import Strict
from carryon.errors import CarryOnError, unknown_choice
from carryon.sim.objects import KINDS, ObjectKind, fits_under_lid, resting_height
from carryon.world.catalogue import Name

if TYPE_CHECKING:
    from carryon.sim.furniture import Furniture

TABLE_X, TABLE_Y = (-0.3, 1.0), (-0.7, 0.7)
REGION_X, REGION_Y, REACH = (0.28, 0.7), (-0.4, 0.4), (0.36, 0.74)
"""Random positions lie in this rectangle, and this far from the arm's base."""

_BASE_RADIUS = 0.15
_SCATTER_INSIDE = 0.025
_TALL = 0.045
"""Anything taller would meet the hand, and not only the fingers, during a grasp beside it."""

Point = tuple[float, float]
Circle = tuple[float, float, float]


class Placement(Strict):
    """An object of the world. What is left out is drawn at random."""

    name: Name
    position: Point | None = None
    """Of its centre, in the table's plane."""
    yaw: float | None = Field(None, ge=-2 * pi, le=2 * pi)
    inside: Name | None = None
    """The object, or the body of the scene's MJCF, that it is in or on. `on` means the same."""
    underside: float | None = Field(None, ge=-10, le=10)
    """Its height in the base's frame. It is worked out from what the object lies on."""

    @model_validator(mode="before")
    @classmethod
    def _expand(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return {"name": given} if isinstance(given, str) else given
        # YAML reads a bare `on` as true.
        return {"inside" if key is True or key == "on" else key: value for key, value in given.items()}

    @field_validator("name")
    @classmethod
    def _check_kind(cls, name: str) -> str:
        if name not in KINDS:
            raise ValueError(unknown_choice("object", name, KINDS))
        return name

    @property
    def centre(self) -> tuple[float, float, float]:
        """Where its origin rests, once it is arranged."""
        assert self.position is not None, "call World.arranged first"
        underside = self.underside
        if underside is None:
            underside = resting_height(self.name, name_of(self.inside)) if self.inside else 0.0
        return (*self.position, underside + KINDS[self.name].half[2])


def numbered(objects: Iterable[Placement]) -> tuple[str, ...]:
    """Names that tell the objects apart: `cup`, `cup 2`, `cup 3`."""
    counts, names = Counter[str](), []
    for item in objects:
        counts[item.name] += 1
        names.append(item.name if counts[item.name] == 1 else f"{item.name} {counts[item.name]}")
    return tuple(names)


def name_of(thing: str) -> str:
    """Without its number."""
    return re.sub(r" \d+$", "", thing)


def kind_of(thing: str) -> ObjectKind:
    """A body of the scene's MJCF is given as much room as a block."""
    return KINDS.get(name_of(thing), KINDS["block"])


def in_region(point: Point) -> bool:
    x, y = point
    return REGION_X[0] <= x <= REGION_X[1] and abs(y) <= REGION_Y[1] and REACH[0] <= hypot(x, y) <= REACH[1]


def spacing(a: str, b: str) -> float:
    """The distance between two centres that leaves room for the open hand round either, at any yaw."""
    first, second = kind_of(a), kind_of(b)
    needs = [first.radius + second.radius + 0.015]
    for grasped, other in ((first, second), (second, first)):
        if grasped.floor is None:
            needs.append(other.radius + (0.11 if other.height > _TALL else 0.07))
    return max(needs)


def arrange(
    objects: tuple[Placement, ...],
    keep_out: Iterable[Circle],
    seed: int,
    table: float = 0.0,
    furniture: "Furniture | None" = None,
) -> tuple[Placement, ...]:
    """The objects, each with a position, a height and a yaw."""
    items = dict(zip(numbered(objects), objects, strict=True))
    standing = {name: item for name, item in items.items() if item.inside is None}
    _check_standing([item for item in standing.values() if item.position])
    _check_contents([item for item in objects if item.inside])
    # Contents draw from streams of their own, so that what is hidden never shifts what is visible.
    positions = _scatter(standing, list(keep_out), np.random.default_rng([seed, 0]))
    arranged: dict[str, Placement] = {}
    while waiting := [name for name in items if name not in arranged]:
        name = next((n for n in waiting if items[n].inside not in waiting), None)
        if name is None:
            raise CarryOnError(f"These lie on each other, and none on the table: {', '.join(waiting)}.")
        item, number = items[name], name.removeprefix(items[name].name).split()
        random = np.random.default_rng([seed, 1, list(KINDS).index(item.name), *map(int, number)])
        yaw = float(random.uniform(-pi, pi)) if item.yaw is None else item.yaw
        if item.inside is None:
            position, underside = positions[name], table
        elif holder := arranged.get(item.inside):
            x, y, z = holder.centre
            position = _within(item, (x, y), random)
            underside = z - KINDS[holder.name].half[2] + resting_height(item.name, holder.name)
        else:
            assert furniture is not None
            position = item.position or furniture.middle(item.inside)
            underside = furniture.top(item.inside, position)
        arranged[name] = item.model_copy(update={"position": position, "yaw": yaw, "underside": underside})
    return tuple(arranged[name] for name in items)


def _within(item: Placement, middle: Point, random: np.random.Generator) -> Point:
    assert item.inside
    holder, kind = kind_of(item.inside), KINDS[item.name]
    if item.position:
        if dist(item.position, middle) > max(holder.half[1] - kind.half[0], 0.02):
            raise CarryOnError(f"At {list(item.position)} the {item.name} is not in the {item.inside}.")
        return item.position
    room = float(np.clip(holder.half[1] - 0.035 - kind.half[0], 0, _SCATTER_INSIDE))
    radius, angle = room * np.sqrt(random.uniform()), random.uniform(-pi, pi)
    return float(middle[0] + radius * cos(angle)), float(middle[1] + radius * sin(angle))


def _check_contents(contents: list[Placement]) -> None:
    for a, b in combinations(sorted(contents, key=lambda item: item.name == "lid"), 2):
        if a.inside != b.inside or (
            b.name == "lid" and kind_of(b.inside or "") is KINDS["pot"] and fits_under_lid(a.name)
        ):
            continue
        if b.name == "lid":
            raise CarryOnError(f"The {a.name} does not fit under the lid on the {a.inside}.")
        if not (a.position and b.position):
            raise CarryOnError(f"The {a.name} and the {b.name} share the {a.inside}: give each a position.")
        _check_apart(a, b)


def _check_standing(fixed: list[Placement]) -> None:
    for item in fixed:
        (x, y, _), radius = item.centre, KINDS[item.name].radius
        if not (TABLE_X[0] + radius <= x <= TABLE_X[1] - radius and abs(y) <= TABLE_Y[1] - radius):
            raise CarryOnError(
                f"At {[x, y]} the {item.name} is off the table, which spans x {list(TABLE_X)} "
                f"and y {list(TABLE_Y)} metres."
            )
        if hypot(x, y) < _BASE_RADIUS + radius:
            raise CarryOnError(f"At {[x, y]} the {item.name} overlaps the arm's base.")
    for a, b in combinations(fixed, 2):
        _check_apart(a, b)


def _check_apart(a: Placement, b: Placement) -> None:
    """Two footprints are apart if some direction separates them. One without a yaw may have any."""
    angles = np.linspace(0, pi, 180, endpoint=False)
    assert a.position and b.position
    gap = np.abs(np.subtract(a.position, b.position) @ [np.cos(angles), np.sin(angles)])
    for item in (a, b):
        kind = KINDS[item.name]
        if kind.round or item.yaw is None:
            gap -= kind.radius
        else:
            gap -= kind.half[:2] @ np.abs([np.cos(angles - item.yaw), np.sin(angles - item.yaw)])
    if gap.max() < 0:
        raise CarryOnError(f"The {a.name} and the {b.name} overlap. Move one, or leave its position out.")


def _scatter(
    standing: dict[str, Placement], keep_out: list[Circle], random: np.random.Generator
) -> dict[str, Point]:
    loose = sorted(
        (name for name, item in standing.items() if not item.position), key=lambda name: -kind_of(name).radius
    )
    for _ in range(300):
        positions = {name: item.position for name, item in standing.items() if item.position}
        for name in loose:
            points = random.uniform((REGION_X[0], REGION_Y[0]), (REGION_X[1], REGION_Y[1]), (300, 2))
            circles = [(*point, spacing(name, other)) for other, point in positions.items()]
            circles += [(x, y, radius + max(kind_of(name).radius, 0.11)) for x, y, radius in keep_out]
            for x, y, radius in circles:
                points = points[np.hypot(points[:, 0] - x, points[:, 1] - y) >= radius]
            spot = next(((x, y) for x, y in points.tolist() if in_region((x, y))), None)
            if spot is None:
                break
            positions[name] = spot
        else:
            return positions
    raise CarryOnError(f"There is no room within reach for all of: {', '.join(loose)}. Leave some out.")
