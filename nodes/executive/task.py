"""The running task's state, and the transitions that stages and commands make with it."""

from dataclasses import dataclass, field, replace
from typing import Any

from carryon.conventions import Floats
from carryon.messages.control import Directive
from carryon.messages.planning import Plan, Query, Request, Subtask, TaskStep
from carryon.messages.rig import State
from carryon.messages.tasks import Contract, Event, Phase, ResultCode, SafeState, Status, TaskState
from carryon.robot.description import Robot, load_robot
from carryon.tasks.hold_rules import period_at
from carryon.tasks.kinds import Kind, Kinds, shipped_kinds

from .admission.diets import DietCheck
from .holds.gate import Gate
from .holds.phases import PhaseEstimator
from .jogging import Jog
from .lifecycle import STATE_OF, Stage, check_transition

MAX_EVENTS = 500
"""Past this a task is ended, as each status carries all of its events."""

_TIMEOUTS_S: dict[Stage, float] = {
    "planning": 900.0,  # the planner may be waiting for another station
    "recovering": 120.0,  # several tries and a search, whose moves have their own time-outs
    "braking": 2.0,
    "holding": 10.0,  # the gate's own deadline comes first
}
_MOVE_TIMEOUT_S = 30.0
_LEASES: dict[Stage, dict[str, str]] = {
    "acting": {"owner": "policy"},
    "recovering": {"owner": "recovery"},
    "clearing view": {"owner": "recovery", "skill": "look"},
    "setting down": {"owner": "recovery", "skill": "set down"},
    "running a skill": {"owner": "recovery"},
}
SKILL_OF_MODE = {"home": "look", "release": "set down", "open": "open"}
"""The requests that are one skill, and need neither the planner nor the policy."""
_WORTH_A_RETRY: tuple[ResultCode, ...] = ("timeout", "blocked", "canceled")


@dataclass
class Workplace:
    """What outlasts a task."""

    names: tuple[str, ...]
    diets: DietCheck
    recovery: bool
    operator_timeout_s: float
    shadow: bool = False
    patience_s: float = 1.0
    """How long the policy may propose nothing."""
    look_s: float = 3.0
    """How long a fresh view of the scene may take."""
    robot: Robot = field(default_factory=load_robot)
    kinds: Kinds = field(default_factory=shipped_kinds)
    shielded: bool = True
    directive: Directive = field(default_factory=Directive)
    in_hand: str = ""
    """The load of the last step that began."""
    queries: list[Query] = field(default_factory=list)


class Task:
    def __init__(self, request: Request, place: Workplace, now: State) -> None:
        self.request, self.place, self.now = request, place, now
        # Pictures go to the planner only: the status is sent again with every event.
        self.status = Status(**now.stamp, request=replace(request, images=()))
        self.stage: Stage = "new"
        self.interrupted: Stage = "new"
        """The last stage in which the arm moved, to which a hold, a pause or a call for help returns."""
        self.since, self.deadline = now.time, float("inf")
        self.plan: Plan | None = None
        self.round, self.view_cleared = -1, False
        self.planned_at: dict[tuple[str, int], Floats] = {}
        self.subtask: Subtask | None = None
        self.blocked = self.no_way = ""
        """The subtask that the planner is to hear was blocked, and why the shield found no way."""
        self.stops = now.stops
        self.replans = self.retries = 0
        self.recovery_stage = ""
        self.intervened = float("-inf")
        self.held_up_s, self.held_up_by = 0.0, ""
        """For how long the shield has intervened in this stage, and its last reason."""
        self.hindered = False
        """The task is paused by something that forbids all motion, and that has not gone yet."""
        self.skill = SKILL_OF_MODE.get(request.mode, "")
        self.excused = ""
        """What speaks against the subtask for the user, if the planner chose it for someone else."""
        self.jog: Jog | None = None
        self.last_safe = SafeState()
        self.observer = PhaseEstimator()
        self.gate, self.budget = Gate(period_at(self.now.period), self.contracts), 0
        self.touching = False

    @property
    def step(self) -> TaskStep | None:
        """The one in hand. An instruction that fits no kind has none."""
        steps, directive = self.subtask.steps if self.subtask else (), self.place.directive
        return steps[directive.step_in_hand if steps == directive.steps else 0] if steps else None

    @property
    def kind(self) -> Kind | None:
        return self.place.kinds[self.step.kind] if self.step else None

    @property
    def contracts(self) -> dict[Phase, Contract]:
        """Without a kind, only the observations' age is watched."""
        return self.kind.contracts if self.kind else {"approach": Contract()}

    @property
    def repair(self) -> str:
        """The skill that recovery would use, if any."""
        skill = self.kind.repair if self.kind else "retrace"
        return skill if self.place.recovery and skill != "none" else ""

    @property
    def moving(self) -> bool:
        return self.stage in _LEASES

    def update(self, **changes: Any) -> None:
        self.status = replace(self.status, **changes)

    def tell(self, source: str, text: str, operator: str = "") -> None:
        step, time, state = self.now.step, self.now.time, self.status.state
        event = Event(step=step, time=time, source=source, text=text, state=state, operator=operator)
        self.update(**self.now.stamp, events=(*self.status.events, event))

    def lease(self, **terms: Any) -> None:
        """Raises the epoch, so that nothing made before can move the arm."""
        old = self.place.directive
        self.place.directive = replace(
            replace(old, epoch=old.epoch + 1, owner="nobody", skill="", jog_to=()), **terms
        )

    def enter(self, stage: Stage, reason: str = "", timeout: float | None = None) -> None:
        if self.moving:
            self.interrupted = self.stage
        self._become(STATE_OF[stage], reason=reason)
        self.stage, self.since = stage, self.now.time
        self.held_up_s, self.hindered = 0.0, False
        self.deadline = self.now.time + (self._timeout() if timeout is None else timeout)
        subtask = self.subtask.id if self.subtask else ""
        self.update(stage=stage, deadline=self.deadline, allowed=(), subtask=subtask)
        speed_limit = self.subtask.speed_limit if self.subtask else Directive.speed_limit
        skill = {"running a skill": self.skill, "recovering": self.repair}.get(stage, "")
        self.lease(speed_limit=speed_limit, **{"skill": skill} | _LEASES.get(stage, {}))

    def attempt(self, subtask: Subtask) -> None:
        """Gives the policy a fresh start."""
        keys = "instruction", "target", "target_id", "destination", "destination_id", "contacts", "grip_force"
        job = {key: getattr(subtask, key) for key in (*keys, "steps")}
        self.lease(attempt=self.place.directive.attempt + 1, **job)
        self.take_up(self.place.directive.step_in_hand)
        self.enter("acting")

    def take_up(self, index: int) -> None:
        """Lets the hand touch what the steps' kinds allow. The epoch stays, and the policy goes on."""
        assert self.subtask is not None
        steps, contacts = self.subtask.steps, list(self.subtask.contacts)
        if not steps:
            return
        own = {"target": "", "destination": ""}
        for number, step in enumerate(steps):
            touched: dict[str, str] = {
                role: getattr(step, role) for role in self.place.kinds[step.kind].touches
            }
            own |= touched if number == index else {}
            contacts += touched.values() if number != index or not step.carried else ()
        terms: dict[str, Any] = own | {"contacts": tuple(dict.fromkeys(filter(None, contacts)))}
        self.place.directive = replace(self.place.directive, step_in_hand=index, **terms)
        self.place.in_hand, self.gate.contracts = steps[index].target, self.contracts

    def renew_gate(self) -> None:
        self.gate, self.budget = Gate(period_at(self.now.period), self.contracts), self.budget + 1
        self.update(controller="running", observed=True)

    def wait_for_human(self, stage: Stage, source: str, reason: str, operator: str = "") -> None:
        """The arm brakes and keeps its grip."""
        self.enter(stage, reason)
        self.tell(source, reason, operator)

    def end(self, state: TaskState, code: ResultCode, reason: str = "") -> None:
        planner_knows = code in ("done", "question", "declined", "planner_error") and self.subtask is None
        if self.request.planned and not planner_knows:
            self.place.queries.append(
                Query(request=self.request, round=self.round, seen=(), done=self.status.done, ended=reason)
            )
        if self.status.touches:
            reason = (
                f"{reason} The arm met something unexpected: {'; '.join(self.status.touches[:3])}.".strip()
            )
        self._become(state, code=code, reason=reason, retry=code in _WORTH_A_RETRY, last_safe=self.last_safe)
        self.tell(
            "executive", reason or ("Awaits an answer." if code == "question" else f"{state.capitalize()}.")
        )
        self.lease()

    def _become(self, state: TaskState, **changes: Any) -> None:
        check_transition(self.status.state, state)
        self.update(state=state, **changes)

    def _timeout(self) -> float:
        if self.status.state in ("paused", "needs_human"):
            return max(self.place.operator_timeout_s, _TIMEOUTS_S["braking"])
        if self.stage in ("looking", "revalidating"):
            return self.place.look_s
        if self.subtask and self.stage == "acting":
            return self.subtask.timeout_s
        return _TIMEOUTS_S.get(self.stage, _MOVE_TIMEOUT_S)
