"""What clients and operators may ask of a task. Each command returns why it is refused, or nothing."""

from collections.abc import Callable
from dataclasses import replace
from typing import get_args

import numpy as np

from carryon.errors import unknown_choice
from carryon.messages.tasks import Command, Permission
from carryon.world.catalogue import plain

from .inputs import Inputs
from .jogging import Jog
from .stages import observe
from .task import Task

MAX_JOG, JOG_SPEED = 0.1, 0.1
JOG_LEASE_S = 0.4
MAX_TAKEOVER_S = 3600.0


def obey(task: Task, command: Command, inputs: Inputs) -> str:
    if command.kind == "note":  # it only adds an event, so it suits every stage
        task.tell("operator", command.reason, command.operator)
        return ""
    if task.stage == "braking":
        return "" if command.kind == "cancel" else "The task is being canceled."
    if not command.only_brakes and not command.operator.strip():
        return "This needs the operator's identity."
    if command.kind != "cancel" and task.request.mode == "plan":
        return "This task only plans."
    if task.stage == "taken over" and not command.only_brakes and command.operator != task.status.operator_id:
        return f"{task.status.operator_id} has taken this task over."
    if command.kind in get_args(Permission) and not (
        task.stage == "taken over" and command.kind in task.status.allowed
    ):
        return f"This needs a takeover that allows {command.kind}."
    return _COMMANDS[command.kind](task, command, inputs)


def _because(command: Command) -> str:
    return f": {command.reason}" if command.reason else ""


def _cancel(task: Task, command: Command, inputs: Inputs) -> str:
    task.enter("braking")
    task.tell("operator", f"Cancels{_because(command)}. The arm brakes.", command.operator)
    return ""


def _pause(task: Task, command: Command, inputs: Inputs) -> str:
    if task.stage not in ("paused", "asking for help"):
        task.wait_for_human("paused", "operator", f"Paused{_because(command)}.", command.operator)
    return ""


def _resume(task: Task, command: Command, inputs: Inputs) -> str:
    if task.status.state not in ("paused", "needs_human"):
        return f"The task is {task.status.state}."
    if task.request.mode == "manual":
        task.tell("operator", f"{command.operator} is done{_because(command)}.", command.operator)
        task.end("succeeded", "done")
        return ""
    if reason := inputs.hindrance:
        return reason
    task.update(operator_id=command.operator)
    if task.subtask:
        task.enter("revalidating")
    else:
        task.renew_gate()
        observe(task)
    task.tell("operator", f"{command.operator} resumes{_because(command)}.", command.operator)
    return ""


def _takeover(task: Task, command: Command, inputs: Inputs) -> str:
    if not command.reason.strip() or not command.allowed:
        return "A takeover needs a reason, and what is allowed."
    if not 0 < command.duration_s <= MAX_TAKEOVER_S:
        return f"A takeover lasts up to {MAX_TAKEOVER_S:.0f} s."
    terms = f"may {', '.join(command.allowed)} until {task.now.time + command.duration_s:.1f} s"
    text = f"{command.operator} takes over{_because(command)} ({terms})."
    task.enter("taken over", text, command.duration_s)
    task.update(operator_id=command.operator, allowed=command.allowed)
    task.tell("operator", text, command.operator)
    return ""


def _retarget(task: Task, command: Command, inputs: Inputs) -> str:
    old, target = task.subtask, plain(command.target)
    if old is None:
        return "There is no subtask yet."
    if target not in task.place.names:
        return unknown_choice("object", target, task.place.names)
    if not old.places:
        return "This task is no pick-and-place."
    if target in (old.target, old.destination):
        return (
            f"The {target} is already this subtask's {'target' if target == old.target else 'destination'}."
        )
    text, steps = (
        f"put the {target} in the {old.destination}",
        tuple(replace(s, target=target) for s in old.steps),
    )
    new = replace(old, target=target, target_id=0, instruction=text, steps=steps)
    if refusal := task.place.diets.refusal(task.request, new, inputs.sightings):
        return refusal
    if task.plan and target in task.plan.forbidden:  # the plan may be for someone else
        return f"The {target} is not known to suit {task.request.user}'s diet and allergies."
    if task.observer.loaded:
        return "The gripper is not empty."
    task.subtask, task.interrupted, task.excused = new, "new", ""
    task.update(subtasks=tuple(new if subtask.id == old.id else subtask for subtask in task.status.subtasks))
    task.tell("operator", f"Changes the target from the {old.target} to the {target}.", command.operator)
    return ""


def _confirm_grasp(task: Task, command: Command, inputs: Inputs) -> str:
    if not task.observer.loaded or task.subtask is None:
        return "The gripper holds nothing for this task."
    task.observer.confirm_grasp()
    task.place.in_hand = task.step.target if task.step else task.subtask.target
    if task.interrupted == "setting down":
        task.interrupted = "acting"
    task.tell("operator", f"Confirms the grasp of the {task.place.in_hand}.", command.operator)
    return ""


def _jog(task: Task, command: Command, inputs: Inputs) -> str:
    speed = float(np.linalg.norm(command.velocity)) if command.velocity else JOG_SPEED
    if command.velocity and (len(command.velocity) != 3 or not 0.005 <= speed <= JOG_SPEED + 1e-9):
        return f"A jog's velocity is x, y and z, from 0.005 to {JOG_SPEED} m/s."
    if not command.velocity and not (
        len(command.displacement) == 3 and np.linalg.norm(command.displacement) <= MAX_JOG
    ):
        return f"A jog is x, y and z, at most {MAX_JOG} m long."
    if reason := inputs.hindrance:
        return reason
    if task.observer.blind:
        return "There is no fresh view of the scene."
    way = np.divide(command.velocity, speed) if command.velocity else np.array(command.displacement)
    start = inputs.state.T_base_tool[:3, 3]
    task.lease(owner="operator", skill="jog", jog_to=tuple(start + way), speed_limit=speed)
    task.update(jog_end="")
    if command.velocity:
        task.jog, text = Jog(start, np.inf, task.now.time + JOG_LEASE_S, inputs.state), "Jogs by hand."
    else:
        task.jog = Jog(start, float(np.linalg.norm(way)), np.inf, inputs.state)
        text = f"Asks for a jog by {list(command.displacement)} m."
    if not command.velocity or task.status.events[-1].text != text:  # a task's events are limited
        task.tell("operator", text, command.operator)
    return ""


def _jog_on(task: Task, command: Command, inputs: Inputs) -> str:
    """Keeps a held jog going. It never starts one."""
    if task.place.directive.owner != "operator" or task.jog is None:
        return task.status.jog_end or "The jog has ended."
    task.jog.until = max(task.jog.until, task.now.time + JOG_LEASE_S)
    return ""


def _jog_off(task: Task, command: Command, inputs: Inputs) -> str:
    if task.place.directive.owner == "operator":
        task.lease()
    return ""


def _verdict(task: Task, command: Command, inputs: Inputs) -> str:
    if task.subtask is None or task.subtask.places or task.status.state == "validating":
        return "A verdict is for an instruction that has begun, and is no pick-and-place."
    text = f"{command.operator} judges it {'done' if command.success else 'failed'}{_because(command)}."
    task.update(operator_id=command.operator, placed="yes" if command.success else "no", moved=True)
    task.tell("operator", text, command.operator)
    if command.success:
        task.end("succeeded", "done")
    else:
        task.end("failed", "gave_up", text)
    return ""


_COMMANDS: dict[str, Callable[[Task, Command, Inputs], str]] = {
    "cancel": _cancel,
    "pause": _pause,
    "resume": _resume,
    "takeover": _takeover,
    "retarget": _retarget,
    "confirm_grasp": _confirm_grasp,
    "jog": _jog,
    "jog_on": _jog_on,
    "jog_off": _jog_off,
    "verdict": _verdict,
}
