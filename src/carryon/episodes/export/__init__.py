"""Turns recorded episodes into training data."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from carryon.atomic_files import atomic_output
from carryon.episodes.export.actions import NAMES, Space
from carryon.episodes.export.demonstrations import OWNERS, Demonstration, demonstrations
from carryon.episodes.export.lerobot_dataset import write_lerobot
from carryon.episodes.export.replay_buffer import write_replay_buffer
from carryon.episodes.listing import EpisodeSummary, Filter, collided
from carryon.episodes.reader import Episode
from carryon.errors import CarryOnError
from carryon.messages.rig import CAMERAS

Format = Literal["lerobot", "replay-buffer"]
_WRITERS = {"lerobot": write_lerobot, "replay-buffer": write_replay_buffer}


@dataclass(frozen=True)
class Recipe:
    format: Format
    actions: Space = "pose"
    size: tuple[int, int] | None = None
    """Width and height. None keeps each camera's."""
    from_recovery: bool = False


def export_episodes(
    found: Sequence[EpisodeSummary], chosen: Filter, folder: Path, recipe: Recipe, say: Callable[[str], None]
) -> dict[str, Any]:
    """The folder appears only once it is whole. Its `carryon.json` says what came from where."""
    with atomic_output(folder) as draft:
        matching, taken, left_out = chosen.apply(found), list[Demonstration](), {}
        for summary in matching:
            if summary.code == "shadow" or Episode(summary.path).attributes.get("settings", {}).get("shadow"):
                left_out[summary.path] = "a shadow run, in which the arm didn't follow"
            elif "collision" not in chosen.failures and collided(summary):
                left_out[summary.path] = "a collision (--failure collision exports those)"
            elif own := demonstrations(
                Episode(summary.path), recipe.actions, recipe.from_recovery, summary.outcome == "succeeded"
            ):
                taken += own
            else:
                left_out[summary.path] = "no motion on an instruction"
        for path, reason in left_out.items():
            say(f"Left out {path}: {reason}.")
        if not taken:
            raise CarryOnError(
                f"Nothing to export: of {len(found)} episodes, {len(matching)} match the filter "
                f"(outcome: {', '.join(chosen.outcomes)}), "
                f"and {len(left_out)} of those were left out."
            )
        names = {
            "state": [*NAMES[recipe.actions], "gripper_width"],
            "action": [*NAMES[recipe.actions], "gripper"],
        }
        sizes = {camera: recipe.size or _common_size(taken, camera) for camera in CAMERAS}
        draft.mkdir()
        _WRITERS[recipe.format](draft, _announced(taken, say), names, sizes)
        sources = [
            {"episode": d.episode.path.name, "instruction": d.instruction, "frames": len(d.rows)}
            for d in taken
        ]
        notes = asdict(recipe) | {
            "names": names,
            "owners": OWNERS,
            "filter": asdict(chosen),
            "demonstrations": sources,
        }
        (draft / "carryon.json").write_text(json.dumps(notes, indent=1))
    return {
        "output": str(folder),
        "episodes": len(matching) - len(left_out),
        "left_out": len(left_out),
        "demonstrations": len(taken),
        "frames": sum(len(d.rows) for d in taken),
    }


def _announced(taken: Sequence[Demonstration], say: Callable[[str], None]) -> Iterator[Demonstration]:
    for number, demonstration in enumerate(taken, 1):
        yield demonstration
        if number % 20 == 0:
            say(f"Written: {number}/{len(taken)}")


def _common_size(taken: Sequence[Demonstration], camera: str) -> tuple[int, int]:
    sizes = {d.episode.row(f"{camera}/rgb", 0).shape[1::-1] for d in taken}
    if len(sizes) > 1:
        listed = ", ".join(sorted(f"{width}x{height}" for width, height in sizes))
        raise CarryOnError(
            f"The {camera} camera's pictures differ in size ({listed}). Choose one with --size."
        )
    width, height = sizes.pop()
    return width, height
