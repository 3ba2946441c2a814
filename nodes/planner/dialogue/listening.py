"""Hears a message for every back end: reads it, takes it as an answer if one is due, and revises memory.

Restrictions therefore reach memory, and the validator, whatever a model makes of the message.
"""

from collections.abc import Mapping

from PIL.Image import Image

from carryon.clients.pictures import MAX_PICTURES, decode_picture, open_picture, picture_bytes
from carryon.config.rig import Endpoint
from carryon.errors import CarryOnError
from carryon.memory.entries import RESTRICTIONS, Fact, Question
from carryon.memory.suitability import Suitability
from carryon.memory.users import UserMemory
from carryon.messages.planning import Request

from ..language.doubts import quoted
from ..language.household import PICTURED
from ..language.reader import Reader
from ..language.reading import Reading, Statement
from ..situation import Situation
from .revision import MemoryRevision

MAX_TEXT_LENGTH = 4000
RECENT_TURNS = 8


def listen(
    request: Request, memory: UserMemory, reader: Reader, endpoints: Mapping[str, Endpoint]
) -> Situation:
    """The situation at the start of a task. What the message states is stored before this returns."""
    if not request.text.strip() or len(request.text) > MAX_TEXT_LENGTH:
        raise CarryOnError(f"A request has 1 to {MAX_TEXT_LENGTH:,} characters and is not blank.")
    if len(request.images) > MAX_PICTURES:
        raise CarryOnError(f"A request has at most {MAX_PICTURES} pictures.")
    conversation = request.conversation or request.task_id
    pictures = [decode_picture(image) for image in request.images]
    turns = memory.turns(conversation, RECENT_TURNS)
    revision = MemoryRevision(reader.lexicon, memory.facts(conversation))
    others = {fact.person for fact in revision.facts} - {""}
    reading = reader.read(request.text, request.user, conversation, sorted(others), bool(pictures))
    text = request.text
    question = turns[-1].question if turns else None
    if question and _take_answer(question, reading, revision, conversation):
        reading.understood = True
        if question.request and (reading.named or not reading.wishes):
            text = question.request
            reading.wishes = reader.read(text, request.user, conversation, sorted(others)).wishes
    asked_for = {name for wish in reading.wishes for name in wish.things}
    revision.drop(
        f
        for f in revision.facts
        if f.kind == "dislike" and f.conversation and f.subject in asked_for and text == request.text
    )
    for statement in reading.statements:
        if statement.fact.value != PICTURED:
            revision.apply(statement)
        elif pictures:
            revision.apply(Statement(statement.fact._replace(value="")), picture_bytes(pictures[0]))
        else:
            revision.notes.append(f"Show me a picture of your {statement.fact.subject}, or tell me its name.")
    if food := reading.unlifted:
        if revision.restricts(food):
            revision.notes.append(f"I have lifted no restriction. To do so, say “I eat {food} again”.")
        elif not reading.statements:  # With nothing to lift, it may well have meant the reverse.
            reading.statements.append(Statement(Fact("unclear", quoted(request.text), food)))
            revision.apply(reading.statements[-1])
    if revision.changes:
        memory.apply(revision.changes, request.text, "said")

    def picture_of(fact: Fact) -> Image | None:
        content = memory.image(fact)
        return open_picture(content) if content else None

    return Situation(
        text=request.text,
        request=text,
        pictures=pictures,
        conversation=conversation,
        turns=turns,
        reading=reading,
        notes=list(dict.fromkeys(revision.notes)),
        facts=revision.facts,
        picture_of=picture_of,
        suitability=Suitability(reader.lexicon, revision.facts),
        lexicon=reader.lexicon,
        endpoints=endpoints,
    )


def _take_answer(question: Question, reading: Reading, revision: MemoryRevision, conversation: str) -> bool:
    """Whether the message answers the question. An answer holds for its conversation."""
    topic, subject, person, _ = question
    if topic == "restriction":
        return _clarify(question, reading, revision)
    if topic == "suitable":
        if reading.agrees is None:
            return False
        answer = Fact("allowed", subject, "confirmed") if reading.agrees else Fact("avoid", subject)
        revision.keep(answer._replace(person=person, conversation=conversation))
    elif not reading.named:
        return False
    elif topic == "items":
        revision.keep(Fact("habit", subject, ", ".join(reading.named), "", conversation))
    else:
        revision.keep(
            Fact("place" if topic == "where" else "thing", subject, reading.named[0], "", conversation)
        )
    return True


def _clarify(question: Question, reading: Reading, revision: MemoryRevision) -> bool:
    """Replaces an unclear sentence by what it meant, for as long as that sentence would have held."""
    doubts = [f for f in revision.facts if f.kind == "unclear" and f.subject == question.subject]
    if not doubts:
        return False
    stated = any(
        s.fact.kind in RESTRICTIONS - {"unclear"} and s.action == "state" for s in reading.statements
    )
    foods = reading.named or (doubts[0].values if reading.agrees else [])
    if not (stated or foods or reading.agrees is False):
        return False
    revision.drop(doubts)
    for food in foods:
        revision.apply(Statement(doubts[0]._replace(kind="avoid", subject=food, value="")))
    return True
