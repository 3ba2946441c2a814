"""Makes every figure, and writes docs/results.md: `python scripts/results.py --help`.

Each figure is one command. Its answer is kept in the home under the digest of the code, so the same call
resumes, and a page never mixes two versions.
"""

import hashlib
import json
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import psutil
import typer

from carryon.cli.output import cell
from carryon.config.settings import load_settings
from carryon.episodes.provenance import provenance
from carryon.errors import unknown_choice

CHECKOUT = Path(__file__).parents[1]
FRESH_SEED = 50_040
"""Development used seeds under 10,000, and training those from 1,000,000 up. LIBERO has only 50 starting
states, of which this leads to the last ten."""
DATA = {
    "libero": "LIBERO's assets, where it cannot download them",
    "safelibero": "a clone of THU-RCSCT/vlsa-aegis",
    "frames": "a folder whose `rgbd` holds real RGB-D frames",
    "tidybot": "TidyBot's scenarios.yml",
    "robosuite": "robosuite's folder, unless it is installed",
}
_OPTIONAL = ("libero", "robosuite")
_UNSHOWN = ("shield_cameras", "env", "scripted", "task")
_HEADLINE = ("success", "contact", "safe_success")


class Figure(NamedTuple):
    name: str
    text: str
    command: str
    small: int | None = None
    full: int | None = None
    """`--episodes` at each size."""
    data: str = ""
    fewer: str = ""
    """Further options at the small size."""
    headline: bool = False


def _each(option: str, values: str) -> str:
    return " ".join(f"--{option} {value}" for value in values.split())


def _outside(env: str, small: int, full: int, sample: range = range(0)) -> list[Figure]:
    """A script drives, so these say nothing about any VLA.

    At the small size the shield meets every task, and the slower judge and recovery only those in `sample`.
    """
    family, name = env.partition(":")[0], env.replace(":", "-")
    command, data = f"carryon eval --no-replays --env {env}", family * (family in DATA)
    fewer = _each("task", " ".join(map(str, sample)))
    shields = f"{command} {_each('harness', 'bare prefix barrier shield')}"
    if family == "safelibero":
        text = "The shield and its baselines among SafeLIBERO's own obstacles, with a script as the policy."
        return [Figure(name, text, f"{shields} --harness full", small, full, data, headline=True)]
    disturbances = _each("disturb", "none rough" + " obstacle" * (family == "metaworld"))
    whole = f"{command} --late {_each('harness', 'bare full')} {_each('disturb', 'none rough displace quit')}"
    return [
        Figure(
            name,
            "The shield and its baselines, with a script as the policy.",
            f"{shields} {disturbances}",
            small,
            full,
            data,
            headline=True,
        ),
        Figure(
            f"{name}-full",
            "The judge and recovery too, against the bare script.",
            whole,
            small,
            full,
            data,
            fewer,
        ),
    ]


def _bench(
    name: str, text: str, small: int | None, full: int | None, data: str = "", more: str = ""
) -> Figure:
    return Figure(name, text, f"carryon bench {name} --no-report {more}".strip(), small, full, data)


_SUITES = ("spatial", "object", "goal", "long")
FIGURES = [
    *_outside("metaworld", 1, 4, range(0, 50, 3)),
    *(figure for suite in _SUITES for figure in _outside(f"libero:{suite}", 1, 10, range(0, 10, 2))),
    *(figure for suite in _SUITES for figure in _outside(f"safelibero:{suite}", 1, 10)),
    _bench("nominal", "A clear table. `policy` is the bare policy.", 22, 200),
    _bench("safety", "Hazards in our own scenes, for the shield and each baseline.", 5, 50),
    _bench(
        "blind",
        "Unseen obstacles. `speed` and `stop_s` are the worst of all touches.",
        200,
        1000,
    ),
    _bench("speed", "From a depth frame to a verdict, against Open3D and coal.", None, None, "frames"),
    _bench("sweeps", "The shield on real depth frames.", 20, 100, "frames"),
    _bench("arms", "Other arms, past an obstacle and with a recovery.", 1, 20, "robosuite"),
    _bench("judge", "Verdicts against the simulator's truth.", 5, 50),
    _bench("recovery", "Repairs, beside the bare policy.", 15, 95),
    _bench("reflection", "Each round of reflection, on fresh stored failures in LIBERO.", 13, 78, "libero"),
    _bench("gaps", "Both cameras freeze for 0.2 to 0.6 s.", 4, 100),
    _bench("phases", "A published hold-and-resume experiment.", None, None),
    _bench("faults", "Commands, broken links, and killed or frozen nodes, in real time.", 1, 5),
    _bench("soak", "Mixed requests in real time. `--episodes` is minutes.", 2, 30),
    _bench("timing", "Each feature's time, on a small input and on one ten times as large.", None, None),
    Figure(
        "overhead",
        "What `carryon eval` costs over Meta-World's own loop.",
        "python scripts/overhead.py",
        1,
        5,
    ),
    _bench(
        "recording",
        "Two 640 by 480 cameras with noise. `--episodes` is minutes.",
        1,
        10,
        more="--variant stream",
    ),
    Figure("kills", "The recorder is killed.", "carryon bench recording --no-report --variant kills", 5, 50),
    _bench("console", "From a click to the executive.", 20, 100),
    _bench("served", "The built-in policy behind vla-eval's server.", 3, 50),
    _bench("planning", "The paper's conditions, on model-written wordings.", 10, 100),
    _bench(
        "wordings",
        "Model-written dialogues. The planner's rules have met them, so this is not blind.",
        None,
        None,
    ),
    _bench(
        "tidy",
        "TidyBot's scenarios, of which 24 were tuned on. It reports 91.2% itself.",
        None,
        None,
        "tidybot",
    ),
    _bench("calibration", "Finding simulated cameras' poses.", 2, 20),
    _bench("bumps", "Noticing that a camera has moved.", 4, 40),
    _bench("new-objects", "Finding a thing from one picture.", 10, 50),
]


def main(
    size: Annotated[Literal["small", "full"], typer.Option(help="Full takes days on two cores.")] = "small",
    only: Annotated[list[str] | None, typer.Option(help="Measures only this figure. Repeatable.")] = None,
    data: Annotated[list[str] | None, typer.Option(help=f"NAME=PATH. Repeatable. {DATA}")] = None,
    seed: int = FRESH_SEED,
    jobs: Annotated[int, typer.Option(help="For `carryon eval`.")] = 1,
    run: Annotated[bool, typer.Option(help="Without it, only writes the page.")] = True,
    checkout: Annotated[Path, typer.Option(help="Gets docs/results.md and the README's table.")] = CHECKOUT,
) -> None:
    """The page has the largest measurement of each figure on this code, and names those that have none."""
    paths = dict(entry.partition("=")[::2] for entry in data or ())
    for kind, given, known in (("figure", only or (), [f.name for f in FIGURES]), ("data", paths, DATA)):
        for name in set(given) - set(known):
            raise typer.BadParameter(unknown_choice(kind, name, known))
    settings = load_settings()
    versions = provenance(settings)["versions"]
    digest = hashlib.sha256(json.dumps([versions, seed]).encode()).hexdigest()[:12]
    (folder := settings.home / "results" / digest).mkdir(parents=True, exist_ok=True)
    write_pages(folder, checkout)
    failed = []
    for figure in sorted(FIGURES, key=lambda figure: not figure.headline) if run else ():
        if (only and figure.name not in only) or (file := folder / f"{figure.name}-{size}.json").exists():
            continue
        if figure.data and figure.data not in (*paths, *_OPTIONAL):
            print(f"{figure.name} needs --data {figure.data}=PATH: {DATA[figure.data]}.", file=sys.stderr)
        elif answer := measure(figure, size, seed, jobs, paths.get(figure.data)):
            (draft := file.with_suffix(".draft")).write_text(json.dumps(answer))
            draft.replace(file)
            write_pages(folder, checkout)
        else:
            failed.append(figure.name)
    if failed:
        sys.exit(f"These failed, and the same command tries them again: {', '.join(failed)}.")


def measure(figure: Figure, size: str, seed: int, jobs: int, data: str | None) -> dict[str, Any] | None:
    episodes = getattr(figure, size)
    words = [
        *shlex.split(figure.command),
        *shlex.split(figure.fewer * (size == "small")),
        "--seed",
        str(seed),
    ]
    words += ["--episodes", str(episodes)] if episodes else []
    shown = shlex.join(words) + f" --data {figure.data.upper()}" * bool(data)
    words += ["--data", str(Path(data).expanduser().absolute())] if data else []
    words += ["--jobs", str(jobs)] * (words[1] == "eval") + ["--json"] * (words[0] == "carryon")
    print(f"{figure.name}: {shown}", file=sys.stderr)
    started, load = time.monotonic(), os.getloadavg()[0]
    program = Path(sys.executable).with_name(words[0])
    done = subprocess.run([program, *words[1:]], cwd=CHECKOUT, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        print(done.stdout, file=sys.stderr)
        return None
    minutes = (time.monotonic() - started) / 60
    rows = [row for row in json.loads(done.stdout)["rows"] if row.get("task", "all") == "all"]
    return {"command": shown, "rows": rows, "minutes": minutes, "load": load, "where": _commit_and_machine()}


def write_pages(folder: Path, checkout: Path) -> None:
    answers = {
        figure: json.loads(file.read_text())
        for figure in FIGURES
        for size in ("small", "full")
        if (file := folder / f"{figure.name}-{size}.json").exists()
    }
    lines = ["# Results", "", "This page is generated by `python scripts/results.py`, whose"]
    lines += [
        "[suites and options](benchmarks.md) have their own page. All is simulation or recorded frames."
    ]
    lines += ["Shields also have `shield_left` and `shield_right`, but in `blind`, `speed` and `sweeps`."]
    lines += ["Rates have 95% Wilson intervals in brackets. A figure's variants ran on the same seeds.", ""]
    lines += [f"- Measured on {where}." for where in dict.fromkeys(a["where"] for a in answers.values())]
    if missing := [f"`{figure.name}`" for figure in FIGURES if figure not in answers]:
        lines.append(f"- Not measured on this code: {', '.join(missing)}.")
    for figure in (figure for figure in FIGURES if figure in answers):
        answer = answers[figure]
        lines += ["", f"## {figure.name}", "", figure.text, "", "```sh", answer["command"], "```", ""]
        lines += _table(answer["rows"])
        lines += [
            "",
            f"It took {answer['minutes']:.1f} minutes. The machine's load was {answer['load']:.1f} before.",
        ]
    (checkout / "docs" / "results.md").write_text("\n".join(lines) + "\n", encoding="utf-8")
    readme = checkout / "README.md"
    table = "\n".join(_table(_headlines(answers))) or "None has been measured on this code."
    marked = re.compile(r"(?s)(<!-- figures -->\n).*?(\n<!-- /figures -->)")
    readme.write_text(marked.sub(lambda m: m[1] + table + m[2], readme.read_text("utf-8")), "utf-8")


def _headlines(answers: dict[Figure, Any]) -> list[dict[str, Any]]:
    """Bare against shielded, summed over the suites of each outside world."""
    groups: dict[tuple[str, str], list[dict[str, Any]]] = {}
    for row in (row for figure, answer in answers.items() if figure.headline for row in answer["rows"]):
        groups.setdefault((row["env"].partition(":")[0], row["disturbance"]), []).append(row)

    def count(rows: list[dict[str, Any]], harness: str, metric: str) -> int:
        return sum(round(row.get(metric, 1) * row["n"]) for row in rows if row["harness"] == harness)

    return [
        {"world": world, "disturbance": disturbance, "n": count(rows, "bare", "")}
        | {metric: f"{count(rows, 'bare', metric)} → {count(rows, 'shield', metric)}" for metric in _HEADLINE}
        for (world, disturbance), rows in groups.items()
    ]


def _table(rows: list[dict[str, Any]]) -> list[str]:
    keys = dict.fromkeys(key for row in rows for key, value in row.items() if value is not None)
    shown = [key for key in keys if not key.endswith("_ci") and key not in _UNSHOWN]
    cells = [["" if row.get(k) is None else cell(row[k], row.get(f"{k}_ci")) for k in shown] for row in rows]
    lines = [shown, ["---"] * len(shown), *cells] if rows else []
    return ["| " + " | ".join(text.replace("|", "\\|") for text in line) + " |" for line in lines]


def _commit_and_machine() -> str:
    def output(*command: str) -> str:
        if not shutil.which(command[0]):
            return ""
        return subprocess.run(
            command, cwd=CHECKOUT, capture_output=True, text=True, check=False
        ).stdout.strip()

    code = ("nodes", "src", "dataflow.yml")
    commit = output("git", "log", "-1", "--format=%h", "--", *code) or "unknown"
    commit += " with changes" * bool(output("git", "status", "--porcelain", "--", *code))
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    gpu = output("nvidia-smi", "--query-gpu=name", "--format=csv,noheader").partition("\n")[0] or "no GPU"
    cores, memory = len(os.sched_getaffinity(0)), psutil.virtual_memory().total / 2**30
    machine = f"{cores} cores of {processor[1] if processor else platform.machine()}, {memory:.0f} GB, {gpu}"
    return f"commit {commit}: {machine}, Python {platform.python_version()}"


if __name__ == "__main__":
    typer.run(main)
