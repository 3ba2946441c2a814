"""A run of trials on disk: lines that are only ever added, so that an interruption loses nothing."""

import contextlib
import json
import os
import re
from collections.abc import Collection
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from carryon.config.storage import private_folder, private_opener
from carryon.episodes.redaction import ERASED, without_words
from carryon.episodes.writer import replace_file
from carryon.errors import CarryOnError
from carryon.memory.user_names import user_key

DEFAULT_COUNT = 10

Trial = dict[str, Any]
"""`task_id` and `instruction`; later its `code` and `episode`; last its `outcome`, `contact` and `note`."""


class TrialLog:
    def __init__(self, home: Path, name: str) -> None:
        if not re.fullmatch(r"\w[\w.-]{0,79}", name):
            raise CarryOnError("A run's name is up to 80 letters, digits, dots, dashes and underscores.")
        self.name, self.path = name, home / "trials" / f"{name}.jsonl"
        self.instructions: list[str] = []
        self.count, self.job = DEFAULT_COUNT, dict[str, Any]()
        self._trials: dict[str, Trial] = {}
        content = self.path.read_bytes() if self.path.exists() else b""
        *lines, last = content.split(b"\n")
        # An editor may leave the last line unended. A crash leaves half of it, which was never confirmed.
        self._unended = last.rstrip().endswith(b"}")
        self._torn_at = None if self._unended or not last else len(content) - len(last)
        for number, line in enumerate([*lines, last] if self._unended else lines, 1):
            try:
                if line.strip():
                    self._apply(json.loads(line))
            except (ValueError, KeyError, TypeError) as error:
                raise CarryOnError(f"{self.path}, line {number}, is damaged. Mend or remove it.") from error

    @property
    def trials(self) -> list[Trial]:
        return list(self._trials.values())

    @property
    def counted(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.get("outcome") in ("success", "failure")]

    def plan(
        self, instructions: list[str], count: int | None, job: dict[str, Any], operator: str = ""
    ) -> None:
        """Starts the run. Once a trial counts, only the count may change, so that all stay comparable."""
        instructions = list(dict.fromkeys(text.strip() for text in instructions))
        if not all(instructions) or not (instructions or self.instructions):
            raise CarryOnError("A new run needs an --instruction, which is not empty.")
        if not instructions:
            instructions, job = self.instructions, self.job
        if any(text.startswith(ERASED) for text in instructions):
            raise CarryOnError(f"The instructions of the run {self.name!r} were erased. Start a new run.")
        under_way = any(trial.get("outcome") != "void" for trial in self.trials)
        if under_way and (instructions, job) != (self.instructions, self.job):
            raise CarryOnError(
                f"The run {self.name!r} has other instructions or options. "
                "To go on with it, give only its name; or else choose another."
            )
        self._append(
            {"instructions": instructions, "count": count or self.count, "job": job, "operator": operator}
        )

    def due(self) -> str | None:
        """The instructions take turns, so that a drift in the light or the rig favours none."""
        done = [trial["instruction"] for trial in self.counted]
        fewest = min(self.instructions, key=done.count)
        return fewest if done.count(fewest) < self.count else None

    def note(self, task_id: str, **facts: Any) -> Trial:
        self._append({"task_id": task_id, **facts})
        return self._trials[task_id]

    def _apply(self, entry: dict[str, Any]) -> None:
        if "task_id" not in entry:
            self.instructions, self.count, self.job = entry["instructions"], entry["count"], entry["job"]
        elif entry["task_id"] in self._trials:
            self._trials[entry["task_id"]] |= entry
        else:
            self._trials[entry["task_id"]] = entry | {"instruction": entry["instruction"]}

    def _append(self, entry: dict[str, Any]) -> None:
        entry = entry | {"at": datetime.now(UTC).isoformat(timespec="seconds")}
        private_folder(self.path.parent)
        with open(self.path, "ab", opener=private_opener) as file:
            if self._torn_at is not None:
                file.truncate(self._torn_at)
            file.write(b"\n" * self._unended + json.dumps(entry).encode() + b"\n")
            self._unended, self._torn_at = False, None
            file.flush()
            os.fsync(file.fileno())
        self._apply(entry)


def erase_from_trial_logs(home: Path, user: str, task_ids: Collection[str]) -> None:
    """Blanks the trials that `user` ran or labelled, and the instructions of a run that they began.

    `task_ids` are the user's tasks. Instructions stay distinct, so that the run's figures hold.
    """
    for path in home.glob("trials/*.jsonl"):
        lines, entries = path.read_bytes().split(b"\n"), {}
        for number, line in enumerate(lines):
            with contextlib.suppress(ValueError):
                if isinstance(entry := json.loads(line), dict):
                    entries[number] = entry
        own = {
            number
            for number, entry in entries.items()
            if user_key(entry.get("operator", "")) == user or entry.get("task_id") in task_ids
        }
        if not own:
            continue
        # Earlier versions didn't note who planned a run, so the first line that tells of anyone decides.
        first = min(
            number for number, entry in entries.items() if entry.get("operator") or "task_id" in entry
        )
        aliases: dict[str, str] = {}
        for number, line in enumerate(lines):
            if number in entries:
                entry = _erased(entries[number], user, number in own, aliases if first in own else None)
                lines[number] = json.dumps(entry).encode()
            elif line.strip():  # torn, and so it stays
                lines[number] = b"{"
        replace_file(path, b"\n".join(lines))


def _erased(entry: dict[str, Any], user: str, own: bool, aliases: dict[str, str] | None) -> dict[str, Any]:
    """With `aliases`, which gets one for each instruction, the instructions and their options go too."""
    fields = ("operator", "note", "reason") * own + ("job",) * (aliases is not None)
    entry = {**entry, **without_words({key: entry[key] for key in fields if key in entry}, user)}
    if aliases is not None:
        for text in entry.get("instructions", [entry["instruction"]] if "instruction" in entry else []):
            aliases.setdefault(text, f"{ERASED} {len(aliases) + 1}")
        if "instructions" in entry:
            entry["instructions"] = [aliases[text] for text in entry["instructions"]]
        if "instruction" in entry:
            entry["instruction"] = aliases[entry["instruction"]]
    return entry
