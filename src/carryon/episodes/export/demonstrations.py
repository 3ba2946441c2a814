"""Cuts an episode into demonstrations: stretches of one instruction in which step follows step."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from carryon.conventions import Bytes
from carryon.episodes.export.actions import Space, actions, executed, states
from carryon.episodes.reader import Episode
from carryon.messages.control import Owner

OWNERS: tuple[str, ...] = get_args(Owner)
MAX_IDLE_S = 0.5
"""A longer rest that isn't the shield's doing is cut out: nothing in the pictures explains it."""
MAX_PICTURE_AGE_S = 0.1
"""For how long a picture may be repeated. One repeat is always allowed."""
MAX_JUMP = 0.1
"""Radians by which a joint may differ across a cut. Beyond it, a new demonstration begins."""
MIN_LENGTH_S = 0.5
_ASIDES = ("look", "set down", "open")
"""Skills that serve no instruction. No demonstration begins or ends with one."""

Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Demonstration:
    episode: Episode
    instruction: str
    rows: Rows
    columns: dict[str, NDArray[Any]]
    """`state`, `action`, `owner`, `shielded` and `step`, for those rows."""

    def pictures(self, camera: str, size: tuple[int, int]) -> Iterator[Bytes]:
        for row in self.rows.tolist():
            picture = self.episode.row(f"{camera}/rgb", row)
            yield (
                picture
                if picture.shape[1::-1] == size
                else np.asarray(ImageOps.pad(Image.fromarray(picture), size))
            )


def demonstrations(
    episode: Episode, space: Space, from_recovery: bool, only_done: bool
) -> list[Demonstration]:
    """With `only_done`, a subtask that was given up for another is left out."""
    if episode.steps == 0 or not (done := executed(episode)).moving.any():
        return []
    owner, skill, subtask, steps = (episode[key] for key in ("owner", "skill", "subtask", "step"))
    shielded = ~np.isin(episode["released/action"], ("idle", "pass", "slow"))
    columns: dict[str, NDArray[Any]] = {
        "state": states(episode, space),
        "action": actions(done, space, episode.chain),
        "owner": np.array([OWNERS.index(name) for name in owner], np.int64),
        "shielded": shielded,
        "step": steps,
    }
    working = done.moving & ~np.isin(skill, _ASIDES)
    max_idle, max_age, min_length = (
        max(round(seconds / episode.period), 1) for seconds in (MAX_IDLE_S, MAX_PICTURE_AGE_S, MIN_LENGTH_S)
    )
    ages = [_shown_for(episode[f"{camera}/captured"], steps) for camera in episode.cameras]
    sound, resting = np.max(ages, axis=0) <= max_age, _long_runs(~done.moving & ~shielded, max_idle)
    found, joints = [], episode["state/joints"]
    for number in (numbers := np.unique(subtask[working])):
        own = np.flatnonzero(working & (subtask == number))
        if only_done and number != numbers[-1] and not _judged_done(episode, subtask == number):
            continue
        repairing = owner[own] == "recovery"
        if from_recovery and repairing.any():
            own = own[np.flatnonzero(np.diff(repairing, prepend=False) & repairing)[-1] :]
        rows = np.arange(own[0], own[-1] + 1)
        rows = rows[sound[rows] & ~resting[rows]]
        skipped = np.diff(steps[rows]) > 1
        rested = np.diff(np.cumsum(resting)[rows]) == np.diff(steps[rows]) - 1
        jumped = np.abs(np.diff(joints[rows], axis=0)).max(axis=1, initial=0) > MAX_JUMP
        for part in np.split(rows, np.flatnonzero(skipped & (jumped | ~rested)) + 1):
            if len(part) >= min_length and (instruction := _instruction(episode, int(part[0]))):
                found.append(
                    Demonstration(episode, instruction, part, {k: v[part] for k, v in columns.items()})
                )
    return found


def _shown_for(captured: NDArray[Any], steps: NDArray[Any]) -> NDArray[Any]:
    """For how many steps each row's picture has been repeated, by a hung camera or a late recorder."""
    is_new = np.diff(captured, prepend=-np.inf) != 0
    return np.asarray(steps - np.maximum.accumulate(steps * is_new))


def _long_runs(flags: NDArray[np.bool_], longer_than: int) -> NDArray[np.bool_]:
    run = np.cumsum(~flags)
    return flags & (np.bincount(run, flags)[run] > longer_than)


def _judged_done(episode: Episode, within: NDArray[np.bool_]) -> bool:
    if "verdict" in episode:
        return bool((episode["verdict/status"][within] == "success").any())
    steps, events = episode["step"][within], episode.status.events if episode.status else ()
    return any(e.source == "judge" and e.text.startswith("Success") and e.step in steps for e in events)


def _instruction(episode: Episode, row: int) -> str:
    """The array's text may be cut short, and earlier versions didn't record it; the status has it whole."""
    status, begun = episode.status, str(episode.row("instruction", row)) if "instruction" in episode else None
    job = tuple(str(episode.row(key, row)) for key in ("target", "destination"))
    for subtask in status.subtasks if status else ():
        if (subtask.target, subtask.destination) == job and subtask.instruction.startswith(begun or ""):
            return subtask.instruction
    return begun or ""
