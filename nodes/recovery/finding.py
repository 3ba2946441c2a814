"""Looking for an object: from the look-out pose, from right above it, and round the table."""

from collections.abc import Iterator

import numpy as np

from carryon.conventions import Floats
from carryon.geometry import pointing_down
from carryon.skills.schema import Skill

from .motions import TRAVEL_PATIENCE_S, Motion, Motions
from .object_view import ObjectView, view_of

_ABOVE = 0.14
_RADII = (0.38, 0.86)
_SWEEP = ((0.66, 0.7), (0.81, 0.0), (0.66, -0.7), (0.57, -1.35), (0.4, 0.0), (0.57, 1.35))
"""The radius and the bearing of each pose of a search. Radii are shares of the arm's span."""


def sight(hand: Motions, name: str) -> Motion[ObjectView | None]:
    sightings = yield from hand.see(name)
    return (yield from hand.think(lambda: view_of(hand.arm, name, sightings, hand.cloud)))


def go_to(hand: Motions, skill: Skill, pose: Floats, tolerance: float = 0.025) -> Motion[bool]:
    """As near as the arm gets: for a look, that may be near enough."""
    yield from hand.rise(skill.carry_height, skill.travel_speed, TRAVEL_PATIENCE_S)
    return (yield from hand.travel(pose, skill.travel_speed, tolerance))


def go_to_look_out(hand: Motions, skill: Skill) -> Motion[None]:
    hand.stage = "observe"
    yield from go_to(hand, skill, hand.arm.look_out(skill.look_out), 0.04)


def sight_from(hand: Motions, skill: Skill, name: str, pose: Floats) -> Motion[ObjectView | None]:
    yield from go_to(hand, skill, pose)
    return (yield from sight(hand, name))


def above(hand: Motions, place: Floats, skill: Skill) -> Floats:
    """The pose from which a camera on the hand sees a place best."""
    height = max(place[2] + _ABOVE, skill.carry_height + 0.02)
    return _facing_out(
        np.clip(np.hypot(*place[:2]) - 0.04, *np.multiply(_RADII, hand.arm.span)),
        np.arctan2(place[1], place[0]),
        height,
    )


def search_poses(hand: Motions, skill: Skill, last_seen: Floats | None) -> Iterator[Floats]:
    if skill.search_views and last_seen is not None:
        yield above(hand, last_seen, skill)
    for radius, bearing in _SWEEP[: skill.search_views]:
        yield _facing_out(radius * hand.arm.span, bearing, hand.arm.look_out(skill.look_out)[2, 3])


def _facing_out(radius: float, bearing: float, height: float) -> Floats:
    return pointing_down((radius * np.cos(bearing), radius * np.sin(bearing), height), bearing)
