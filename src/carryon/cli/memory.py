"""`carryon memory`: what the robot remembers, to read, change and erase."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from carryon.cli.options import Scene
from carryon.cli.output import Json, Output, printable, say
from carryon.errors import CarryOnError
from carryon.memory.entries import Fact, Kind
from carryon.memory.user_names import checked_user, new_user_notice

if TYPE_CHECKING:
    from carryon.memory.database import Database
    from carryon.memory.users import UserMemory
    from carryon.world.catalogue import Catalogue

app = typer.Typer(help="List, edit, export and erase what the robot remembers.", no_args_is_help=True)

User = Annotated[str, typer.Option(help="Whose memory.")]
EntryId = Annotated[int, typer.Argument(help="As `carryon memory list` shows it.")]
Sure = Annotated[bool, typer.Option("--yes", help="Don't ask first.")]
SOURCE = "carryon memory"


@app.command("list")
def list_entries(user: User = "default", as_json: Json = False) -> None:
    """Show a user's entries, each with the words that it came from."""
    _show_entries(_memory(user), as_json)


app.command("show", hidden=True)(list_entries)


@app.command()
def add(
    kind: Kind,
    subject: Annotated[str, typer.Argument(help="A diet, foods between commas, an object or an occasion.")],
    value: Annotated[str, typer.Argument(help="For place, habit, thing and note.")] = "",
    image: Annotated[Path | None, typer.Option(help="A picture of a personal thing.")] = None,
    user: User = "default",
    scene: Scene = None,
    as_json: Json = False,
) -> None:
    """Add an entry, such as `allergy peanut` or `habit gym "towel, bottle"`."""
    from carryon.clients.pictures import load_picture, picture_bytes
    from carryon.memory import editing

    memory, picture = _memory(user), picture_bytes(load_picture(image)) if image else None
    editing.add(memory, Fact(kind, subject, value), picture, SOURCE, _catalogue(scene))
    _show_entries(memory, as_json)


@app.command()
def edit(
    entry: EntryId,
    subject: str | None = None,
    value: str | None = None,
    user: User = "default",
    scene: Scene = None,
    as_json: Json = False,
) -> None:
    """Change an entry's subject or value."""
    from carryon.memory import editing

    if subject is None and value is None:
        raise CarryOnError("Give --subject or --value.")
    memory = _memory(user)
    editing.edit(memory, entry, subject, value, SOURCE, _catalogue(scene))
    _show_entries(memory, as_json)


@app.command()
def forget(entry: EntryId, user: User = "default", as_json: Json = False) -> None:
    """Delete one entry. The history keeps a line about it."""
    from carryon.memory import editing

    memory = _memory(user)
    editing.forget(memory, entry, SOURCE)
    _show_entries(memory, as_json)


@app.command()
def history(user: User = "default", as_json: Json = False) -> None:
    """Show every change to a user's entries, oldest first."""
    rows = _memory(user).history()
    lines = [f"{row['time']}  {row['action']:<9}  {_described(row)}" for row in rows]
    Output(as_json).report({"user": user, "history": rows if as_json else lines or "none"})


@app.command()
def export(user: User = "default", as_json: Json = False) -> None:
    """Print all that is kept about a user, as JSON: entries, pictures, history and conversations."""
    print(json.dumps(_memory(user).export(), indent=None if as_json else 2))


@app.command()
def erase(
    user: Annotated[str, typer.Option(help="Whose memory.")], sure: Sure = False, as_json: Json = False
) -> None:
    """Erase a user's memory for good, and their words from the audit log and the episodes."""
    from carryon.config.settings import load_settings
    from carryon.episodes.erasure import erase_user

    name = checked_user(user)
    if not sure:
        typer.confirm(f"Erase all that is kept of {name!r}, allergies included?", abort=True, err=True)
    erased = erase_user(load_settings(), name)
    counts = {"erased": erased.entries, "tasks": erased.tasks, "episodes": erased.episodes}
    Output(as_json).report({"user": user} | counts)


@app.command()
def places(
    clear: Annotated[bool, typer.Option("--erase", help="Forget all of it.")] = False, as_json: Json = False
) -> None:
    """Show where things were last seen. All users share this."""
    from carryon.memory.places import SceneMemory

    scene = SceneMemory(_database())
    if clear:
        scene.erase()
    known = scene.whereabouts()
    lines = [f"{place}: {name}" for name, place in known.items()]
    Output(as_json).report({"places": known if as_json else lines or "none"})


def _database() -> "Database":
    from carryon.config.settings import load_settings
    from carryon.memory.database import Database

    return Database(load_settings().home)


def _memory(user: str) -> "UserMemory":
    from carryon.memory.users import UserMemory

    memory = UserMemory(_database(), user)
    if memory.is_new and (notice := new_user_notice(user)):
        say(printable(notice))
    return memory


def _catalogue(scene: str | None) -> "Catalogue":
    from carryon.config.settings import load_settings
    from carryon.world.catalogue import load_catalogue

    return load_catalogue(load_settings(scene=scene).scene)


def _described(row: dict[str, Any]) -> str:
    return f"{Fact.from_row(row)}  [{row['origin']}: “{row['source']}”]"


def _show_entries(memory: "UserMemory", as_json: bool) -> None:
    entries = [entry | {"image": bool(entry["image"])} for entry in memory.entries()]
    lines = [f"{entry['id']}  {_described(entry)}" for entry in entries]
    Output(as_json).report({"user": memory.user, "entries": entries if as_json else lines or "none"})
