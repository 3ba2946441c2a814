"""A home without physics, in which the planner's subtasks simply happen. Only the scorer reads its truth."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count
from threading import Event
from typing import Literal

from carryon.clients.station import new_task_id
from carryon.config.rig import Endpoint
from carryon.errors import CarryOnError
from carryon.messages.planning import Plan, Query, Request, Seen, Subtask
from carryon.nodes.planner.public import EndpointResult, PlannerService

TABLE = "table"


@dataclass
class Outcome:
    plan: Plan
    moves: list[Subtask] = field(default_factory=list)
    looks: list[str] = field(default_factory=list)
    """The places at which other endpoints looked."""

    @property
    def targets(self) -> list[str]:
        return [move.target for move in self.moves]


class Home:
    """`where` gives each object's place: the table, another station's place, or a container."""

    def __init__(self, where: Mapping[str, str] | None = None, table: str = TABLE) -> None:
        self.where, self._table = dict(where or {}), table
        self.decision_ms: list[float] = []
        self._moves: list[Subtask] = []
        self._looks: list[str] = []

    def seen(self) -> tuple[Seen, ...]:
        """Things on the table stand in a row. One in a container shares its spot, and a lid hides it."""
        # A holder that itself lies in something stands by itself, so that what it holds is seen.
        holders = set(self.where.values())
        spots = {
            name: i for i, name in enumerate(self.where) if self.where[name] == self._table or name in holders
        }
        seen = []
        for name, place in self.where.items():
            hidden = name != "lid" and place == self.where.get("lid") == "pot"
            if (name in spots or place in spots) and not hidden:
                x, half = 0.3 * spots[name if name in spots else place], 0.1 if name in spots else 0.03
                seen.append(
                    Seen(name=name, confidence=1.0, low=(x - half, -half, 0), high=(x + half, half, 0.1))
                )
        return tuple(seen)

    def run_remote(self, endpoint: Endpoint, subtask: Subtask, stop: Event) -> EndpointResult:
        there = [
            name for name, place in self.where.items() if endpoint.place in (place, self.where.get(place))
        ]
        if not subtask.target:
            self._looks.append(endpoint.place or "")
            return EndpointResult(objects=there)
        if subtask.target not in there:
            raise CarryOnError(f"There is no {subtask.target} here.")
        self._move(subtask)
        return EndpointResult()

    def say(
        self,
        planner: PlannerService,
        text: str,
        user: str = "default",
        conversation: str = "",
        images: tuple[str, ...] = (),
        mode: Literal["run", "plan"] = "run",
    ) -> Outcome:
        """Plays the executive's part for one request."""
        request = Request(
            task_id=new_task_id(), text=text, user=user, conversation=conversation, images=images, mode=mode
        )
        self._moves, self._looks = [], []
        done: list[str] = []
        for round_ in count():
            query = Query(request=request, round=round_, seen=self.seen(), done=tuple(done))
            start = time.perf_counter()
            plan = planner.answer(query)
            self.decision_ms.append(1000 * (time.perf_counter() - start))
            assert plan is not None
            if plan.next:
                self._move(next(subtask for subtask in plan.subtasks if subtask.id == plan.next))
                done.append(plan.next)
            elif not plan.look_for:
                break
        assert plan is not None
        return Outcome(plan, self._moves, self._looks)

    def _move(self, subtask: Subtask) -> None:
        self._moves.append(subtask)
        if subtask.places or subtask.instruction.startswith("put "):
            self.where[subtask.target] = subtask.destination or self._table
