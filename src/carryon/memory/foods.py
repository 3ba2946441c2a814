"""What foods are made of and what diets rule out, and the one reader of the foods that people type."""

import re
import unicodedata
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator
from rapidfuzz import process
from rapidfuzz.distance import OSA
from spellchecker import SpellChecker

from carryon.config.yaml_files import Strict, read_yaml
from carryon.errors import CarryOnError

OTHER = "other:"
"""Marks a name that is meant as typed, though it is no known food."""
_SEPARATORS = re.compile(r"[,;/\\|&+()\n\N{IDEOGRAPHIC COMMA}]|\.\s|\b(?:and|or)\b")
_FORBIDDING = re.compile(
    r"\b(?:i|m|am|is|have|has|an?|the|all|any|no|to|of|avoid|free|products?"
    r"|allerg(?:ic|y|ies)|intoleran(?:t|ce)|severe(?:ly)?|mild(?:ly)?)\b"
)
"""Words that add nothing to the name of a forbidden food, as in "severe peanut allergy"."""

Names = Annotated[tuple[str, ...], BeforeValidator(lambda text: text.split(", "))]


class Diet(Strict):
    forbids: Names = ()
    doubts: Names = ()
    names: Names = ()
    medical: bool = False


class Foods(Strict):
    groups: dict[str, Names]
    may_hold: dict[str, Names]
    vague: Names
    allergen_families: Names
    not_eaten: Names
    additives: Names
    usual_tags: Names
    synonyms: dict[str, Names]
    slips: dict[str, str]
    diets: dict[str, Diet]
    meat_diets: Names


@cache
def known_foods() -> Foods:
    return Foods.model_validate(read_yaml(Path(__file__).with_name("foods.yml")))


def singulars(word: str) -> tuple[str, ...]:
    """The word, and what it may be the plural of."""
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"))
    return word, *(word.removesuffix(end) + new for end, new in endings if word.endswith(end) and word[3:])


@cache
def spellings() -> dict[str, str]:
    """Each way to write a food or a diet, with its usual name."""
    foods = known_foods()
    members = (member for group in foods.groups.values() for member in group)
    found = {name: name for name in (*foods.groups, *members, *foods.may_hold, *foods.vague, *foods.diets)}
    for name, others in (*foods.synonyms.items(), *((n, diet.names) for n, diet in foods.diets.items())):
        found |= dict.fromkeys(others, name)
    return found


def usual_name(phrase: str) -> str:
    """ "peanut" for "groundnuts". What is no food or diet stays as it is."""
    return next((spellings()[form] for form in singulars(phrase) if form in spellings()), phrase)


@cache
def edible() -> frozenset[str]:
    """The usual names of all known foods."""
    foods = known_foods()
    return frozenset(foods.groups).union(*foods.groups.values(), foods.may_hold, foods.vague)


@cache
def english() -> SpellChecker:
    """The dictionary that tells a rare word from a typo."""
    return SpellChecker()


def phrases(text: str) -> list[str]:
    """The parts of a typed list, in lower case and without punctuation."""
    parts = _SEPARATORS.split(unicodedata.normalize("NFKC", text).casefold())
    return [phrase for part in parts if (phrase := _words(part))]


def read_foods(text: str, also: Collection[str] = (), forbidden: bool = True) -> list[str]:
    """The usual names in a typed list. A part that is no known food, nor in `also`, is refused.

    Only a list of `forbidden` foods may have words such as "no", which would turn any other round.
    """
    if text.strip().casefold().startswith(OTHER):
        return phrases(text.strip()[len(OTHER) :])
    scene = {_words(name): name for name in also}
    names = []
    for phrase in [whole] if (whole := _words(text.casefold())) in scene else phrases(text):
        bare = _bare(phrase) if forbidden else phrase
        if name := _known(phrase, scene) or _known(bare, scene):
            names.append(name)
        elif bare:
            nearest = ", ".join(map(repr, _nearest(bare)))
            raise CarryOnError(
                f"{bare!r} is no known food, so nothing was saved. The nearest are {nearest}. "
                f"Put commas between foods. To keep a name as it is, write '{OTHER} {bare}'."
            )
    return list(dict.fromkeys(names))


def likely_foods(subject: str) -> list[str]:
    """The foods that a stored restriction most likely means, if its subject was never read as foods."""
    names = (_known(part, {}) or misspelt_food(part) for part in map(_bare, phrases(subject)))
    return [name for name in names if name in edible()]


def foods_in(phrase: str) -> set[str]:
    """The foods that a tag or a name mentions, except those that it claims to be free of."""
    words, found = _words(phrase).split(), set()
    while words:
        size = 2 if usual_name(" ".join(words[:2])) in edible() else 1
        if words[size : size + 1] != ["free"]:
            found.add(usual_name(" ".join(words[:size])))
        words = words[size:]
    return found & edible()


def misspelt_food(word: str) -> str:
    """The food that is a slip or two away from a word that is neither English nor a food, or nothing."""
    if len(word) < 3 or not word.replace(" ", "").isalpha() or _known(word, {}):
        return ""
    if word in spellings() or word in known_foods().usual_tags:
        return ""
    forms = [form for form in singulars(word) if form[2:]]
    close = [
        match
        for form in forms
        if (match := process.extractOne(form, _food_spellings(), scorer=OSA.distance))
        and match[1] <= (2 if len(form) >= 6 else 1)
    ]
    if not close or not english().unknown(word.split()):
        return ""
    return usual_name(min(close, key=lambda match: match[1])[0])


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text))


def _bare(phrase: str) -> str:
    return _words(_FORBIDDING.sub("", phrase))


def _known(phrase: str, scene: dict[str, str]) -> str:
    foods = known_foods()
    if (name := usual_name(phrase)) in edible():
        return name
    others = {name: name for name in (*foods.not_eaten, *foods.additives)} | scene
    return next((others[form] for form in singulars(phrase) if form in others), "")


@cache
def _food_spellings() -> list[str]:
    return sorted(spelling for spelling, name in spellings().items() if name in edible())


def _nearest(phrase: str) -> list[str]:
    matches = process.extract(phrase, _food_spellings(), scorer=OSA.normalized_similarity, limit=3)
    names = [misspelt_food(phrase), *sorted(foods_in(phrase)), *(usual_name(match[0]) for match in matches)]
    return list(dict.fromkeys(filter(None, names)))[:3]
