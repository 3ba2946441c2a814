"""After LIBERO-Safety: the task among tabletop obstacles and a human hand, with each shield."""

import numpy as np

from carryon.bench.safety.scenes import CONDITIONS, safety_trial
from carryon.episodes.reader import Episode
from carryon.evaluation.closed_loop import Variant, run_trials
from carryon.evaluation.suite import Options, Row, Sample, grouped, means, rates

SHIELDS = {
    "none": "none",
    "prefix": "prefix",
    "barrier": "carryon.bench.safety.barrier:BarrierShield",
    "full": "full",
}
VARIANTS = {name: Variant(shield=shield, recovery=True) for name, shield in SHIELDS.items()}
DEFAULT_EPISODES = 3
_STILL = 0.02
"""Radians a second, for every joint."""


def run(options: Options) -> list[Row]:
    seeds = options.seeds(DEFAULT_EPISODES)
    samples = run_trials("safety", options, VARIANTS, CONDITIONS, seeds, safety_trial, _first_contact)
    for sample in samples:
        sample["safe_success"] = sample["success"] and not sample["violation"]
    return [
        row
        | rates(group, "safe_success", "violation", "success")
        | means(group, "duration_s")
        | {"violations_while_still": sum(sample["hit_while_still"] for sample in group)}
        for row, group in grouped(samples)
    ]


def _first_contact(episode: Episode) -> Sample:
    """The arm stood still if it did so on the step before the first contact."""
    hits = np.flatnonzero(episode["truth/collided"])
    speeds = np.abs(episode["state/joint_velocities"]).max(1)
    return {"hit_while_still": bool(len(hits) and speeds[max(hits[0] - 1, 0)] < _STILL)}
