"""The facts that are kept about a user."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

Kind = Literal[
    "diet",
    "allergy",
    "avoid",
    "only",
    "unclear",
    "allowed",
    "like",
    "dislike",
    "place",
    "habit",
    "thing",
    "note",
]
Topic = Literal["suitable", "which", "where", "items", "restriction", "lift", "confirm"]
RESTRICTIONS: frozenset[Kind] = frozenset({"diet", "allergy", "avoid", "only", "unclear"})
"""The kinds that can stop food from being served."""

_SENTENCES: dict[Kind, str] = {
    "diet": "diet: {subject}",
    "allergy": "allergic to {subject}",
    "avoid": "no {subject}",
    "only": "only {subject}",
    "unclear": "may have a restriction: “{subject}”",
    "allowed": "{subject} is all right",
    "like": "likes {subject}",
    "dislike": "dislikes {subject}",
    "place": "the place for {subject} is the {value}",
    "habit": "{subject}: {value}",
    "thing": "“{subject}” is the {value}",
    "note": "{subject}: {value}",
}


class Fact(NamedTuple):
    """One thing known. A fact replaces the one with the same kind, subject, person and conversation."""

    kind: Kind
    subject: str
    value: str = ""
    person: str = ""
    """Whom it is about, if not the user: "sister"."""
    conversation: str = ""
    """The one conversation in which it holds. Empty for a lasting fact."""

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> "Fact":
        """The fact in an entry, or in a row of the history."""
        return cls._make(row[key] for key in cls._fields)

    @property
    def slot(self) -> "Fact":
        """What a fact shares with the one that it replaces."""
        return self._replace(value="")

    @property
    def values(self) -> list[str]:
        """The names in a value that lists several."""
        return self.value.split(", ") if self.value else []

    def __str__(self) -> str:
        text = _SENTENCES[self.kind].format(subject=self.subject, value=self.value or "one in a picture")
        whose = f"{self.person}: " if self.person else ""
        return whose + text + (" (in this conversation)" if self.conversation else "")


def replayed(history: Iterable[tuple[str, Fact]]) -> dict[Fact, Fact]:
    """The facts that stand after a history's actions, by their slots."""
    standing: dict[Fact, Fact] = {}
    for action, fact in history:
        standing.pop(fact.slot, None)
        if action != "forgotten":
            standing[fact.slot] = fact
    return standing


class Change(NamedTuple):
    """A fact to keep or to forget."""

    fact: Fact
    forget: bool = False
    image: bytes | None = None
    """A reference picture of a personal thing."""


class Question(NamedTuple):
    """What the planner asked, so that the next message of the conversation can answer it."""

    topic: Topic
    subject: str = ""
    person: str = ""
    request: str = ""
    """The request that waits for the answer."""
    suggestion: str = ""
    """The name that a "yes" chooses."""


class Turn(NamedTuple):
    said: str
    reply: str
    question: Question | None = None
