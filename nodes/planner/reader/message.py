"""A tagged message, and what its clauses name."""

from collections.abc import Iterable
from dataclasses import dataclass

from carryon.clients.embeddings import Vectors

from .people import PERSON_WORDS, USER, persons
from .tagger import ROLES, Clause, Phrase
from .words import DETERMINERS, Term, joined


def indices(parts: Iterable[Phrase | Term]) -> set[int]:
    return {at for part in parts for at in range(part.start, part.end)}


@dataclass(frozen=True)
class Message:
    text: str
    words: list[str]
    terms: list[Term]
    clauses: list[Clause]
    roles: Vectors

    def of(self, part: Clause | Phrase) -> list[str]:
        return self.words[part.start : part.end]

    def said(self, phrase: Phrase) -> str:
        return joined(word for word in self.of(phrase) if word not in ".,!?;:")

    def terms_in(self, part: Clause | Phrase) -> list[Term]:
        return [term for term in self.terms if part.start < term.end <= part.end]

    def chance(self, part: Term | Clause, role: str) -> float:
        """That of the word which is likeliest to have the role."""
        return float(self.roles[part.start : part.end, ROLES.index(role)].max())

    def names(self, phrase: Phrase) -> list[str]:
        """The known names in a phrase, or else its own words."""
        own = joined(word for word in self.of(phrase) if word.isalnum() and word not in DETERMINERS)
        return [term.name for term in self.terms_in(phrase)] or [own] * bool(own)

    def owned(self, clause: Clause) -> list[Phrase]:
        """From the clause's last "my" to its end. The tagger can overlook a noun that is new to it."""
        starts = [at for at in range(clause.start, clause.end - 1) if self.words[at] == "my"]
        return [Phrase("thing", start, clause.end, 1.0) for start in starts[-1:]]

    def occasion(self, clause: Clause) -> str:
        """ "beach" for "the beach bag"."""
        own = indices(clause.having("occasion")) - indices(term for term in self.terms if term.in_scene)
        words = (self.words[at] for at in sorted(own))
        return joined(word for word in words if word.isalnum() and word not in DETERMINERS)

    def subjects(self, clause: Clause, user: str) -> list[str]:
        """Whom the tagger says that a clause is about or for."""
        return [person for phrase in clause.having("who") for person in persons(self.of(phrase), user)]

    def others(self, clause: Clause, user: str, known: Iterable[str]) -> list[str]:
        """Everyone but the user whom a clause mentions at all, whatever the tagger made of them."""
        names = {word for person in known for word in person.split()} - DETERMINERS
        taken = indices(clause.having("who")) | indices(self.terms)
        taken |= {p.start for p in clause.having("thing") if self.of(p)[0] == "them"}
        owners = {at - 1 for at in indices(clause.phrases) if self.words[at] == "'s"}
        found = self.subjects(clause, user)
        for at in range(clause.start, clause.end):
            word = self.words[at]
            if at not in taken and (word in PERSON_WORDS or word in names or at in owners):
                found += persons([word], user)
        return [person for person in found if person != USER]
