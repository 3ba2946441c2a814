"""What might exist in a scene. It is the same on hardware; only perception says what is there."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from carryon.scene_files import read_section
from carryon.yaml_files import Strict


def plain(name: str) -> str:
    """A name in lower case with single spaces, as it is compared everywhere."""
    return " ".join(name.replace("_", " ").casefold().split())


Name = Annotated[str, AfterValidator(plain), Field(min_length=1, max_length=80)]


class Item(Strict):
    """A thing that may be picked up, or that other things may be put in or on."""

    name: Name
    tags: tuple[Name, ...] = ()


class Catalogue(Strict):
    """The named things and places of a scene."""

    objects: tuple[Item, ...] = Field(min_length=1, max_length=255)
    places: tuple[Name, ...] = ("table",)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(item.name for item in self.objects)


def load_catalogue(scene: str) -> Catalogue:
    return read_section(scene, "catalogue", Catalogue)


def mentioned(text: str, names: tuple[str, ...]) -> list[str]:
    """The names that stand in `text`, in its order. The longest name wins an overlap."""
    choices = "|".join(re.escape(name) for name in sorted(names, key=len, reverse=True))
    return list(dict.fromkeys(re.findall(rf"(?<!\w)({choices})(?:e?s)?(?!\w)", plain(text))))
