"""What a statement changes in memory: a change replaces, a withdrawal deletes."""

from collections.abc import Iterable, Sequence

from carryon.memory.entries import Change, Fact, Kind
from carryon.memory.lexicon import Lexicon
from carryon.memory.suitability import GRAVE_ALLERGENS

from ..reader.people import may_be
from ..reader.reading import Statement

SURE_WITHDRAWAL = 0.85
"""Below this confidence, even a dislike or a wish for one conversation is lifted only after a question."""
_OPPOSITES: dict[Kind, tuple[Kind, ...]] = {
    "like": ("dislike",),
    "dislike": ("like",),
    "avoid": ("like", "allowed"),
    "allergy": ("like", "allowed"),
}


class MemoryRevision:
    """The changes that one message makes to a profile."""

    def __init__(self, lexicon: Lexicon, facts: Iterable[Fact], conversation: str) -> None:
        self._lexicon, self._conversation = lexicon, conversation
        self.facts = list(facts)
        self._stored = frozenset(self.facts)
        self.changes: list[Change] = []
        self.notes: list[str] = []
        self.to_lift: list[Fact] = []
        """What goes only if the user answers a question with "yes"."""

    def apply(self, statement: Statement) -> None:
        fact = statement.fact(self._conversation)
        if statement.withdrawn:
            self._withdraw(fact, statement)
        else:
            self._state(fact, statement.confirmed)

    def keep(self, fact: Fact, image: bytes | None = None) -> None:
        self.facts = [f for f in self.facts if f.subject != fact.subject or f.slot != fact.slot]
        self.facts.append(fact)
        self.changes.append(Change(fact, image=image))
        if fact.kind != "unclear":
            self.notes.append(f"Noted, {fact}.")
        elif fact.conversation:
            self.notes.append("I heard no restriction in that; tell me if there is one.")

    def drop(self, facts: Iterable[Fact]) -> list[Fact]:
        """Forgets without a word."""
        dropped = dict.fromkeys(facts)
        if dropped:
            self.facts = [fact for fact in self.facts if fact not in dropped]
            self.to_lift = [fact for fact in self.to_lift if fact not in dropped]
            self.changes += [Change(fact, forget=True) for fact in dropped]
        return list(dropped)

    def clear_mentions(self, asked_for: Iterable[str]) -> None:
        """A food that came up in chat is in doubt until the user asks for it. A grave allergen stays so."""
        kinds = (self._lexicon.all_that_is(name) for name in asked_for)
        harmless = {label for labels in kinds if GRAVE_ALLERGENS.isdisjoint(labels) for label in labels}
        mentions = (f for f in self.facts if f.kind == "unclear" and f.conversation and not f.person)
        self.drop(fact for fact in mentions if harmless.intersection(fact.values))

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
        is_grave = fact.kind == "avoid" and GRAVE_ALLERGENS & self._lexicon.all_that_is(fact.subject)
        return bool(fact.kind == "allergy" or is_grave or (diet and diet.medical))

    def _covers(self, subject: str, other: str) -> bool:
        return subject in self._lexicon.all_that_is(other)

    def _is_exception(self, food: str, known: Fact) -> bool:
        """Whether allowing this food would loosen a restriction, and leave the rest of it."""
        is_loose = known.kind in ("diet", "avoid") and not self._is_medical(known)
        return is_loose and any(self._covers(name, food) for name in self._ruled_out(known))

    def _is_as_strict(self, new: Fact, old: Fact) -> bool:
        """Of two diets, or of two lists of the only foods."""

        def within(names: Iterable[str], groups: Sequence[str]) -> bool:
            return all(any(self._covers(group, name) for group in groups) for name in names)

        if new.kind == "only":
            return within(new.subject.split(", "), old.subject.split(", "))
        now, then = (self._lexicon.foods.diets[fact.subject] for fact in (new, old))
        return within(then.forbids, now.forbids) and within(then.doubts, now.forbids + now.doubts)

    def _replace(self, replaced: list[Fact], fact: Fact, confirmed: bool) -> None:
        """A laxer restriction lifts part of a stored one, so both hold until the user has been asked."""
        stored = [] if confirmed else [old for old in replaced if old in self._stored]
        stricter = [old for old in stored if not self._is_as_strict(fact, old)]
        self.to_lift += stricter
        self._forget(old for old in replaced if old not in stricter)

    def _state(self, fact: Fact, confirmed: bool) -> None:
        diets, allergens = self._lexicon.foods.diets, {f.subject for f in self._of(fact, "allergy")}
        if fact.kind == "unclear" and fact.values and allergens.issuperset(fact.values):
            return
        if fact.kind == "allowed" and not (fact.conversation or confirmed or fact in self._stored):
            stored = (known for known in self._of(fact) if known in self._stored)
            if loosened := [known for known in stored if self._is_exception(fact.subject, known)]:
                self.to_lift += loosened
                return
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
                replaced = [f for f in self._of(fact, "diet") if f.subject in others and f not in said_now]
                if not fact.person:  # "My son" may be another son.
                    self._replace(replaced, fact, confirmed)
        if fact.kind == "only":
            earlier = [f for f in self._of(fact, "only") if f.conversation == fact.conversation and f != fact]
            self._replace(earlier, fact, confirmed)
        self.keep(fact)

    def _withdraw(self, fact: Fact, statement: Statement) -> None:
        """Follows "I'm no longer vegan" and "I eat fish". No lasting restriction goes without a question."""
        kinds = ("allergy", "avoid", "dislike", "diet", "only", "unclear")
        people = may_be(fact.person, {f.person for f in self.facts} - {""})
        said_now = {change.fact for change in self.changes if change.fact.kind in ("allergy", "unclear")}
        for known in [f for f in self.facts if f.kind in kinds and f.person in people and f not in said_now]:
            is_whole, is_medical = self._ends(fact, known), self._is_medical(known)
            is_part = self._is_exception(fact.subject, known)
            # A joke can read exactly like a withdrawal.
            is_slight = not is_medical and (known.kind == "dislike" or bool(known.conversation))
            is_sure = is_slight and statement.confidence >= SURE_WITHDRAWAL and known.person == fact.person
            if not is_whole and (not is_part or fact.kind == "allergy"):
                continue
            if not (is_sure or statement.confirmed):
                self.to_lift.append(known)
            elif is_whole:
                self._forget([known])
            else:
                self.keep(Fact("allowed", fact.subject, person=known.person))

    def _ends(self, withdrawal: Fact, known: Fact) -> bool:
        """Whether it covers all of a restriction. One without a subject covers all of its kind."""
        foods, subject = self._lexicon.foods, withdrawal.subject
        if withdrawal.kind == "allergy" and known.kind != "allergy" and not self._is_medical(known):
            return False  # "I'm not allergic to pork" says nothing against a diet.
        if not subject:
            is_meatless = known.subject in (*foods.meat_diets, "meat", "seafood")
            return known.kind == "allergy" if withdrawal.kind == "allergy" else is_meatless
        if subject == known.subject or (subject == "vegetarian" and known.subject == "vegan"):
            return True
        if known.kind == "only":
            return subject in ("meat", "vegetarian", "vegan")
        if subject in ("meat", "vegetarian"):
            is_meat = known.kind != "diet" and any(self._covers("meat", n) for n in self._ruled_out(known))
            return is_meat or known.subject in (*foods.meat_diets, "seafood")
        ruled_out = self._ruled_out(known)
        return bool(ruled_out) and all(self._covers(subject, name) for name in ruled_out)
