"""The commands that work on recorded episodes."""

import contextlib
import json
import re
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from carryon.cli.output import Json, Output, printable, say
from carryon.errors import CarryOnError

if TYPE_CHECKING:
    from carryon.episodes.listing import EpisodeSummary

app = typer.Typer()

Sources = Annotated[
    list[Path] | None, typer.Argument(help="Episodes, or folders of them. Default: where they are recorded.")
]
Outcomes = Annotated[
    list[str] | None,
    typer.Option(
        "--outcome",
        help="succeeded, failed, faulted, canceled, rejected, needs_human, incomplete or void. Repeatable.",
    ),
]
Objects = Annotated[list[str] | None, typer.Option("--object", help="A target or destination. Repeatable.")]
Failures = Annotated[
    list[str] | None,
    typer.Option("--failure", help="What went wrong, recovered from or not, such as timeout. Repeatable."),
]
Users = Annotated[list[str] | None, typer.Option("--user", help="Who asked. Repeatable.")]
Shielded = Annotated[bool | None, typer.Option("--shielded/--not-shielded", help="The shield intervened.")]
Recovered = Annotated[bool | None, typer.Option("--recovered/--not-recovered", help="A recovery ran.")]

_MAX_SIDE = 4096


@app.command()
def episodes(
    sources: Sources = None,
    outcomes: Outcomes = None,
    objects: Objects = None,
    failures: Failures = None,
    users: Users = None,
    shielded: Shielded = None,
    recovered: Recovered = None,
    delete: Annotated[bool, typer.Option("--delete", help="Delete those listed, after asking.")] = False,
    sure: Annotated[bool, typer.Option("--yes", help="Don't ask before deleting.")] = False,
    as_json: Json = False,
) -> None:
    """List recorded episodes with their sizes, oldest first, or delete them."""
    from carryon.episodes.listing import Filter

    chosen = Filter(outcomes or (), objects or (), failures or (), users or (), shielded, recovered)
    found = chosen.apply(_found(sources))
    if found and not as_json:
        print(_table(found))
    if delete or not as_json:
        counts = ", ".join(f"{n} {outcome}" for outcome, n in Counter(s.outcome for s in found).most_common())
        say(f"{printable(counts)}; {_in_megabytes(sum(s.size for s in found))}" if found else "No episodes.")
    deleted = {"deleted": _delete(found, sure)} if delete else {}
    if as_json:
        print(json.dumps({"episodes": [vars(summary) for summary in found], **deleted}))


def _delete(found: "list[EpisodeSummary]", sure: bool) -> int:
    from carryon.config.settings import load_settings
    from carryon.episodes.audit_log import AuditLog, is_running
    from carryon.episodes.folders import delete_episode

    recording = set()
    # Deleting must work on a disk so full that the log doesn't open. No task is running there.
    with contextlib.suppress(CarryOnError), contextlib.closing(AuditLog(load_settings().home)) as log:
        recording = {s for s in found if s.outcome == "incomplete" and is_running(log.entries(s.task_id))}
    for summary in recording:
        say(f"{summary.path} is being recorded, and stays.")
    if not (doomed := [summary for summary in found if summary not in recording]):
        return 0
    what = f"{len(doomed)} episode{'s' * (len(doomed) > 1)} ({_in_megabytes(sum(s.size for s in doomed))})"
    if not sure:
        with contextlib.redirect_stdout(sys.stderr):  # the prompt's echo would spoil --json
            typer.confirm(f"Delete {what} for good?", abort=True, err=True)
    for summary in doomed:
        delete_episode(Path(summary.path))
    say(f"Deleted {what}.")
    return len(doomed)


def _in_megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"


@app.command()
def replay(
    episodes: Annotated[list[Path], typer.Argument(help="Paths or task ids. Several play side by side.")],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="An .mp4, .gif or .rrd (Rerun). Default: an MP4 beside the first."
        ),
    ] = None,
    view: Annotated[
        Literal["scene", "cameras"] | None, typer.Option(help="Default: the scene, if it was simulated.")
    ] = None,
    speed: Annotated[float, typer.Option(help="From 0.1 to 100. At 0.5, every step is shown.")] = 1.0,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the output if it exists.")] = False,
    as_json: Json = False,
) -> None:
    """Make a video with the event timeline, or a Rerun recording, from saved state."""
    from carryon.episodes.replay.output import write_replay

    if not 0.1 <= speed <= 100:
        raise CarryOnError(f"The speed must be from 0.1 to 100, not {speed}.")
    file = write_replay(list(map(located, episodes)), output, view, speed, overwrite)
    Output(as_json).report({"replay": str(file)})


@app.command()
def export(
    sources: Sources = None,
    *,
    output: Annotated[Path, typer.Option("--output", "-o", help="A new folder.")],
    layout: Annotated[
        Literal["lerobot", "replay-buffer"],
        typer.Option("--format", help="A LeRobot data set, or diffusion_policy's ReplayBuffer."),
    ],
    actions: Annotated[
        Literal["pose", "joints"], typer.Option(help="Of the tool, or of the joints.")
    ] = "pose",
    size: Annotated[str | None, typer.Option(help="Scale and pad the pictures, such as to 224x224.")] = None,
    from_recovery: Annotated[
        bool, typer.Option("--from-recovery", help="Leave out the attempts before a subtask's last recovery.")
    ] = False,
    outcomes: Outcomes = None,
    objects: Objects = None,
    failures: Failures = None,
    users: Users = None,
    shielded: Shielded = None,
    recovered: Recovered = None,
    as_json: Json = False,
) -> None:
    """Write training data with the actions really released. By default, of successes without a collision."""
    from carryon.episodes.export import Recipe, export_episodes
    from carryon.episodes.listing import Filter

    recipe = Recipe(layout, actions, _size(size) if size else None, from_recovery)
    chosen = Filter(
        outcomes or ("succeeded",), objects or (), failures or (), users or (), shielded, recovered
    )
    Output(as_json).report(export_episodes(_found(sources), chosen, output, recipe, say))


def _found(sources: list[Path] | None) -> "list[EpisodeSummary]":
    from carryon.episodes.listing import find_episodes

    if sources:
        return find_episodes(list(map(located, sources)), say)
    return find_episodes([folder], say) if (folder := _folder()).exists() else []


def _folder() -> Path:
    from carryon.config.settings import load_settings

    return load_settings().episode_folder


def located(path: Path) -> Path:
    """A task's id stands for its episode."""
    from carryon.episodes.format import episode_path

    return (
        recorded if not path.exists() and (recorded := episode_path(_folder(), str(path))).exists() else path
    )


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,4})[xX](\d{1,4})", text)
    if not match or not all(16 <= int(side) <= _MAX_SIDE for side in match.groups()):
        raise CarryOnError(f"The size is WIDTHxHEIGHT, each from 16 to {_MAX_SIDE}, not {text!r}.")
    return int(match[1]), int(match[2])


def _table(found: "list[EpisodeSummary]") -> str:
    """Padded by hand: a rich table takes a second for a thousand rows."""
    rows = [
        (
            "Episode",
            "Outcome",
            "Steps",
            "Size",
            "Dropped",
            "Shield",
            "Recoveries",
            "Failures",
            "Objects",
            "Request",
        )
    ]
    rows += [
        (
            Path(s.path).stem,
            s.outcome + " (label)" * s.labelled,
            str(s.steps),
            _in_megabytes(s.size),
            str(s.dropped or ""),
            str(s.shield_interventions or ""),
            str(s.recoveries or ""),
            ", ".join(s.failures),
            ", ".join(s.objects),
            s.text[:60],
        )
        for s in found
    ]
    widths = [max(map(len, column)) if any(column[1:]) else 0 for column in zip(*rows, strict=True)]
    lines = ("  ".join(c.ljust(width) for c, width in zip(row, widths, strict=True) if width) for row in rows)
    return "\n".join(printable(line).rstrip() for line in lines)
