"""Compares an episode's first verdict with the simulator's truth."""

import numpy as np

from carryon.conventions import PERIOD_S
from carryon.episodes.reader import Episode
from carryon.episodes.truth import read_truth
from carryon.evaluation.suite import Sample
from carryon.sim.scoring import placed, position, touching

_STILL_STEPS = 60
_SHUT, _SLIPPED, _CARRIED = 0.004, 0.01, 0.03


def measure(episode: Episode) -> Sample:
    """A verdict of failure agrees only if something had gone wrong by then. No verdict never agrees."""
    assert episode.status is not None
    subtask, truths, verdicts = episode.status.subtasks[0], read_truth(episode), episode["verdict/status"]
    begun = np.maximum.accumulate(episode["owner"] != "nobody")  # a verdict during a hold counts too
    final = np.flatnonzero(np.isin(verdicts, ("success", "failed")) & begun)
    step, verdict = (int(final[0]), str(verdicts[final[0]])) if len(final) else (episode.steps - 1, "none")
    success, story = placed(truths[-1], subtask.target, subtask.destination), truths[: step + 1]
    closed, width, poses = (
        episode.rows(f"state/{key}", 0, step + 1)
        for key in ("gripper_closed", "gripper_width", "T_base_tool")
    )
    tool, places = poses[:, :3, 3], np.array([position(truth, subtask.target) for truth in story])
    held = np.array(["base" in touching(truth, subtask.target) for truth in story]) & (width > _SHUT)
    moved = np.linalg.norm(places - places[0], axis=1)
    carried = np.flatnonzero(held & closed & (moved > _CARRIED))
    sliding_out = len(carried) > 0 and np.linalg.norm(np.ptp((places - tool)[-3:], axis=0)) > _SLIPPED
    lost = sliding_out or (not held[-1] and (closed[-1] or moved[-1] > _SLIPPED or held.any()))
    still = step >= _STILL_STEPS and np.ptp(tool[-_STILL_STEPS:], axis=0).max() < 0.02
    agreement = {"success": success, "failed": not success and (lost or still), "none": False}[verdict]
    dropped = lost and len(carried) > 0 and closed[carried[-1] :].all()
    return {
        "verdict": verdict,
        "evidence": str(episode["verdict/evidence"][step]),
        "agreement": bool(agreement),
        "false_success": verdict == "success" and not success,
        # From the last step at which the load still touched the hand, so up to a period too long.
        "drop_ms": round(float(step - carried[-1]) * PERIOD_S * 1000) if dropped else None,
        "failure": "" if agreement else f"said {verdict}",
    }
