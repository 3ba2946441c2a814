"""Turns a wish for food or for a thing into the items that would fulfil it, by this user's tastes."""

from dataclasses import dataclass, replace
from itertools import groupby

from carryon.memory.entries import Fact

from ..dialogue.replies import listed
from ..language.household import PICTURED
from ..language.reading import Wish
from .naming import Naming, spoken

FILLINGS = frozenset({"filling", "meat", "fish", "cheese", "egg", "vegetable"})
DISHES = ("dish", "bowl", "plate")
HOLDERS = ("tray", "basket", "box")


@dataclass(frozen=True)
class Need:
    """One thing to move."""

    label: str
    tiers: list[list[str]]
    """The items that would do, best first. The items of one tier are equally good."""
    destination: str = ""
    kinds_of_destination: tuple[str, ...] = ()
    source: str = ""
    eaters: tuple[str, ...] = ("",)
    optional: bool = False
    """It is left out, rather than refused or asked about, when it doesn't suit."""


def to_fetch(wish: Wish, naming: Naming) -> list[Need]:
    destination = naming.one(wish.destination) if wish.destination else ""
    answered = {fact.subject: fact.value for fact in naming.facts["place"] if fact.conversation}
    names = ["|".join(wish.things)] if wish.either else wish.things
    needs = []
    for name in names or ["food" if wish.kind == "food" else PICTURED]:
        tiers = _tiers(name, wish, naming)
        kinds = DISHES if naming.situation.lexicon.is_food(tiers[0][0]) else HOLDERS
        where = destination or answered.get(tiers[0][0], "")
        needs.append(Need(spoken(name), tiers, where, kinds, wish.source, wish.eaters))
    return needs


def for_sandwich(wish: Wish, naming: Naming) -> list[Need]:
    """Bread, and the fillings that are named, or else the usual ones, or else all that suit."""
    lexicon = naming.situation.lexicon
    template = Need("sandwich", [lexicon.items("sandwich")], "", ("plate", *DISHES), eaters=wish.eaters)
    if template.tiers[0] and not wish.things:
        return [template]
    named = [part for name in wish.things for part in ([name] if lexicon.items(name) else name.split("+"))]
    fillings = named or [name for name in _usual_fillings(wish, naming) if _liking(name, wish, naming) >= 0]
    breads = [name for name in fillings if "bread" in lexicon.all_that_is(name)]
    parts = [(breads or ["bread"])[0], *(name for name in fillings if name not in breads)]
    return [
        replace(template, label=name, tiers=_tiers(name, wish, naming), optional=index > 0 and not named)
        for index, name in enumerate(parts)
    ]


def _usual_fillings(wish: Wish, naming: Naming) -> list[str]:
    situation, lexicon = naming.situation, naming.situation.lexicon
    habits = [f for f in naming.facts["habit"] if f.subject == "sandwich" and f.person in wish.eaters]
    if habits and (usual := list(filter(lexicon.items, habits[-1].values))):
        return usual
    return [item for item, labels in lexicon.labels.items() if FILLINGS & labels and situation.arm_for(item)]


def _tiers(name: str, wish: Wish, naming: Naming) -> list[list[str]]:
    lexicon = naming.situation.lexicon
    if name in lexicon.labels and not wish.own:
        return [[name]]
    options = ("food" if option == "snack" else option for option in name.split("|"))
    items = list(dict.fromkeys(item for option in options for item in naming.items(option, wish.own)))
    if not items:
        raise naming.unknown(name)
    if len(items) == 1:
        return [items]
    if not wish.either and not all(map(lexicon.is_food, items)):
        return [[naming.one(name, wish.own)]]
    likings = {item: _liking(item, wish, naming) for item in items}
    too_heavy = {"meat", "sweet"} if wish.light else {"meat"} if name == "snack" else set()

    def rank(item: str) -> tuple[int, bool, bool]:
        labels = lexicon.labels[item]
        return -likings[item], name not in labels, bool(too_heavy & labels)

    wanted = sorted((item for item in items if likings[item] >= 0), key=rank)
    if not wanted:
        raise naming.ask(f"You dislike {listed(items)}. Which would you have?", "which", name)
    return [list(tier) for _, tier in groupby(wanted, key=rank)]


def _liking(item: str, wish: Wish, naming: Naming) -> int:
    """Below zero if disliked; above if liked, the more so the more recently. A name outweighs a kind."""
    labels = naming.situation.lexicon.all_that_is(item)

    def matching(facts: list[Fact]) -> dict[str, int]:
        return {
            f.subject: i for i, f in enumerate(facts, 1) if f.subject in labels and f.person in wish.eaters
        }

    likes, dislikes = matching(naming.facts["like"]), matching(naming.facts["dislike"])
    if item in dislikes or (dislikes and item not in likes):
        return -1
    return max(likes.values(), default=0)
