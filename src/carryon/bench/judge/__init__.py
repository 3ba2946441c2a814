"""The judge against the truth, on tasks that go well and tasks that go wrong in five ways."""

import json
import tempfile
from pathlib import Path

import numpy as np

from carryon.bench.judge.truth import measure
from carryon.evaluation.closed_loop import Trial, Variant, run_trials
from carryon.evaluation.suite import Options, Row, Sample, grouped, rates
from carryon.graph.launcher import Swap
from carryon.sim.scenarios import nominal_world
from carryon.sim.world import Disturbance, Trigger

CONDITIONS = ("clean", "let go", "dropped", "empty grasp", "wrong object", "stalled")
DEFAULT_EPISODES = 15
_POLICY = Path(__file__).with_name("vla_node.py")


def run(options: Options) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder) / "mischief.json"

        def make_trial(condition: str, seed: int) -> Trial:
            random = np.random.default_rng([seed, 50, CONDITIONS.index(condition)])
            world, target, destination = nominal_world(seed * len(CONDITIONS) + CONDITIONS.index(condition))
            mischief = {"kind": condition, "share": random.uniform(), "other": world.names[-1]}
            script.write_text(json.dumps(mischief))
            if condition == "dropped":
                when = Trigger(lifted=target, delay=random.uniform(0, 1.0))
                knock = Disturbance(kind="knock", object=target, when=when, distance=random.uniform(0, 0.15))
                world = world.model_copy(update={"disturbances": (knock,)})
            return Trial(world, target, destination)

        # Without retries the first verdict ends the task. The shield would refuse to touch a wrong object.
        ending = {"retries": 0, "timeout_s": 12.0}
        variant = Variant(
            shield="none", recovery=True, swapped={"vla": Swap(_POLICY, script)}, request=ending
        )
        seeds = options.seeds(DEFAULT_EPISODES)
        samples = run_trials("judge", options, {"full": variant}, CONDITIONS, seeds, make_trial, measure)
    return [row | rates(group, "agreement", "success") | _errors(group) for row, group in grouped(samples)]


def _errors(samples: list[Sample]) -> Row:
    failures = [sample for sample in samples if not sample["success"]]
    delays = [sample["drop_ms"] for sample in samples if sample["drop_ms"] is not None]
    row = {"failures": len(failures)} | (rates(failures, "false_success") if failures else {})
    if delays:
        row |= {"drops": len(delays), "drop_p50_ms": float(np.median(delays)), "drop_max_ms": max(delays)}
    return row
