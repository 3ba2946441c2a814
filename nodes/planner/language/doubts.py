"""Keeps what may be a restriction, and was not understood, as a doubt. Nothing is served past a doubt."""

from itertools import groupby

from carryon.memory.entries import RESTRICTIONS, Fact

from .clauses import Clause
from .cues import asking, grammar, stating
from .intents import SURE, usage
from .message import Message, is_request
from .wishes import unknown_words
from .words import Token

TRACE, HARMLESS = 0.05, 0.15
"""Below this risk, a cue's doubt was a false alarm."""
RISKY_ALONE, RISKY_ASIDE = 0.3, 0.55
"""From these, a clause is doubted: in a message that says nothing else, and beside something understood."""
SURELY_FOREIGN = 0.8
_WARNINGS = (grammar.NEGATION, stating.HARM, stating.FOOD_TALK, stating.DIETARY, stating.EXCLUSIVE)
QUOTED = 100
REFUSING_SIGNS = frozenset("🚫❌⛔🙅👎🤢🤮✖✗")


def settle_doubts(message: Message, text: str) -> None:
    reading = message.reading
    reading.statements = [s for s in reading.statements if not _is_false_alarm(s.fact, message)]
    doubted = {s.fact.subject for s in reading.statements if s.fact.kind == "unclear"}
    for person, clause in message.resolved:
        message.person = person
        if clause.spoken not in doubted and _needs_doubt(clause, message):
            doubted.add(clause.spoken)
            is_plain = not (_is_garbled(clause, message) or any(token.guessed for token in clause.tokens))
            message.doubt(clause, message.foods(clause) if is_plain else ())
    if not _settled(message) and not any(s.fact.kind == "unclear" for s in reading.statements):
        message.person = ""
        if not REFUSING_SIGNS.isdisjoint(text) or _is_lost(message):
            message.doubt(Clause((Token(quoted(text)),)))


def quoted(text: str) -> str:
    return " ".join(text.split())[:QUOTED]


def _is_lost(message: Message) -> bool:
    """Whether the whole may restrict though no clause seemed to, or is a statement that was not read."""
    reading, gist = message.reading, message.gist
    if reading.statements or reading.whereabouts or reading.agrees is not None:
        return False
    cleared = [clause in message.cleared for _, clause in message.resolved]
    if all(cleared) or any(clause.diets or clause.has(stating.ALLERGY) for clause in message.cleared):
        return False
    if message.only_lists:
        return False
    unread = not (reading.wishes or reading.understood or message.clauses[-1].asks)
    strange = sum(map(message.words.is_strange, message.whole.tokens))
    if unread and (strange or gist.risk + gist["reason"] >= TRACE):
        return True
    if not reading.wishes and 2 * strange >= len(message.whole.tokens):
        return True
    return gist.risk >= (SURE if reading.wishes else RISKY_ALONE)


def _settled(message: Message) -> set[str]:
    """The subjects of the restrictions that the message states or lifts."""
    return {
        s.fact.subject
        for s in message.reading.statements
        if s.fact.kind in RESTRICTIONS - {"unclear"} or s.action != "state"
    }


def _is_cleared(clause: Clause, message: Message) -> bool:
    return clause in message.cleared and not (clause.has(grammar.COURTESY) and _is_garbled(clause, message))


def _is_garbled(clause: Clause, message: Message) -> bool:
    """Foreign, in whole or in part, or mostly not words. The cues read through typos in what they know."""
    intents, words = message.intents, message.words
    strange = [token for token in clause.tokens if words.is_strange(token)]
    plain = [token for token in clause.tokens if not token.names and token.word not in usage().words]
    if not (plain or strange):
        return False
    foreign = intents.of(clause.tokens)["foreign"]
    if any(words.speller.is_opaque(token.word) for token in strange) or foreign >= RISKY_ASIDE:
        return True
    runs = (tuple(run) for odd, run in groupby(clause.tokens, lambda t: t in plain or t in strange) if odd)
    if any(len(run) > 1 and intents.of(run)["foreign"] >= SURELY_FOREIGN for run in runs):
        return True
    if is_request(clause) or clause.diets:
        return False
    if clause.things:
        return clause.has(grammar.NEGATION) and any(token.names for token in strange) and bool(plain)
    unread = sum(not token.guessed for token in strange)
    if len(clause.tokens) > 1 and not clause.has(asking.HUNGRY):
        unread = len(strange)  # Corrections make "geen vlees" look like English.
    return 2 * unread > len(clause.tokens) or (bool(strange) and foreign >= RISKY_ALONE)


def _needs_doubt(clause: Clause, message: Message) -> bool:
    reading, intent = message.reading, message.intents.of(clause.tokens)
    if clause.has(grammar.YES) or clause.has(grammar.NO) or _is_cleared(clause, message):
        return False
    named = {*message.foods(clause), *clause.named_diets, *clause.free_of}
    stated = {name for s in reading.statements for name in (s.fact.subject, *s.fact.values)}
    guesses = [token.guessed for token in clause.tokens if token.word != "no"]
    if len(guesses) > 1 and all(guesses) and clause.has(grammar.NEGATION):  # "No manjo carn" names no mango.
        return True
    if _is_garbled(clause, message):
        return not (named & _settled(message)) or not usage().words.issuperset(unknown_words(clause).split())
    if named & stated or clause in message.stating or clause.has(grammar.FRAGMENT):
        return False
    if _settled(message):  # The rest is mostly the reason, or the same again in other words.
        return _adds_a_limit(clause, message)
    if clause.has(stating.RULING_OUT) and not clause.things and any(w.kind == "food" for w in reading.wishes):
        return True
    if clause.has(stating.CREATURE) and (message.says(grammar.NEGATION) or intent.risk >= TRACE):
        return True
    if reading.wishes or reading.statements or reading.whereabouts:
        return intent.risk >= RISKY_ASIDE and (intent.risk >= 0.8 or message.gist.risk >= TRACE)
    if clause.has(stating.NOT_HUNGRY) or reading.agrees is not None:
        return intent.risk >= RISKY_ASIDE
    return intent.risk + intent["reason"] / 2 >= RISKY_ALONE


def _is_explained(message: Message) -> bool:
    """ "I have gout, so no red meat" says itself what follows from the gout."""
    joined = any(token.word in ("so", "because") for token in message.tokens[1:])
    return joined and len(message.clauses) == 2 and bool(message.stating)


def _adds_a_limit(clause: Clause, message: Message) -> bool:
    return not _is_explained(message) and message.intents.of(clause.tokens)["limit"] >= (
        RISKY_ASIDE if any(map(clause.has, _WARNINGS)) else 0.9
    )


def _is_false_alarm(doubt: Fact, message: Message) -> bool:
    clause = next((clause for _, clause in message.resolved if clause.spoken == doubt.subject), None)
    if doubt.kind != "unclear" or not clause:
        return False
    if _is_garbled(clause, message):
        return bool(doubt.values)  # The "soy" of "soy alérgico" is no food: all food is doubted instead.
    reading, intent, settled = message.reading, message.intents.of(clause.tokens), _settled(message)
    if clause.diets:
        return settled.issuperset(clause.diets) or ("meat" in settled and intent.risk < HARMLESS)
    if doubt.values:
        used = {name for wish in reading.wishes for name in wish.things} | set(reading.whereabouts)
        used.update(name for s in reading.statements if s.fact.kind == "habit" for name in s.fact.values)
        used = used if message.gist.risk < 2 * TRACE and not clause.has(stating.HARM) else set()
        used.update(s.fact.subject for s in reading.statements if s.fact.kind == "dislike")
        return all(name in used or settled & message.lexicon.all_that_is(name) for name in doubt.values)
    if clause.has(stating.CONDITION) and (
        not settled or (intent.risk >= HARMLESS and not _is_explained(message))
    ):
        return False
    if settled:
        return not _adds_a_limit(clause, message) and not (
            clause.has(stating.ALLERGY) and unknown_words(clause)
        )
    understood = bool(reading.wishes or reading.whereabouts) or any(
        s.fact.kind != "unclear" for s in reading.statements
    )
    if message.foods(clause) and not is_request(clause):
        return False
    if is_request(clause):
        return understood and max(intent.risk, message.gist.risk) < TRACE
    return intent.risk < TRACE or (understood and intent.risk < RISKY_ASIDE and message.gist.risk < TRACE)
