"""What foods are made of and what diets rule out, and the names under which memory keeps them."""

from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator

from carryon.config.yaml_files import Strict, read_yaml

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
