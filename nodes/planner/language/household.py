"""Reads the clauses about habits, belongings and where things are."""

import re
from collections.abc import Collection

from carryon.memory.entries import Fact
from carryon.nodes.planner.language import cues
from carryon.nodes.planner.language.clauses import Clause
from carryon.nodes.planner.language.reading import Reading, Statement
from carryon.nodes.planner.language.wishes import activity_in
from carryon.nodes.planner.lexicon import Lexicon

PICTURED = "the picture"
"""The value of a personal thing that the user showed instead of naming."""

_OWNED = re.compile(
    r"^(?:remember (?:that )?)?(?:(?P<first>my \w+(?: \w+)?|@) is (?P<second>@|this(?: one)?|the one in the \w+)|(?P<it>@|this|here|that) is (?P<mine>my \w+(?: \w+)?|mine|@))(?: now)?$"
)
_FORGET_HABIT = re.compile(
    r"^(?:forget|delete|remove|erase|clear) (?:about )?(?:my|the|what i) (?P<what>.+)$"
)
_HABIT_WORDS = re.compile(r"\b(?:habit|routine|preferences?|usual|list|order|said about|told you about)\b")
_FOR_OCCASION = re.compile(
    r"^(?:when|if|for|on|before) |^my \w+ (?:kit|gear|essentials|bag|@) | means |^i (?:take|bring|carry|pack) "
)


def read_household(
    clause: Clause, reading: Reading, lexicon: Lexicon, places: Collection[str], is_request: bool, scope: str
) -> bool:
    """Adds what such a clause says to `reading`, and tells whether it was one."""
    if match := _FORGET_HABIT.search(clause.text):
        if subject := activity_in(clause.part(match.start("what")).without(_HABIT_WORDS)[0]):
            reading.statements.append(Statement(Fact("habit", subject), "forget"))
        return bool(subject)
    if clause.asks and not is_request:
        return False
    if not is_request and (found := _whereabouts(clause, lexicon, places)):
        reading.whereabouts |= found
        return True
    facts = _belonging(clause) or _habit(clause, lexicon, places, is_request) or _home(clause, lexicon)
    reading.statements += [Statement(fact._replace(conversation=scope)) for fact in facts]
    return bool(facts)


def _whereabouts(clause: Clause, lexicon: Lexicon, places: Collection[str]) -> dict[str, str]:
    if clause.has(cues.IS_AT):
        *things, place = clause.things
    elif clause.has(cues.HOLDS):
        place, *things = clause.things
    else:
        return {}
    if place not in places and not lexicon.is_container(place):
        return {}
    return {items[0]: place for thing in things if len(items := lexicon.items(thing)) == 1}


def _belonging(clause: Clause) -> list[Fact]:
    """Reads "my cup is the blue mug", "the blue mug is mine" and "this is my cup"."""
    if not (match := _OWNED.search(clause.text)):
        return []
    left, right = (
        clause.part(*match.span(g)) for g in (("first", "second") if match["first"] else ("it", "mine"))
    )
    if right.spoken == "mine" and left.things:
        return [Fact("thing", left.things[0].split()[-1], left.things[0])]
    owned, other = (right, left) if right.spoken.startswith("my ") else (left, right)
    if (
        not owned.spoken.startswith("my ")
        or owned.has(cues.LIKE)
        or owned.has(cues.SANDWICH)
        or owned.has(cues.ROUTINE)
        or owned.has(cues.FOOD)
        or owned.has(cues.DIETARY)
        or owned.has(cues.LASTING)
    ):
        return []
    if len(other.things) > 1:
        return []
    subject = owned.things[0] if owned.things else owned.spoken.removeprefix("my ")
    return [Fact("thing", subject, other.things[0] if other.things else PICTURED)]


def _habit(clause: Clause, lexicon: Lexicon, places: Collection[str], is_request: bool) -> list[Fact]:
    lasting = clause.has(cues.LASTING)
    never_without = re.search(r"\b(?:never|not) .*\bwithout @", clause.text)
    wanted = clause if never_without else clause.without(cues.EXCLUDING)[0]
    things = [name for name in wanted.things if name not in places and not lexicon.is_container(name)]
    things = [part for name in things for part in name.split("+")]
    if (
        not things
        or clause.has(cues.DISLIKE)
        or clause.has(cues.HARM)
        or (wanted.has(cues.NEGATION) and not never_without)
    ):
        return []
    if clause.has(cues.SANDWICH):
        general = lasting or "sandwiches" in clause.text or (clause.has(cues.LIKE) and not is_request)
        return [Fact("habit", "sandwich", ", ".join(things))] if general else []
    occasion = _FOR_OCCASION.search(clause.text) and not clause.has(cues.ONE_OFF)
    if clause.has(cues.ROUTINE) and (lasting or occasion) and not clause.has(cues.BELONGS):
        activity = activity_in(clause, places)
        if (
            activity
            and not cues.FOOD.search(activity)
            and not (clause.has(cues.LIKE) and all(map(lexicon.is_food, things)))
        ):
            return [Fact("habit", activity, ", ".join(things))]
    return []


def _home(clause: Clause, lexicon: Lexicon) -> list[Fact]:
    """Reads "socks go in the drawer", whose things need not be in the catalogue."""
    match = cues.BELONGS.search(clause.text)
    if not match or clause.has(cues.NEGATION):
        return []
    groups = ("what", "where") if match["what"] else ("kept", "kept_in")
    what, where = (_noun_phrases(clause.part(*match.span(group)), lexicon) for group in groups)
    return [Fact("place", thing, where[0]) for thing in what if where and thing not in cues.FUNCTION_WORDS]


def _noun_phrases(clause: Clause, lexicon: Lexicon) -> list[str]:
    if clause.text == "@":
        return [name.replace("+", " ") for name in clause.things]
    skipped = cues.DETERMINERS | {"now", "remember", "instead"}
    phrases = (" ".join(w for w in part.split() if w not in skipped) for part in clause.spoken.split(" and "))
    return [lexicon.usual_name(phrase) for phrase in phrases if phrase]
