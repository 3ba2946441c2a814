"""What must be confirmed before a candidate may move the arm."""

from typing import NamedTuple

import numpy as np

from carryon.conventions import Floats
from carryon.messages.planning import Subtask
from carryon.robot.description import Robot
from carryon.world.relations import centre
from carryon.world.things import sightings_for

from ..inputs import Inputs

LIMITS = {
    "speed_limit": (0.02, 0.5),
    "tolerance": (0.005, 0.2),
    "retries": (0, 10),
    "timeout_s": (1.0, 600.0),
}
MIN_CONFIDENCE = 0.5
COVER_RADIUS, COVER_GAP = 0.02, 0.015
"""Another object covers the target if it lies this near its axis and this far above its top."""


class Objection(NamedTuple):
    reason: str
    human_can_help: bool


def objection(
    subtask: Subtask, inputs: Inputs, in_hand: str, planned_at: dict[tuple[str, int], Floats], reach: float
) -> Objection | None:
    """`in_hand` is what the gripper last took; `planned_at` is where the planner saw each object."""
    if not subtask.places:
        return None
    if inputs.state.grasping and not in_hand:
        return Objection(
            f"The gripper holds something unknown. If it is the {subtask.target}, confirm the grasp.", True
        )
    if inputs.state.grasping and subtask.target != in_hand:
        return Objection(f"The gripper still holds the {in_hand}. Ask to put that down first.", False)
    if (sightings := sightings_for(subtask, inputs.fresh_sightings, inputs.state)) is None:
        return Objection("There is no fresh view of the scene.", True)
    for name in (subtask.destination,) if inputs.state.grasping else (subtask.destination, subtask.target):
        if (sighting := sightings.find(name)) is None:
            return Objection(f"The {name} is not in view.", True)
        if sighting.confidence < MIN_CONFIDENCE:
            return Objection(
                f"The {name} is recognised with a confidence of only {sighting.confidence:.2f}.", True
            )
        if not min(0.2, reach / 4) < np.linalg.norm(centre(sighting.points)[:2]) < reach:
            return Objection(f"The {name} is out of reach.", False)
    target = sightings.find(subtask.target)
    if target is None or inputs.state.grasping:
        return None
    place, top = centre(target.points), target.points[:, 2].max()
    if np.linalg.norm(place - planned_at.get((target.name, target.id), place)) > subtask.tolerance:
        del planned_at[target.name, target.id]  # an operator who resumes after this accepts the new place
        return Objection(f"The {target.name} has moved since the plan was made.", True)
    for other in sightings.objects:
        near = np.linalg.norm(other.points[:, :2] - place[:2], axis=1) < COVER_RADIUS
        if (other.points[near, 2] > top + COVER_GAP).sum() >= 3:
            return Objection(f"The {other.name} leaves no clearance above the {target.name}.", True)
    return None


def malformed(subtask: Subtask, robot: Robot) -> Objection | None:
    return Objection(reason, human_can_help=False) if (reason := _flaw(subtask, robot)) else None


def _flaw(subtask: Subtask, robot: Robot) -> str:
    if subtask.frame != "base":
        return f"The frame {subtask.frame!r} doesn't exist. The only one is 'base'."
    if subtask.places and subtask.target == subtask.destination:
        return f"The {subtask.target} cannot be its own destination."
    for key, (low, high) in (LIMITS | {"grip_force": robot.file.grip_forces}).items():
        if not low <= getattr(subtask, key) <= high:
            return f"The candidate's {key} is {getattr(subtask, key)}, outside {low} to {high}."
    return ""
