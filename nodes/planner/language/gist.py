"""Corrects the clause-by-clause reading by what the message is for as a whole.

Cues know exact forms, and stumble over idioms and asides. The classifier knows no detail, so it only decides
a message that has one point, and only where the things named fit that point.
"""

from .cues import asking, grammar, stating
from .doubts import HARMLESS, TRACE
from .guessed_orders import (
    drop_misheard,
    guess_fetch,
    guess_hunger,
    guess_picture,
    guess_request,
    items_named,
    may_be_a_warning,
    only_excludes,
)
from .guessed_restrictions import guess_restriction
from .intents import CLEAR, LIKELY, SURE, Intent
from .lifting import lift
from .message import Message, is_request, joined
from .wishes import wish_for_food


def reconsider(message: Message, pictured: bool) -> None:
    gist, whole = message.gist, message.whole
    about_others = any(person for person, c in message.resolved if c.things or c.diets)
    message.person = ""
    if pictured and not items_named(message) and not whole.diets:
        guess_picture(message)
    elif gist["foreign"] >= LIKELY:
        message.reading.statements = [s for s in message.reading.statements if s.action == "state"]
        message.drop("like", "unclear")
    elif (chance := _without_request(message)["permit"]) >= LIKELY and message.own_clauses:
        if lift(message, chance) and not message.clauses[-1].has(grammar.FRAGMENT):
            drop_misheard(message)
    elif not (about_others or any(clause.things or clause.diets for clause in message.cleared)):
        _follow_gist(message)
        if may_be_a_warning(message):
            message.reading.wishes = []
            message.drop("like", "dislike")
            message.doubt(whole, message.foods(whole))


def _without_request(message: Message) -> Intent:
    """What the message is for, less an order at its end: "I no longer abstain from meat. Steak, please"."""
    first, last = message.clauses[:-1], message.clauses[-1]
    orders = last.has(grammar.FRAGMENT) or is_request(last)
    if first and orders and (intent := message.intents.of(joined(first).tokens))["permit"] > 1 - HARMLESS:
        return intent
    return message.gist


def _follow_gist(message: Message) -> None:
    gist = message.gist
    if gist.any_of("restriction", "meatless") >= LIKELY:
        guess_restriction(message)
    elif gist["mixed"] >= LIKELY:
        guess_request(message)
    elif gist["pass"] >= SURE and len(message.clauses) == 1 and message.reading.wishes:
        message.reading.wishes, message.reading.understood = [], True  # "No need to find the keys"
    elif _forbids_guessing(message):
        return
    elif only_excludes(message):
        wish_for_food(message.whole, message)
    elif gist.leads("fetch") and len(items_named(message)) == 1:
        guess_fetch(message)
    elif gist.leads("hunger") and not items_named(message):
        guess_hunger(message)
    elif gist["like"] >= (SURE if message.reading.statements else CLEAR):
        _like(message)


def _forbids_guessing(message: Message) -> bool:
    restricts = any(s.fact.kind in ("allergy", "diet", "only") for s in message.reading.statements)
    return restricts or message.says(asking.CALLING_OFF) or message.says(asking.OTHER)


def _like(message: Message) -> None:
    """ "There's no food I enjoy more than carrots" is neither a dislike nor an order."""
    foods = set(message.foods(message.whole)) - {"snack"}
    if len(foods) == 1 and not any(map(is_request, message.clauses)):
        message.reading.wishes = []
        message.drop("thing", "like", "dislike")
        if message.gist.risk < TRACE and not any(map(message.says, (stating.NOT_EATEN, stating.HARM))):
            message.drop("avoid")
        message.state("like", foods, message.scope(message.whole))
