"""Reads the clauses that ask for something."""

import re
from collections.abc import Iterable

from carryon.nodes.planner.language import cues
from carryon.nodes.planner.language.clauses import Clause
from carryon.nodes.planner.language.reading import Wish

_DESTINATION = re.compile(r"(?<!\S)(?:in|into|inside|on|onto|to|on top of) (?:to )?(?:@|the \w+(?: \w+)?$)")
_SOURCE = re.compile(r"(?<!\S)(?:from|out of|off|off of|(?:that|which|what|whatever) is (?:in|on)) @")
_PERSONS = "|".join(sorted(cues.PERSONS - {"them", "they"}))
_EATER = re.compile(
    rf"(?<!\S)(?:for|to|give|serve|feed|bring|get|make|hand|pass|offer) (?:(?:my|our|the) (?:\w+ )??)?({_PERSONS}|her$|her(?= @| some))(?!\S)"
)
_TOGETHER = re.compile(r"\b(?:us|we|both|everyone)\b")
_COMMON = cues.FUNCTION_WORDS | cues.PLAIN_ADJECTIVES | cues.VOCABULARY


def activity_in(clause: Clause, is_place: Iterable[str] = ()) -> str:
    """What is left of "when I go to the gym I take @": "gym"."""
    skipped = cues.FUNCTION_WORDS | cues.ROUTINE_WORDS | {"@", "%"}
    words = [token.word for token in clause.tokens if token.word not in skipped]
    return " ".join(words or [name for name in clause.things if name in is_place])


def eaters_in(clause: Clause, others: Iterable[str], last_other: str) -> tuple[str, ...]:
    """For whom a request is. `others` are the people whom the user has spoken of."""
    words = clause.text.split()
    named = [person for person in others if person in words and person not in {"them", "they"}]
    if match := _EATER.search(clause.text):
        named.append(last_other or match[1] if match[1] in {"him", "her", "he", "she"} else match[1])
    if _TOGETHER.search(clause.text.removeprefix("let us")):
        return ("", *dict.fromkeys([*named, *others]))
    return tuple(dict.fromkeys(named)) or ("",)


def read_wish(clause: Clause, eaters: tuple[str, ...], topic: list[str]) -> Wish | None:
    """The wish in a clause that is a request. `topic` is what "it" would mean."""
    rest, sources = clause.without(_SOURCE)
    destination = ""
    if (match := _DESTINATION.search(rest.text)) and not clause.has(cues.SANDWICH):
        where = rest.part(*match.span())
        if not (where.has(cues.POINTING) or where.has(cues.FOOD) or where.has(cues.PACKING)):
            destination = where.things[0] if where.things else match[0].partition(" the ")[2]
        rest = rest.without(_DESTINATION)[0] if destination else rest
    things, source = tuple(rest.things), "".join(sources[:1])
    own = any(token.text.startswith("my ") or token.word == "my" for token in rest.tokens)
    unknown = _unknown_words(rest, eaters)

    if clause.has(cues.SANDWICH):
        return Wish("sandwich", things, eaters=eaters)
    if clause.has(cues.PACKING) and not rest.has(cues.FOOD):
        return Wish("pack", tuple(clause.things), activity=activity_in(clause))
    if clause.has(cues.TIDYING) and not destination:
        return Wish("tidy", things)
    if clause.has(cues.UNCOVERING):
        return Wish("uncover", tuple(clause.things))
    if rest.has(cues.WHERE):
        return Wish("locate", things or (unknown,), own=own) if things or unknown else None
    if things:
        if compound := _compound(rest):
            things = (compound,)
        return Wish("fetch", things, destination, source, eaters, own=own)
    if rest.has(cues.FOOD) or rest.has(cues.HUNGRY) or rest.has(cues.ANYTHING) or rest.diets or source:
        if not unknown:
            return Wish("food", (), destination, source, eaters)
        if rest.has(cues.HUNGRY) or not _modifies_food(rest, unknown):
            return Wish("food", (), destination, source, eaters)
        return Wish("fetch", (" ".join(rest.spoken.split()[-3:]),), destination, source, eaters)
    if topic and not unknown and (rest.has(cues.PRONOUN) or rest.has(cues.POINTING)):
        return Wish("fetch", tuple(topic), destination, source, eaters)
    if unknown or rest.has(cues.POINTING):
        return Wish("fetch", (unknown,) if unknown else (), destination, source, eaters, own=own)
    return None


def _unknown_words(clause: Clause, eaters: tuple[str, ...]) -> str:
    skipped = _COMMON | {"@", "%", *eaters}
    words = [token.word for token in clause.tokens]
    return " ".join(word for word in words if word not in skipped and word.removesuffix("ing") not in skipped)


def _modifies_food(clause: Clause, unknown: str) -> bool:
    """Whether this is "thai food", "a lunch box" or "something to write with", and not just any food."""
    words = clause.text.split()
    for index, word in enumerate(words):
        if cues.FOOD.fullmatch(word) and word != "eat":
            return not set(unknown.split()).isdisjoint(words[max(index - 1, 0) : index + 2])
    return not clause.has(cues.FOOD) and not clause.diets


def _compound(clause: Clause) -> str:
    """A "steak knife" is no steak."""
    for token, follower in zip(clause.tokens, clause.tokens[1:], strict=False):
        word = follower.word
        if token.word == "@" and word.isalpha() and word not in _COMMON and not word.endswith(("ly", "ed")):
            return f"{token.names[-1]} {word}"
    return ""
