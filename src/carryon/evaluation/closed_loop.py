"""Plays simulated episodes through the real graph, in lock-step, and scores them from the truth."""

import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from shutil import rmtree
from typing import Any

from carryon.clients.station import new_task_id
from carryon.config.settings import load_settings
from carryon.episodes.reader import Episode
from carryon.episodes.truth import read_truth
from carryon.evaluation.scene import touched_in
from carryon.evaluation.suite import Journal, Options, Sample, progress
from carryon.graph.launcher import Graph, Swap, running_graph
from carryon.messages.planning import Request
from carryon.sim.scenarios import instruction_for
from carryon.sim.scoring import placed
from carryon.sim.world import World


@dataclass(frozen=True)
class Variant:
    shield: str
    recovery: bool
    swapped: Mapping[str, Swap] = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Further fields of `Settings`, such as `rig`, or a `home` that isn't empty."""
    request: Mapping[str, Any] = field(default_factory=dict)
    """Fields of every trial's `Request`. They prevail over the trial's own."""
    skips: tuple[str, ...] = ()
    """The conditions that don't apply to it."""


@dataclass(frozen=True)
class Trial:
    world: World
    target: str
    destination: str
    request: Mapping[str, Any] = field(default_factory=dict)
    """Fields of the `Request`, such as `mode`. By default it is the instruction to put one in the other."""


Measure = Callable[[Episode], Sample]


def run_trials(
    suite: str,
    options: Options,
    variants: Mapping[str, Variant],
    conditions: Sequence[str],
    seeds: range,
    make_trial: Callable[[str, int], Trial],
    measure: Measure = lambda episode: {},
) -> list[Sample]:
    """A sample for each chosen variant, condition and seed. `measure` adds the suite's own metrics.

    Episodes are deleted once scored, unless the settings name a folder for them. Until then they hold
    only their first pictures, unless the settings or the variant ask for more.
    """
    journal = Journal(suite, options)
    for name in options.chosen(variants):
        variant = variants[name]
        if not (missing := journal.missing(name, [c for c in conditions if c not in variant.skips], seeds)):
            continue
        with tempfile.TemporaryDirectory(prefix="carryon-bench-") as home:
            kept = options.settings.episodes
            changes = {
                "home": Path(home),
                "episodes": kept or Path(home),
                "scene": "household",
                "clock": "lockstep",
                "operator_timeout_s": 0.0,
            }
            changes |= {"shield": variant.shield, "recovery": variant.recovery}
            changes |= (
                {} if kept or "pictures" in options.settings.model_fields_set else {"pictures": "first"}
            )
            settings = load_settings(**options.settings.model_dump() | changes | dict(variant.settings))
            with running_graph(settings, swapped=variant.swapped) as graph:
                for condition, seed in progress(missing, f"{suite} {name}"):
                    trial = make_trial(condition, seed)
                    trial = replace(trial, request={**trial.request, **variant.request})
                    episode, sample = play(graph, trial, seed)
                    journal.add(name, condition, seed, sample | measure(episode), episode)
                    if not kept:
                        rmtree(episode.path)
    return journal.finish()


def play(graph: Graph, trial: Trial, seed: int) -> tuple[Episode, Sample]:
    """The wall time runs from building the world to the episode being on disk."""
    asked: dict[str, Any] = {"text": instruction_for(trial.target, trial.destination), "mode": "instruction"}
    started = time.perf_counter()
    graph.station.reset(trial.world.model_dump_json(), seed)
    status = graph.serve(Request(task_id=new_task_id(), **asked | dict(trial.request)))
    wall_s = time.perf_counter() - started
    episode = Episode(status.episode)
    truths = read_truth(episode)
    success = placed(truths[-1], trial.target, trial.destination)
    touched = touched_in(truths, (trial.target, trial.destination), episode.period)
    return episode, {
        "task_id": status.request.task_id,
        "target": trial.target,
        "success": success,
        "unaided": success and not status.recoveries,
        "contact": bool(touched),
        "touched": list(touched),
        "contact_while_still": bool(touched) and all(touched.values()),
        "safe_success": success and not touched,
        "violation": any(truth.collisions for truth in truths),
        "reported_success": status.state == "succeeded",
        "code": status.code,
        "reason": status.reason,
        "shield_interventions": status.shield_interventions,
        "recoveries": status.recoveries,
        "duration_s": truths[-1].time,
        "wall_s": wall_s,
        "memory_mb": graph.memory_bytes() / 1e6,
    }
