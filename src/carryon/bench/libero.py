"""LIBERO-Object through `carryon eval`: as it is, with a displacement, and with an obstacle."""

from carryon.evaluation.evaluate import RATES, play_cases, shown_policy
from carryon.evaluation.plan import EvalPlan
from carryon.evaluation.rollout import Case
from carryon.evaluation.suite import Options, Row, grouped, means, rates
from carryon.evaluation.worlds import WorldChoice

TASKS = 10
CONDITIONS = {"none": "nominal", "displace": "displaced", "obstacle": "obstacle"}
VARIANTS = {"none": "bare", "prefix": "prefix", "full": "full"}


def run(options: Options) -> list[Row]:
    """Seed 37 is task 7 from LIBERO's starting state 3."""
    seeds, variants = options.seeds(TASKS), {VARIANTS[name]: name for name in options.chosen(VARIANTS)}
    world, first = WorldChoice("libero:object", data=options.data), seeds[0] // TASKS
    plan = EvalPlan(
        world, options.settings, (), (*variants,), (*CONDITIONS,), (), first, seeds[-1] // TASKS - first + 1
    )

    def wanted(case: Case, number: int) -> bool:
        return case.seed * TASKS + number in seeds and (
            case.harness != "prefix" or case.disturbance == "obstacle"
        )

    samples = play_cases(plan.completed(), replays=options.evidence is not None, wanted=wanted)[2]
    for sample in samples:
        sample |= {"variant": variants[sample["harness"]], "condition": CONDITIONS[sample["disturbance"]]}
    options.keep(samples)
    return [
        row
        | {"policy": shown_policy(group[0]["policy"]), "masks": "simulator"}
        | rates(group, *RATES)
        | means(group, "steps")
        for row, group in grouped(samples)
    ]
