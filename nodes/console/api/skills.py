"""The routes that show and change recovery's skill. A change is in use from the next recovery."""

from dataclasses import dataclass
from typing import Annotated, Any, get_args

from fastapi import APIRouter, Body

from carryon.errors import CarryOnError
from carryon.skills.library import Library, Version
from carryon.skills.schema import EVERYTHING, Parameters, Shape, Strategy

from .context import ApiContext
from .limits import MAX_NAME, check_text

Text = Annotated[str, Body()]
Number = Annotated[int, Body()]


@dataclass(frozen=True)
class Skills:
    fields: dict[str, Any]
    """Each value's JSON schema."""
    scopes: list[str]
    current: int
    pending: list[int]
    versions: list[Version]


def skill_routes(context: ApiContext) -> APIRouter:
    routes, library = context.limited("Skills"), Library(context.settings.home)

    @routes.get("/skills")
    def show() -> Skills:
        """Every version from the oldest, and what can be set."""
        current = library.current()
        scopes = [EVERYTHING, *(f"shape:{shape}" for shape in get_args(Shape))]
        scopes += [f"object:{name}" for name in context.names]
        return Skills(
            fields=Parameters.model_json_schema()["properties"] | Strategy.model_json_schema()["properties"],
            scopes=list(dict.fromkeys([*scopes, *current.rules])),
            current=current.number,
            pending=[version.number for version in library.pending()],
            versions=library.versions(),
        )

    @routes.post("/skills")
    def edit(scope: Text, changes: dict[str, Any], operator: Text, note: Text = "") -> Version:
        """Makes a new version with some values changed, for `all`, `shape:SHAPE` or `object:NAME`."""
        check_text(MAX_NAME, scope=scope, note=note)
        return library.edit(scope, changes, _author(operator), note)

    @routes.post("/skills/roll-back")
    def roll_back(version: Number, operator: Text) -> Version:
        """Brings an earlier version's values back, as a new version."""
        return library.roll_back(version, _author(operator))

    @routes.post("/skills/accept")
    def accept(version: Number, operator: Text) -> Version:
        """Applies a proposal that waits for a person."""
        return library.accept(version, _author(operator))

    return routes


def _author(operator: str) -> str:
    check_text(MAX_NAME, operator=operator)
    if not operator.strip():
        raise CarryOnError("This needs the operator's identity.")
    return operator
