"""What a task does in each stage, and which stage comes next."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from carryon.errors import CarryOnError
from carryon.memory.user_names import new_user_notice
from carryon.messages.planning import Query, Seen
from carryon.world.relations import centre

from .admission.instruction import literal_plan, with_steps
from .admission.validation import HOW_TO_TEACH, malformed, objection, unseen_things
from .inputs import Inputs
from .lifecycle import Stage
from .recovering import current_report, keep_measurements, narrate, recover
from .task import Task

MAX_ROUNDS, MAX_REPLANS = 50, 1
NEAR_HOME = 0.3
TARGET_LOST_S = 2.0


def observe(task: Task) -> None:
    """Leads to a new plan, made on a fresh view that the arm does not block."""
    task.subtask = None
    task.enter("looking")


def _new(task: Task, inputs: Inputs) -> None:
    if task.now.time == task.since:
        return  # in lock-step this state may be older than the request
    if inputs.state.stopped and task.request.mode != "plan":
        reason = "The software stop was latched, so nothing started. Clear it, and ask again."
        task.end("rejected", "invalid_candidate", reason)
    elif inputs.state.refusal and task.request.mode not in ("plan", "manual"):
        task.end("rejected", "invalid_candidate", f"Nothing started. The arm said: {inputs.state.refusal}.")
    elif task.request.mode == "manual":
        task.wait_for_human("paused", "executive", "Waiting for the operator.")
    elif task.skill:
        observe(task)
    else:
        _meet_the_user(task)


def _meet_the_user(task: Task) -> None:
    try:
        task.update(new_user=task.place.diets.is_new(task.request.user))
    except CarryOnError as error:
        task.end("rejected", "invalid_candidate", str(error))
        return
    if task.status.new_user and (notice := new_user_notice(task.request.user)):
        task.tell("executive", notice)
    observe(task)


def _looking(task: Task, inputs: Inputs) -> None:
    sightings, request, state = inputs.fresh_sightings, task.request, inputs.state
    if (
        sightings is None
        or sightings.time < task.since
        or (task.plan and not set(task.plan.look_for) <= set(sightings.looked_for))
        or task.observer.signals.scene_age > 2 * inputs.period
    ):
        return
    held = task.place.in_hand if task.observer.loaded else ""
    if task.skill:
        task.lease(target=held)
        task.enter("running a skill")
        return
    away = (
        not task.place.shadow
        and not task.observer.loaded
        and np.abs(state.joints - task.place.robot.home).max() > NEAR_HOME
    )
    if request.mode == "run" and away and not task.view_cleared:
        task.view_cleared = True
        task.enter("clearing view")
        return
    task.view_cleared = False
    task.enter("planning")
    task.planned_at = {(each.name, each.id): centre(each.points) for each in sightings.objects}
    task.update(seen=tuple(dict.fromkeys(name for name, _ in task.planned_at)))
    task.round += 1
    task.plan = None if request.planned else literal_plan(request, task.place.names, task.place.kinds)
    if task.plan is None:
        seen = tuple(map(Seen.of, sightings.objects))
        query = Query(
            request=request,
            round=task.round,
            seen=seen,
            blocked=task.blocked,
            held=held,
            done=task.status.done,
            subtasks=task.status.subtasks,
        )
        task.place.queries.append(query)
    task.blocked = ""


def _planning(task: Task, inputs: Inputs) -> None:
    if (plan := task.plan) is None:
        return
    if plan.reply and plan.reply != task.status.reply:
        task.tell("planner", plan.reply)
    task.update(
        decision=plan.decision, reply=plan.reply, subtasks=plan.subtasks, conversation=plan.conversation
    )
    subtask = next((subtask for subtask in plan.subtasks if subtask.id == plan.next), None)
    if plan.error or task.round > MAX_ROUNDS:
        task.end("failed", "planner_error", plan.error or f"The plan did not end within {MAX_ROUNDS} rounds.")
    elif plan.look_for:
        observe(task)
    elif plan.decision == "ask" and subtask is None:
        task.end("needs_human", "question")
    elif plan.decision == "decline" and subtask is None:
        task.end("rejected", "declined")
    elif subtask is None and task.status.done and inputs.verdict and inputs.verdict.status == "failed":
        task.update(placed="no")
        task.end("failed", "gave_up", f"The placement did not last: {inputs.verdict.evidence}.")
    elif task.request.mode == "plan":
        word = "Noted" if plan.decision == "noted" else "Planned"
        task.end("succeeded", "done", f"{word}. Nothing has moved.")
    elif plan.set_down:
        task.skill = "set down"
        observe(task)
    elif subtask is None:
        task.update(
            moved=task.status.moved or any(done.target for done in plan.subtasks)
        )  # by another station
        load = f" The gripper still holds the {task.place.in_hand or 'load'}." if task.observer.loaded else ""
        task.end("succeeded", "done", "" if task.status.moved else f"Nothing has moved.{load}")
    else:
        task.subtask = with_steps(subtask, task.place.names, task.place.kinds)
        task.retries, task.interrupted = 0, "new"
        task.excused = _unsuitable(task, inputs) if task.request.planned else ""
        _validate(task, inputs)


def _revalidating(task: Task, inputs: Inputs) -> None:
    if (
        inputs.sightings
        and inputs.sightings.time >= task.since
        and task.observer.signals.scene_age <= 2 * inputs.period
    ):
        _validate(task, inputs)


def _unsuitable(task: Task, inputs: Inputs) -> str:
    assert task.subtask is not None
    return task.place.diets.refusal(task.request, task.subtask, inputs.sightings)


def _validate(task: Task, inputs: Inputs) -> None:
    """Starts the subtask, or resumes it, if nothing speaks against it."""
    subtask = task.subtask
    assert subtask is not None
    if task.interrupted == "new":
        task.lease(steps=(), step_in_hand=0)
        unseen = unseen_things(task, inputs)
        if unseen and not task.place.shielded and task.request.mode == "instruction":
            task.tell("executive", f"The {unseen[0]} is not in view, so the policy runs unjudged.")
            task.subtask = subtask = replace(subtask, target="", destination="", steps=())
    # Recovery makes its own checks of a scene in which something has gone wrong.
    repairs = task.request.mode == "recover" and task.interrupted == "new" and task.step
    if task.interrupted == "setting down":
        task.renew_gate()
        task.enter("setting down")
    elif (refusal := _unsuitable(task, inputs)) not in ("", task.excused):
        task.update(decision="decline", reply=refusal)
        task.end("rejected", "declined", refusal)
    elif found := malformed(subtask, task.place.robot) or (None if repairs else objection(task, inputs)):
        if found.human_can_help:
            task.wait_for_human("asking for help", "executive", found.reason)
        else:
            task.end("rejected", "invalid_candidate", found.reason)
    elif task.interrupted in ("acting", "recovering"):
        task.renew_gate()
        task.enter(task.interrupted)
        task.tell("executive", f"Validated again: goes on in the phase '{task.observer.phase}'.")
    else:
        task.renew_gate()
        task.place.in_hand, task.planned_at = subtask.target, {}
        task.update(placed="unknown")
        task.lease(subtask=task.place.directive.subtask + 1)
        task.attempt(subtask)
        if repairs and task.repair:
            recover(task, "the request asks for a recovery")
        else:
            task.tell("vla", f"Begins: {subtask.instruction}.")


def _acting(task: Task, inputs: Inputs) -> None:
    assert task.subtask is not None
    verdict = (
        inputs.verdict if inputs.verdict and inputs.verdict.epoch == task.place.directive.epoch else None
    )
    steps, in_hand = task.subtask.steps, task.place.directive.step_in_hand
    if verdict and verdict.step_in_hand != in_hand and verdict.step_in_hand < len(steps):
        task.take_up(verdict.step_in_hand)
        step = steps[verdict.step_in_hand]
        task.tell(
            "judge", f"Step {verdict.step_in_hand + 1} of {len(steps)}: {step.kind}, with the {step.target}."
        )
    if verdict and verdict.status == "success":
        task.update(placed="yes", moved=True)
        task.tell("judge", f"Success: {verdict.evidence}.")
        task.update(done=(*task.status.done, task.subtask.id))
        if task.request.planned:
            observe(task)
        else:
            task.end("succeeded", "done")
    elif task.observer.signals.action_age > task.place.patience_s:
        why = inputs.release.reason if inputs.release else ""
        task.wait_for_human(
            "asking for help",
            "vla",
            f"The policy has proposed nothing for {task.place.patience_s:.0f} s. {why}".strip(),
        )
    elif task.place.shadow:
        pass
    elif not task.step:
        if verdict and verdict.status == "failed":
            task.end("failed", "gave_up", f"The judge saw a failure: {verdict.evidence}.")
        elif verdict and verdict.stalled:
            ask_for_a_verdict(task, "The arm has come to rest.")
    elif not task.repair:
        pass  # The policy keeps the arm until the time-out, for it may repair a failure itself.
    elif verdict and verdict.status == "failed":
        task.tell("judge", f"Failed: {verdict.evidence}.")
        recover(task, verdict.evidence)
    elif (
        task.step.carried
        and task.observer.phase == "approach"
        and task.observer.target_unseen_s > TARGET_LOST_S
    ):
        task.tell("executive", f"The {task.step.target} is no longer in view.")
        recover(task, f"the {task.step.target} is not in view")


def _recovering(task: Task, inputs: Inputs) -> None:
    assert task.subtask is not None
    if (report := current_report(task, inputs)) is None:
        return
    keep_measurements(task, report)
    if report.status == "running":
        narrate(task, report)
    elif report.status == "failed" and task.no_way:
        task.tell("recovery", f"Finds no other way: {report.detail}.")
        no_way_through(task, task.no_way)
    elif report.hopeless:
        task.tell("recovery", f"Gives up: {report.detail}.")
        task.end("failed", "gave_up", f"Cannot recover: {report.detail}.")
    else:
        # As in the paper, the policy goes on after a failed recovery too, and the judge may call for another.
        outcome = f"Failed: {report.detail}. " if report.status == "failed" else ""
        task.tell("recovery", f"{outcome}Hands the arm back to the policy.")
        task.attempt(task.subtask)


def no_way_through(task: Task, reason: str) -> None:
    if task.subtask and task.step and task.replans < MAX_REPLANS:
        task.replans, task.blocked = task.replans + 1, task.subtask.id
        task.tell("executive", f"{reason} Asks for a new plan.")
        observe(task)
    else:
        unnamed = task.subtask and not task.step
        advice = f" If the task is to touch a thing that has no name, {HOW_TO_TEACH}" if unnamed else ""
        task.end("failed", "blocked", reason + advice)


def ask_for_a_verdict(task: Task, why: str) -> None:
    task.wait_for_human(
        "asking for help", "judge", f"{why} Only an operator can say whether the task is done."
    )


def _using_a_skill(task: Task, inputs: Inputs) -> None:
    if (report := current_report(task, inputs)) is None:
        return
    if report.status == "running":
        if task.stage != "clearing view":
            narrate(task, report)
    elif task.stage == "clearing view":
        observe(task)
    elif task.stage == "running a skill" and report.status == "done":
        task.update(moved=True)
        task.end("succeeded", "done")
    elif task.stage == "running a skill":
        task.end("failed", "gave_up", f"Cannot do it: {report.detail}.")
    elif report.status == "done":
        task.end("failed", "abnormal_contact", "The grip was abnormal, so the load was set down.")
    else:
        task.wait_for_human("asking for help", "recovery", f"Cannot set the load down: {report.detail}.")


def _waiting_for_a_human(task: Task, inputs: Inputs) -> None:
    if task.place.operator_timeout_s == 0 and inputs.at_rest:
        give_up_waiting(task)
    elif task.hindered and not inputs.hindrance:
        task.hindered = False
        task.update(reason="Nothing forbids motion any more. Resume the task, or cancel it.")
        task.tell("executive", task.status.reason)


def give_up_waiting(task: Task) -> None:
    task.end("needs_human", "no_operator", f"{task.status.reason} No operator came.")


def _taken_over(task: Task, inputs: Inputs) -> None:
    directive = task.place.directive
    if directive.owner != "operator" or task.jog is None:
        return
    release = inputs.release if inputs.release and inputs.release.epoch == directive.epoch else None
    end = task.jog.end(inputs.state, release, current_report(task, inputs), task.observer.blind)
    if end is not None:
        task.lease()
    if end:
        task.update(jog_end=end)
        task.tell("executive", end)


def _braking(task: Task, inputs: Inputs) -> None:
    # The first state after the cancel may have been measured before the arm heard of it.
    if task.now.time > task.since + 1.5 * inputs.period and inputs.at_rest:
        if task.place.shadow:
            task.end("canceled", "shadow", "This was shadow mode: nothing has moved.")
        else:
            task.end("canceled", "canceled", "Canceled, and the arm is at rest.")


STEPS: dict[Stage, Callable[[Task, Inputs], None]] = {
    "new": _new,
    "looking": _looking,
    "planning": _planning,
    "revalidating": _revalidating,
    "clearing view": _using_a_skill,
    "acting": _acting,
    "recovering": _recovering,
    "setting down": _using_a_skill,
    "running a skill": _using_a_skill,
    "holding": lambda task, inputs: None,
    "paused": _waiting_for_a_human,
    "taken over": _taken_over,
    "asking for help": _waiting_for_a_human,
    "braking": _braking,
}
