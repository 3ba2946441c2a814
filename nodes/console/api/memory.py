"""The routes that show and change a user's memory. Each answers with the memory as it then is."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from typing import Annotated, Any, get_args

from fastapi import APIRouter, Body, Query

from carryon.episodes.erasure import erase_user
from carryon.memory import editing
from carryon.memory.database import Database
from carryon.memory.entries import RESTRICTIONS, Fact, Kind
from carryon.memory.users import UserMemory
from carryon.world.catalogue import load_catalogue

from .context import ApiContext
from .limits import MAX_NAME

MAX_VERSIONS = 200

Operator = Annotated[str, Query(max_length=MAX_NAME)]
Text = Annotated[str, Body(embed=True)]
MaybeText = Annotated[str | None, Body(embed=True)]


@dataclass(frozen=True)
class MemoryEntry:
    id: int
    text: str
    subject: str
    value: str
    source: str
    restricts: bool
    image: str | None


@dataclass(frozen=True)
class MemoryVersion:
    number: int
    text: str
    source: str = ""
    time: str = ""


@dataclass(frozen=True)
class Memory:
    user: str
    """The name as it is stored."""
    new: bool
    """Nothing was ever kept under this name."""
    users: list[str]
    kinds: tuple[str, ...]
    entries: list[MemoryEntry]
    versions: list[MemoryVersion]
    warnings: tuple[str, ...] = ()
    """What a rollback could not bring back."""


def memory_routes(context: ApiContext) -> APIRouter:
    routes, exclusive = context.limited("Memory"), threading.Lock()
    database = cache(lambda: Database(context.settings.home))
    catalogue = load_catalogue(context.settings.scene)

    @contextmanager
    def opened(user: str) -> Iterator[UserMemory]:
        with exclusive:
            yield UserMemory(database(), user)

    def shown(memory: UserMemory) -> Memory:
        entries = list(map(_entry, memory.entries()))
        users = editing.users(database())
        return Memory(memory.user, memory.is_new, users, get_args(Kind), entries, _versions(memory.history()))

    @routes.get("/memory")
    def show(user: str) -> Memory:
        """A user's entries, and their versions from the newest."""
        with opened(user) as memory:
            return shown(memory)

    @routes.post("/memory/entries")
    def add(
        user: str, kind: Annotated[Kind, Body()], subject: Text, value: Text = "", operator: Operator = ""
    ) -> Memory:
        """Adds an entry."""
        with opened(user) as memory:
            editing.add(memory, Fact(kind, subject, value), None, _source("added", operator), catalogue)
            return shown(memory)

    @routes.patch("/memory/entries/{entry}")
    def edit(
        user: str, entry: int, subject: MaybeText = None, value: MaybeText = None, operator: Operator = ""
    ) -> Memory:
        """Changes an entry's subject or value."""
        with opened(user) as memory:
            editing.edit(memory, entry, subject, value, _source("edited", operator), catalogue)
            return shown(memory)

    @routes.delete("/memory/entries/{entry}")
    def forget(user: str, entry: int, operator: Operator = "") -> Memory:
        """Forgets an entry. Earlier versions keep it."""
        with opened(user) as memory:
            editing.forget(memory, entry, _source("removed", operator))
            return shown(memory)

    @routes.post("/memory/roll-back")
    def roll_back(user: str, version: Annotated[int, Body(embed=True)], operator: Operator = "") -> Memory:
        """Brings an earlier version's entries back, as a new version."""
        with opened(user) as memory:
            gone = editing.roll_back(memory, version, _source(f"rolled back to v{version}", operator))
            return replace(shown(memory), warnings=tuple(gone))

    @routes.post("/memory/erase")
    def erase(user: str) -> Memory:
        """Erases a user for good: their memory, and their words in the audit log and the episodes.

        While a task of theirs is open, the answer is 409 and nothing is erased.
        """
        with opened(user) as memory:
            erase_user(context.settings, user)
            return shown(memory)

    return routes


def _source(act: str, operator: str) -> str:
    return f"{act} in the console" + (f" by {operator}" if operator.strip() else "")


def _entry(row: dict[str, Any]) -> MemoryEntry:
    kept = {key: row[key] for key in ("id", "subject", "value", "source", "image")}
    return MemoryEntry(text=str(Fact.from_row(row)), restricts=row["kind"] in RESTRICTIONS, **kept)


def _versions(history: list[dict[str, Any]]) -> list[MemoryVersion]:
    """The rows that one message or one edit wrote make one version, numbered by the last of them."""
    versions = [MemoryVersion(0, "Empty")] if history else []
    for (time, source), rows in groupby(history, lambda row: (row["time"], row["source"])):
        changes = [f"{row['action'].capitalize()}: {Fact.from_row(row)}" for row in rows]
        versions.append(MemoryVersion(versions[-1].number + len(changes), "\n".join(changes), source, time))
    return versions[: -MAX_VERSIONS - 1 : -1]
