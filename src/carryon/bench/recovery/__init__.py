"""After the paper's two recovery experiments: a 12 cm displacement, and saved failure states."""

import tempfile
from dataclasses import replace
from pathlib import Path

from carryon.bench.recovery.states import KINDS_OF_FAILURE, kind_of, stored_world
from carryon.config.rig import rig_for
from carryon.episodes.reader import Episode
from carryon.evaluation.closed_loop import Trial, Variant, run_trials
from carryon.evaluation.recovery_replays import POLICY_TIME_S
from carryon.evaluation.suite import Options, Row, Sample, grouped, means, rates
from carryon.graph.launcher import Swap
from carryon.sim.scenarios import nominal_world
from carryon.sim.world import Disturbance, Trigger
from carryon.skills.library import Library

CONDITIONS = ("displaced", "stored")
DEFAULT_EPISODES = 8
STALE = "stale-"


def make_trial(condition: str, seed: int) -> Trial:
    if condition == "stored":
        return Trial(*stored_world(seed), {"mode": "recover", "timeout_s": POLICY_TIME_S})
    world, target, destination = nominal_world(seed)
    loss = Disturbance(kind="displace", object=target, when=Trigger(lifted=target), distance=0.12)
    return Trial(
        world.model_copy(update={"disturbances": (loss,)}), target, destination, {"timeout_s": POLICY_TIME_S}
    )


def measure(episode: Episode) -> Sample:
    status = episode.status
    assert status is not None
    return {"tokens": status.tokens, "attempts": [attempt.failure for attempt in status.attempts]}


def run(options: Options) -> list[Row]:
    seeds, policy = options.seeds(DEFAULT_EPISODES), rig_for(options.settings).policy.backend
    with tempfile.TemporaryDirectory() as home:
        Library(Path(home)).start_from_base()
        variants = {
            "none": Variant(shield="full", recovery=False),
            "base": Variant(shield="full", recovery=True, settings={"home": Path(home)}),
            "full": Variant(shield="full", recovery=True),
        }
        stale = {"vla": Swap(Path(__file__).with_name("stale_heading_node.py"), Path(home))}
        # In a stored state the policy has never seen where the object was.
        if policy == "builtin":  # the stale one is a change to it
            variants |= {STALE + n: replace(v, swapped=stale, skips=("stored",)) for n, v in variants.items()}
        samples = run_trials("recovery", options, variants, CONDITIONS, seeds, make_trial, measure)
    return [_row(row, group, policy.replace("builtin", "built-in")) for row, group in grouped(samples)]


def _row(row: Row, group: list[Sample], policy: str) -> Row:
    policy = "keeps heading for where the object was" if row["variant"].startswith(STALE) else policy
    row |= (
        {"policy": policy}
        | rates(group, "success", "unaided", "contact", "violation")
        | means(group, "tokens", "recoveries", "duration_s")
    )
    if row["condition"] == "stored":
        outcomes = {k: [s["success"] for s in group if kind_of(s["seed"]) == k] for k in KINDS_OF_FAILURE}
        row["failed"] = ", ".join(f"{k} {o.count(False)}/{len(o)}" for k, o in outcomes.items() if not all(o))
    return row
