"""Takes a message as the answer to the planner's last question, and brings back the request that waited."""

from carryon.memory.entries import Question

from ..fetching.instances import QUALITIES
from ..reader.reading import Mention, Reading, Statement, Wish
from ..reader.requests import is_pronoun


def answered(reading: Reading, question: Question | None, before: Reading) -> Reading:
    """The reading of an answer holds the waiting requests. Any other reading is returned as it is."""
    if not question:
        return reading
    topic, subject, waiting = question.topic, question.subject, before.requests
    suggested = (question.suggestion,) if question.suggestion and reading.agrees else ()
    stated: list[Statement] = []
    if topic == "lift" and reading.agrees:
        loosening = (s for s in before.statements if s.withdrawn or s.kind in ("diet", "only", "allowed"))
        stated = [s.but(confirmed=True) for s in loosening]
    elif topic == "confirm" and reading.agrees:
        waiting = tuple(wish.but(confidence=1.0) for wish in waiting)
    elif topic == "suitable" and reading.agrees is not None:
        avoid = Statement(kind="avoid", subject=subject, person=question.person, lasting=False)
        stated = [avoid.but(kind="allowed", value="confirmed") if reading.agrees else avoid]
    elif topic == "restriction" and (reading.named or reading.statements or reading.agrees is not None):
        reading = reading.but(requests=(), statements=()) if reading.named else reading
    elif topic == "where" and (place := _place(reading, before)):
        stated = [Statement(kind="place", subject=subject, value=place, lasting=False)]
        reading = reading.but(requests=())
    elif topic in ("which", "items") and (names := reading.named or suggested):
        waiting = tuple(_specified(wish, question, names) for wish in waiting)
        reading = reading.but(requests=(), statements=())
    else:
        return reading
    requests = reading.requests or waiting
    return reading.but(
        requests=requests,
        recent=requests,
        statements=(*reading.statements, *stated),
        acts=reading.acts - {"cancel", "refuse"} | {"answer"},
    )


def _place(reading: Reading, before: Reading) -> str:
    if reading.named:
        return reading.named[0]
    earlier = {thing for wish in before.requests for thing in wish.things}
    for wish in reading.requests[:1]:
        if wish.place and all(is_pronoun(thing) or thing in earlier for thing in wish.things):
            return wish.place.words
    return ""


def _specified(wish: Wish, question: Question, names: tuple[str, ...]) -> Wish:
    """The request with the answer in place of the phrase that was asked about."""
    mentions = tuple(Mention(words=name) for name in names)
    if question.topic == "items" or not wish.things:
        return wish.but(things=mentions)
    start, _, end = names[0].rpartition(" ")
    if end in ("one", "ones") or end in QUALITIES:  # "The red one" and "left" only say which.
        quality = start if end in ("one", "ones") else names[0]
        mentions = (Mention(words=f"{quality} {question.subject.rpartition(' ')[2]}"),)
    if wish.place and wish.place.words == question.subject:
        return wish.but(place=mentions[0])
    things = [new for old in wish.things for new in (mentions if old.words == question.subject else [old])]
    return wish.but(things=tuple(things))
