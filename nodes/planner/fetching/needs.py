"""Turns a wish for food or for a thing into the items that would fulfil it, by this user's tastes."""

from dataclasses import dataclass, replace
from itertools import groupby

from carryon.memory.entries import Fact

from ..dialogue.replies import NoMotion, listed
from ..reader.reading import Mention, Wish
from ..reader.words import split
from .instances import QUALITIES
from .naming import ALL, NUMBERS, Naming, Thing

FILLINGS = frozenset({"filling", "meat", "fish", "cheese", "egg", "vegetable"})
DISHES = ("dish", "bowl", "plate")
HOLDERS = ("tray", "basket", "box")
WITHIN = frozenset({"", "in", "into", "on", "onto", "to", "with"})
"""The relations of a pick-and-place. Any other, such as "next to", goes to the policy in words."""


@dataclass(frozen=True)
class Need:
    """One thing to move."""

    label: str
    tiers: list[list[str]]
    """The items that would do, best first. The items of one tier are equally good."""
    destination: str = ""
    kinds_of_destination: tuple[str, ...] = ()
    relation: str = ""
    target_id: int = 0
    destination_id: int = 0
    source: str = ""
    eaters: tuple[str, ...] = ("",)
    optional: bool = False
    """It is left out, rather than refused or asked about, when it doesn't suit."""
    unwanted: frozenset[str] = frozenset()
    """What the request rules out, also as a default destination."""
    asked_for: bool = True
    """To leave it out is to do the request only in part."""


def to_fetch(wish: Wish, naming: Naming) -> list[Need]:
    situation, lexicon = naming.situation, naming.situation.lexicon
    mentions = [m for m in wish.things if wish.action != "hunger" or naming.items(m.words)]
    mentions = mentions or [Mention(words="food" if wish.action == "hunger" else "it")]
    if wish.action == "discard" and not wish.place:
        wish = wish.but(place=Mention(words="bin"))
    excluded = {name for words in wish.excluded for name in naming.items(words)}
    needs = []
    for mention in mentions[:1] if wish.either else mentions:
        words = split(mention.words)
        options = [m.words for m in mentions] if wish.either else [mention.words]
        items = [item for option in options for item in _items(option, naming)]
        if not items:
            raise naming.unknown(mention.words)
        items = [item for item in dict.fromkeys(items) if item not in excluded] or items
        sources = [phrase for relation, phrase in mention.landmarks if relation in ("from", "in", "on", "to")]
        source = next((name for p in sources for name in (naming.place(p), *naming.items(p)) if name), "")
        is_all = not ALL.isdisjoint(words)
        if is_all and source in situation.views:
            inside = {*situation.views[source], *(subtask.target for subtask in situation.done)} - excluded
            if source == lexicon.catalogue.places[0]:
                inside = {name for name in inside if not lexicon.is_container(name)}
            items = [
                item for item in (lexicon.labels if items == naming.loose() else items) if item in inside
            ]
        is_choice = wish.either or (items[1:] and all(map(lexicon.is_food, items)))
        is_counted = is_all or NUMBERS.get(words[0], 0) > 1 or QUALITIES.intersection(words)
        if is_choice and not is_counted:
            found = [(_tiers(mention.words, items, wish, naming), 0)]
        else:
            found = [([[thing.name]], thing.id) for thing in naming.things(mention, items)] if items else []
        for tiers, number in found:
            name = tiers[0][0]
            place, relation = _place(wish, mention, name, naming)
            if is_all and name == place.name:
                continue
            kinds = DISHES if lexicon.is_food(name) else HOLDERS
            label = name if len(items) == 1 or is_counted else words[-1]
            need = Need(
                label, tiers, place.name, kinds, relation, number, place.id, source, wish.eaters, is_all
            )
            needs.append(replace(need, unwanted=frozenset(excluded)))
    return needs


def _items(phrase: str, naming: Naming) -> list[str]:
    """Any food may be a snack, or "my favourite"."""
    words = split(phrase)
    items = naming.items(phrase)
    if words[-1] in ("snack", "favourite", "favorite", "usual") and not (
        items and words[-2:-1] == ["my"] and naming.facts["thing"]
    ):
        return naming.situation.lexicon.items("food")
    return items


def _place(wish: Wish, mention: Mention, item: str, naming: Naming) -> tuple[Thing, str]:
    """Where an item goes, and how. A default is left to the caller only if the request names no place."""
    situation, place = naming.situation, wish.place
    answers = [f.value for f in naming.facts["place"] if f.conversation and f.subject == item]
    if not place and answers:
        place = Mention(words=answers[-1])
    if not place:
        for relation, phrase in mention.landmarks[:1]:
            # "On the plate" is no description of a thing that lies elsewhere.
            open_ones = [name for name in naming.items(phrase) if name in situation.views]
            is_elsewhere = open_ones and situation.place_of(item) not in (None, *open_ones)
            if relation in ("into", "onto") or (relation in ("in", "on", "to") and is_elsewhere):
                raise naming.ask(f"Where should I put the {item}?", "where", item)
        return Thing(""), ""
    here = naming.place(place.words) or next(iter(naming.items(place.words)), "")
    for relation, phrase in place.landmarks:
        # "Put the cup on the plate in the sink", with the cup on the plate: the sink is meant. So it is
        # in "put the cup by the plate in the sink", with the plate elsewhere.
        holders = naming.items(phrase)
        is_apart = wish.relation not in WITHIN and situation.place_of(here) not in holders
        if relation in WITHIN - {"", "with"} and holders and (here == situation.place_of(item) or is_apart):
            return naming.one(Mention(words=phrase)), relation
        if relation == "or" and not here and holders:
            return naming.one(Mention(words=phrase)), wish.relation
    words = [word for word in split(place.words) if word != "the"]
    if words in (["here"], ["me"]) or (wish.action == "hunger" and words == ["it"]):
        return Thing(""), ""
    if not naming.items(place.words):
        if here == situation.lexicon.catalogue.places[0]:
            return Thing(""), f"{'on' if wish.relation in WITHIN else wish.relation} the {here}"
        if here:
            raise NoMotion(f"I can't carry the {item} to the {here}.")
        if len(words) == 1 and words[0] in ("left", "right", "front", "back", "side"):
            return Thing(""), f"to the {words[0]}"
        raise naming.unknown(place.words, as_place=True)
    thing = naming.one(place)
    if wish.relation in WITHIN:
        return thing, wish.relation
    others = [naming.one(Mention(words=p)).name for _, p in place.landmarks[: wish.relation == "between"]]
    return Thing(""), f"{wish.relation} {listed([thing.name, *others])}"


def for_sandwich(wish: Wish, naming: Naming) -> list[Need]:
    """Bread, and the fillings that are named, or else the usual ones, or else all that suit."""
    lexicon = naming.situation.lexicon
    places = naming.items(wish.place.words) if wish.place else []
    plate = next(filter(lexicon.is_container, places), "")
    template = Need("sandwich", [lexicon.items("sandwich")], plate, ("plate", *DISHES), eaters=wish.eaters)
    named = [thing.words for thing in wish.things if not lexicon.is_container(thing.words)]
    named = [name for name in named if name not in lexicon.foods.diets and name not in wish.excluded]
    if template.tiers[0] and not named:
        return [template]
    extras = [name for name in named if "bread" not in lexicon.all_that_is(name)]
    fillings = extras or [name for name in _usual_fillings(wish, naming) if _liking(name, wish, naming) >= 0]
    breads = [name for name in (*named, *fillings) if "bread" in lexicon.all_that_is(name)]
    needs = []
    for index, name in enumerate([(breads or ["bread"])[0], *(n for n in fillings if n not in breads)]):
        if not (items := naming.items(name)):
            raise naming.unknown(name)
        is_usual = index > 0 and not extras
        tiers = _tiers(name, items, wish, naming)
        needs.append(replace(template, label=name, tiers=tiers, optional=is_usual, asked_for=not is_usual))
    return needs


def _usual_fillings(wish: Wish, naming: Naming) -> list[str]:
    situation, lexicon = naming.situation, naming.situation.lexicon
    habits = [f for f in naming.facts["habit"] if f.subject == "sandwich" and f.person in wish.eaters]
    if habits and (usual := list(filter(lexicon.items, habits[-1].values))):
        return usual
    return [item for item, labels in lexicon.labels.items() if FILLINGS & labels and situation.arm_for(item)]


def _tiers(phrase: str, items: list[str], wish: Wish, naming: Naming) -> list[list[str]]:
    lexicon, name = naming.situation.lexicon, phrase.rpartition(" ")[2]
    if len(items) == 1:
        return [items]
    likings = {item: _liking(item, wish, naming) for item in items}
    too_heavy = {"meat", "sweet"} if wish.light else {"meat"} if name == "snack" else set()

    def rank(item: str) -> tuple[int, bool, bool]:
        labels = lexicon.labels[item]
        return -likings[item], name not in labels, bool(too_heavy & labels)

    wanted = sorted((item for item in items if likings[item] >= 0), key=rank)
    if not wanted:
        raise naming.ask(f"You dislike {listed(items)}. Which would you have?", "which", phrase)
    return [list(tier) for _, tier in groupby(wanted, key=rank)]


def _liking(item: str, wish: Wish, naming: Naming) -> int:
    """Below zero if disliked; above if liked, the more so the more recently. A name outweighs a kind."""
    labels, people = naming.situation.lexicon.all_that_is(item), naming.situation.persons(wish.eaters)

    def matching(facts: list[Fact]) -> dict[str, int]:
        return {f.subject: i for i, f in enumerate(facts, 1) if f.subject in labels and f.person in people}

    likes, dislikes = matching(naming.facts["like"]), matching(naming.facts["dislike"])
    if item in dislikes or (dislikes and item not in likes):
        return -1
    return max(likes.values(), default=0)
