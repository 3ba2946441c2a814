"""The record of the task in hand."""

from dataclasses import dataclass, replace
from typing import Any

from carryon.messages.base import Stamped
from carryon.messages.planning import Request, Subtask
from carryon.messages.tasks import Event, Status


@dataclass
class Task:
    request: Request
    status: Status
    subtask: Subtask | None = None
    done: tuple[str, ...] = ()
    round: int = 0
    deadline: float = float("inf")
    recoveries_left: int = 0
    intervened: float = float("-inf")
    """When the shield last changed the motion."""
    told: str = ""
    """The last stage of recovery that was told."""

    def update(self, **changes: Any) -> None:
        self.status = replace(self.status, **changes)

    def tell(self, now: Stamped, source: str, text: str) -> None:
        event = Event(step=now.step, time=now.time, source=source, text=text)
        self.update(**now.stamp, events=(*self.status.events, event))
