"""What must be confirmed before a candidate may move the arm."""

from typing import NamedTuple

import numpy as np

from carryon.messages.planning import Subtask
from carryon.robot.description import Robot
from carryon.world.relations import centre
from carryon.world.things import sightings_for

from ..inputs import Inputs
from ..task import Task

LIMITS = {
    "speed_limit": (0.02, 0.5),
    "tolerance": (0.005, 0.2),
    "retries": (0, 10),
    "timeout_s": (1.0, 600.0),
}
MIN_CONFIDENCE = 0.5
COVER_RADIUS, COVER_GAP = 0.02, 0.015
"""Another object covers the target if it lies this near its axis and this far above its top."""
HOW_TO_TEACH = (
    "teach it to the segmenter: list pictures of it under `images` in the scene's catalogue, "
    "or choose a segmenter that finds things by name (docs/segmenter.md). "
    "In simulation, CARRYON_SEGMENTER=simulator knows them all."
)


class Objection(NamedTuple):
    reason: str
    human_can_help: bool


def unseen_things(task: Task, inputs: Inputs) -> list[str]:
    """Of the step in hand. A load may be hidden by the hand."""
    step, sightings = task.step, sightings_for(task.subtask, inputs.fresh_sightings, inputs.state)
    needed = [step.destination, "" if task.observer.loaded else step.target] if step else []
    return [name for name in needed if name and sightings and not sightings.find(name)]


def objection(task: Task, inputs: Inputs) -> Objection | None:
    subtask, step, loaded, in_hand = task.subtask, task.step, task.observer.loaded, task.place.in_hand
    if not (subtask and step):
        return None
    if loaded and not in_hand:
        return Objection(
            f"The gripper holds something unknown. If it is the {step.target}, confirm the grasp.", True
        )
    if loaded and step.target != in_hand:
        return Objection(f"The gripper still holds the {in_hand}. Ask to put that down first.", False)
    if (sightings := sightings_for(subtask, inputs.fresh_sightings, inputs.state)) is None:
        return Objection("There is no fresh view of the scene.", True)
    if unseen := unseen_things(task, inputs):
        return Objection(f"The {unseen[0]} is not in view. If it is there, {HOW_TO_TEACH}", True)
    reach, planned_at = task.place.robot.reach, task.planned_at
    for thing in filter(None, map(sightings.find, (step.destination, "" if loaded else step.target))):
        if thing.confidence < MIN_CONFIDENCE:
            return Objection(
                f"The {thing.name} is recognised with a confidence of only {thing.confidence:.2f}.", True
            )
        radii = np.linalg.norm(thing.points[:, :2], axis=1)
        if radii.max() < min(0.2, reach / 4) or radii.min() > reach:
            return Objection(f"The {thing.name} is out of reach.", False)
    target = sightings.find(step.target)
    if target is None or loaded or not step.carried:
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
    for step in subtask.steps:
        if step.target == step.destination:
            return f"The {step.target} cannot be its own destination."
    for key, (low, high) in (LIMITS | {"grip_force": robot.file.grip_forces}).items():
        if not low <= getattr(subtask, key) <= high:
            return f"The candidate's {key} is {getattr(subtask, key)}, outside {low} to {high}."
    return ""
