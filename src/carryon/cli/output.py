"""What the commands print. With `--json`, standard output holds one object and nothing else."""

import dataclasses
import json
import shutil
import sys
from itertools import takewhile
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

if TYPE_CHECKING:
    from carryon.messages.tasks import Event, Status

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object, and the rest on standard error.")]

_COLOURS = {"planner": "cyan", "vla": "blue", "shield": "yellow", "judge": "magenta", "recovery": "green"}


def say(text: str) -> None:
    print(text, file=sys.stderr)


def printable(text: str) -> str:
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
        self._console.print(Text.assemble((f"{event.time:6.2f} s  ", "dim"), source, printable(event.text)))

    def task(self, status: "Status", **more: str) -> None:
        if self._as_json:
            print(json.dumps(dataclasses.asdict(status) | {"task_id": status.request.task_id} | more))
            return
        facts: dict[str, Any] = {"subtask": [subtask.instruction for subtask in status.subtasks]}
        if status.request.mode == "plan":
            facts["decision"] = status.decision
        elif status.ended:
            counts = f"shield interventions: {status.shield_interventions}, recoveries: {status.recoveries}"
            facts |= {
                "outcome": f"{status.state} ({counts})",
                "reason": status.reason,
                "episode": status.episode,
                "warning": status.episode_warning,
            }
        else:
            facts |= {"task": status.request.task_id, "state": status.state, "reason": status.reason}
            facts |= {"phase": status.phase, "operator_id": status.operator_id}
            facts |= {key: f"{value:.2f}" for key, value in vars(status.signals).items()}
        if status.decision == "ask":
            facts["to_answer"] = f"add --conversation {status.conversation}"
        self._console.print()
        self._lines({key: value for key, value in (facts | more).items() if value != ""})

    def report(self, facts: dict[str, Any]) -> None:
        if self._as_json:
            print(json.dumps(facts))
        else:
            self._lines(facts)

    def _lines(self, facts: dict[str, Any]) -> None:
        width = max(map(len, facts)) + 2
        for key, values in facts.items():
            with self._console.capture() as label:  # once, as rich is slow over thousands of lines
                self._console.print(key.replace("_", " ").capitalize().ljust(width), style="bold", end="")
            for value in values if isinstance(values, list) else [values]:
                print(label.get() + printable(str(value)), file=self._console.file)

    def rows(
        self, suite: str, seed: int, rows: list[dict[str, Any]], report: str, more: dict[str, Any]
    ) -> None:
        if self._as_json:
            print(json.dumps({"suite": suite, "seed": seed, "rows": rows, "report": report} | more))
            return
        show_table(rows, f"{suite}, from seed {seed}; 95% intervals in brackets")
        if report:
            say(f"Report: {report}")


def show_table(rows: list[dict[str, Any]], title: str) -> None:
    """One line a row. For a terminal that is too narrow, the columns are dealt over several tables."""
    keys = [key for key in dict.fromkeys(key for row in rows for key in row) if not key.endswith("_ci")]
    columns = {k: [printable(cell(row.get(k, ""), row.get(f"{k}_ci"))) for row in rows] for k in keys}
    # With the terminal's own width, rich would cut the figures short.
    console = Console(width=1000, markup=False, emoji=False, highlight=False)
    room = shutil.get_terminal_size().columns if console.is_terminal else console.width

    def table(shown: list[str]) -> Table:
        drawn = Table(*shown)
        for cells in zip(*(columns[key] for key in shown), strict=True):
            drawn.add_row(*cells)
        return drawn

    console.print(printable(title), style="italic")
    parts = [keys]
    if console.measure(table(keys)).maximum > room:
        texts = list(takewhile(lambda key: isinstance(rows[0].get(key), str), keys))
        names = [key for key in texts if len(set(columns[key])) > 1]
        console.print("; ".join(f"{key}: {columns[key][0]}" for key in texts if key not in names))
        columns = {key: [text.replace(" [", "\n[") for text in cells] for key, cells in columns.items()}
        parts = []
        for key in keys[len(texts) :]:
            if not parts or console.measure(table([*parts[-1], key])).maximum > room:
                parts.append(list(names))
            parts[-1].append(key)
    for part in parts:
        console.print(table(part))


def cell(value: Any, interval: list[float] | None) -> str:
    if interval:
        return f"{value:.1%} [{interval[0]:.1%}, {interval[1]:.1%}]"
    return f"{value:.4g}" if isinstance(value, float) else str(value)
