"""Pick and place on a clear table: what the policy can do alone, and what the harness costs."""

from carryon.evaluation.closed_loop import Trial, Variant, run_trials
from carryon.evaluation.suite import Options, Row, grouped, means, rates
from carryon.sim.scenarios import nominal_world

VARIANTS = {"policy": Variant(shield="none", recovery=False), "full": Variant(shield="full", recovery=True)}
DEFAULT_EPISODES = 60


def run(options: Options) -> list[Row]:
    seeds = options.seeds(DEFAULT_EPISODES)
    samples = run_trials(
        "nominal", options, VARIANTS, ["nominal"], seeds, lambda _, s: Trial(*nominal_world(s))
    )
    return [
        row
        | rates(group, "success", "unaided", "contact", "safe_success", "reported_success")
        | means(group, "duration_s", "shield_interventions", "recoveries")
        | {
            "realtime_factor": sum(s["duration_s"] for s in group) / sum(s["wall_s"] for s in group),
            "memory_mb": max(s["memory_mb"] for s in group),
        }
        for row, group in grouped(samples)
    ]
