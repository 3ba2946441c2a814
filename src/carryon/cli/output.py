"""What the commands print. With `--json`, standard output holds one object and nothing else."""

import dataclasses
import json
import sys
from typing import TYPE_CHECKING, Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

if TYPE_CHECKING:
    from carryon.messages.tasks import Event, Status

_COLOURS = {"planner": "cyan", "vla": "blue", "shield": "yellow", "judge": "magenta", "recovery": "green"}


def say(text: str) -> None:
    print(text, file=sys.stderr)


def _printable(text: str) -> str:
    """Users' and models' text must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


class Output:
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._console = Console(stderr=as_json, soft_wrap=True, highlight=False, markup=False, emoji=False)

    def heading(self, text: str) -> None:
        self._console.print(text, style="bold")

    def narrate(self, event: "Event") -> None:
        source = (f"{event.source:<10}", _COLOURS.get(event.source, "bold"))
        self._console.print(Text.assemble((f"{event.time:6.2f} s  ", "dim"), source, _printable(event.text)))

    def task(self, status: "Status", **more: str) -> None:
        result = dataclasses.asdict(status) | {"task_id": status.request.task_id} | more
        if self._as_json:
            print(json.dumps(result))
            return
        lines = [("Subtask", subtask.instruction) for subtask in status.subtasks]
        if status.request.mode == "plan":
            lines.append(("Decision", status.decision))
        else:
            counts = f"shield interventions: {status.shield_interventions}, recoveries: {status.recoveries}"
            lines += [("Outcome", f"{status.state} ({counts})"), ("Episode", status.episode)]
        if status.decision == "ask":
            lines.append(("Answer", f"add --conversation {status.conversation}"))
        self._console.print()
        for key, value in [*lines, *((key.capitalize(), value) for key, value in more.items())]:
            self._console.print(Text.assemble((f"{key:<10}", "bold"), _printable(value)))

    def rows(self, suite: str, seed: int, rows: list[dict[str, Any]]) -> None:
        if self._as_json:
            print(json.dumps({"suite": suite, "seed": seed, "rows": rows}))
            return
        keys = [key for key in dict.fromkeys(key for row in rows for key in row) if not key.endswith("_ci")]
        table = Table(*keys, title=f"{suite}, from seed {seed}; 95% intervals in brackets")
        for row in rows:
            table.add_row(*(_cell(row.get(key, ""), row.get(f"{key}_ci")) for key in keys))
        # A narrow terminal would otherwise cut the figures short.
        Console(width=1000, markup=False).print(table)


def _cell(value: Any, interval: list[float] | None) -> str:
    if interval:
        return f"{value:.1%} [{interval[0]:.1%}, {interval[1]:.1%}]"
    return f"{value:.4g}" if isinstance(value, float) else str(value)
