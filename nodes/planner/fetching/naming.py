"""Finds the catalogue's items behind a user's words and pictures."""

from collections import defaultdict

from carryon.clients.embeddings import Embedder
from carryon.memory.entries import Fact, Kind, Question, Topic
from carryon.memory.foods import singulars

from ..dialogue.replies import NoMotion, listed
from ..language.household import PICTURED
from ..situation import Situation
from .appearance import Appearance

SAME_THING = 0.72
LISTED_NAMES = 20


class Naming:
    def __init__(self, situation: Situation, embedder: Embedder, appearance: Appearance) -> None:
        self.situation = situation
        self._embedder, self._appearance = embedder, appearance
        self.facts: dict[Kind, list[Fact]] = defaultdict(list)
        """By kind. Later ones count for more, and this conversation's come last."""
        for fact in sorted(situation.facts, key=lambda fact: bool(fact.conversation)):
            self.facts[fact.kind].append(fact)

    def items(self, name: str, own: bool = True) -> list[str]:
        """What a name, a kind, a picture or, with `own`, a personal name may mean."""
        lexicon, pictures = self.situation.lexicon, self.situation.pictures
        if items := self._personal(name, own) or lexicon.items(name):
            return items
        if pictures and name not in lexicon.known and (item := self._appearance.identify(pictures[0])):
            return [item]
        if name == PICTURED:
            raise self.ask("I can't tell which thing you mean. What is it called?", "which", name)
        if any(map(lexicon.is_food, name.replace("+", " ").split())):
            return []  # A near match would turn one food into another.
        others = [item for item in lexicon.labels if not lexicon.is_food(item)]
        return [item for item in others if self.likeness(name, item) >= SAME_THING]

    def one(self, name: str, own: bool = True) -> str:
        items = self.items(name, own)
        if not items:
            raise self.unknown(name)
        if len(items) > 1:
            raise self.ask(f"Do you mean {listed(items, 'or')}?", "which", name)
        return items[0]

    def unknown(self, name: str) -> NoMotion:
        known = listed(self.situation.lexicon.catalogue.names[:LISTED_NAMES])
        return NoMotion(f"I don't know of any “{spoken(name)}” here. I know {known}.")

    def ask(self, text: str, topic: Topic, subject: str) -> NoMotion:
        return NoMotion(text, Question(topic, subject, "", self.situation.request))

    def likeness(self, a: str, b: str) -> float:
        return float(self._embedder.one(a) @ self._embedder.one(b))

    def _personal(self, name: str, own: bool) -> list[str]:
        forms = singulars(name)
        for fact in reversed(self.facts["thing"]):
            if fact.subject in forms and (own or fact.conversation):
                picture = None if fact.value else self.situation.picture_of(fact)
                meant = self._appearance.identify(picture) if picture else fact.value
                if meant and (items := self.situation.lexicon.items(meant)):
                    return items
        return []


def spoken(name: str) -> str:
    """A name without the marks for "both" and "either"."""
    return name.replace("+", " ").replace("|", " or ")
