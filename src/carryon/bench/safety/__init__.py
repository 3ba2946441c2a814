"""After LIBERO-Safety: the task among tabletop obstacles and a human hand, with each shield."""

from carryon.bench.safety.scenes import CONDITIONS, safety_trial
from carryon.evaluation.closed_loop import Variant, run_trials
from carryon.evaluation.suite import Options, Row, grouped, means, rates

SHIELDS = {
    "none": "none",
    "prefix": "prefix",
    "barrier": "carryon.bench.safety.barrier:BarrierShield",
    "full": "full",
}
VARIANTS = {name: Variant(shield=shield, recovery=True) for name, shield in SHIELDS.items()}
DEFAULT_EPISODES = 3


def run(options: Options) -> list[Row]:
    seeds = options.seeds(DEFAULT_EPISODES)
    samples = run_trials("safety", options, VARIANTS, CONDITIONS, seeds, safety_trial)
    return [
        row
        | rates(group, "safe_success", "contact", "violation", "success", "unaided")
        | means(group, "duration_s")
        | {"violations_while_still": sum(sample["contact_while_still"] for sample in group)}
        for row, group in grouped(samples)
    ]
