"""What interrupts a task whatever its stage. The first guard that trips takes the step."""

from collections.abc import Callable

from carryon.messages.tasks import SafeState

from .inputs import Inputs
from .recovering import current_report, recover
from .stages import ask_for_a_verdict, give_up_waiting, no_way_through, observe
from .task import MAX_EVENTS, Task

INTERVENTION_GAP_S = 1.0
"""Changes by the shield that lie closer together than this count as one intervention."""


def note_touch(task: Task, inputs: Inputs) -> None:
    """It interrupts nothing, as the shield has stopped the arm and put the touch on its map."""
    release = inputs.release
    touched = release.touched.rstrip(".") if release and task.stage != "new" else ""
    if touched and not task.touching:
        task.update(touches=(*task.status.touches, touched))
        task.tell("shield", f"An unexpected touch: {touched}.")
    task.touching = bool(touched)


def _arm_fault(task: Task, inputs: Inputs) -> bool:
    if tripped := bool(inputs.state.fault) and task.place.directive.owner != "nobody":
        task.end("faulted", "arm_fault", f"The arm stopped: {inputs.state.fault}.")
    return tripped


def _deadline(task: Task, inputs: Inputs) -> bool:
    if task.now.time <= task.deadline:
        return False
    if task.stage == "braking":
        task.end("faulted", "cancel_timeout", "The arm did not come to rest after the cancel.")
    elif task.stage == "taken over":
        task.wait_for_human("paused", "executive", f"The takeover by {task.status.operator_id} has run out.")
    elif task.stage in ("paused", "asking for help"):
        give_up_waiting(task)
    elif task.stage in ("looking", "revalidating"):
        task.wait_for_human("asking for help", "executive", "There is no fresh view of the scene.")
    elif task.place.shadow and task.moving:
        task.enter("braking")
    elif task.stage == "acting" and task.subtask and not task.step:
        fault = inputs.release.reason if inputs.release and not inputs.release.proposed else ""
        ask_for_a_verdict(task, f"The policy's time is up. {fault}".strip())
    else:
        task.end("failed", "timeout", f"Timed out while {task.stage}: {_delay(task, inputs)}.")
    return True


def _delay(task: Task, inputs: Inputs) -> str:
    """What kept the stage from ending in time."""
    if task.stage == "planning":
        return "the planner did not answer"
    if task.stage == "acting":
        cause = f"the policy got no further than the phase '{task.observer.phase}'"
    else:
        report = current_report(task, inputs)
        cause = f"the skill got no further than '{report.stage}'" if report else "the skill did not answer"
    if not task.held_up_s:
        return cause
    share = f"{task.held_up_s:.1f} of {task.now.time - task.since:.0f} s"
    return f"the shield held the arm up for {share} ({task.held_up_by}), and {cause}"


def _too_long(task: Task, inputs: Inputs) -> bool:
    if tripped := len(task.status.events) > MAX_EVENTS and task.stage != "braking":
        task.enter("braking")
        task.tell("executive", f"Canceling, as a task has at most {MAX_EVENTS} events.")
    return tripped


def _stop_or_intruder(task: Task, inputs: Inputs) -> bool:
    at_work = task.status.state in ("validating", "executing") and task.request.mode != "plan"
    # A stop counts even if it was cleared before any state could show it.
    stopped, task.stops = inputs.state.stops > task.stops, inputs.state.stops
    reason = inputs.hindrance or ("The software stop was used." if stopped else "")
    if not reason or not (at_work or task.place.directive.owner == "operator"):
        return False
    task.wait_for_human("paused", "executive", reason)
    task.hindered = True
    return True


def _shield(task: Task, inputs: Inputs) -> bool:
    release = inputs.release
    if not (release and release.intervened and release.epoch == task.place.directive.epoch):
        return False
    if release.time - task.intervened > INTERVENTION_GAP_S:
        task.update(shield_interventions=task.status.shield_interventions + 1)
        task.tell("shield", f"Intervenes ({release.action}): {release.reason}.")
    task.intervened = release.time
    task.held_up_s, task.held_up_by = task.held_up_s + inputs.state.period, release.reason
    if release.action != "blocked" or not task.moving or task.stage == "recovering":  # it tries other ways
        return False
    reason = f"There is no way through: {release.reason.removeprefix('no way through: ')}."
    if task.stage == "clearing view":
        observe(task)
    elif task.stage == "setting down":
        task.wait_for_human("asking for help", "shield", reason)
    elif task.stage == "acting" and task.subtask and task.repair and task.retries < task.subtask.retries:
        task.tell("executive", reason)
        recover(task, release.reason)
        task.no_way = reason
    else:
        no_way_through(task, reason)
    return True


def _gate(task: Task, inputs: Inputs) -> bool:
    if not task.moving and task.stage != "holding":
        return False
    gate, state, before = task.gate, inputs.state, task.gate.controller
    # Recovery checks its own grip, and a load that has gone is the judge's matter.
    lost = inputs.verdict is not None and inputs.verdict.status == "failed"
    acting = (task.interrupted if task.stage == "holding" else task.stage) == "acting"
    carrying, contract = acting and task.observer.loaded and not lost, gate.contracts.get(task.observer.phase)
    phase = task.observer.phase if contract and (carrying or not contract.grip) else "approach"
    if task.stage == "holding" and not carrying:
        gate.phase = phase  # a load lost during the hold cannot give the evidence that its phase asks for
    if gate.update(state.time, phase, task.observer.packet) == before:
        if before == "running" and not gate.broken:
            task.last_safe = SafeState(
                time=state.time, phase=phase, joints=tuple(state.joints), grasping=task.observer.loaded
            )
        return False
    task.update(controller=gate.controller, observed=gate.controller == "running")
    cause = "the observations are stale" if gate.stale else "the grip doesn't meet the phase's contract"
    if gate.controller == "hold":
        task.update(holds=task.status.holds + 1)
        task.enter("holding", cause)
        task.tell("executive", f"Holds in the phase '{gate.phase}': {cause}.")
    elif gate.controller == "running":
        task.enter(task.interrupted)
        task.tell("executive", f"Resumes the phase '{gate.phase}' on fresh evidence.")
    elif not gate.broken:
        task.wait_for_human(
            "asking for help", "executive", "Observation is lost. The arm rests, and keeps its grip."
        )
    else:
        task.tell("executive", f"Aborts the phase '{gate.phase}': {cause}.")
        task.renew_gate()
        task.update(controller="aborted")
        task.enter("setting down")
    return True


GUARDS: tuple[Callable[[Task, Inputs], bool], ...] = (
    _arm_fault,
    _deadline,
    _too_long,
    _stop_or_intruder,
    _gate,
    _shield,
)
