"""Sorts what this arm's cameras see into places: the table, and each container on it."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from carryon.memory.lexicon import Lexicon
from carryon.messages.planning import Seen

MIN_OVERLAP = 0.6
"""How much of the smaller footprint two things share when one is in or on the other."""
FLAT = frozenset({"tray", "plate"})


class PlacesInView(NamedTuple):
    contents: dict[str, tuple[str, ...]]
    """What is in each place that can be seen into."""
    lids: dict[str, str]
    """The lid on each covered container."""


def sort_into_places(seen: Sequence[Seen], lexicon: Lexicon, held: str = "") -> PlacesInView:
    """What is `held` counts as at the table, whatever it hangs above and even if the fingers hide it."""
    things = [thing for thing in seen if thing.name in lexicon.labels and thing.name != held]
    containers = [thing for thing in things if lexicon.is_container(thing.name)]
    table = lexicon.catalogue.places[0]
    contents: dict[str, list[str]] = {
        table: [held] if held else [],
        **{container.name: [] for container in containers},
    }
    lids = {}
    for thing in things:
        under = [] if thing in containers else [c for c in containers if _overlap(thing, c) >= MIN_OVERLAP]
        place = max(under, key=lambda container: _overlap(thing, container)).name if under else table
        if under and "lid" in lexicon.labels[thing.name] and FLAT.isdisjoint(lexicon.labels[place]):
            lids[place], place = thing.name, table
        contents[place].append(thing.name)
    for container in lids:
        contents[table] += contents.pop(container)
    return PlacesInView({place: tuple(dict.fromkeys(names)) for place, names in contents.items()}, lids)


def _overlap(a: Seen, b: Seen) -> float:
    shared = prod(max(0.0, min(a.high[i], b.high[i]) - max(a.low[i], b.low[i])) for i in (0, 1))
    smaller = min(prod(box.high[i] - box.low[i] for i in (0, 1)) for box in (a, b))
    return shared / smaller if smaller > 0 else 0.0
