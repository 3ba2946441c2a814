"""`carryon eval` and `carryon bench`."""

import contextlib
import json
import os
import sys
import time
from pathlib import Path
from typing import Annotated

import typer

from carryon.cli.options import Rig
from carryon.cli.output import Json, Output, say, show_table
from carryon.errors import CarryOnError

app = typer.Typer()

FirstSeed = Annotated[int, typer.Option(min=0, max=2**31, help="The first seed.")]


def _repeatable(name: str, text: str) -> object:
    return typer.Option(f"--{name}", help=f"{text} Repeatable.", show_default=False)


@app.command("eval")
def evaluate(
    env: Annotated[
        str,
        typer.Option(
            help="A scene, libero:SUITE, safelibero:SUITE, metaworld, robosuite:TASK or FILE.py:Class."
        ),
    ],
    tasks: Annotated[list[str] | None, _repeatable("task", "By name or number. Default: all.")] = None,
    policies: Annotated[
        list[str] | None, _repeatable("policy", "PRESET@URL, FILE.py:Class, builtin or expert.")
    ] = None,
    harnesses: Annotated[
        list[str] | None,
        _repeatable("harness", "bare, shield, full, prefix or barrier. Default: bare and shield."),
    ] = None,
    disturbances: Annotated[
        list[str] | None, _repeatable("disturb", "none, obstacle, hand, displace, rough or quit.")
    ] = None,
    episodes: Annotated[int, typer.Option(min=1, max=10_000, help="For each task.")] = 10,
    seed: FirstSeed = 0,
    late: Annotated[
        bool, typer.Option("--late", help="Go on to three times the world's step limit.")
    ] = False,
    robot: Annotated[str | None, typer.Option(help="The arm, in a scene or in robosuite.")] = None,
    data: Annotated[
        Path | None, typer.Option(help="The world's files, where they cannot be fetched.")
    ] = None,
    rig: Rig = None,
    jobs: Annotated[int, typer.Option(min=1, max=1024, help="Episodes played at once.")] = 1,
    ray: Annotated[
        str | None, typer.Option(help="Run the jobs on a Ray cluster: its head's HOST:PORT, or auto.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="A new folder for the tables. Default: in the home.")
    ] = None,
    replays: Annotated[bool, typer.Option(help="Draw a replay of each kind of failure.")] = True,
    as_json: Json = False,
) -> None:
    """Measure policies in a world, with and without the harness. The same command resumes a run."""
    from carryon.config.settings import load_settings
    from carryon.evaluation import evaluate, tables
    from carryon.evaluation.plan import EvalPlan
    from carryon.evaluation.worlds import WorldChoice

    plan = EvalPlan(
        WorldChoice(env, robot, data),
        load_settings(rig=rig),
        policies=tuple(policies or ()),
        harnesses=tuple(harnesses or ()),
        disturbances=tuple(disturbances or ()),
        tasks=tuple(tasks or ()),
        seed=seed,
        episodes=episodes,
        late=late,
    )
    folder = (
        out or plan.settings.home / "eval" / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}"
    ).expanduser()
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CarryOnError(f"{folder} already exists. Choose another name, or remove it first.")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with contextlib.redirect_stdout(sys.stderr):  # a policy's prints must not reach the JSON
            result = evaluate.evaluate(plan, jobs, replays, ray)
    except BaseException:
        folder.rmdir()
        raise
    files = tables.write_tables(result, folder.absolute())
    if as_json:
        print(json.dumps(tables.as_json(result) | {"files": files, "report": files["html"]}))
        return
    show_table(tables.shown_rows(result), f"{tables.conditions(result)}; 95% intervals in brackets")
    if comparisons := tables.shown_comparisons(result):
        show_table(comparisons, "McNemar's exact test on the same tasks and seeds")
    say(f"Tables and the report: {folder}")


@app.command()
def bench(
    suite: Annotated[str, typer.Argument(help="One of those in docs/benchmarks.md, such as nominal.")],
    seed: Annotated[int, typer.Option(min=0, help="The first seed.")] = 0,
    episodes: Annotated[int | None, typer.Option(min=1, max=100_000, help="For each condition.")] = None,
    variants: Annotated[list[str] | None, typer.Option("--variant", help="Repeatable. Default: all.")] = None,
    data: Annotated[Path | None, typer.Option(help="The data of a suite that needs some.")] = None,
    rig: Rig = None,
    report: Annotated[
        bool, typer.Option(help="Write an HTML page with plots and replays of failures.")
    ] = True,
    as_json: Json = False,
) -> None:
    """Run a benchmark. The same command resumes one that was interrupted."""
    from carryon.bench.suites import run_suite
    from carryon.config.settings import load_settings
    from carryon.evaluation.report import write_report
    from carryon.evaluation.suite import Options

    options = Options(
        load_settings(rig=rig), seed, episodes, tuple(variants or ()), data, [] if report else None
    )
    rows = run_suite(suite, options)
    Output(as_json).rows(
        suite, seed, rows, str(write_report(suite, options, rows)) if report else "", options.details
    )
