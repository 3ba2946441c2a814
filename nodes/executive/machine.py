"""The executive. It has no I/O and no clock: messages go in, and `drain` gives the messages to send."""

from dataclasses import replace

from carryon.conventions import lease_s
from carryon.messages.control import Directive
from carryon.messages.planning import Plan, Query, Request
from carryon.messages.tasks import Command, Reply, Status, Supervision

from .commands import obey
from .guards import GUARDS, note_touch
from .inputs import Inputs
from .stages import STEPS
from .task import Task, Workplace

FEEDBACK_STEPS = 10
REVISION_S = 1.0
"""How long the judge must hold another view of a finished placement before the record follows."""
MAX_REVISIONS = 20

Outgoing = Directive | Supervision | Query | Status | Reply


class Executive:
    def __init__(self, place: Workplace) -> None:
        self._place = place
        self._request: Request | None = None
        self._task: Task | None = None
        """The open task, or else the last one."""
        self._inputs: Inputs | None = None
        self._outbox: list[Outgoing] = []
        self._reply = Reply(number=-1, code="refused")
        self._agreed = 0.0
        self._revisions = self._judge_tokens = 0

    @property
    def waiting(self) -> bool:
        """Nothing can happen before a request or a plan comes, so the lock-step clock stands still."""
        task = self._open_task
        return self._request is None if task is None else task.stage == "planning" and task.plan is None

    @property
    def _open_task(self) -> Task | None:
        return self._task if self._task and not self._task.status.ended else None

    def drain(self) -> list[Outgoing]:
        """Directives come first, as the fast path waits for them."""
        outgoing: list[Outgoing] = [*self._outbox, *self._place.queries]
        outgoing.sort(key=lambda message: not isinstance(message, Directive))
        self._outbox.clear()
        self._place.queries.clear()
        return outgoing

    def submit(self, request: Request) -> None:
        """The task begins with the next step."""
        if self._open_task is None:
            self._request = request

    def accept(self, plan: Plan) -> None:
        task = self._open_task
        if task and (plan.task_id, plan.round) == (task.request.task_id, task.round):
            task.plan = plan

    def command(self, command: Command) -> None:
        """Takes effect at once, not at the next step. The console repeats a command until it is answered."""
        if self._request and command.task_id == self._request.task_id:
            return
        if command.number > self._reply.number:
            task, refusal = self._open_task, "The task is not running."
            if task and self._inputs and task.request.task_id == command.task_id:
                refusal = obey(task, command, self._inputs)
                if not refusal:
                    self._outbox += [self._directive(self._inputs, task), task.status]
            self._reply = Reply(
                number=command.number, code="refused" if refusal else "accepted", reason=refusal
            )
        self._outbox.append(self._reply)

    def step(self, inputs: Inputs) -> None:
        """Advances the task by one step, and renews the lease."""
        self._inputs, now = inputs, inputs.state
        if self._request:
            self._task, self._revisions = Task(self._request, self._place, now), 0
            old = self._place.directive
            self._place.directive = Directive(subtask=old.subtask, attempt=old.attempt, epoch=old.epoch + 1)
            self._task.tell("executive", f"{self._request.user}: “{self._request.text}”")
            self._request = None
        task, supervision = self._open_task, Supervision(**now.stamp)
        if task:
            task.now, before = now, (len(task.status.events), task.stage)
            task.observer.update(inputs, self._place.directive)
            if inputs.verdict and inputs.verdict.tokens > self._judge_tokens:
                task.update(tokens=task.status.tokens + inputs.verdict.tokens - self._judge_tokens)
                self._judge_tokens = inputs.verdict.tokens
            note_touch(task, inputs)
            if not any(guard(task, inputs) for guard in GUARDS):
                STEPS[task.stage](task, inputs)
            if (len(task.status.events), task.stage) != before or now.step % FEEDBACK_STEPS == 0:
                phase = task.gate.phase if task.stage == "holding" else task.observer.phase
                phase = phase if phase in task.contracts else "approach"
                task.update(**now.stamp, phase=phase, signals=task.observer.signals, last_safe=task.last_safe)
                self._outbox.append(task.status)
            gate = task.gate
            supervision = replace(supervision, phase=gate.phase, contract=gate.contract, budget=task.budget)
            supervision = replace(supervision, controller=gate.controller, packet=task.observer.packet)
        self._outbox += [self._directive(inputs, task), supervision]
        if self._task and self._task.status.done and self._place.directive.steps:
            self._watch_placement(self._task, inputs)

    def _directive(self, inputs: Inputs, task: Task | None) -> Directive:
        task_id = task.request.task_id if task and task.request.mode != "plan" else ""
        now, directive = inputs.state, self._place.directive
        expires, speed_limit = now.time + lease_s(now.period), min(directive.speed_limit, now.speed_limit)
        return replace(directive, **now.stamp, expires=expires, speed_limit=speed_limit, task_id=task_id)

    def _watch_placement(self, task: Task, inputs: Inputs) -> None:
        """A completion can be revoked: a push makes it `no`, and silence makes it `unknown`."""
        verdict, now = inputs.verdict, inputs.state
        fresh = inputs.fresh_sightings is not None
        placed = {"success": "yes", "failed": "no"}.get(
            verdict.status if verdict and fresh else "", "unknown"
        )
        if placed == task.status.placed or task.status.code != "done" or now.trial != task.status.trial:
            self._agreed = now.time
        elif now.time - self._agreed > REVISION_S and self._revisions < MAX_REVISIONS:
            task.now, self._revisions = now, self._revisions + 1
            task.update(placed=placed)
            evidence = verdict.evidence if verdict and fresh else "there is no fresh picture"
            task.tell("judge", f"Placed is now '{placed}': {evidence}.")
            self._outbox.append(task.status)
