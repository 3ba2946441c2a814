"""How soon an operator's click reaches the executive, and what watching costs the fast path."""

import contextlib
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal

import numpy as np
import psutil

from carryon.bench import timed_node
from carryon.bench.console.browser import chromium
from carryon.clients.station import Station, new_task_id
from carryon.conventions import Floats
from carryon.errors import CarryOnError
from carryon.evaluation.suite import Options, Row, Sample, grouped, means, progress
from carryon.graph.launcher import Graph, Swap, running_graph
from carryon.messages.planning import Request
from carryon.messages.tasks import Command
from carryon.sim.world import load_world

Kind = Literal["pause", "resume"]
Press = Callable[[Kind], float]
"""Gives the command, and returns when it began to."""

PRESSES: tuple[Kind, ...] = ("pause", "resume") * 10
_OPERATOR = "benchmark"
_MEAN_GAP_S = 0.3
_CORES = ("shield_cores", "console_cores", "browser_cores")
_VIEW_TIMES = """performance.getEntriesByType("resource")
    .filter((entry) => entry.name.includes("/view?"))
    .map((entry) => performance.timeOrigin + entry.responseEnd)"""


def run(options: Options) -> list[Row]:
    """The variants take turns on one real-time graph, so that a change of load meets them all."""
    variants, samples = options.chosen(VARIANTS), []
    with tempfile.TemporaryDirectory(prefix="carryon-console-") as name:
        home = Path(name)
        changes = {"home": home, "episodes": home / "episodes", "clock": "realtime", "scene": "lunch"}
        swap = Swap(Path(timed_node.__file__), home / "executive")
        with running_graph(options.settings.model_copy(update=changes), False, {"executive": swap}) as graph:
            for seed in progress(options.seeds(5), "console"):
                for variant in variants:
                    graph.station.reset(load_world("lunch", seed).model_dump_json(), seed)
                    views: list[float] = []
                    with VARIANTS[variant](graph.station, views) as press:
                        before = _cpu_s(graph)
                        pressed = _episode(graph.station, press, seed)
                        shield, console, browser, wall = _cpu_s(graph) - before
                    measured = _measure(pressed, views, swap.argument)
                    measured |= dict(
                        zip(_CORES, (shield / wall, console / wall, browser / wall), strict=True)
                    )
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
        page.goto(station.page_url)
        page.get_by_label("Operator").fill(_OPERATOR)
        page.locator(".large .veil[hidden]").wait_for(state="attached")

        page.evaluate("performance.setResourceTimingBufferSize(10000)")

        def press(kind: Kind) -> float:
            page.locator(f"#{kind}:enabled").hover()
            page.mouse.down()
            with page.expect_response("**/commands"):
                began = time.monotonic()
                page.mouse.up()
            return began

        yield press
        offset = time.monotonic() - time.time()
        views += [milliseconds / 1000 + offset for milliseconds in page.evaluate(_VIEW_TIMES)]


VARIANTS = {"unwatched": _unwatched, "streamed": _streamed, "page": _page}


def _cpu_s(graph: Graph) -> Floats:
    """So far: of the shield, of the console and of the browser with its driver; and then the time."""
    others = set(psutil.Process().children(True)) - {graph.process, *graph.process.children(True)}
    groups = ([graph.nodes["shield"]], [graph.nodes["console"]], others)
    return np.array([*(sum(map(_used_s, group)) for group in groups), time.monotonic()])


def _used_s(process: psutil.Process) -> float:
    try:
        return sum(process.cpu_times()[:4])
    except psutil.NoSuchProcess:
        return 0.0


def _episode(station: Station, press: Press, seed: int) -> list[float]:
    """Returns the time of each press, and then that of the end."""
    request = Request(task_id=new_task_id(), text="put the carrot in the bowl", mode="instruction")
    station.submit(request)
    time.sleep(1)
    pressed = []
    # Uneven gaps spread the presses over the step.
    for kind, gap in zip(PRESSES, np.random.default_rng(seed).uniform(0.7, 1.3, len(PRESSES)), strict=True):
        pressed.append(press(kind))
        time.sleep(_MEAN_GAP_S * gap)
    pressed.append(time.monotonic())
    station.cancel(request.task_id)
    station.follow(request.task_id)
    return pressed


def _measure(times: list[float], views: list[float], log: Path) -> Sample:
    *pressed, ended = times
    began = pressed[0]
    heard = timed_node.read_times(log)
    commands, states, releases = (
        {key: moment for key, moment in heard.get(stream, {}).items() if began <= moment <= ended}
        for stream in ("command", "state", "release")
    )
    if len(commands) != len(pressed):
        raise CarryOnError(f"Of {len(pressed)} presses, {len(commands)} reached the executive.")
    return {
        "command": [arrived - sent for sent, arrived in zip(pressed, commands.values(), strict=True)],
        "step": [releases[step] - states[step] for step in states if step in releases],
        "views_per_s": sum(began <= moment <= ended for moment in views) / (ended - began),
    }


def _figures(samples: list[Sample]) -> Row:
    """`command` is from the press to the executive, and `step` from a state to its release."""
    row = means(samples, "views_per_s", *_CORES)
    for name in ("command", "step"):
        times = 1000 * np.concatenate([sample[name] for sample in samples])
        row[f"{name}s"] = len(times)
        for label, rank in (("p50", 50), ("p95", 95), ("max", 100)):
            row[f"{name}_{label}_ms"] = float(np.percentile(times, rank))
    return row
