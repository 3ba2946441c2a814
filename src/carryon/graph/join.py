"""Gathers the messages that belong to one step. This is where the two clocks differ."""

from collections import deque
from collections.abc import Iterator, Mapping
from typing import Any, Generic, TypeVar

from carryon.graph.streams import DIRECTIVE, Message, Stream
from carryon.messages.base import Stamped

Lead = TypeVar("Lead", bound=Stamped)

Lags = Mapping[Stream[Any], int]

_BACKLOG = 40
_PATIENCE = 8
"""Steps for which a node that takes every step waits for a silent stream, in real time."""


class Step(Generic[Lead]):
    """One step's inputs. Any but the lead may be missing, and in real time it may be old."""

    def __init__(self, lead: Lead, others: Mapping[Stream[Any], Any]) -> None:
        self.lead = lead
        self._others = others

    def __getitem__(self, stream: Stream[Message]) -> Message | None:
        return self._others.get(stream)


class Join(Generic[Lead]):
    """Pairs each message of the `lead` stream with those of other streams, `lags` steps older.

    In lock-step a step waits for exactly the messages that are due, so the order of arrival changes
    nothing. In real time it waits only for streams that answer this very step, and only until the next
    step begins; of the others it takes the newest. A node that falls behind then skips to the newest
    step, unless it asks for `every_step`.
    """

    def __init__(self, lead: Stream[Lead], lags: Lags, lockstep: bool, every_step: bool = False) -> None:
        self._lead, self._lags, self._lockstep = lead, lags, lockstep
        self._every_step = every_step or lockstep
        self._awaited = [s for s, lag in lags.items() if lockstep or (lag == 0 and s.every == 1)]
        self._held: dict[Stream[Any], deque[Any]] = {s: deque(maxlen=_BACKLOG) for s in (lead, *lags)}
        self._newest = dict.fromkeys(self._held, -1)
        self._trial = 0

    @property
    def streams(self) -> tuple[Stream[Any], ...]:
        return tuple(self._held)

    def add(self, stream: Stream[Any], message: Stamped) -> None:
        """Takes a message in, unless it repeats one, comes out of order or is from an old trial."""
        if message.trial > self._trial:
            self._trial = message.trial
            self._newest = dict.fromkeys(self._held, -1)
            for held in self._held.values():
                held.clear()
        if message.trial == self._trial and message.step > self._newest[stream]:
            self._newest[stream] = message.step
            self._held[stream].append(message)

    def ready(self) -> Iterator[Step[Lead]]:
        """The steps that can be taken now."""
        leads = self._held[self._lead]
        while leads and self._is_ready(leads[0].step):
            lead = leads.popleft()
            if self._every_step or not (leads and self._is_ready(leads[0].step)):
                yield Step(lead, {stream: self._take(stream, lead.step) for stream in self._lags})

    def _due(self, stream: Stream[Any], step: int) -> int:
        return (step - self._lags[stream]) // stream.every * stream.every

    def _is_ready(self, step: int) -> bool:
        patience = _PATIENCE if self._every_step else 1
        if not self._lockstep and self._newest[self._lead] >= step + patience:
            return True
        return all(self._has_answered(stream, self._due(stream, step)) for stream in self._awaited)

    def _has_answered(self, stream: Stream[Any], due: int) -> bool:
        return self._newest[stream] >= due or (
            stream.only_for_skills and any(d.step == due and not d.skill for d in self._held[DIRECTIVE])
        )

    def _take(self, stream: Stream[Any], step: int) -> Any:
        held = self._held[stream]
        due = self._due(stream, step) if self._lockstep else step
        while len(held) > 1 and held[1].step <= due:
            held.popleft()
        return held[0] if held and held[0].step <= due else None
