"""Turns recorded episodes into training data."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from carryon.atomic_files import atomic_output
from carryon.config.storage import OWNER_FOLDER
from carryon.episodes.audit import placed_in_truth
from carryon.episodes.export.actions import Space, arm_names
from carryon.episodes.export.demonstrations import OWNERS, Demonstration, demonstrations
from carryon.episodes.export.lerobot_dataset import write_lerobot
from carryon.episodes.export.replay_buffer import write_replay_buffer
from carryon.episodes.listing import EpisodeSummary, Filter, collided
from carryon.episodes.reader import DamagedError, Episode
from carryon.episodes.redaction import ERASED
from carryon.errors import CarryOnError

Format = Literal["lerobot", "replay-buffer"]
_WRITERS = {"lerobot": write_lerobot, "replay-buffer": write_replay_buffer}


class _UnfitError(Exception):
    """An episode is no training data. The arguments are the key under which that is counted, and why."""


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
        matching, taken = chosen.apply(found), list[Demonstration]()
        left_out, counts = list[str](), Counter[str]()
        for summary in matching:
            try:
                taken += _demonstrations(summary, chosen, recipe)
                continue
            except DamagedError as error:
                cause, reason = "damaged", f"it is damaged: {error.problem.removesuffix('.')}"
            except _UnfitError as error:
                cause, reason = error.args
            counts[cause] += 1
            left_out.append(f"{summary.path}: {reason}.")
            say(f"Left out {left_out[-1]}")
        if not taken:
            raise CarryOnError(
                f"Nothing to export: of {len(found)} episodes, {len(matching)} match the filter "
                f"({chosen}), and {len(left_out)} of those were left out"
                + (f", such as {left_out[0]}" if left_out else ".")
            )
        cameras, arm, rate = _common_rig(taken, recipe.actions)
        names = {"state": [*arm, "gripper_width"], "action": [*arm, "gripper"]}
        sizes = {camera: recipe.size or _common_size(taken, camera) for camera in cameras}
        draft.mkdir(OWNER_FOLDER)
        _WRITERS[recipe.format](draft, _announced(taken, say), names, sizes, rate)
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
        **{f"left_out_{cause}": count for cause, count in counts.items()},
        "demonstrations": len(taken),
        "frames": sum(len(d.rows) for d in taken),
    }


def _demonstrations(summary: EpisodeSummary, chosen: Filter, recipe: Recipe) -> list[Demonstration]:
    episode, succeeded = Episode(summary.path), summary.outcome == "succeeded"
    episode.verify()
    if summary.code == "shadow" or episode.attributes.get("settings", {}).get("shadow"):
        raise _UnfitError("shadow", "a shadow run, in which the arm didn't follow")
    if summary.user == ERASED:
        raise _UnfitError("erased", "its instruction was erased with its user")
    if episode.picture_steps < episode.steps:
        raise _UnfitError("no_pictures", "its pictures ceased when the disk was full")
    if "collision" not in chosen.failures and collided(summary):
        raise _UnfitError("collision", "a collision (--failure collision exports those)")
    if succeeded and placed_in_truth(episode) is False:
        raise _UnfitError("false_success", "reported a success, but in the simulator an object isn't placed")
    if not (found := demonstrations(episode, recipe.actions, recipe.from_recovery, succeeded)):
        raise _UnfitError("no_motion", "no motion on an instruction")
    return found


def _common_rig(taken: Sequence[Demonstration], space: Space) -> tuple[Sequence[str], Sequence[str], float]:
    """The cameras, the names of the arm's values, and the rate, on which all episodes must agree."""
    rigs = {
        (
            episode.robot,
            frozenset(episode.cameras),
            arm_names(episode, space),
            round(1 / episode.period, 3),
        ): episode
        for episode in dict.fromkeys(demonstration.episode for demonstration in taken)
    }
    if len(rigs) > 1:
        listed = "; ".join(
            f"{episode.path.stem} ({robot}, {rate:g} Hz, cameras {', '.join(episode.cameras)})"
            for (robot, _, _, rate), episode in rigs.items()
        )
        raise CarryOnError(f"The episodes are from different rigs: {listed}. Export each rig's by itself.")
    [((_, _, arm, rate), episode)] = rigs.items()
    return episode.cameras, arm, int(rate) if rate.is_integer() else rate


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
