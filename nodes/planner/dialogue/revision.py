"""What a statement changes in memory: a change replaces, a withdrawal deletes."""

from collections.abc import Iterable

from carryon.memory.entries import Change, Fact, Kind
from carryon.memory.lexicon import Lexicon

from ..language.reading import Statement

_OPPOSITES: dict[Kind, tuple[Kind, ...]] = {
    "like": ("dislike",),
    "dislike": ("like",),
    "avoid": ("like", "allowed"),
    "allergy": ("like", "allowed"),
}


class MemoryRevision:
    """The changes that one message makes to a profile."""

    def __init__(self, lexicon: Lexicon, facts: Iterable[Fact]) -> None:
        self._lexicon = lexicon
        self.facts = list(facts)
        self.changes: list[Change] = []
        self.notes: list[str] = []

    def apply(self, statement: Statement, image: bytes | None = None) -> None:
        fact = statement.fact
        if statement.action == "state":
            self._state(fact, image)
        elif statement.action == "permit":
            self._permit(fact, statement.is_change)
        elif statement.action == "forget":
            self._forget(f for f in self._of(fact) if f.subject == fact.subject and f.kind != "allergy")
        elif not fact.conversation:
            self._withdraw(fact)
        elif fact.kind == "allergy" or self._is_medical(fact):
            self.notes.append(f"I make no exceptions to this: {fact._replace(conversation='')}.")
        else:
            self.keep(fact._replace(kind="allowed"))

    def keep(self, fact: Fact, image: bytes | None = None) -> None:
        self.facts = [f for f in self.facts if f.subject != fact.subject or f.slot != fact.slot]
        self.facts.append(fact)
        self.changes.append(Change(fact, image=image))
        if fact.kind != "unclear":
            self.notes.append(f"Noted, {fact}.")

    def drop(self, facts: Iterable[Fact]) -> list[Fact]:
        """Forgets without a word."""
        dropped = dict.fromkeys(facts)
        if dropped:
            self.facts = [fact for fact in self.facts if fact not in dropped]
            self.changes += [Change(fact, forget=True) for fact in dropped]
        return list(dropped)

    def restricts(self, food: str) -> bool:
        """Whether anything known keeps the user from this food, or casts doubt on it."""
        known = self._of(Fact("note", food), "allergy", "avoid", "diet", "unclear")
        return any(self._covers(name, food) for fact in known for name in self._ruled_out(fact))

    def _ruled_out(self, fact: Fact) -> list[str]:
        if fact.kind == "diet":
            return list(self._lexicon.foods.diets[fact.subject].forbids)
        return fact.values if fact.kind == "unclear" else [fact.subject]

    def _forget(self, facts: Iterable[Fact]) -> None:
        self.notes += [f"Forgotten, {fact}." for fact in self.drop(facts)]

    def _of(self, fact: Fact, *kinds: Kind) -> list[Fact]:
        """The same person's facts of some kinds, or of all."""
        return [f for f in self.facts if (not kinds or f.kind in kinds) and f.person == fact.person]

    def _is_medical(self, fact: Fact) -> bool:
        diet = self._lexicon.foods.diets.get(fact.subject)
        return bool(diet and diet.medical)

    def _covers(self, subject: str, other: str) -> bool:
        return subject in self._lexicon.all_that_is(other)

    def _state(self, fact: Fact, image: bytes | None) -> None:
        diets = self._lexicon.foods.diets
        if fact.kind in _OPPOSITES:
            opposed = self._of(fact, *_OPPOSITES[fact.kind])
            reached = [f for f in opposed if f.conversation or not fact.conversation]
            self.drop(
                f
                for f in reached
                if f.subject == fact.subject
                or (f.kind == "allowed" and self._covers(fact.subject, f.subject))
            )
        if fact.kind in ("diet", "allergy", "avoid"):
            # An earlier "yes, that's fine" did not know of this.
            self.drop(f for f in self._of(fact, "allowed") if f.conversation)
        if fact.kind == "diet" and not fact.conversation:
            forbidden = diets[fact.subject].forbids
            self.drop(
                f
                for f in self._of(fact, "allowed")
                if any(self._covers(food, f.subject) for food in forbidden)
            )
            if fact.subject in self._lexicon.foods.meat_diets:
                said_now = {change.fact for change in self.changes}
                others = set(self._lexicon.foods.meat_diets) - {fact.subject}
                self._forget(f for f in self._of(fact, "diet") if f.subject in others and f not in said_now)
        if fact.kind == "only":
            self._forget(f for f in self._of(fact, "only") if f.conversation == fact.conversation)
        self.keep(fact, image)

    def _withdraw(self, fact: Fact) -> None:
        """An empty subject means all of the kind; of allergies, only a single one goes so easily."""
        same = self._of(fact, fact.kind)
        if fact.kind == "allergy":
            self._forget(
                f for f in same if f.subject == fact.subject or (not fact.subject and len(same) == 1)
            )
            self.notes += [f"I still have: {f}." for f in self._of(fact, "allergy")]
        elif fact.subject:
            said_now = {change.fact for change in self.changes if change.fact.kind == "avoid"}
            self._forget(f for f in same if f.subject == fact.subject and f not in said_now)
        else:
            self._forget(f for f in same if not self._is_medical(f))

    def _permit(self, fact: Fact, is_change: bool) -> None:
        """Follows "I eat fish". It lifts an allergy only where it plainly says that things have changed."""
        lexicon, food = self._lexicon, fact.subject
        needs_exception = False
        for known in self._of(fact, "allergy", "avoid", "dislike", "diet", "unclear"):
            ruled_out = self._ruled_out(known)
            within = any(self._covers(name, food) for name in ruled_out)
            whole = bool(ruled_out) and self._covers(food, ruled_out[0])
            whole |= known.subject in lexicon.foods.meat_diets and food == "meat"
            if known.kind == "allergy" or self._is_medical(known):
                if ruled_out == [food] and is_change and not fact.conversation:
                    self._forget([known])
                elif within:
                    self.notes.append(f"I keep this until you withdraw it: {known}.")
            elif whole and (known.conversation or not fact.conversation):
                self._forget([known])
            elif within and known.kind != "unclear":
                needs_exception = True
        if needs_exception:
            self.keep(fact)
