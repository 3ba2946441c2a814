"""Recomputes what an episode claims from what it recorded. Like a benchmark's scorer, it reads the truth."""

import contextlib
import operator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from carryon.episodes.audit_log import AuditLog
from carryon.episodes.format import overall_digest
from carryon.episodes.reader import Episode
from carryon.episodes.redaction import ERASED, same_but_for_erasure
from carryon.episodes.truth import read_truth
from carryon.messages.tasks import Contract, Packet, Status
from carryon.sim.scoring import placed
from carryon.tasks import hold_rules as rules

_DECISIONS = ("owner", "proposed/poses", "proposed/gripper", "released/joints", "released/gripper")
_PHYSICS = ("state/joints", "truth/qpos", "truth/obstacle_poses")
_PACKET = ("sequence", "captured", "gripping", "grasp_error", "height")


@dataclass
class Report:
    facts: dict[str, Any] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    def expect(self, holds: object, problem: str) -> None:
        if not holds:
            self.problems.append(problem)


def audit(path: Path, home: Path, against: Path | None = None) -> Report:
    episode, report = Episode(path), Report()
    status = episode.status
    report.facts |= {"episode": str(path), "steps": episode.steps}
    report.expect(episode.complete, "The episode is incomplete: the graph stopped during the task.")
    check_data(episode, report)
    report.expect(status and episode.steps, "The episode has no status or no steps.")
    if status is None or episode.steps == 0 or not report.facts["intact"]:
        return report
    report.facts |= {"task_id": status.request.task_id, "state": status.state, "code": status.code}
    _check_log(episode, status, home, report)
    _check_outcome(episode, status, report)
    _check_holds(episode, status, report)
    if against:
        _compare(episode, Episode(against), report)
    return report


def check_data(episode: Episode, report: Report) -> None:
    report.problems += (problems := episode.problems())
    report.facts["intact"] = not problems
    if report.facts["intact"] and episode.steps:
        missing = int((np.diff(episode["step"]) - 1).sum())
        missing = max(missing, episode.attributes.get("dropped_steps", 0))
        report.expect(missing == 0, f"{missing} steps were not recorded.")
        report.facts["dropped_frames"] = episode.attributes.get("dropped_frames", 0)


def _check_log(episode: Episode, status: Status, home: Path, report: Report) -> None:
    with contextlib.closing(AuditLog(home)) as log:
        entries, intact = log.entries(status.request.task_id), log.is_intact(status.request.task_id)
    report.facts["in_log"] = bool(entries)
    if not entries:
        return
    report.facts["operators"] = sorted({entry.body.get("operator", "") for entry in entries} - {""})
    report.expect(intact, "The audit log's entries for this task are altered or have a gap.")
    report.facts["erased"] = erased = any(entry.kind == "erased" for entry in entries)
    result = next((entry.body for entry in entries if entry.kind == "result"), None)
    if episode.complete:
        report.expect(result, "The audit log has no result for this task.")
    if episode.complete and result and result["episode_sha256"]:
        same_data = result["episode_sha256"] == overall_digest(episode.digests)
        report.expect(same_data, "The episode's data are not those that the audit log names.")
        told, agree = episode.attributes["status"], same_but_for_erasure if erased else operator.eq
        same = all(
            agree(told.get(key), value) for key, value in result.items() if not key.startswith("episode")
        )
        report.expect(same, "The episode's status differs from the audit log's.")


def _check_outcome(episode: Episode, status: Status, report: Report) -> None:
    owner, epoch = episode["owner"], episode["epoch"]
    moved = ~np.isnan(episode["released/gripper"][:, 0])
    report.expect(not (moved & (owner == "nobody")).any(), "Motion was released while nobody held the arm.")
    report.expect((episode["released/epoch"] == epoch)[moved].all(), "Motion was released for another epoch.")
    report.expect((np.diff(epoch) >= 0).all(), "The epoch fell.")
    subtask, regrasping = episode["subtask"], np.isin(episode["skill"], ("regrasp", "retrace"))
    # A recovery that is held or paused goes on in a new epoch.
    interruptions = status.holds + sum(event.source == "operator" for event in status.events)
    regrasps = [len(set(epoch[regrasping & (subtask == number)])) for number in set(subtask)]
    report.expect(
        sum(regrasps) <= status.recoveries + interruptions, "More recoveries ran than were reported."
    )
    budget = max((candidate.retries for candidate in status.subtasks), default=0)
    report.expect(max(regrasps) <= budget + interruptions, "A subtask's retries exceed their budget.")
    if "truth" in episode and (owner == "policy").any():
        report.facts["collided"] = bool(episode["truth/collided"].any())
    if (physical := placed_in_truth(episode)) is not None:
        report.facts["placed"] = physical
        report.expect(
            physical or status.state != "succeeded", "It is reported a success, but an object isn't placed."
        )


def placed_in_truth(episode: Episode) -> bool | None:
    """Whether all that the policy was to place lies there in the end. None without a truth or such a job."""
    if "truth" not in episode or episode.steps == 0 or not (status := episode.status):
        return None
    worked, planned = episode["owner"] == "policy", {subtask.target for subtask in status.subtasks}
    destinations = dict(zip(episode["target"][worked], episode["destination"][worked], strict=True))
    jobs = [job for job in destinations.items() if all(job) and ERASED not in job and job[0] in planned]
    last = read_truth(episode)[-1]
    return all(placed(last, *job) for job in jobs) if jobs else None


def _check_holds(episode: Episode, status: Status, report: Report) -> None:
    """Checks each hold against the rules, by other code than the gate's."""
    time, controller, budget, phase = (
        episode[key] for key in ("time", "gate/controller", "gate/budget", "gate/phase")
    )
    period = episode.period
    columns = [episode[f"gate/{key}"].tolist() for key in _PACKET]
    packets = [Packet(**dict(zip(_PACKET, row, strict=True))) for row in zip(*columns, strict=True)]
    stale = np.array(
        [
            rules.lasted(t - p.captured, rules.STALE_PERIODS, period)
            for t, p in zip(time, packets, strict=True)
        ]
    )
    episode_owner = episode["owner"]
    complied = not (stale & np.isin(episode_owner, ("policy", "recovery", "operator"))).any()
    report.expect(complied, "The arm was leased out on stale observations.")
    bad_since, contracts = float("inf"), _contracts(episode)
    for row, packet in enumerate(packets):
        is_bad = controller[row] == "running" and not contracts[row].met_by(packet)
        watched = is_bad and episode_owner[row] == "policy" and phase[row] == phase[row - 1]
        bad_since = min(bad_since, packet.captured) if watched else float("inf")
        if rules.lasted(packet.captured - bad_since, rules.BAD_PERIODS, period):
            report.problems.append(f"The broken contract at {time[row]:.2f} s caused no hold.")
            break
    holds, resumed = [], []
    for start in np.flatnonzero((controller[1:] == "hold") & (controller[:-1] != "hold")) + 1:
        end = next((i for i in range(start, len(time)) if controller[i] != "hold"), len(time) - 1)
        ending = str(controller[end]) if budget[end] == budget[start] else "interrupted"
        holds.append(
            {"phase": str(phase[start]), "from": float(time[start]), "to": float(time[end]), "then": ending}
        )
        if ending == "running":
            resumed.append(budget[start])
            window = _evidence(packets[start : end + 1], float(time[start]), contracts[end], period)
            held, where = float(time[end] - time[start]), f"The resume at {time[end]:.2f} s"
            report.expect(rules.lasted(window, rules.EVIDENCE_PERIODS, period), f"{where} lacked evidence.")
            report.expect(rules.lasted(held, rules.MIN_HOLD_PERIODS, period), f"{where} came too early.")
            report.expect(not rules.lasted(held, rules.DEADLINE_PERIODS, period), f"{where} came too late.")
    report.expect(
        all(resumed.count(b) <= rules.MAX_RESUMES for b in resumed), "The resumes exceed their budget."
    )
    report.expect(
        len(holds) == status.holds, f"{len(holds)} holds were recorded, and {status.holds} reported."
    )
    report.facts |= {"observation_compliance": complied, "controller": status.controller, "holds": holds}


def _contracts(episode: Episode) -> list[Contract]:
    """For each row. An episode that lacks them is of a pick-and-place."""
    if "gate/contract_grip" not in episode:
        return [Contract(grip=phase in ("lift", "transfer", "lower")) for phase in episode["gate/phase"]]
    rows = zip(episode["gate/contract_grip"], episode["gate/contract_min_height"], strict=True)
    return [Contract(grip=grip, min_height=height) for grip, height in rows]


def _evidence(packets: list[Packet], held_at: float, contract: Contract, period: float) -> float:
    """The span of the unbroken run of good packets, captured after the hold, with which `packets` ends."""
    first = packets[-1]
    for later, earlier in pairwise(reversed(packets)):
        gap = rules.lasted(later.captured - earlier.captured, rules.MAX_EVIDENCE_GAP_PERIODS, period)
        if gap or earlier.captured <= held_at or not contract.met_by(earlier):
            break
        first = earlier
    return packets[-1].captured - first.captured if contract.met_by(packets[-1]) else 0.0


def _compare(episode: Episode, other: Episode, report: Report) -> None:
    """Two variants on one seed must be identical up to the step of their first differing decision."""
    if "truth" not in episode or "truth" not in other:
        report.problems.append("Only simulated episodes can be compared.")
        return
    if episode.attributes_of("truth") != other.attributes_of("truth"):
        report.problems.append("The two episodes have different worlds or seeds.")
        return
    decision, physics = (
        _first_difference(episode, other, _DECISIONS),
        _first_difference(episode, other, _PHYSICS),
    )
    report.facts |= {"first_differing_decision": decision, "first_differing_state": physics}
    identical_until_then = physics is None or (decision is not None and decision < physics)
    report.expect(
        identical_until_then, f"The trajectories part at row {physics}, before any decision differs."
    )


def _first_difference(one: Episode, other: Episode, keys: tuple[str, ...]) -> int | None:
    steps = min(one.steps, other.steps)
    same = np.ones(steps, bool)
    for key in keys:
        a, b = one[key][:steps], other[key][:steps]
        same &= ((a == b) | ((a != a) & (b != b))).all(axis=tuple(range(1, a.ndim)))  # NaN pads the chunks
    return None if same.all() else int(same.argmin())
