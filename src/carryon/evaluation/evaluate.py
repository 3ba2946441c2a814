"""Runs a plan to its rows and its paired tests. An interrupted run resumes from its journal."""

import contextlib
import hashlib
import sys
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any

from scipy.stats import binomtest

from carryon.evaluation.cluster import on_cluster
from carryon.evaluation.pilots import EXPERT
from carryon.evaluation.plan import EvalPlan
from carryon.evaluation.rollout import Case
from carryon.evaluation.suite import Journal, Options, Row, Sample, means, progress, rates
from carryon.evaluation.workers import Filmed, Worker, in_processes

RATES = ("success", "unaided", "contact", "safe_success")
_MORE_RATES = ("late_success", "collision", "contact_while_still", "intervened", "disturbed")
_TESTED = ("success", "contact", "safe_success")


@dataclass(frozen=True)
class Evaluation:
    plan: EvalPlan
    command: str
    versions: dict[str, Any]
    samples: list[Sample]
    rows: list[Row]
    comparisons: list[Row]


def label(policy: str, harness: str, disturbance: str) -> str:
    return " / ".join([shown_policy(policy), harness, *[disturbance] * (disturbance != "none")])


def shown_policy(policy: str) -> str:
    return f"{policy} (script)" if policy == EXPERT else policy


def evaluate(plan: EvalPlan, jobs: int = 1, replays: bool = True, cluster: str | None = None) -> Evaluation:
    """`cluster` is the address of a Ray cluster, on which the jobs then run."""
    asked = plan.completed()
    plan, versions, samples = play_cases(asked, jobs, replays, cluster)
    groups = _groups(samples)
    rows = [_row(plan, *group) for group in groups.items()]
    return Evaluation(plan, asked.command(), versions, samples, rows, _compare(groups))


def play_cases(
    plan: EvalPlan,
    jobs: int = 1,
    replays: bool = True,
    cluster: str | None = None,
    wanted: Callable[[Case, int], bool] = lambda case, task_number: True,
) -> tuple[EvalPlan, dict[str, Any], list[Sample]]:
    """Returns the plan with its tasks named, the versions of all that played, and a sample for each case."""
    with contextlib.closing(Worker(plan)) as worker:
        plan, versions = plan.with_tasks(worker.description["tasks"]), worker.versions()
        identity = hashlib.sha256(f"{plan!r} {versions}".encode()).hexdigest()[:12]
        journal = Journal(f"eval-{identity}", Options(plan.settings))
        every = [case for case in plan.cases() if wanted(case, plan.tasks.index(case.task))]
        done = {_case_of(sample) for sample in journal.samples}
        cases = [case for case in every if case not in done]
        if done:
            print(f"Resuming: {len(done)} of {len(every)} episodes were played before.", file=sys.stderr)
        filmed: set[tuple[str, ...]] = {
            (*_case_of(sample)[:3], sample["failure"]) for sample in journal.samples if "replay" in sample
        }
        asked: Filmed = filmed if replays else None
        played = (worker.play(case, asked) for case in cases)
        if cases and cluster is not None:
            worker.close()
            played = on_cluster(cluster, plan, versions, cases, asked, jobs)
        elif cases and jobs > 1:
            worker.close()
            played = in_processes(plan, cases, asked, jobs)
        with contextlib.closing(played):
            for _, (case, sample) in zip(progress(cases, plan.world.name), played, strict=True):
                if video := sample.pop("video", None):
                    filmed.add((*case[:3], sample["failure"]))
                    sample["replay"] = _saved(video, plan.settings.home / "bench" / "replays")
                journal.add(label(*case[:3]), case.task, case.seed, case._asdict() | sample)
    by_case = {_case_of(sample): sample for sample in journal.finish()}
    return plan, versions, [by_case[case] for case in every]


def _saved(video: bytes, folder: Path) -> str:
    folder.mkdir(exist_ok=True)
    (file := folder / f"{uuid.uuid4().hex}.mp4").write_bytes(video)
    return str(file)


def paired_test(first: Sequence[bool], second: Sequence[bool]) -> Row:
    """McNemar's exact test, two-sided, of outcomes on the same tasks and seeds."""
    pairs = list(zip(first, second, strict=True))
    lost, gained = pairs.count((True, False)), pairs.count((False, True))
    p = float(binomtest(gained, gained + lost).pvalue) if gained + lost else 1.0
    return {
        "n": len(pairs),
        "difference": (gained - lost) / len(pairs),
        "only_first": lost,
        "only_second": gained,
        "p": p,
    }


def _case_of(sample: Sample) -> Case:
    return Case(*(sample[field] for field in Case._fields))


def _groups(samples: Sequence[Sample]) -> dict[tuple[str, ...], list[Sample]]:
    """By policy, harness, disturbance and task. Each combination ends with its task `all`."""
    combined: dict[tuple[str, ...], dict[str, list[Sample]]] = {}
    for sample in samples:
        combined.setdefault(_case_of(sample)[:3], {}).setdefault(sample["task"], []).append(sample)
    return {
        (*combination, task): group
        for combination, tasks in combined.items()
        for task, group in (tasks | {"all": [sample for group in tasks.values() for sample in group]}).items()
    }


def _row(plan: EvalPlan, key: tuple[str, ...], group: list[Sample]) -> Row:
    policy, harness, disturbance, task = key
    row: Row = {"env": plan.world.name, "task": task, "policy": policy, "scripted": policy == EXPERT}
    row |= {"harness": harness, "disturbance": disturbance, "masks": plan.masks(harness), "n": len(group)}
    row["shield_cameras"] = plan.shield_cameras(harness)
    measured = [metric for metric in (*RATES, *_MORE_RATES) if all(s.get(metric) is not None for s in group)]
    row |= dict.fromkeys(RATES) | rates(group, *measured) | means(group, "steps")
    if judged := [sample for sample in group if "judged" in sample]:  # those whose task fits a kind
        row |= {"n_judged": len(judged)} | rates(judged, "judge_agrees", "false_success")
    return row


def _compare(groups: dict[tuple[str, ...], list[Sample]]) -> list[Row]:
    """Every two rows of the same task."""
    keys = ("policy", "harness", "disturbance")
    return [
        {"task": a[3], "first": dict(zip(keys, a, strict=False)), "second": dict(zip(keys, b, strict=False))}
        | {"metric": metric}
        | paired_test([s[metric] for s in groups[a]], [s[metric] for s in groups[b]])
        for task in dict.fromkeys(key[3] for key in groups)
        for a, b in combinations([key for key in groups if key[3] == task], 2)
        for metric in _TESTED
        if groups[a][0][metric] is not None
    ]
