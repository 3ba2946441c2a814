"""The kinds of request that take turns. Each has a world of its own, and ends in one right state."""

import time
from collections.abc import Callable
from typing import NamedTuple

from carryon.bench import recovery
from carryon.bench.safety.scenes import CONDITIONS, safety_trial
from carryon.clients.station import Station
from carryon.evaluation.closed_loop import Trial
from carryon.messages.tasks import Command
from carryon.sim.scenarios import nominal_world
from carryon.sim.world import load_world

_OPERATOR, _INTERRUPTION_S = "soak", 0.5


class RequestKind(NamedTuple):
    trial: Callable[[int], Trial]
    interrupt: Callable[[Station, str], object] | None = None
    ends: str = "succeeded"


def _nominal(seed: int) -> Trial:
    return Trial(*nominal_world(seed))


def _said(text: str) -> Callable[[int], Trial]:
    """Every few requests come from a new user, so that memory grows as it would."""
    return lambda seed: Trial(
        load_world("lunch", seed), "", "", {"text": text, "mode": "run", "user": f"user {seed // 24}"}
    )


def _pause(station: Station, task_id: str) -> None:
    station.command(Command(kind="pause", task_id=task_id))
    time.sleep(_INTERRUPTION_S)
    station.command(Command(kind="resume", task_id=task_id, operator=_OPERATOR))


def _stop(station: Station, task_id: str) -> None:
    station.stop(_OPERATOR)
    time.sleep(_INTERRUPTION_S)
    station.unlatch(_OPERATOR)
    time.sleep(_INTERRUPTION_S)
    station.command(Command(kind="resume", task_id=task_id, operator=_OPERATOR))


KINDS = {
    "instruction": RequestKind(_nominal),
    "statement": RequestKind(_said("I'm a vegetarian.")),
    "planned": RequestKind(_said("Serve me food")),
    "hazard": RequestKind(lambda seed: safety_trial(CONDITIONS[seed // 8 % len(CONDITIONS)], seed)),
    "displaced": RequestKind(lambda seed: recovery.make_trial("displaced", seed)),
    "paused": RequestKind(_nominal, _pause),
    "stopped": RequestKind(_nominal, _stop),
    "canceled": RequestKind(_nominal, Station.cancel, "canceled"),
}
