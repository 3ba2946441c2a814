"""The one check of diets and allergies. The planner and the executive ask it before anything moves."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from carryon.memory.entries import RESTRICTIONS, Fact
from carryon.memory.foods import foods_in, likely_foods
from carryon.memory.lexicon import STORAGE, Lexicon

Answer = Literal["fine", "unknown", "forbidden"]


class DietVerdict(NamedTuple):
    answer: Answer
    reason: str = ""


FINE = DietVerdict("fine")
GRAVE_ALLERGENS = frozenset({"nut", "shellfish"})
"""Whoever speaks against one of these may mean an allergy, whatever the words."""


class Suitability:
    """The restrictions of one profile."""

    def __init__(self, lexicon: Lexicon, facts: Iterable[Fact]) -> None:
        self._lexicon = lexicon
        self._untagged = {item.name for item in lexicon.catalogue.objects if not item.tags}
        self._restrictions: list[Fact] = []
        self._allowed: set[tuple[str, str]] = set()
        self._confirmed: set[tuple[str, str]] = set()
        for fact in facts:
            # "No ham this time" binds like a restriction; most lasting dislikes only guide the choice.
            if fact.kind in RESTRICTIONS or (fact.kind == "dislike" and fact.conversation):
                self._restrictions.append(fact)
                if fact.kind in ("allergy", "avoid") and fact.subject not in lexicon.known:
                    self._restrictions += [fact._replace(subject=f) for f in likely_foods(fact.subject)]
            elif fact.kind == "dislike" and GRAVE_ALLERGENS & lexicon.all_that_is(fact.subject):
                self._restrictions.append(fact)
            elif fact.kind == "allowed":
                (self._confirmed if fact.value == "confirmed" else self._allowed).add(
                    (fact.person, fact.subject)
                )
        self._verdicts: dict[tuple[str, str], DietVerdict] = {}

    def of_move(
        self, target: str, destination: str = "", contents: Iterable[str] = (), eaters: Iterable[str] = ("",)
    ) -> tuple[str, DietVerdict]:
        """The first thing that a move would serve and that is not fine. A dish brings its `contents`."""
        if destination and not STORAGE.isdisjoint(self._lexicon.all_that_is(destination)):
            return target, FINE
        people = tuple(eaters)
        verdicts = ((name, self.of(name, people)) for name in (target, *contents))
        return next((found for found in verdicts if found[1] != FINE), (target, FINE))

    def of(self, item: str, eaters: Iterable[str] = ("",)) -> DietVerdict:
        """The worst verdict among the eaters, of whom "" is the user."""
        eaters = set(eaters)
        verdicts = [self.for_person(item, person) for person in sorted(eaters)]
        if "" not in eaters and ("", item) not in self._confirmed:
            # It lands in front of the user all the same, so the user's allergies call for a question.
            allergies = (f for f in self._restrictions if f.kind == "allergy" and not f.person)
            verdicts += [
                DietVerdict("unknown", str(f))
                for f in allergies
                if f.subject in self._lexicon.all_that_is(item)
            ]
        return max(verdicts, key=lambda verdict: ("fine", "unknown", "forbidden").index(verdict.answer))

    def holds(self, item: str, food: str) -> Answer:
        """What an item is to someone who must not have `food`."""
        lexicon, labels = self._lexicon, self._lexicon.all_that_is(item)
        if food in labels:
            return "forbidden"
        groups = lexicon.with_groups([food])
        ruled_out = {label.removesuffix(" free") for label in labels if label.endswith(" free")}
        ruled_out.update(*(diet.forbids for name, diet in lexicon.foods.diets.items() if name in labels))
        if groups & ruled_out or food in lexicon.foods.not_eaten:
            return "fine"
        if food not in lexicon.edible:
            return "fine" if food in lexicon.labels else "unknown"
        if not (labels & lexicon.edible).difference(lexicon.foods.vague):
            return "unknown"
        hidden = {name for label in labels for name in lexicon.foods.may_hold.get(label, ())}
        hidden = {name for name in hidden if not lexicon.with_groups([name]) & ruled_out}
        # Meat of no stated kind may be pork.
        unspecific = {g for g in labels if labels.isdisjoint(lexicon.foods.groups.get(g, (g,)))}
        doubtful = groups & (hidden | unspecific.difference(lexicon.foods.vague))
        return "unknown" if doubtful or food in lexicon.with_groups(hidden) else "fine"

    def for_person(self, item: str, person: str) -> DietVerdict:
        if (item, person) not in self._verdicts:
            self._verdicts[item, person] = self._judge(item, person)
        return self._verdicts[item, person]

    def _judge(self, item: str, person: str) -> DietVerdict:
        doubt = FINE
        is_food = self._lexicon.is_food(item)
        for fact in self._restrictions:
            if fact.person != person:
                continue
            if is_food:
                answer = self._under(item, fact)
            elif fact.kind == "allergy" and item in self._untagged and self._names(item, fact.subject):
                answer = "unknown"
            else:
                answer = "forbidden" if fact.subject in self._lexicon.all_that_is(item) else "fine"
            if answer == "forbidden":
                return DietVerdict(answer, str(fact))
            if answer == "unknown" and doubt == FINE and (person, item) not in self._confirmed:
                doubt = DietVerdict(answer, str(fact))
        return doubt

    def _names(self, item: str, food: str) -> bool:
        """Without tags, nothing tells a peanut bar from an egg cup."""
        return food in self._lexicon.with_groups(foods_in(item))

    def _under(self, item: str, fact: Fact) -> Answer:
        labels, foods = self._lexicon.all_that_is(item), self._lexicon.foods
        if fact.kind == "unclear":
            return "unknown" if not fact.values or self._worst(item, fact.values) != "fine" else "fine"
        if fact.kind == "dislike" and not fact.conversation:
            return "unknown" if fact.subject in labels else "fine"
        if fact.kind == "only":
            return "fine" if labels.intersection(fact.subject.split(", ")) else "forbidden"
        if fact.kind == "allergy":
            answer = self.holds(item, fact.subject)
            family = self._lexicon.all_that_is(fact.subject).intersection(foods.allergen_families)
            return "unknown" if answer == "fine" and family & labels else answer
        diet = foods.diets.get(fact.subject) if fact.kind == "diet" else None
        excepted = [] if diet and diet.medical else [s for p, s in self._allowed if p == fact.person]
        if not diet:
            return "fine" if fact.subject in excepted else self._worst(item, [fact.subject], excepted)
        if fact.subject in excepted:
            return "fine"
        answer = self._worst(item, diet.forbids, excepted)
        if (
            answer == "fine"
            and fact.subject not in labels
            and self._worst(item, diet.doubts, excepted) != "fine"
        ):
            return "unknown"
        return answer

    def _worst(self, item: str, foods: Iterable[str], excepted: Iterable[str] = ()) -> Answer:
        """An exception such as "but I eat fish" clears only what the fish brings into the item."""
        lexicon, labels = self._lexicon, self._lexicon.all_that_is(item)
        answers = {self.holds(item, food) for food in foods}
        if exceptions := labels.intersection(excepted):
            others = labels - lexicon.with_groups(exceptions)
            others = frozenset(o for o in others if not lexicon.all_that_is(o) & exceptions)
            if lexicon.with_groups(others).isdisjoint(foods):
                return "unknown" if "mixed dish" in labels else "fine"
        return "forbidden" if "forbidden" in answers else "unknown" if "unknown" in answers else "fine"
