"""Hears a message for every back end: reads it, takes it as an answer if one is due, and revises memory.

Restrictions therefore reach memory, and the validator, whatever a model makes of the message.
"""

from collections.abc import Mapping

from PIL.Image import Image

from carryon.clients.pictures import MAX_PICTURES, decode_picture, open_picture, picture_bytes
from carryon.config.rig import Endpoint
from carryon.errors import CarryOnError
from carryon.memory.entries import RESTRICTIONS, Fact, Question, Turn
from carryon.memory.foods import usual_name
from carryon.memory.user_names import user_key
from carryon.memory.users import UserMemory
from carryon.messages.planning import Query

from ..reader.reader import Context, Reader
from ..reader.reading import Reading
from ..reader.words import split
from ..situation import Situation
from .answers import answered
from .revision import MemoryRevision

MAX_TEXT_LENGTH = 4000
RECENT_TURNS = 8


def listen(
    query: Query, memory: UserMemory, reader: Reader, endpoints: Mapping[str, Endpoint], multilingual: bool
) -> Situation:
    """The situation at the start of a task. What the message states is stored before this returns.

    Only a message in another language waits, if the back end is `multilingual`, for that to read it.
    """
    request = query.request
    if not request.text.strip() or len(request.text) > MAX_TEXT_LENGTH:
        raise CarryOnError(f"A request has 1 to {MAX_TEXT_LENGTH:,} characters and is not blank.")
    if len(request.images) > MAX_PICTURES:
        raise CarryOnError(f"A request has at most {MAX_PICTURES} pictures.")
    if any("\ud800" <= letter <= "\udfff" for letter in request.text):
        raise CarryOnError("The request is not valid Unicode.")
    conversation = request.conversation or request.task_id
    pictures = [decode_picture(image) for image in request.images]
    turns = memory.turns(conversation, RECENT_TURNS)
    revision = MemoryRevision(reader.lexicon, memory.facts(conversation), conversation)
    user, others = user_key(request.user), sorted({fact.person for fact in revision.facts} - {""})

    # Memory keeps the turns as they were said, so the conversation is read again up to here.
    before, question = Reading(), None
    for turn in turns:
        before = answered(reader.read(turn.said, Context(user, others, before)), question, before)
        question = turn.question
    context = Context(user, others, before, bool(pictures), bool(query.held))
    reading = answered(reader.read(request.text, context), question, before)

    if question and question.topic == "restriction":
        _clarify(question, reading, revision, reader)
    if reading.retracts and any(s.withdrawn or s.confirmed for s in before.statements):
        _restore(turns[-1], memory, revision)
    asked = [thing for wish in reading.requests if wish.eaters == ("",) for thing in wish.things]
    names = {term.name for thing in asked for term in reader.terms.find(split(thing.words))}
    if "answer" not in reading.acts:  # To ask for a thing by name ends one's own "not today".
        revision.drop(
            f
            for f in revision.facts
            if f.kind == "dislike" and f.conversation and f.subject in names and not f.person
        )
    deferred = multilingual and "foreign" in reading.acts
    for statement in () if deferred else reading.statements:
        if statement.kind != "thing" or (
            statement.value and (not pictures or statement.value in reader.lexicon.known)
        ):
            revision.apply(statement)
        elif pictures:
            revision.keep(statement.fact(conversation)._replace(value=""), picture_bytes(pictures[0]))
        else:
            revision.notes.append(f"Show me a picture of your {statement.subject}, or tell me its name.")
    revision.clear_mentions(names)
    if revision.changes:
        memory.apply(revision.changes, request.text, "said")

    def picture_of(fact: Fact) -> Image | None:
        content = memory.image(fact)
        return open_picture(content) if content else None

    return Situation(
        text=request.text,
        request=question.request
        if question and question.request and "answer" in reading.acts
        else request.text,
        pictures=pictures,
        conversation=conversation,
        turns=turns,
        reading=reading,
        unread=[statement.fact(conversation) for statement in reading.statements] if deferred else [],
        to_lift=list(dict.fromkeys(revision.to_lift)),
        eaters=[eater for wish in reading.requests for eater in wish.eaters] or [""],
        notes=list(dict.fromkeys(revision.notes)),
        facts=revision.facts,
        picture_of=picture_of,
        lexicon=reader.lexicon,
        terms=reader.terms,
        endpoints=endpoints,
    )


def _clarify(question: Question, reading: Reading, revision: MemoryRevision, reader: Reader) -> None:
    """Replaces an unclear sentence by what it meant."""
    doubts = [f for f in revision.facts if f.kind == "unclear" and f.subject == question.subject]
    stated = any(s.kind in RESTRICTIONS - {"unclear"} and not s.withdrawn for s in reading.statements)
    named = [usual_name(term.name) for words in reading.named for term in reader.terms.find(split(words))]
    for doubt in doubts:
        foods = named or (doubt.values if reading.agrees else [])
        if stated or foods or reading.agrees is False:
            revision.drop([doubt])
            for food in foods:
                kind = "diet" if food in reader.lexicon.foods.diets else "avoid"
                revision.keep(doubt._replace(kind=kind, subject=food, value="", conversation=""))  # type: ignore[arg-type]


def _restore(turn: Turn, memory: UserMemory, revision: MemoryRevision) -> None:
    """After "just kidding", undoes what the turn before it lifted."""
    for row in reversed(memory.history()):
        if row["source"] != turn.said:
            break
        fact = Fact.from_row(row)
        if row["action"] == "forgotten" and fact.kind in RESTRICTIONS:
            revision.keep(fact)
        elif fact.kind == "allowed":
            revision.drop([fact])
