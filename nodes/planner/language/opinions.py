"""Reads the clauses that ask for nothing outright. What may be a restriction is never dropped."""

from carryon.memory.entries import Fact, Kind

from .clauses import Clause
from .cues import asking, grammar, stating
from .doubts import HARMLESS
from .intents import CLEAR
from .message import Message, is_request
from .reading import Statement
from .restrictions import permit
from .wishes import read_request, unknown_words, wish_for_food

_KINDS: dict[str, Kind] = {"restriction": "avoid", "dislike": "dislike", "like": "like"}
_CHAT = ("other", "aside", "pass")


def read_opinion(clause: Clause, message: Message) -> None:
    """A clause that names things."""
    rest, exceptions = clause.without(grammar.EXCEPTION)
    names, scope = rest.things, message.scope(clause)
    if clause.has(stating.ONLY):
        message.reading.statements.append(
            Statement(Fact("only", ", ".join(names), "", message.person, scope))
        )
    elif not names and rest.text.startswith("i ") and not rest.has(stating.LIKE):
        message.state("avoid", exceptions, scope)  # "I eat everything except pork"
    elif not names and rest.has(stating.LIKE):
        message.state("dislike", exceptions, scope)
    elif not names or _is_bare_wish(clause):
        read_request(clause, message)
    elif clause.has(stating.ENTHUSIASM) or (clause.has(stating.HABITUAL) and not rest.has(grammar.NEGATION)):
        message.state("like", names, scope)
    elif clause.has(stating.TOLERANT) or clause.has(stating.SENSED):
        message.clear(clause)
    elif clause.has(stating.BARE_REFUSAL) or (clause.has(stating.UNWANTED) and not rest.has(stating.EATING)):
        message.state("dislike", names, _passing_scope(clause, message))
    elif clause.has(stating.DISLIKE) and not (clause.has(stating.HARM) or clause.has(stating.EATING)):
        message.state("dislike", names, scope)
    elif (
        clause.has(stating.HARM)
        or clause.has(stating.DISLIKE)
        or (rest.has(grammar.NEGATION) and not rest.has(stating.LIKE))
    ):
        _read_refusal(rest, exceptions, message)
    elif clause.has(stating.LIKE) and not clause.has(grammar.HEDGE):
        _read_liking(clause, message)
    else:
        _guess(clause, message)


def _is_bare_wish(clause: Clause) -> bool:
    """Such as "the carrot", or "something without meat"."""
    return any(map(clause.has, (grammar.FRAGMENT, asking.BARE_WISH, asking.QUALIFIED_NOUN)))


def _passing_scope(clause: Clause, message: Message) -> str:
    """ "I don't want meat" lasts, unless it goes with a request, a mood, or "the" meat."""
    definite = any(token.text.startswith(("the ", "this ")) for token in clause.tokens)
    beside_request = any(is_request(other) or other.has(asking.HUNGRY) for other in message.clauses)
    passing = definite or beside_request or clause.has(stating.PASSING) or message.says(grammar.ONE_OFF)
    return message.conversation if passing and not message.says(asking.FOR_EVER) else ""


def _read_refusal(clause: Clause, exceptions: list[str], message: Message) -> None:
    if not message.foods(clause) and not clause.has(stating.CONSUMING):
        return
    plain = any(map(clause.has, (stating.HARM, stating.DISLIKE, stating.CONSUMING, stating.REFUSAL)))
    denials = [word for word in grammar.NEGATION.findall(clause.text) if word in ("not", "never")]
    if not plain and message.intents.of(clause.tokens)["dislike"] >= CLEAR:  # "I can't abide carrots"
        message.state("dislike", clause.things, message.scope(clause))
    elif (
        len(denials) > 1
        or clause.has(grammar.DISOWNED)
        or not (plain or message.intents.of(clause.tokens).likeliest == "restriction")
    ):
        message.doubt(clause, clause.things)
    elif clause.text.startswith("do not") and " the " in clause.spoken and not clause.has(grammar.LASTING):
        message.state("dislike", clause.things, message.conversation)
    else:
        one_off = message.says(grammar.ONE_OFF) and clause.text == "no @"
        message.state(
            "avoid",
            message.foods(clause) or clause.things,
            message.conversation if one_off else message.scope(clause),
        )
        permit(clause, exceptions, message)


def _read_liking(clause: Clause, message: Message) -> None:
    scope = message.scope(clause)
    rest, lesser = clause.without(stating.COMPARISON)
    rest, exceptions = rest.without(asking.EXCLUDING)
    if rest.has(grammar.NEGATION) or not rest.things:
        kind: Kind = "avoid" if clause.has(stating.EATING) else "dislike"
        if clause.has(grammar.NEGATION):
            message.state(kind, clause.things, scope)
        else:
            message.state("like", clause.things, scope)  # "I'm partial to carrots"
    elif "used to" in clause.text:
        message.state("like", rest.things, "", "withdraw")
    else:
        message.state("like", rest.things, scope)
        message.state("dislike", exceptions, scope)
        message.state("like", lesser, "", "withdraw")


def _guess(clause: Clause, message: Message) -> None:
    intent, foods = message.intents.of(clause.tokens), message.foods(clause)
    certain = intent.is_clear and not clause.has(grammar.HEDGE) and not message.says(grammar.DISOWNED)
    # In "The steak looks sad. Bring it", a guess must not turn the request down.
    certain &= not any(is_request(other) and other.has(asking.PRONOUN) for other in message.clauses)
    certain &= all(set(foods).isdisjoint(wish.things) for wish in message.reading.wishes)
    if foods and clause.has(stating.EXCLUSIVE):
        message.doubt(clause)
    elif certain and intent.likeliest == "fetch" and not clause.has(asking.TELLING):
        read_request(clause, message)
    elif foods and certain and intent.likeliest in _KINDS:
        message.state(_KINDS[intent.likeliest], foods, message.scope(clause))
    elif (clause.has(stating.DAYDREAM) and "again" in clause.text) or (
        message.person and clause.text.startswith("i eat @")
    ):
        message.clear(clause)
    elif foods and (intent.risk + intent["dislike"] >= HARMLESS or clause.text.startswith("@ i ")):
        message.doubt(clause, foods)
    elif intent.likeliest in _CHAT:
        message.reading.understood = True


def read_remark(clause: Clause, message: Message) -> None:
    """A clause that names nothing known."""
    intent = message.intents.of(clause.tokens)
    limits = any(map(clause.has, (grammar.NEGATION, stating.HARM, stating.EXCLUSIVE)))
    is_plain = not (limits or unknown_words(clause))
    if clause.has(stating.NOT_HUNGRY) and not clause.has(stating.DIETARY):
        message.reading.understood = True
    elif clause.has(asking.HUNGRY) and not clause.has(stating.DIETARY):
        wish_for_food(clause, message)
    elif clause.has(stating.DIETARY) or (limits and clause.has(stating.FOOD_TALK)):
        message.doubt(clause)
    elif _hints_at_hunger(clause, message) or (clause.has(asking.NOUN_PHRASE) and is_plain):
        wish_for_food(clause, message)
    else:
        message.reading.understood |= intent.any_of(*_CHAT) >= 0.5


def _hints_at_hunger(clause: Clause, message: Message) -> bool:
    intent = message.intents.of(clause.tokens)
    return intent.likeliest == "hunger" and intent.is_clear and not (message.person or message.whole.things)
