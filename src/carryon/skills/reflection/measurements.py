"""The default proposer: rules from what an attempt measured to the values that would have helped."""

from collections.abc import Sequence

from carryon.messages.recovery import Attempt
from carryon.skills.library import Revision, Version
from carryon.skills.reflection.cases import RecoveryCase
from carryon.skills.schema import EVERYTHING, MAX_OFFSET, MAX_TILT, Changes, Skill, Strategy, bounds

_STEP = 0.005
_WIDEST: Changes = {"max_tilt": MAX_TILT, "max_offset": MAX_OFFSET}
"""These only add grasps to choose from, and the plainest clear one is still taken. So they go to all."""


def propose(failures: Sequence[RecoveryCase], version: Version) -> list[Revision]:
    """Strategy goes to all objects, and parameters to the shapes whose failures ask for them."""
    wishes = [
        (case, attempt, name, value)
        for case in failures
        for attempt in case.attempts
        for skill in [version.skill(case.target, case.shape)]
        for name, value in _remedy(attempt, skill).items()
        if value != getattr(skill, name)
    ]
    changes: dict[str, Changes] = {}
    causes: dict[str, dict[str, str]] = {}
    for case, attempt, name, value in wishes:
        general = name in Strategy.model_fields or name in _WIDEST or not case.shape
        scope = EVERYTHING if general else f"shape:{case.shape}"
        own = changes.setdefault(scope, {})
        own[name] = max(value, own.get(name, value))
        causes.setdefault(scope, {}).setdefault(case.id, f"{case.target}: {attempt.failure}")
    return [
        Revision(
            scope=scope,
            changes=changes[scope],
            reason="; ".join(sorted(set(causes[scope].values())))[:2000],
            episodes=tuple(causes[scope]),
        )
        for scope in sorted(changes)
    ]


def _remedy(attempt: Attempt, skill: Skill) -> Changes:
    if not attempt.failure or attempt.failure == "stuck with a load":
        return {}
    if attempt.failure == "unseen":
        return {"search_views": _bounded("search_views", skill.search_views + 6)}
    # A grasp that fails is worth another, from a better view.
    remedy: Changes = {"attempts": max(skill.attempts, 3), "look_closer": True}
    if attempt.needed:
        remedy |= _WIDEST
    elif attempt.clearance < 0:
        remedy |= _WIDEST | {"nudge": True}  # a closer look may find room for a leaning grasp after all
    elif attempt.failure == "obstructed" and attempt.reached_height:
        # As in the paper: where the descent stuck above the planned contact, the contact moves up.
        if 0 < (short := attempt.reached_height - attempt.planned_height) < skill.grasp_depth:
            remedy["grasp_depth"] = _bounded("grasp_depth", skill.grasp_depth - short)
    elif attempt.failure in ("empty", "slipped"):
        if attempt.planned_height > skill.lowest_grasp + _STEP:
            remedy["grasp_depth"] = _bounded("grasp_depth", skill.grasp_depth + 2 * _STEP)
        else:
            remedy["lowest_grasp"] = _bounded("lowest_grasp", skill.lowest_grasp - _STEP)
    return remedy


def _bounded(name: str, value: float) -> float:
    low, high = bounds(name)
    return min(max(round(value, 3), low), high)
