"""How soon an operator's click reaches the executive, and what watching costs the fast path."""

import contextlib
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Literal

import numpy as np

from carryon.bench.console.browser import chromium
from carryon.bench.suite import Options, Row, Sample, grouped, progress
from carryon.clients.station import Station, new_task_id
from carryon.errors import CarryOnError
from carryon.graph.launcher import Swap, running_graph
from carryon.messages.planning import Request
from carryon.messages.tasks import Command
from carryon.sim.world import load_world

Kind = Literal["pause", "resume"]
Press = Callable[[Kind], float]
"""Gives the command, and returns when it began to."""

PRESSES: tuple[Kind, ...] = ("pause", "resume") * 10
_OPERATOR = "benchmark"
_MEAN_GAP_S = 0.3


def run(options: Options) -> list[Row]:
    """The variants take turns on one real-time graph, so that a change of load meets them all."""
    variants, samples = options.chosen(VARIANTS), []
    with tempfile.TemporaryDirectory(prefix="carryon-console-") as name:
        home = Path(name)
        changes = {"home": home, "episodes": home / "episodes", "clock": "realtime", "scene": "lunch"}
        swap = Swap(Path(__file__).with_name("executive_node.py"), home / "arrivals")
        with running_graph(options.settings.model_copy(update=changes), False, {"executive": swap}) as graph:
            for seed in progress(options.seeds(5), "console"):
                for variant in variants:
                    graph.station.reset(load_world("lunch", seed).model_dump_json(), seed)
                    views: list[float] = []
                    with VARIANTS[variant](graph.station, views) as press:
                        measured = _episode(graph.station, press, views, swap.argument, seed)
                    samples.append({"variant": variant, "condition": "all", "seed": seed, **measured})
    return [row | _figures(group) for row, group in grouped(samples)]


@contextlib.contextmanager
def _unwatched(station: Station, views: list[float]) -> Iterator[Press]:
    """No page is open, and the commands come from the API's client."""

    def press(kind: Kind) -> float:
        command = Command(kind=kind, task_id=station.latest().request.task_id, operator=_OPERATOR)
        began = time.monotonic()
        station.command(command).require_accepted()
        return began

    yield press


@contextlib.contextmanager
def _streamed(station: Station, views: list[float]) -> Iterator[Press]:
    """Views are fetched but not drawn: the graph's side of a browser on another machine."""
    done = threading.Event()

    def fetch() -> None:
        while not done.is_set():
            station.view()
            views.append(time.monotonic())

    fetcher = threading.Thread(target=fetch)
    fetcher.start()
    try:
        with _unwatched(station, views) as press:
            yield press
    finally:
        done.set()
        fetcher.join()


@contextlib.contextmanager
def _page(station: Station, views: list[float]) -> Iterator[Press]:
    """Chromium draws the page on this machine, without a GPU, and the commands are clicks."""
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.on("response", lambda answer: views.append(time.monotonic()) if "/view" in answer.url else None)
        page.goto(station.page_url)
        page.get_by_label("Operator").fill(_OPERATOR)
        page.locator("#external .veil").wait_for(state="hidden")

        def press(kind: Kind) -> float:
            page.locator(f"#{kind}:enabled").hover()
            page.mouse.down()
            with page.expect_response("**/commands"):
                began = time.monotonic()
                page.mouse.up()
            return began

        yield press


VARIANTS = {"unwatched": _unwatched, "streamed": _streamed, "page": _page}


def _episode(station: Station, press: Press, views: list[float], log: Path, seed: int) -> Sample:
    request = Request(task_id=new_task_id(), text="put the carrot in the bowl", mode="instruction")
    station.submit(request)
    time.sleep(1)
    began, pressed = time.monotonic(), []
    # Uneven gaps spread the presses over the step.
    for kind, gap in zip(PRESSES, np.random.default_rng(seed).uniform(0.7, 1.3, len(PRESSES)), strict=True):
        pressed.append(press(kind))
        time.sleep(_MEAN_GAP_S * gap)
    ended = time.monotonic()
    station.cancel(request.task_id)
    station.follow(request.task_id)

    first: dict[str, dict[str, float]] = {"command": {}, "state": {}, "release": {}}
    for moment, stream, number in map(str.split, log.read_text().split("\n")[:-1]):
        if began <= float(moment) <= ended:
            first[stream].setdefault(number, float(moment))
    commands, states, releases = first.values()
    if len(commands) != len(pressed):
        raise CarryOnError(f"Of {len(pressed)} presses, {len(commands)} reached the executive.")
    return {
        "command": [arrived - sent for sent, arrived in zip(pressed, commands.values(), strict=True)],
        "step": [releases[step] - states[step] for step in states if step in releases],
        "views_per_s": sum(began <= moment <= ended for moment in views) / (ended - began),
    }


def _figures(samples: list[Sample]) -> Row:
    """`command` is from the press to the executive, and `step` from a state to its release."""
    row: dict[str, Any] = {"views_per_s": float(np.mean([sample["views_per_s"] for sample in samples]))}
    for name in ("command", "step"):
        times = 1000 * np.concatenate([sample[name] for sample in samples])
        row[f"{name}s"] = len(times)
        for label, rank in (("p50", 50), ("p95", 95), ("max", 100)):
            row[f"{name}_{label}_ms"] = float(np.percentile(times, rank))
    return row
