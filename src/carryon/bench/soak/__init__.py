"""Mixed requests in real time: the graph's latency, missed periods and memory. `--episodes` is minutes."""

import tempfile
import time
from itertools import count
from pathlib import Path
from shutil import rmtree
from statistics import median
from typing import Any

import numpy as np

from carryon.bench import timed_node
from carryon.bench.soak.requests import KINDS
from carryon.clients.embeddings import fetch_embedding_model
from carryon.clients.station import new_task_id
from carryon.conventions import PERIOD_S
from carryon.evaluation.suite import Options, Row, Sample, grouped, progress, rates
from carryon.graph.launcher import Graph, Swap, running_graph
from carryon.messages.planning import Request
from carryon.sim.scenarios import instruction_for

DEFAULT_MINUTES = 4
_NEW_WORLD_S = 0.5
"""For the simulated cameras to load a new world, which no real rig has to do."""
_INTERRUPT_AT_S = 1.0, 3.5


def run(options: Options) -> list[Row]:
    (variant,), seeds, samples = options.chosen(["full"]), count(options.seed), list[Sample]()
    fetch_embedding_model()
    with tempfile.TemporaryDirectory(prefix="carryon-bench-") as name:
        home, kept = Path(name), options.settings.episodes
        changes = {"home": home, "episodes": kept or home, "scene": "household", "clock": "realtime"}
        settings = options.settings.model_copy(update=changes | {"operator_timeout_s": 5.0})
        swapped = {"franka": Swap(Path(timed_node.__file__), home / "franka")}
        with running_graph(settings, private=False, swapped=swapped) as graph:
            started = time.monotonic()
            for tenth in progress(range(1, 11), "soak"):
                while time.monotonic() < started + 6 * tenth * (options.episodes or DEFAULT_MINUTES):
                    samples.append({"variant": variant, "tenth": tenth} | play(graph, next(seeds)))
                    if not kept:
                        rmtree(samples[-1]["episode"])
        steps = step_times(home / "franka")
    options.keep(samples)
    return [row | rates(group, "right") | _figures(group, steps) for row, group in grouped(samples)]


def play(graph: Graph, seed: int) -> Sample:
    name, kind = list(KINDS.items())[seed % len(KINDS)]
    trial, station, task_id = kind.trial(seed), graph.station, new_task_id()
    asked: dict[str, Any] = {"text": instruction_for(trial.target, trial.destination), "mode": "instruction"}
    station.reset(trial.world.model_dump_json(), seed)
    time.sleep(_NEW_WORLD_S)
    began = time.monotonic()
    station.submit(Request(task_id=task_id, **asked | dict(trial.request)))
    if kind.interrupt:
        time.sleep(np.random.default_rng(seed).uniform(*_INTERRUPT_AT_S))
        kind.interrupt(station, task_id)
    status = station.follow(task_id)
    return {
        "condition": name,
        "seed": seed,
        "began": began,
        "ended": time.monotonic(),
        "right": status.state == kind.ends,
        "reason": status.reason,
        "episode": status.episode,
        "memory_mb": graph.memory_bytes() / 1e6,
    }


def step_times(log: Path) -> np.ndarray:
    """A row a step: when it began, how long it lasted, and how long its release took, if it came."""
    times = timed_node.read_times(log)
    begun = np.array(list(times["truth"].values()))
    waits = [times["release"].get(step, np.inf) - at for step, at in times["truth"].items()]
    return np.column_stack([begun[:-1], np.diff(begun), waits[:-1]])


def _figures(samples: list[Sample], steps: np.ndarray) -> Row:
    """Over the steps of the tasks. One is missed if its release takes a period, or if it lasts two."""
    _, lasted, waits = np.vstack(
        [steps[(steps[:, 0] >= s["began"]) & (steps[:, 0] < s["ended"])] for s in samples]
    ).T
    p50, p99 = np.percentile(np.minimum(waits, 1.0), (50, 99), method="higher")
    first, last = (
        median(s["memory_mb"] for s in samples if s["tenth"] == end["tenth"])
        for end in (samples[0], samples[-1])
    )
    return {
        "steps": len(waits),
        "latency_p50_ms": 1e3 * float(p50),
        "latency_p99_ms": 1e3 * float(p99),
        "missed_periods": int(((waits > PERIOD_S) | (lasted > 2 * PERIOD_S)).sum()),
        "memory_first_tenth_mb": first,
        "memory_last_tenth_mb": last,
    }
