"""The one typed reading of a message. The built-in reader and a VLM both produce it."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from carryon.memory.entries import Fact, Kind

SURE = 0.5
"""Below this confidence a request is put to the user before anything moves."""

# A model that is held to a schema can go on for ever unless every text and list has a bound.
Text = Annotated[str, Field(json_schema_extra={"maxLength": 200})]
_FEW = Field(json_schema_extra={"maxItems": 16})

Action = Literal[
    "fetch", "hunger", "sandwich", "pack", "tidy", "discard", "release", "operate",
    "locate", "describe", "recall", "explain",
]  # fmt: skip


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


class Mention(Record):
    """A thing or a place, in the user's words."""

    words: Text
    landmarks: SkipJsonSchema[tuple[tuple[str, str], ...]] = ()
    """What tells it from others, as a relation and a phrase: ("next to", "the sink")."""

    def by(self, relation: str, landmark: str) -> "Mention":
        return self.but(landmarks=(*self.landmarks, (relation, landmark)))


class Wish(Record):
    """One request."""

    action: Action
    things: Annotated[tuple[Mention, ...], _FEW] = ()
    place: Mention | None = None
    eaters: Annotated[tuple[Text, ...], _FEW] = ("",)
    """For whom, as in `Fact.person`."""
    relation: SkipJsonSchema[str] = ""
    """To the place: "in", "on", "next to"."""
    excluded: SkipJsonSchema[tuple[str, ...]] = ()
    occasion: SkipJsonSchema[str] = ""
    wording: SkipJsonSchema[str] = ""
    """The instruction of an `operate`, with {} for each of its things."""
    either: SkipJsonSchema[bool] = False
    """One of the things will do."""
    light: SkipJsonSchema[bool] = False
    confidence: SkipJsonSchema[float] = 1.0


class Statement(Record):
    kind: Kind
    subject: Text
    value: Text = ""
    person: Text = ""
    lasting: bool = True
    withdrawn: bool = False
    quote: Text = ""
    """The user's own words, which a VLM must give."""
    confidence: SkipJsonSchema[float] = 1.0
    confirmed: SkipJsonSchema[bool] = False
    """The user was asked about what this lifts, and said yes."""

    def fact(self, conversation: str) -> Fact:
        return Fact(self.kind, self.subject, self.value, self.person, "" if self.lasting else conversation)


class Reading(Record):
    requests: Annotated[tuple[Wish, ...], _FEW] = ()
    """With the corrections already made, and "it" and "her" resolved."""
    statements: Annotated[tuple[Statement, ...], _FEW] = ()
    corrections: Annotated[tuple[Wish, ...], _FEW] = ()
    """What the message changed in an earlier request."""
    whereabouts: SkipJsonSchema[tuple[tuple[str, str], ...]] = ()
    """Where the user says that things are."""
    acts: SkipJsonSchema[frozenset[str]] = frozenset()
    """Those of its clauses, as in the tagger's ACTS."""
    retracts: SkipJsonSchema[bool] = False
    """The message may take back the one before it."""
    agrees: SkipJsonSchema[bool | None] = None
    """The message is a plain yes, or a no."""
    named: SkipJsonSchema[tuple[str, ...]] = ()
    """The phrases of a message that only names things, as an answer does."""
    recent: SkipJsonSchema[tuple[Wish, ...]] = ()
    """What "it" and a correction in the next message refer to."""
    about: SkipJsonSchema[tuple[str, ...]] = ()
    """The other people of this conversation, the latest last."""
    guests: SkipJsonSchema[tuple[str, ...]] = ()
    """Those of them who were said to be eating."""
