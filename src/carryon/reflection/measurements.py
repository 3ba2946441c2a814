"""The default proposer: rules from what an attempt measured to the values that would have helped."""

from collections.abc import Sequence

from carryon.messages.recovery import Attempt
from carryon.reflection.cases import Case
from carryon.skills.library import Revision, Version
from carryon.skills.schema import EVERYTHING, MAX_OFFSET, MAX_TILT, Changes, Skill, Strategy, bounds

_SPARE = 1.5
"""The next failure of a kind may need more than those on record."""
_STEP = 0.005
_LIMITS = ("max_tilt", "max_offset")
"""These only add grasps to choose from, so what two shapes need is given to all."""


def propose(failures: Sequence[Case], version: Version) -> list[Revision]:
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
        shapes = {other.shape for other, _, wished, _ in wishes if wished == name}
        general = name in Strategy.model_fields or not case.shape or (name in _LIMITS and len(shapes) > 1)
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
        for name, needed, most in zip(_LIMITS, attempt.needed, (MAX_TILT, MAX_OFFSET), strict=True):
            remedy[name] = max(getattr(skill, name), min(round(_SPARE * needed, 3), most))
    elif attempt.clearance < 0:
        remedy["nudge"] = True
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
