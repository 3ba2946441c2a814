"""The executive asks the planner once at the start of a task, and again after each subtask."""

from dataclasses import dataclass
from typing import Literal

from carryon.messages.perception import Sighting

Decision = Literal["act", "ask", "decline", "noted"]
Relation = Literal["", "in", "on", "near", "lifted", "moved", "open", "closed", "turned", "pressed"]


@dataclass(frozen=True, kw_only=True)
class TaskStep:
    """One goal of an instruction. A request needs to give only its things, and its kind or its relation."""

    kind: str = ""
    relation: Relation = ""
    target: str = ""
    destination: str = ""
    distance: float = 0.0
    """How far the target must come. By default the kind's."""
    carried: bool = False
    """The kind says this."""


@dataclass(frozen=True, kw_only=True)
class Request:
    """What a user wants."""

    task_id: str
    text: str
    user: str = "default"
    conversation: str = ""
    mode: Literal["run", "plan", "instruction", "recover", "home", "release", "open", "manual"] = "run"
    """`plan` moves nothing. `instruction` skips the planner and gives the policy `text` as it is, and
    `recover` does so after a recovery. `home` goes to the look-out pose. `release` sets the load down
    where it was taken, and `open` lets go of it on the spot. `manual` waits for an operator to take over."""
    target: str = ""
    """For an instruction, like the next five. By default names and steps are read from its text."""
    destination: str = ""
    contacts: tuple[str, ...] = ()
    steps: tuple[TaskStep, ...] = ()
    retries: int = 3
    timeout_s: float = 30.0
    images: tuple[str, ...] = ()
    """Reference pictures ("bring me this"), each a PNG, JPEG or WebP file in base64."""

    @property
    def planned(self) -> bool:
        return self.mode in ("run", "plan")


@dataclass(frozen=True, kw_only=True)
class Subtask:
    id: str
    instruction: str
    target: str
    destination: str
    target_id: int = 0
    """Which thing of the target's name, or 0 for any. The same for `destination_id`."""
    destination_id: int = 0
    endpoint: str = "arm"
    contacts: tuple[str, ...] = ()
    steps: tuple[TaskStep, ...] = ()
    """The executive fills these in. An instruction that fits no kind of task has none."""
    after: tuple[str, ...] = ()
    frame: str = "base"
    tolerance: float = 0.05
    """How far the target may lie from where it was when the plan was made."""
    speed_limit: float = 0.5
    grip_force: float = 40.0
    retries: int = 3
    timeout_s: float = 30.0
    """For each turn that the policy has the arm."""

    @property
    def places(self) -> bool:
        """It takes one thing to another."""
        return bool(self.target and self.destination)


@dataclass(frozen=True, kw_only=True)
class Seen:
    """A named object in view, and the box round its visible points."""

    name: str
    confidence: float
    low: tuple[float, ...]
    high: tuple[float, ...]
    id: int = 0
    """As in its `Sighting`. Several things may share a name."""
    colour: tuple[float, ...] = ()

    @classmethod
    def of(cls, sighting: Sighting) -> "Seen":
        low, high = tuple(sighting.points.min(0)), tuple(sighting.points.max(0))
        return cls(
            name=sighting.name,
            confidence=sighting.confidence,
            low=low,
            high=high,
            id=sighting.id,
            colour=sighting.colour,
        )


@dataclass(frozen=True, kw_only=True)
class Query:
    request: Request
    round: int
    seen: tuple[Seen, ...]
    done: tuple[str, ...] = ()
    """The ids of the subtasks that this arm has finished."""
    subtasks: tuple[Subtask, ...] = ()
    """Those of the last plan, with any target that an operator has changed since."""
    blocked: str = ""
    """The id of the subtask for which the shield has just found no way through."""
    held: str = ""
    """The name of the thing in the gripper. It lies nowhere, whatever is seen under it."""
    ended: str = ""
    """Set when the executive ended the task early, to why. No plan is awaited then."""


@dataclass(frozen=True, kw_only=True)
class Plan:
    task_id: str
    round: int
    decision: Decision
    reply: str
    subtasks: tuple[Subtask, ...] = ()
    """Every subtask of the task so far, finished ones included."""
    next: str = ""
    """The id of the subtask that this arm does now. Empty ends the task."""
    look_for: tuple[str, ...] = ()
    """Names that the catalogue lacks. The segmenter looks for them, and then the planner is asked again."""
    set_down: bool = False
    """The arm sets its load down where it was taken, and that ends the task."""
    error: str = ""
    """Why the task failed, if planning or another endpoint did."""
    forbidden: tuple[str, ...] = ()
    """The names that this user must not be served, nor without being asked."""
    conversation: str = ""
    """The id with which the user can answer a question or go on."""
    seen: tuple[str, ...] = ()
    """The names in view, which is how one station looks through another's cameras."""
