"""`carryon skills` and `carryon reflect`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from carryon.cli.options import Operator, Rig, named
from carryon.cli.output import Json, Output, say
from carryon.errors import CarryOnError

if TYPE_CHECKING:
    from carryon.skills.library import Library, Version

app = typer.Typer()
skills = typer.Typer(
    help="List, compare, edit and roll back the recovery skill's versions.", no_args_is_help=True
)
app.add_typer(skills, name="skills")

Number = Annotated[int, typer.Argument(help="As `carryon skills list` shows it.")]
NumberOrCurrent = Annotated[int | None, typer.Argument(help="Default: the version in use.")]


@skills.command("list")
def list_versions(as_json: Json = False) -> None:
    """Show every version, and which one is in use."""
    library = _library()
    standing = {"current": library.current().number, "pending": [v.number for v in library.pending()]}
    Output(as_json).report({"versions": _listed(library.versions(), as_json)} | standing)


@skills.command()
def show(number: NumberOrCurrent = None, as_json: Json = False) -> None:
    """Show a version's values and its evidence."""
    version = _version(number)
    facts = version.model_dump(mode="json")
    if not as_json:
        facts["revisions"] = [f"{revision.summary} ({revision.reason})" for revision in version.revisions]
        words = {True: "passes", False: "fails", None: "not replayed"}
        facts["replays"] = [
            f"{r.episode}: before {words[r.before]}, after {words[r.after]}" for r in version.replays
        ]
        facts["rules"] = [
            f"{scope}: {k} = {v}" for scope, own in version.rules.items() for k, v in own.items()
        ]
        facts = {key: value for key, value in facts.items() if value not in (None, "")}
    Output(as_json).report(facts)


@skills.command()
def compare(old: Number, new: NumberOrCurrent = None, as_json: Json = False) -> None:
    """Show the values in which two versions differ."""
    first, second = _version(old), _version(new)
    found = first.differences(second)
    differences: list[Any] = [dict(zip(("scope", "name", "old", "new"), d, strict=True)) for d in found]
    if not as_json:
        lines = [[("inherited" if part is None else part) for part in difference] for difference in found]
        differences = ["{}: {}: {} -> {}".format(*line) for line in lines] or ["none"]
    Output(as_json).report({"old": first.number, "new": second.number, "differences": differences})


@skills.command()
def edit(
    changes: Annotated[list[str], typer.Argument(help="Each as NAME=VALUE.")],
    scope: Annotated[str, typer.Option(help="all, shape:SHAPE or object:NAME.")] = "all",
    note: Annotated[str, typer.Option(help="Why.")] = "",
    operator: Operator = "",
    as_json: Json = False,
) -> None:
    """Make a version with values of your own. It is in use at once, without a replay."""
    _announce(_library().edit(scope, dict(map(_assignment, changes)), named(operator), note), as_json)


@skills.command()
def accept(number: Number, operator: Operator = "", as_json: Json = False) -> None:
    """Accept a proposal that could not be replayed."""
    _announce(_library().accept(number, named(operator)), as_json)


@skills.command()
def rollback(number: Number, operator: Operator = "", as_json: Json = False) -> None:
    """Go back to an earlier version's values. Version 0 is the paper's base skill."""
    _announce(_library().roll_back(number, named(operator)), as_json)


@app.command()
def reflect(
    episodes: Annotated[
        list[Path] | None, typer.Argument(help="Episodes or folders. Default: the recorded ones.")
    ] = None,
    proposer: Annotated[
        Literal["search", "vlm", "measurements"],
        typer.Option(help="With vlm, the rig's VLM proposes before the search. measurements means search."),
    ] = "search",
    generations: Annotated[int, typer.Option(min=1, max=100, help="Of the search, six candidates each.")] = 2,
    env: Annotated[str, typer.Option(help="The outside world that `carryon eval` recorded them in.")] = "",
    data: Annotated[Path | None, typer.Option(help="That world's files, as for `carryon eval`.")] = None,
    rig: Rig = None,
    as_json: Json = False,
) -> None:
    """Revise the recovery skill from recorded failures, as far as replays bear the revisions out."""
    from carryon.clients.vlm import connect
    from carryon.clients.vlm.base import TokenUsage
    from carryon.config.rig import rig_for
    from carryon.config.settings import load_settings
    from carryon.evaluation.recovery_replays import SimulatedReplays
    from carryon.evaluation.world_replays import WorldReplays
    from carryon.evaluation.worlds import WorldChoice
    from carryon.skills.reflection.cases import read_cases, unresolved
    from carryon.skills.reflection.rounds import Proposer, Round
    from carryon.skills.reflection.search import Search
    from carryon.skills.reflection.vlm_proposer import VlmProposer

    settings, library, usage = load_settings(rig=rig), _library(), TokenUsage()
    proposers: list[Proposer] = []
    world = WorldChoice(env, data=data) if env else None
    if proposer == "vlm":
        if (config := rig_for(settings).vlm) is None:
            raise CarryOnError("--proposer vlm needs a rig whose file has a 'vlm' section.")
        vlm = connect(config)
        proposers, usage = [VlmProposer(vlm, say)], vlm.usage
    cases = read_cases(episodes or [path for path in [settings.episode_folder] if path.is_dir()], say)
    failures = len(unresolved(cases, library))
    say(f"Of {len(cases)} episodes with a recovery, {failures} are failures to reflect on.")
    outside = world and world.kind != "scene"
    with WorldReplays(world, settings) if world and outside else SimulatedReplays(settings) as replays:
        if not proposers and (stuck := sum(not replays.can_replay(c) for c in unresolved(cases, library))):
            say(f"{stuck} cannot be replayed: give their world as --env, or try --proposer vlm.")
        made = list(Round(library, cases, replays, proposer).run(*proposers, Search(replays, generations)))
    for version in made:
        if version.standing == "pending":
            say(f"To use version {version.number}: carryon skills accept {version.number}")
    facts = {"failures": failures, "versions": _listed(made, as_json), "tokens": usage.tokens}
    Output(as_json).report(facts | {"current": library.current().number})


def _library() -> "Library":
    from carryon.config.settings import load_settings
    from carryon.skills.library import Library

    return Library(load_settings().home)


def _version(number: int | None) -> "Version":
    return _library().current() if number is None else _library().version(number)


def _listed(versions: list["Version"], as_json: bool) -> list[Any]:
    return [version.model_dump(mode="json") if as_json else version.summary for version in versions]


def _announce(version: "Version", as_json: bool) -> None:
    Output(as_json).report({"version": _listed([version], as_json)[0], "current": version.number})


def _assignment(text: str) -> tuple[str, object]:
    name, equals, value = text.partition("=")
    if not equals:
        raise CarryOnError(f"{text!r} is not NAME=VALUE.")
    try:
        return name.strip(), json.loads(value.lower())
    except (ValueError, RecursionError):
        return name.strip(), value
