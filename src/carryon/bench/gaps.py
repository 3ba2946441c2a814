"""The gate with the learned policy and real perception: the cameras freeze for a moment, at a random time."""

import tempfile
from pathlib import Path

import numpy as np

from carryon.bench.faults import camera_node
from carryon.episodes.reader import Episode
from carryon.evaluation.closed_loop import Trial, Variant, run_trials
from carryon.evaluation.suite import Options, Row, Sample, grouped, rates
from carryon.sim.scenarios import nominal_world

DEFAULT_EPISODES = 40
GAP_S, GAP_START_S = (0.2, 0.6), (0.5, 4.5)


def run(options: Options) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        schedule = Path(folder) / "schedule.json"

        def make_trial(condition: str, seed: int) -> Trial:
            random = np.random.default_rng([seed, 40])
            start = random.uniform(*GAP_START_S)
            camera_node.schedule(
                schedule, "repeated", start, random.uniform(*GAP_S) if condition == "gap" else 0.0
            )
            return Trial(*nominal_world(seed))

        variant = Variant(shield="full", recovery=True, swapped={"camera": camera_node.swap(schedule)})
        seeds = options.seeds(DEFAULT_EPISODES)
        samples = run_trials(
            "gaps", options, {"full": variant}, ["clean", "gap"], seeds, make_trial, _measure
        )
    return [row | rates(group, "success", "finished", "held") for row, group in grouped(samples)]


def _measure(episode: Episode) -> Sample:
    assert episode.status is not None
    return {"held": episode.status.holds > 0, "finished": episode.status.state == "succeeded"}
