"""Holds an episode's first verdict against what really happened."""

import numpy as np

from carryon.bench.suite import Sample
from carryon.conventions import PERIOD_S
from carryon.episodes.reader import Episode
from carryon.episodes.truth import read_truth
from carryon.sim.scoring import placed, position, touching

_STILL_STEPS = 60


def measure(episode: Episode) -> Sample:
    """A verdict of failure agrees only if something had gone wrong by then. No verdict never agrees."""
    assert episode.status is not None
    subtask, truths, verdicts = episode.status.subtasks[0], read_truth(episode), episode["verdict/status"]
    final = np.flatnonzero(np.isin(verdicts, ("success", "failed")) & (episode["owner"] != "nobody"))
    step = int(final[0]) if len(final) else episode.steps - 1
    verdict = str(verdicts[step]) if len(final) else "none"
    success = placed(truths[-1], subtask.target, subtask.destination)
    held = np.array(["base" in touching(truth, subtask.target) for truth in truths[: step + 1]])
    closed, tool = (
        episode["state/gripper_closed"][: step + 1],
        episode["state/T_base_tool"][: step + 1, :3, 3],
    )
    moved = [
        np.linalg.norm(position(t, subtask.target) - position(truths[0], subtask.target)) for t in truths
    ]
    lost = not held[-1] and (closed[-1] or moved[step] > 0.01 or held.any())
    still = step >= _STILL_STEPS and np.ptp(tool[-_STILL_STEPS:], axis=0).max() < 0.02
    agreement = {"success": success, "failed": not success and (lost or still), "none": False}[verdict]
    carried = np.flatnonzero(held & closed & (np.array(moved[: step + 1]) > 0.03))
    dropped = len(carried) > 0 and carried[-1] < step and closed[carried[-1] :].all() and not held[-1]
    return {
        "verdict": verdict,
        "evidence": str(episode["verdict/evidence"][step]),
        "agreement": bool(agreement),
        "false_success": verdict == "success" and not success,
        # From the last step at which the load still touched the hand, so up to a period too long.
        "drop_ms": round(float(step - carried[-1]) * PERIOD_S * 1000) if dropped else None,
        "failure": "" if agreement else f"said {verdict}",
    }
