"""What foods are made of and what diets rule out, joined with the scene's names and tags."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator

from carryon.catalogue import Catalogue, Item, plain
from carryon.errors import CarryOnError, unknown_choice
from carryon.memory.entries import Fact
from carryon.yaml_files import Strict, read_yaml

Names = Annotated[tuple[str, ...], BeforeValidator(lambda text: text.split(", "))]

MAX_SUBJECT_LENGTH = 200
CONTAINERS = frozenset({"container", "dish", "tray", "bowl", "plate", "bag", "box", "basket", "bin", "pot"})
STORAGE = frozenset({"storage", "waste", "bin", "fridge", "freezer", "cupboard"})
"""Food put into one of these is put away, not served."""


class Diet(Strict):
    forbids: Names = ()
    doubts: Names = ()
    names: Names = ()
    medical: bool = False


class Foods(Strict):
    groups: dict[str, Names]
    may_hold: dict[str, Names]
    vague: Names
    allergen_families: Names
    not_eaten: Names
    synonyms: dict[str, Names]
    slips: dict[str, str]
    diets: dict[str, Diet]
    meat_diets: Names


@cache
def _foods() -> Foods:
    return Foods.model_validate(read_yaml(Path(__file__).with_name("foods.yml")))


def singulars(word: str) -> tuple[str, ...]:
    """The word, and what it may be the plural of."""
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"))
    return word, *(word.removesuffix(end) + new for end, new in endings if word.endswith(end) and word[3:])


@cache
def _spellings() -> dict[str, str]:
    """Each way to write a food or a diet, with its usual name."""
    foods = _foods()
    members = (member for group in foods.groups.values() for member in group)
    spellings = {
        name: name for name in (*foods.groups, *members, *foods.may_hold, *foods.vague, *foods.diets)
    }
    for name, others in (*foods.synonyms.items(), *((n, diet.names) for n, diet in foods.diets.items())):
        spellings |= dict.fromkeys(others, name)
    return spellings


def usual_name(phrase: str) -> str:
    """ "peanut" for "groundnuts". What is no food or diet stays as it is."""
    return next((_spellings()[form] for form in singulars(phrase) if form in _spellings()), phrase)


def checked_fact(fact: Fact) -> Fact:
    """A fact from a person's or a model's hand, under the names that the checks look for."""
    subject = usual_name(plain(fact.subject))
    if not 0 < len(subject) <= MAX_SUBJECT_LENGTH:
        raise CarryOnError(f"A subject has 1 to {MAX_SUBJECT_LENGTH} characters.")
    if fact.kind == "diet" and subject not in _foods().diets:
        raise CarryOnError(f"{unknown_choice('diet', subject, _foods().diets)} For others, use 'avoid'.")
    value = ", ".join(filter(None, map(plain, fact.value.split(","))))
    return fact._replace(subject=subject, value="" if fact.kind in ("diet", "allergy", "avoid") else value)


class Lexicon:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.foods = foods = _foods()
        self._groups_of: dict[str, list[str]] = defaultdict(list)
        for group, members in foods.groups.items():
            for member in members:
                self._groups_of[member].append(group)
        self.edible = frozenset({*foods.groups, *self._groups_of, *foods.may_hold, *foods.vague})
        self.spellings = _spellings()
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
        tags = {self.usual_name(tag.replace("-", " ")) for tag in item.tags}
        claims = {tag for tag in tags if tag.endswith(" free")}
        tags |= {f"{usual_name(claim.removesuffix(' free'))} free" for claim in claims}
        claims = {tag for tag in tags if tag.endswith(" free")}
        stated = tags.union(*(self._foods_in(tag) for tag in tags - claims))
        head = item.name.split()[-1]
        # A steak knife is not meat, and an egg cup no egg: the last word says what a thing is.
        if self.edible & stated or (self._foods_in(head) and not tags & CONTAINERS):
            stated |= self._foods_in(item.name) | {"food"}
        elif head not in self.spellings:
            stated.add(self.usual_name(head))
        labels = (
            self.with_groups(stated)
            | {item.name, usual_name(item.name)}
            | ({head} if head not in self.spellings else set())
        )
        return labels - {"food"} if "drink" in labels else labels

    def _foods_in(self, phrase: str) -> set[str]:
        words = phrase.replace("-", " ").split()
        found = set()
        while words:
            size = 2 if self._food(" ".join(words[:2])) else 1
            if words[size : size + 1] != ["free"]:
                found |= self._food(" ".join(words[:size]))
            words = words[size:]
        return found

    def _food(self, phrase: str) -> set[str]:
        return {usual_name(phrase)} & self.edible
