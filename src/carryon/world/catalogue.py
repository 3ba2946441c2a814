"""What might exist in a scene. It is the same on hardware; only perception says what is there."""

import re
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from carryon.config.scene_files import read_section
from carryon.config.yaml_files import Strict
from carryon.errors import unknown_choice
from carryon.memory.foods import misspelt_food, phrases

MAX_THINGS = 255
"""A mask has a byte for each pixel."""


def plain(name: str) -> str:
    """A name in lower case with single spaces, as it is compared everywhere."""
    return " ".join(name.replace("_", " ").casefold().split())


Name = Annotated[str, AfterValidator(plain), Field(min_length=1, max_length=80)]


def _no_misspelt_food(tag: str) -> str:
    """A tag such as "penut" would hide the allergen that it was meant to declare."""
    for word in " ".join(phrases(tag)).split():
        if food := misspelt_food(word):
            raise ValueError(f"{word!r} is no known food. Did you mean {food!r}? If not, reword the tag")
    return tag


Tag = Annotated[Name, AfterValidator(_no_misspelt_food)]


class Item(Strict):
    """A thing that may be picked up, or that other things may be put in or on."""

    name: Name
    tags: tuple[Tag, ...] = ()
    """What it is or contains: see [planning](planning.md#the-catalogue)."""
    count: int = Field(1, ge=1, le=16)
    """How many of it there may be. They are told apart by where they are."""
    place: Name | None = None
    """Where it usually is. Scene memory starts from this."""
    images: tuple[Path, ...] = Field((), max_length=16)
    """Reference pictures, relative to the scene file."""


class Catalogue(Strict):
    """The named things and places of a scene."""

    objects: tuple[Item, ...] = Field(min_length=1, max_length=MAX_THINGS)
    places: tuple[Name, ...] = Field(("table",), min_length=1)
    """The first is what this arm's cameras see."""

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        if sum(item.count for item in self.objects) > MAX_THINGS:
            raise ValueError(f"there may be at most {MAX_THINGS} things")
        for item in self.objects:
            if self.names.count(item.name) > 1:
                raise ValueError(f"two objects are named {item.name!r}; list it once, with a `count`")
            if item.place and item.place not in (*self.places, *self.names):
                raise ValueError(unknown_choice("place", item.place, (*self.places, *self.names)))
        return self

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(item.name for item in self.objects)


def load_catalogue(scene: str) -> Catalogue:
    return read_section(scene, "catalogue", Catalogue)


def name_pattern(names: tuple[str, ...]) -> re.Pattern[str]:
    """Matches a name or its plural in a `plain` text, and captures the name. The longest wins an overlap."""
    choices = "|".join(re.escape(name) for name in sorted(names, key=len, reverse=True))
    return re.compile(rf"(?<!\w)({choices})(?:e?s)?(?!\w)")


def mentioned(text: str, names: tuple[str, ...]) -> list[str]:
    """The names that stand in `text`, in its order."""
    return list(dict.fromkeys(name_pattern(names).findall(plain(text))))
