"""Finds the things behind a user's words and pictures. What is only like them is asked about."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from carryon.clients.embeddings import Embedder
from carryon.memory.entries import Fact, Kind, Question, Topic
from carryon.memory.foods import singulars, usual_name

from ..dialogue.replies import NoMotion, listed
from ..reader.people import THIRD_PERSON
from ..reader.reading import Mention
from ..reader.words import DETERMINERS, PRONOUNS, joined, split
from ..situation import Situation
from .appearance import Appearance
from .instances import COLOURS, QUALITIES, described, placed

SAME_THING, SIMILAR_THING = 0.78, 0.6
LISTED_NAMES = 20
NUMBERS = {word: n for n, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)}
NUMBERS |= {str(n): n for n in NUMBERS.values()} | {"a": 1, "an": 1, "any": 1, "another": 1, "either": 1}
ALL = frozenset({"all", "every", "each", "both", "everything", "rest", "lot"})
_VAGUE = frozenset({"thing", "things", "stuff", "object", "objects", "item", "items", "ones", "else"})
_UNDESCRIPTIVE = {*DETERMINERS, *PRONOUNS, *ALL, *NUMBERS, *_VAGUE, *THIRD_PERSON, "something", "anything"}
_PARTS = frozenset(
    """can bottle box bar bag jar pack packet carton tube tin roll slice piece stick shaker container toy
    dispenser control controller top back side edge middle centre center corner end front inside surface area
    unit cushion seat tank cistern basin door lid bin shape""".split()  # noqa: SIM905
)
"""A coke can is the coke and a toilet tank the toilet, but a steak knife is no steak."""


class Thing(NamedTuple):
    name: str
    id: int = 0
    """Which of several with that name, or 0 for any."""


class Naming:
    def __init__(self, situation: Situation, embedder: Embedder, appearance: Appearance) -> None:
        self.situation = situation
        self._embedder, self._appearance = embedder, appearance
        self.facts: dict[Kind, list[Fact]] = defaultdict(list)
        """By kind. Later ones count for more, and this conversation's come last."""
        for fact in sorted(situation.facts, key=lambda fact: bool(fact.conversation)):
            self.facts[fact.kind].append(fact)

    def items(self, phrase: str) -> list[str]:
        """The catalogue's names that a phrase may mean: by name, kind, picture or a personal name."""
        situation, words = self.situation, split(phrase)
        if phrase in situation.lexicon.labels:
            return [phrase]
        if "my" in words and (own := self._personal(joined(words[words.index("my") + 1 :]))):
            return own
        if all(word in _UNDESCRIPTIVE or word == "of" for word in words):
            if ALL.intersection(words):
                return self.loose()
            meant = self._appearance.identify(situation.pictures[0]) if situation.pictures else situation.held
            return [meant] if meant else []
        whole, of, contents = f" {joined(words)} ".partition(" of ")
        if of and (exact := [t.name for t in situation.terms.find(words) if t.in_scene and " of " in t.name]):
            return exact
        holders, held = self._named(split(whole)), self._named(split(contents))
        if any(term.is_food for term in situation.terms.find(split(contents))):
            # "A bowl of soup" asks for soup, unless that is what the bowl holds.
            full = [name for name in holders if set(held) & set(situation.views.get(name, ()))]
            held = [name for name in held if not holders or split(name)[-1] in contents]  # not by its kind
            return full or held or [name for name in holders if "dish" not in situation.lexicon.labels[name]]
        return holders or held

    def place(self, phrase: str) -> str:
        """The room or the table that a phrase names, if no item has that name."""
        situation = self.situation
        places = [*situation.lexicon.catalogue.places, *(e.place or "" for e in situation.endpoints.values())]
        core = [word for word in split(phrase.rpartition(" of ")[2]) if word not in DETERMINERS]
        return next((p for p in places if p and split(p) in (core, _stripped(core))), "")

    def things(self, mention: Mention, names: list[str]) -> list[Thing]:
        """As many things of these names as the mention asks for. It asks if the words leave a choice."""
        situation, words = self.situation, split(mention.words)
        seen = [thing for thing in situation.seen if thing.name in names]
        marks = [(relation, self.items(phrase), phrase) for relation, phrase in mention.landmarks]
        positions = [word for _, items, phrase in marks if not items for word in split(phrase)[1:2]]
        fitting = described(seen, [*positions, *words])
        for relation, items, _ in marks:
            if fitting[1:] and (landmarks := [thing for thing in situation.seen if thing.name in items]):
                fitting = placed(fitting, relation, landmarks)
        if seen and not fitting:
            raise self.ask(
                f"I see no “{mention.words}”. Do you mean the {names[0]}?", "which", mention.words, names[0]
            )
        count = [thing.name for thing in seen].count
        found = [Thing(thing.name, thing.id * (count(thing.name) > 1)) for thing in fitting]
        if len(fitting) == len(seen):
            found += [Thing(name) for name in names if not count(name)]
        head = joined(words).partition(" of ")[0].split()[-1]
        is_plural = head.endswith("s") and not any(name.endswith(head) for name in names)
        wanted = next((NUMBERS[word] for word in words[:2] if word in NUMBERS and word == words[0]), 0)
        wanted = wanted or next((NUMBERS[word] for word in words[1:-1] if NUMBERS.get(word, 0) > 1), 0)
        if wanted > len(found):
            raise NoMotion(f"I see only {len(found)} of “{mention.words}”.")
        if wanted or is_plural or ALL.intersection(words) or len(found) == 1:
            return found[: wanted or None]
        options = list(dict.fromkeys(thing.name for thing in found))
        choice = f"Do you mean {listed(options, 'or')}?"
        several = f"I see {len(found)} of the {options[0]}. Which one: by colour, size, left or right?"
        raise self.ask(choice if options[1:] else several, "which", mention.words)

    def one(self, mention: Mention) -> Thing:
        if not (names := self.items(mention.words)):
            raise self.unknown(mention.words)
        return self.things(mention, names)[0]

    def loose(self) -> list[str]:
        """What lay on the table at the start, containers and their lids aside."""
        situation, lexicon = self.situation, self.situation.lexicon
        loose = {
            *situation.views[lexicon.catalogue.places[0]],
            *(subtask.target for subtask in situation.done),
        }
        loose -= set(situation.lids.values())
        return [name for name in lexicon.labels if name in loose and not lexicon.is_container(name)]

    def unknown(self, phrase: str, as_place: bool = False) -> NoMotion:
        """A question if something is like the phrase, or it needs a place or a referent. Else a refusal."""
        lexicon, words = self.situation.lexicon, [w for w in split(phrase) if w not in _UNDESCRIPTIVE]
        if not words or words == ["there"]:
            text = (
                "Where do you mean?" if as_place else "I can't tell which thing you mean. What is it called?"
            )
            return self.ask(text, "which", phrase)
        near = [name for name in lexicon.labels if set(words) & set(name.split()) - {"of"}]
        near = near or self._alike(joined(words), SIMILAR_THING)
        missing = f"I don't know of any “{joined(words)}” here."
        if near:
            best = max(near, key=lambda name: self.likeness(name, joined(words)))
            return self.ask(f"{missing} Do you mean the {best}?", "which", phrase, best)
        if as_place:
            return self.ask(f"{missing} Where should it go?", "which", phrase)
        return NoMotion(f"{missing} I know {listed(lexicon.catalogue.names[:LISTED_NAMES])}.")

    def ask(self, text: str, topic: Topic, subject: str, suggestion: str = "") -> NoMotion:
        return NoMotion(text, Question(topic, subject, "", self.situation.request, suggestion))

    def likeness(self, a: str, b: str) -> float:
        return float(self._embedder.one(a) @ self._embedder.one(b))

    def _named(self, words: list[str]) -> list[str]:
        """The items that a noun phrase names. Its last word says what kind of thing it is."""
        lexicon = self.situation.lexicon
        own = {word for name in lexicon.labels for word in split(name)}
        core = [word for word in words if word.isalnum() and (word not in _UNDESCRIPTIVE or word in own)]
        if not core:
            return []
        if _VAGUE.union({"one"}).intersection(words[-1:]) and QUALITIES.issuperset(core):
            by_name = [name for name in lexicon.labels if set(core) <= set(name.split())]
            return by_name or [name for name in self.loose() if any(t.colour for t in self.situation.seen)]
        for part in (core, _stripped(core)):
            last = next((t for t in self.situation.terms.find(part) if t.end == len(part)), None)
            if last and last.name in lexicon.labels:
                return [last.name]
            heads = [last.name] if last else singulars(part[-1])
            kinds = [
                name
                for name, labels in lexicon.labels.items()
                if not labels.isdisjoint(map(usual_name, heads)) or _stripped(split(name))[-1] in heads
            ]
            if kinds:
                return self._qualified(kinds, part[: last.start if last else -1], heads)
        return self._alike(joined(core), SAME_THING) or self._alike(core[-1], SAME_THING)

    def _qualified(self, names: list[str], qualifiers: list[str], heads: Sequence[str]) -> list[str]:
        """Those that the words before the noun fit best. A green mug is not the red mug."""
        labels = self.situation.lexicon.labels
        words = {name: {*split(name), *labels[name]} for name in names}
        scores = {name: len(words[name].intersection(map(usual_name, qualifiers))) for name in names}

        def differs(name: str) -> bool:
            unsaid = set(_stripped(split(name))[:-1]) - set(qualifiers)
            unmet = {word for word in qualifiers if usual_name(word) not in words[name]}
            unmet -= QUALITIES - (COLOURS.keys() if unsaid & COLOURS.keys() else set())
            return bool(unsaid and unmet and split(name)[-1] in heads)

        return [name for name in names if scores[name] == max(scores.values()) and not differs(name)]

    def _alike(self, phrase: str, least: float) -> list[str]:
        """By meaning, as "sofa" is like "couch". Never a food, since that would turn one into another."""
        lexicon = self.situation.lexicon
        if any(map(lexicon.is_food, map(usual_name, phrase.split()))):
            return []
        others = [name for name in lexicon.labels if not lexicon.is_food(name)]
        # A shared word makes any two names look alike, and `_named` has already weighed it.
        others = [name for name in others if set(name.split()).isdisjoint(phrase.split())]
        return [name for name in others if self.likeness(phrase, name) >= least]

    def _personal(self, name: str) -> list[str]:
        forms = {*singulars(name), usual_name(name), name.rpartition(" ")[2]}
        for fact in reversed(self.facts["thing"]):
            if fact.subject in forms:
                picture = None if fact.value else self.situation.picture_of(fact)
                meant = self._appearance.identify(picture) if picture else fact.value
                if meant and (items := self.situation.lexicon.items(meant)):
                    return items
        return []


def _stripped(words: list[str]) -> list[str]:
    return _stripped(words[:-1]) if words[1:] and not _PARTS.isdisjoint(singulars(words[-1])) else words
