"""Tells a clause about someone else from one about the user."""

import re
from collections.abc import Callable
from dataclasses import replace

from .clauses import Clause
from .cues import VOCABULARY, grammar
from .words import Token

_FIRST_PERSON = {"is": "am", "are": "am", "has": "have", "does": "do"} | {
    f"{verb}s": verb for verb in ("eat", "want", "need", "keep", "follow")
}
_PERSON = f"(?P<person>{'|'.join(sorted(grammar.PERSONS))})"
_VERB = (
    "is|are|was|were|has|have|had|does|do|can|must|should|will|would|never|only|also|always|now|likes?|loves?|hates?"
    "|eats?|avoids?|prefers?|wants?|needs?|went|became|gets?|follows?|keeps?|stopped|gave|quit|started|used"
)
_RELATIVE = rf"(?:(?:my|our|the|a|his|her) (?:\w+ ){{0,2}}?)?{_PERSON}"
_SUBJECT = re.compile(
    rf"^(?:(?:remember|note|now) (?:that )?)?{_RELATIVE}"
    rf"(?: in law| who| (?:at|from) (?:\w+ ){{0,2}}?\w+| (?!{_VERB})\w+)?(?= (?:{_VERB})\b)"
)
_NAME = re.compile(rf"^(?P<person>[^\W\d]+)(?= (?:{_VERB})\b)")
_OBJECT = re.compile(rf"\b(?:give|gives|serve|feed|make|makes|for|to|from) (?:my|our) (?:\w+ )??{_PERSON}\b")
_DESCRIBED = re.compile(rf"(?:for|to|have|is) (?:an?|my|our) % {_PERSON}\b")
_SELF = re.compile(r"\b(?:i|me|we|us|myself|our family|my family)\b")
_REPORTS = re.compile(r"\b(?:says?|said|told|banned|forbidden|forbids?|allow|let)\b")


def about_whom(
    clause: Clause, user: str, is_first_name: Callable[[str], bool], last_other: str
) -> tuple[str | None, Clause]:
    """The person ("" for the user, None if the clause doesn't say), and the clause in the first person."""
    if described := _DESCRIBED.search(clause.text):
        return described["person"], clause
    if _SELF.search(clause.text):
        return "", clause
    match = _SUBJECT.search(clause.text)
    if not match and (name := _NAME.search(clause.text)):
        word = name["person"]
        match = name if word not in VOCABULARY and is_first_name(word) else None
    if not match or _REPORTS.search(clause.text):
        receiver = _OBJECT.search(clause.text)
        own = "" if clause.text.startswith("my ") else None
        return receiver["person"] if receiver else own, clause
    person = match["person"]
    if person == "they" and not last_other:  # "I love nuts but they make my throat swell."
        return None, clause
    if person in {"he", "she", "they"}:
        person = last_other or person
    verb, *rest = clause.part(match.end()).tokens
    if person in user.casefold().split() and clause.text.startswith(person):
        person = ""
    return person, replace(clause, tokens=(Token("i"), Token(_FIRST_PERSON.get(verb.word, verb.word)), *rest))
