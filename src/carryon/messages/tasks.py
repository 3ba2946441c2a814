"""A task, as its client sees it."""

from dataclasses import dataclass
from typing import Literal

from carryon.messages.base import Stamped
from carryon.messages.planning import Decision, Request, Subtask

TaskState = Literal[
    "proposed",
    "validating",
    "executing",
    "canceling",
    "succeeded",
    "needs_human",
    "rejected",
    "canceled",
    "failed",
    "faulted",
]
OPEN_STATES = ("proposed", "validating", "executing", "canceling")


@dataclass(frozen=True, kw_only=True)
class Cancel:
    task_id: str


@dataclass(frozen=True, kw_only=True)
class Event:
    step: int
    time: float
    source: str
    """The node that it speaks of."""
    text: str


@dataclass(frozen=True, kw_only=True)
class Status(Stamped):
    """The whole story of a task so far, so that a lost message loses nothing."""

    request: Request
    state: TaskState = "proposed"
    reason: str = ""
    """Why the task ended as it did."""
    decision: Decision = "act"
    reply: str = ""
    subtasks: tuple[Subtask, ...] = ()
    conversation: str = ""
    seen: tuple[str, ...] = ()
    """What was in view when the planner was last asked."""
    shield_interventions: int = 0
    recoveries: int = 0
    events: tuple[Event, ...] = ()
    episode: str = ""
    """Set by the recorder, once the episode is on disk."""

    @property
    def ended(self) -> bool:
        return self.state not in OPEN_STATES

    @property
    def went_well(self) -> bool:
        """It succeeded, or the planner's answer needed no more motion."""
        return self.state == "succeeded" or (
            self.decision != "act" and self.state in ("needs_human", "rejected")
        )
