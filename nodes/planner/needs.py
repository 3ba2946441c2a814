"""Turns a wish into the things that would fulfil it, by this user's preferences and habits."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby

from carryon.clients.embeddings import Embedder
from carryon.memory.entries import Fact, Kind, Question
from carryon.nodes.planner.appearance import Appearance
from carryon.nodes.planner.language.household import PICTURED
from carryon.nodes.planner.language.reading import Wish
from carryon.nodes.planner.lexicon import singulars
from carryon.nodes.planner.placement import Placement
from carryon.nodes.planner.replies import NoMotion, listed
from carryon.nodes.planner.situation import Situation
from carryon.rig_config import THIS_ARM

SAME_THING = 0.72
SAME_OCCASION = 0.6
USEFUL_FOR = 0.45
RECENT_HABITS = 32
"""So many habits are compared by meaning. Older ones are found by their words."""
FILLINGS = frozenset({"filling", "meat", "fish", "cheese", "egg", "vegetable"})
DISHES = ("dish", "bowl", "plate")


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


class Needs:
    def __init__(
        self, situation: Situation, embedder: Embedder, placement: Placement, appearance: Appearance
    ) -> None:
        self._situation, self._lexicon = situation, situation.lexicon
        self._embedder, self._placement, self._appearance = embedder, placement, appearance
        self._facts: dict[Kind, list[Fact]] = defaultdict(list)
        for fact in situation.facts:
            self._facts[fact.kind].append(fact)

    def of(self, wish: Wish) -> list[Need]:
        if wish.kind == "sandwich":
            return self._sandwich(wish)
        if wish.kind == "pack":
            return self._pack(wish)
        if wish.kind == "tidy":
            return self._tidy(wish)
        destination = self._one(wish.destination, own=True) if wish.destination else ""
        needs = []
        names = ["|".join(wish.things)] if wish.either else wish.things
        for name in names or ["food" if wish.kind == "food" else PICTURED]:
            tiers = self._tiers(name, wish)
            kinds = DISHES if self._lexicon.is_food(tiers[0][0]) else ("tray", "basket", "box")
            where = destination or self._lookup("place", tiers[0][0], answered=True)
            needs.append(
                Need(
                    name.replace("+", " ").replace("|", " or "), tiers, where, kinds, wish.source, wish.eaters
                )
            )
        return needs

    def items(self, name: str, own: bool) -> list[str]:
        """The catalogue's items that a name, a kind, a personal name or a picture may mean."""
        lexicon, situation = self._lexicon, self._situation
        for fact in sorted(reversed(self._facts["thing"]), key=lambda fact: not fact.conversation):
            if fact.subject in singulars(name) and (own or fact.conversation):
                picture = None if fact.value else situation.picture_of(fact)
                meant = self._appearance.identify(picture) if picture else fact.value
                if meant and (items := lexicon.items(meant)):
                    return items
        if items := lexicon.items(name):
            return items
        if situation.pictures and (item := self._appearance.identify(situation.pictures[0])):
            if name == PICTURED or name not in lexicon.known:
                return [item]
        if name == PICTURED:
            raise NoMotion(
                "I can't tell which thing you mean. What is it called?", self._question("which", name)
            )
        # A near match would turn one food into another.
        if not any(map(lexicon.is_food, name.replace("+", " ").split())):
            names = [item for item in lexicon.labels if not lexicon.is_food(item)]
            return [item for item in names if self._likeness(name, item) >= SAME_THING]
        return []

    def _one(self, name: str, own: bool) -> str:
        items = self.items(name, own)
        if not items:
            raise self._unknown(name)
        if len(items) > 1:
            raise NoMotion(f"Do you mean {listed(items, 'or')}?", self._question("which", name))
        return items[0]

    def _unknown(self, name: str) -> NoMotion:
        known = listed(self._lexicon.catalogue.names[:20])
        return NoMotion(f"I don't know of any “{name.replace('+', ' ')}” here. I know {known}.")

    def _tiers(self, name: str, wish: Wish) -> list[list[str]]:
        labels = self._lexicon.labels
        if name in labels and not wish.own:
            return [[name]]
        options = ("food" if option == "snack" else option for option in name.split("|"))
        items = list(dict.fromkeys(item for option in options for item in self.items(option, wish.own)))
        if not items:
            raise self._unknown(name)
        if len(items) == 1:
            return [items]
        if not wish.either and not all(map(self._lexicon.is_food, items)):
            return [[self._one(name, wish.own)]]

        def rank(item: str) -> tuple[int, bool, bool]:
            heavy = (wish.light and "sweet" in labels[item]) or "meat" in labels[item]
            return (
                -self._liking(item, wish.eaters),
                name not in labels[item],
                heavy and (wish.light or name == "snack"),
            )

        wanted = [item for item in items if self._liking(item, wish.eaters) >= 0]
        if not wanted:
            raise NoMotion(
                f"You dislike {listed(items)}. Which would you have?", self._question("which", name)
            )
        return [list(tier) for _, tier in groupby(sorted(wanted, key=rank), key=rank)]

    def _liking(self, item: str, eaters: tuple[str, ...]) -> int:
        """Above zero if liked, and higher for a more recent liking. The item's own name outweighs its kind."""
        labels = self._lexicon.labels[item]
        likes, dislikes = (
            [
                (index, f)
                for index, f in enumerate(self._facts[kind], 1)
                if f.subject in labels and f.person in eaters
            ]
            for kind in ("like", "dislike")
        )
        if any(fact.subject == item for _, fact in dislikes) or (
            dislikes and all(f.subject != item for _, f in likes)
        ):
            return -1
        return likes[-1][0] if likes else 0

    def _sandwich(self, wish: Wish) -> list[Need]:
        lexicon, situation = self._lexicon, self._situation
        if not wish.things and (ready := lexicon.items("sandwich")):
            return [Need("sandwich", [ready], "", DISHES, eaters=wish.eaters)]
        named = [
            part for name in wish.things for part in ([name] if lexicon.items(name) else name.split("+"))
        ]
        usual = self._lookup("habit", "sandwich").split(", ") if wish.eaters == ("",) else []
        fillings = named or [name for name in usual if lexicon.items(name)]
        if not fillings:
            fillings = [
                item for item in lexicon.labels if FILLINGS & lexicon.labels[item] and situation.arm_for(item)
            ]
        if not named:
            fillings = [
                name
                for name in fillings
                if name not in lexicon.labels or self._liking(name, wish.eaters) >= 0
            ]
        breads = [name for name in fillings if "bread" in lexicon.all_that_is(name)]
        parts = [(breads or ["bread"])[0], *(name for name in fillings if name not in breads)]
        return [
            Need(
                name,
                self._tiers(name, wish),
                "",
                ("plate", *DISHES),
                "",
                wish.eaters,
                optional=i > 0 and not named,
            )
            for i, name in enumerate(parts)
        ]

    def _pack(self, wish: Wish) -> list[Need]:
        named = wish.things
        occasion = wish.activity or "packing"
        items = [self._one(name, own=True) for name in named or self._habit(occasion)] or self._useful(
            occasion
        )
        if not items:
            raise NoMotion("What should I pack?", self._question("items", occasion))
        kinds = ("bag", "backpack", "suitcase", "box", "basket")
        return [Need(item, [[item]], wish.destination, kinds, optional=not named) for item in items]

    def _habit(self, occasion: str) -> list[str]:
        habits = sorted(
            (f for f in self._facts["habit"] if f.subject != "sandwich"), key=lambda f: bool(f.conversation)
        )
        words = set(occasion.split())
        alike = [f for f in habits if words & set(f.subject.split())]
        alike.sort(key=lambda fact: len(words & set(fact.subject.split())))
        if not alike:
            scored = [(self._likeness(occasion, fact.subject), fact) for fact in habits[-RECENT_HABITS:]]
            alike = [fact for score, fact in sorted(scored) if score >= SAME_OCCASION]
        return alike[-1].values if alike else []

    def _useful(self, occasion: str) -> list[str]:
        """Without a habit: the things in view under the one tag that is most like the occasion."""
        items = [
            item for item in self._lexicon.catalogue.objects if not self._lexicon.is_container(item.name)
        ]
        items = [item for item in items if self._situation.arm_for(item.name)]
        scores = {
            tag: max(self._likeness(w, tag) for w in (occasion, *occasion.split()))
            for i in items
            for tag in i.tags
        }
        best = max(scores, key=scores.__getitem__, default="")
        return [item.name for item in items if best in item.tags and scores[best] >= USEFUL_FOR]

    def _tidy(self, wish: Wish) -> list[Need]:
        lexicon, situation = self._lexicon, self._situation
        pile = [
            item
            for name in wish.things
            if name not in lexicon.catalogue.places
            for item in self.items(name, True)
        ]
        if not pile:
            moved = [subtask.target for subtask in situation.done]
            loose = [*situation.views[lexicon.catalogue.places[0]], *moved]
            pile = [
                n
                for n in lexicon.labels
                if n in loose and not lexicon.is_container(n) and n not in situation.lids.values()
            ]
        in_view = situation.in_view_of(THIS_ARM)
        known = sorted(self._facts["place"], key=lambda fact: bool(fact.conversation))
        homes = {
            value: [item for item in lexicon.items(value) if item in in_view]
            for value in {f.value for f in known}
        }
        examples = {fact.subject: homes[fact.value][0] for fact in known if homes[fact.value]}
        # A rule about a kind ("fruit goes in the bowl") is an example for each item of that kind.
        by_kind = {
            item: place
            for name, place in examples.items()
            if name in lexicon.known
            for item in lexicon.items(name)
        }
        examples |= {item: place for item, place in by_kind.items() if item not in examples}
        guesses = self._placement.guess(examples, pile) if examples else [None] * len(pile)
        needs = []
        for item, guess in zip(pile, guesses, strict=True):
            if not guess or not guess.sure:
                raise NoMotion(f"Where does the {item} go?", self._question("where", item))
            needs.append(Need(item, [[item]], guess.place, optional=not wish.things))
        return needs

    def _lookup(self, kind: Kind, subject: str, answered: bool = False) -> str:
        """A fact's value. This conversation's comes before the lasting one; with `answered`, only it counts."""
        facts = [f for f in self._facts[kind] if f.subject == subject and (f.conversation or not answered)]
        return max(facts, key=lambda fact: bool(fact.conversation)).value if facts else ""

    def _likeness(self, a: str, b: str) -> float:
        return float(self._embedder.one(a) @ self._embedder.one(b))

    def _question(self, topic: str, subject: str) -> Question:
        return Question(topic, subject, "", self._situation.request)  # type: ignore[arg-type]
