"""Turns a clause into what it states. Where the tagger is in doubt, the safer reading wins."""

import re
from collections.abc import Sequence
from typing import cast

from carryon.memory.entries import Kind
from carryon.memory.foods import edible, known_foods, singulars, usual_name

from .message import Message
from .people import EVERYONE, USER
from .reading import Statement
from .tagger import Clause
from .words import PRONOUNS, Term, joined

RESTRICTING = ("allergy", "avoid", "meatless", "only", "limit")
ALLERGY_WORD = re.compile(r"allerg|anaphyla|\bepi ?pen|intoleran")
SUSPECT = 0.1
"""From this probability that a clause restricts or forbids, the planner asks before it serves."""
CLEARED = 0.7
"""How sure it must be that a food in a restricting clause is the harmless one."""
MAX_QUOTE = 120
_NEGATED = re.compile(r"\b(?:without|except|(?<!no )(?<!oh )no(?! (?:the|an?|my|that|this|some)$)) \S+$")
_UNSPECIFIC = frozenset({"food", "snack", "sandwich", "drink"})


def safest(message: Message, clause: Clause) -> Clause:
    """The clause with the guarantees that don't rest on the tagger.

    One that speaks of an allergy is never an order, and what follows "without" is never wanted.
    """
    act, phrases = clause.act, list(clause.phrases)
    is_order = act in ("fetch", "hunger", "sandwich", "correct", "also")
    for number, phrase in enumerate(phrases if is_order else ()):
        before = joined(message.words[max(clause.start, phrase.start - 2) : phrase.start + 1])
        is_alternative = message.words[phrase.start - 1] in ("or", "nor")
        goes_on = is_alternative and number > 0 and phrases[number - 1].role == "not"
        if phrase.role == "thing" and (goes_on or _NEGATED.search(before)):
            phrases[number] = phrase._replace(role="not")
    clause = clause._replace(phrases=tuple(phrases or message.owned(clause) * (act == "fetch")))
    foods, is_allergy = _foods(message, clause), ALLERGY_WORD.search(joined(message.of(clause)))
    if act in ("fetch", "correct", "also", "like", "pass") and is_allergy and foods:
        act = "allergy"
    elif clause.chance(*RESTRICTING) >= 0.5:
        act = max(RESTRICTING, key=clause.chance)
    elif act in RESTRICTING and not clause.having("thing") and not foods:
        act = "chat"
    elif act == "fetch" and not clause.having("thing", "destination", "landmark"):
        act = "hunger" if clause.chance("hunger") > 0.15 else "pass" if clause.having("not") else act
    return clause._replace(act=act)


def doubt(message: Message, foods: Sequence[str] = ()) -> Statement:
    """Keeps the message as one that may restrict these foods, or any."""
    diets = known_foods().diets
    ruled_out = [f for name in foods for f in (diets[name].forbids if name in diets else [name])]
    quote = " ".join(message.text.split())[:MAX_QUOTE]
    return Statement(kind="unclear", subject=quote, value=", ".join(dict.fromkeys(ruled_out)))


def statements(
    message: Message, clause: Clause, whom: Sequence[str], earlier: Sequence[str]
) -> list[Statement]:
    """What a clause states about each of `whom`. `earlier` are the foods that "they make me ill" may mean."""
    found = _stated(message, clause, earlier)
    foods = _foods(message, clause)
    if foods and clause.act not in (*RESTRICTING, "dislike") and clause.chance(*RESTRICTING) >= SUSPECT:
        found.append(doubt(message, foods))
    elif foods and clause.act == "chat":  # the tagger may be sure, and wrong
        found.append(doubt(message, foods).but(lasting=False))
    people = dict.fromkeys([*whom, USER] if EVERYONE in whom else whom)
    return [statement.but(person=person) for person in people for statement in found]


def restriction(name: str, kind: Kind, lasting: bool = True) -> Statement:
    return Statement(kind="diet" if name in known_foods().diets else kind, subject=name, lasting=lasting)


def sides(message: Message, clause: Clause) -> tuple[list[str], list[str]]:
    """The names that a clause is about, and those that it sets against them."""
    about: list[str] = []
    against: list[str] = []
    for term in message.terms_in(clause):
        if any(phrase.start < term.end <= phrase.end for phrase in clause.having("not")):
            against.append(term.name)
        elif message.chance(term, "thing") + message.chance(term, "not") >= 0.4:
            about.append(term.name)
    for phrase in clause.having("thing", "not"):
        if not message.terms_in(phrase) and not PRONOUNS.issuperset(message.of(phrase)):
            (about if phrase.role == "thing" else against).extend(message.names(phrase))
    return [name for name in dict.fromkeys(about) if name not in _UNSPECIFIC], against


def _foods(message: Message, clause: Clause) -> list[str]:
    """Every food and diet in a clause, unless the tagger is sure that it is the harmless one."""
    terms = [term for term in message.terms_in(clause) if not _is_cleared(message, term)]
    names = (usual_name(term.name) for term in terms if term.is_food)
    return [name for name in dict.fromkeys(names) if name not in _UNSPECIFIC]


def _is_cleared(message: Message, term: Term) -> bool:
    return message.chance(term, "not") >= CLEARED and message.words[term.start - 1 : term.start] != ["no"]


def _stated(message: Message, clause: Clause, earlier: Sequence[str]) -> list[Statement]:
    act, said = clause.act, joined(message.of(clause))
    about, against = sides(message, clause)
    foods = _foods(message, clause)
    # The tagger's other things count only where the clause names no food, or surely names them too.
    sure = [p for p in clause.having("thing") if p.confidence >= 0.9 and not message.terms_in(p)]
    named = [*foods, *(n for p in sure for n in message.names(p) if n in about)] if foods else about
    not_eaten = known_foods().not_eaten
    named = [next((form for form in singulars(n) if form in not_eaten), usual_name(n)) for n in named]
    against = [name for name in against if f"no {name}" not in said] if act in RESTRICTING else against
    is_allergy = bool(ALLERGY_WORD.search(said))
    if act in ("allergy", "avoid"):
        kind: Kind = "allergy" if is_allergy or (act == "allergy" and named != ["meat"]) else "avoid"
        slips, forms = known_foods().slips, [f for word in message.of(clause) for f in singulars(word)]
        others = [slips.get(form, form) for form in forms if form in (*not_eaten, *slips)]
        found = [restriction(name, kind) for name in named or others or earlier if name not in against]
        found += [doubt(message, [name]) for name in named if name in against]
        if any(statement.kind == "diet" for statement in found):
            found += [Statement(kind="allowed", subject=n) for n in against if n in edible() - {*named}]
        return found or [doubt(message)]
    if act == "meatless":
        diets = [name for name in named if name in known_foods().diets]
        return [restriction(name, "avoid") for name in diets or ["meat", "seafood"]]
    if act == "only" and named:
        return [Statement(kind="only", subject=", ".join(named))]
    if act in ("limit", "only"):
        return [doubt(message)]
    if act == "permit":
        kind, chance = "allergy" if is_allergy else "avoid", clause.chance("permit")
        lifted = [restriction(n, kind).but(withdrawn=True, confidence=chance) for n in foods or about or [""]]
        # In "not allergic to wheat, only to peanuts" the second half may be all that matters.
        return lifted + [doubt(message, [n]) for n in [*foods[1:], *against] if is_allergy and n in edible()]
    if act == "pass" and not clause.having("destination"):
        known = [t.name for t in message.terms_in(clause) if t.name in (*about, *against) or t.is_food]
        return [restriction(name, "dislike", lasting=False) for name in known if name not in _UNSPECIFIC]
    if act in ("like", "dislike"):
        return [Statement(kind=cast(Kind, act), subject=name) for name in about or foods]
    places = [message.names(phrase) for phrase in clause.having("destination", "landmark")]
    if act == "home" and any(places):
        return [Statement(kind="place", subject=name, value=max(places, key=bool)[-1]) for name in about]
    if act == "alias":
        value = next((n[-1] for p in clause.having("thing") if (n := message.names(p)) and n != ["one"]), "")
        calls = [n[-1] for p in clause.having("occasion") if (n := message.names(p))] or value.split()[-1:]
        return [Statement(kind="thing", subject=name, value=value) for name in calls[:1]]
    return []
