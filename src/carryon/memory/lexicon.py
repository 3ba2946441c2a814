"""The knowledge of foods, joined with the scene's names and tags."""

from collections import defaultdict
from collections.abc import Iterable

from carryon.memory.foods import edible, foods_in, known_foods, phrases, singulars, spellings, usual_name
from carryon.world.catalogue import Catalogue, Item

CONTAINERS = frozenset({"container", "dish", "tray", "bowl", "plate", "bag", "box", "basket", "bin", "pot"})
STORAGE = frozenset({"storage", "waste", "bin", "fridge", "freezer", "cupboard"})
"""Food put into one of these is put away, not served."""


class Lexicon:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.foods = foods = known_foods()
        self._groups_of: dict[str, list[str]] = defaultdict(list)
        for group, members in foods.groups.items():
            for member in members:
                self._groups_of[member].append(group)
        self.edible = edible()
        self.spellings = spellings()
        self.labels = {item.name: self._labels(item) for item in catalogue.objects}
        """All that an item is: its name, its tags, the foods in those, and their groups."""
        self.known = self.edible.union(*self.labels.values())

    def usual_name(self, phrase: str) -> str:
        return next((form for form in singulars(phrase) if form in self.catalogue.names), usual_name(phrase))

    def with_groups(self, names: Iterable[str]) -> frozenset[str]:
        found = set(names)
        return frozenset(found.union(*(self.with_groups(self._groups_of.get(name, ())) for name in found)))

    def all_that_is(self, name: str) -> frozenset[str]:
        return self.labels.get(name) or self.with_groups([name])

    def is_food(self, name: str) -> bool:
        return not self.edible.isdisjoint(self.all_that_is(name))

    def is_container(self, name: str) -> bool:
        return not CONTAINERS.isdisjoint(self.all_that_is(name))

    def items(self, description: str) -> list[str]:
        """The items that fit a name or a kind. In "sweet+snack" both must fit."""
        if description in self.labels:
            return [description]
        parts = set(description.split("+"))
        return [name for name, labels in self.labels.items() if parts <= labels]

    def _labels(self, item: Item) -> frozenset[str]:
        tags = {self.usual_name(part) for tag in item.tags for part in phrases(tag)}
        tags |= {self.usual_name(tag) for tag in item.tags if not tag.endswith("free")}
        claims = {tag for tag in tags if tag.endswith(" free")}
        tags |= {f"{usual_name(claim.removesuffix(' free'))} free" for claim in claims}
        stated = tags.union(*map(foods_in, tags))
        head = item.name.split()[-1]
        # A steak knife is not meat, and an egg cup no egg: the last word says what a thing is.
        if self.edible & stated or (foods_in(head) and not tags & CONTAINERS):
            stated |= foods_in(item.name) | {"food"}
            stated |= {self.foods.slips[tag] for tag in tags if tag in self.foods.slips} & self.edible
        elif head not in self.spellings:
            stated.add(self.usual_name(head))
        labels = (
            self.with_groups(stated)
            | {item.name, usual_name(item.name)}
            | ({head} if head not in self.spellings else set())
        )
        return labels - {"food"} if "drink" in labels else labels
