"""The task state machine. It has no I/O and no clock: messages go in, and `outbox` collects the answers."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from carryon.catalogue import mentioned
from carryon.conventions import PERIOD_S
from carryon.messages.base import Stamped
from carryon.messages.control import Directive, RecoveryReport, Release, Verdict
from carryon.messages.perception import Sightings
from carryon.messages.planning import Plan, Query, Request, Seen, Subtask
from carryon.messages.rig import State
from carryon.messages.tasks import Status, TaskState
from carryon.nodes.executive.task import Task
from carryon.nodes.executive.validation import objection
from carryon.robot.model import HOME

LEASE_S = 3 * PERIOD_S
SUBTASK_TIMEOUT_S = 30.0
"""For each spell of the policy or of recovery."""
LOOK_TIMEOUT_S = 3.0
PLAN_TIMEOUT_S = 900.0
"""The planner may be waiting for another station."""
CANCEL_TIMEOUT_S = 2.0
MAX_RECOVERIES = 3
MAX_ROUNDS = 50
AT_REST_SPEED = 0.02
NEAR_HOME = 0.3
INTERVENTION_GAP_S = 1.0
"""Changes by the shield that lie closer together than this count as one intervention."""

Stage = Literal["clearing view", "looking", "planning", "acting", "recovering", "braking"]


@dataclass(frozen=True)
class Inputs:
    state: State
    sightings: Sightings | None = None
    release: Release | None = None
    verdict: Verdict | None = None
    recovery: RecoveryReport | None = None


class Executive:
    def __init__(self, names: tuple[str, ...], recovery: bool = True) -> None:
        self.outbox: list[Status | Query] = []
        self._names, self._recovery = names, recovery
        self._directive = Directive()
        self._now = Stamped()
        self._task: Task | None = None
        self._stage: Stage | None = None
        self._since = 0.0
        self._plan: Plan | None = None
        self._in_hand = ""

    @property
    def waiting(self) -> bool:
        """Nothing can happen before a request or a plan comes, so the lock-step clock stands still."""
        return self._task is None or (self._stage == "planning" and self._plan is None)

    def submit(self, request: Request) -> None:
        if self._task is None:
            # Pictures go to the planner only: the status is sent again with every event.
            self._task, self._stage = Task(request, Status(request=replace(request, images=()))), None

    def cancel(self, task_id: str) -> None:
        task = self._task
        if task and task.request.task_id == task_id and self._stage != "braking":
            self._enter(task, "braking", CANCEL_TIMEOUT_S, "canceling")
            task.tell(self._now, "executive", "Canceling: the arm brakes.")
            self.outbox.append(task.status)

    def accept(self, plan: Plan) -> None:
        task = self._task
        if task and (plan.task_id, plan.round) == (task.request.task_id, task.round):
            self._plan = plan

    def step(self, inputs: Inputs) -> Directive:
        """Advances the task by one step, and renews the lease."""
        self._now, task, task_id = inputs.state, self._task, ""
        if task:
            before = task.status
            self._advance(task, inputs)
            if task.status is not before:
                self.outbox.append(task.status)
            if before.request.mode != "plan":
                task_id = before.request.task_id
        return replace(self._directive, **self._now.stamp, task_id=task_id, expires=self._now.time + LEASE_S)

    def _advance(self, task: Task, inputs: Inputs) -> None:
        release = inputs.release if inputs.release and inputs.release.epoch == self._directive.epoch else None
        if release and release.intervened:
            self._note_intervention(task, release)
        if self._stage is None:
            task.tell(self._now, "executive", f"{task.request.user}: “{task.request.text}”")
            self._observe(task, inputs.state)
        elif inputs.state.fault and self._directive.owner != "nobody":
            self._end(task, "faulted", f"The arm stopped: {inputs.state.fault}.")
        elif release and release.action == "blocked":
            self._end(task, "failed", f"There is no way through: {release.reason}.")
        elif self._now.time > task.deadline:
            self._end(
                task, "faulted" if self._stage == "braking" else "failed", f"Timed out while {self._stage}."
            )
        elif self._stage == "braking":
            if (
                self._now.time > self._since + LEASE_S
                and np.abs(inputs.state.joint_velocities).max() < AT_REST_SPEED
            ):
                self._end(task, "canceled", "Canceled, and the arm is at rest.")
        elif self._stage == "looking":
            if inputs.sightings and inputs.sightings.time >= self._since:
                self._ask(task, inputs.sightings)
        elif self._stage == "planning":
            if self._plan and inputs.sightings:
                self._follow(task, self._plan, inputs.state, inputs.sightings)
        elif self._stage == "acting":
            if inputs.verdict and inputs.verdict.epoch == self._directive.epoch:
                self._hear_judge(task, inputs.verdict, inputs.state)
        elif inputs.recovery and inputs.recovery.epoch == self._directive.epoch:
            self._hear_recovery(task, inputs.recovery)

    def _enter(self, task: Task, stage: Stage, timeout: float, state: TaskState, **lease: Any) -> None:
        """Every stage has an epoch of its own, so nothing made for an earlier one can move the arm."""
        self._stage, self._since, task.deadline = stage, self._now.time, self._now.time + timeout
        self._directive = Directive(epoch=self._directive.epoch + 1, subtask=self._directive.subtask, **lease)
        if task.status.state != state:
            task.update(state=state)

    def _hand_over(self, task: Task, stage: Stage, **lease: Any) -> None:
        assert task.subtask is not None
        job = {key: getattr(task.subtask, key) for key in ("instruction", "target", "destination")}
        self._enter(task, stage, SUBTASK_TIMEOUT_S, "executing", **job, **lease)

    def _observe(self, task: Task, state: State) -> None:
        """The planner needs a fresh view that the arm doesn't block."""
        if (
            task.request.mode == "run"
            and not state.grasping
            and np.abs(state.joints - HOME).max() > NEAR_HOME
        ):
            self._enter(task, "clearing view", SUBTASK_TIMEOUT_S, "executing", owner="recovery", skill="look")
        else:
            self._enter(task, "looking", LOOK_TIMEOUT_S, "validating")

    def _ask(self, task: Task, sightings: Sightings) -> None:
        request = task.request
        self._enter(task, "planning", PLAN_TIMEOUT_S, "validating")
        self._plan = None
        if request.mode == "instruction":
            self._plan = _literal_plan(request, self._names)
            return
        seen = tuple(
            Seen(
                name=s.name, confidence=s.confidence, low=tuple(s.points.min(0)), high=tuple(s.points.max(0))
            )
            for s in sightings.objects
        )
        task.update(seen=tuple(s.name for s in seen))
        self.outbox.append(Query(request=request, round=task.round, seen=seen, done=task.done))

    def _follow(self, task: Task, plan: Plan, state: State, sightings: Sightings) -> None:
        if plan.reply and plan.reply != task.status.reply:
            task.tell(self._now, "planner", plan.reply)
        task.update(
            decision=plan.decision, reply=plan.reply, subtasks=plan.subtasks, conversation=plan.conversation
        )
        task.subtask = next((subtask for subtask in plan.subtasks if subtask.id == plan.next), None)
        task.round += 1
        if plan.error or task.round > MAX_ROUNDS:
            self._end(task, "failed", plan.error or f"The plan did not end within {MAX_ROUNDS} subtasks.")
        elif task.subtask is None or task.request.mode == "plan":
            ends: dict[str, TaskState] = {"ask": "needs_human", "decline": "rejected"}
            self._end(task, ends.get(plan.decision, "succeeded"), "")
        elif reason := objection(task.subtask, state, sightings, self._in_hand):
            self._end(task, "rejected", reason)
        else:
            self._directive = replace(self._directive, subtask=self._directive.subtask + 1)
            self._in_hand, task.recoveries_left = task.subtask.target, MAX_RECOVERIES
            self._hand_over(task, "acting", owner="policy")
            task.tell(self._now, "vla", f"Begins: {task.subtask.instruction}.")

    def _hear_judge(self, task: Task, verdict: Verdict, state: State) -> None:
        assert task.subtask is not None
        if verdict.status == "success":
            task.tell(self._now, "judge", f"Success: {verdict.evidence}.")
            task.done += (task.subtask.id,)
            if task.request.mode == "instruction":
                self._end(task, "succeeded", "")
            else:
                self._observe(task, state)
        # Without recovery the policy keeps the arm until the time-out, for it may repair the failure itself.
        elif verdict.status == "failed" and self._recovery:
            task.tell(self._now, "judge", f"Failed: {verdict.evidence}.")
            self._recover(task, verdict.evidence)

    def _recover(self, task: Task, cause: str) -> None:
        if task.recoveries_left == 0:
            self._end(task, "failed", f"After {MAX_RECOVERIES} recoveries, {cause}.")
            return
        task.recoveries_left, task.told = task.recoveries_left - 1, ""
        task.update(recoveries=task.status.recoveries + 1)
        self._hand_over(task, "recovering", owner="recovery", skill="regrasp")

    def _hear_recovery(self, task: Task, report: RecoveryReport) -> None:
        if self._stage == "clearing view":
            if report.status != "running":
                self._enter(task, "looking", LOOK_TIMEOUT_S, "validating")
        elif report.status == "done":
            task.tell(self._now, "recovery", "Hands the arm back to the policy.")
            self._hand_over(task, "acting", owner="policy")
        elif report.status == "failed":
            task.tell(self._now, "recovery", f"Failed: {report.detail}.")
            self._recover(task, report.detail)
        elif report.stage != task.told:
            task.told = report.stage
            task.tell(self._now, "recovery", f"{report.stage.capitalize()}.")

    def _note_intervention(self, task: Task, release: Release) -> None:
        if release.time - task.intervened > INTERVENTION_GAP_S:
            task.update(shield_interventions=task.status.shield_interventions + 1)
            task.tell(self._now, "shield", f"Intervenes ({release.action}): {release.reason}.")
        task.intervened = release.time

    def _end(self, task: Task, state: TaskState, reason: str) -> None:
        request = task.request
        if request.mode != "instruction" and (reason or self._stage != "planning"):
            self.outbox.append(
                Query(request=request, round=task.round, seen=(), done=task.done, ended=reason)
            )
        task.update(state=state, reason=reason)
        task.tell(self._now, "executive", reason or f"{state.replace('_', ' ').capitalize()}.")
        self._directive = Directive(epoch=self._directive.epoch + 1, subtask=self._directive.subtask)
        self._task = None


def _literal_plan(request: Request, names: tuple[str, ...]) -> Plan:
    """The instruction itself as the only subtask: it moves the first thing it names to the last."""
    plan = Plan(task_id=request.task_id, round=0, decision="act", reply="")
    named = mentioned(request.text, names)
    if len(named) < 2:
        return replace(
            plan, error=f"The instruction must name an object and a destination of: {', '.join(names)}."
        )
    subtask = Subtask(id="1", instruction=request.text, target=named[0], destination=named[-1])
    return replace(plan, subtasks=(subtask,), next=subtask.id)
