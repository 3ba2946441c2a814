"""What must be confirmed before a subtask may move the arm."""

from carryon.messages.perception import Sightings
from carryon.messages.planning import Subtask
from carryon.messages.rig import State


def objection(subtask: Subtask, state: State, sightings: Sightings, in_hand: str) -> str:
    """Why the subtask cannot start, or nothing. `in_hand` is what the gripper last took."""
    if state.grasping and subtask.target != in_hand:
        return f"The gripper still holds the {in_hand}. Ask to put that down first."
    for name in (subtask.target, subtask.destination):
        if sightings.find(name) is None:
            return f"The {name} is not in view."
    return ""
