"""Finds a subtask's steps, and makes the plan for an instruction that skips the planner."""

from dataclasses import replace

from carryon.errors import CarryOnError, unknown_choice
from carryon.messages.planning import Plan, Request, Subtask, TaskStep
from carryon.tasks.instructions import handled, read_steps
from carryon.tasks.kinds import Kinds, completed
from carryon.world.catalogue import plain


def with_steps(subtask: Subtask, names: tuple[str, ...], kinds: Kinds) -> Subtask:
    """They are read from its text. A target or a destination that it names itself prevails over that."""
    steps = subtask.steps or read_steps(subtask.instruction, names, kinds)
    if not subtask.steps and (subtask.target or subtask.destination):
        read = steps[0] if len(steps) == 1 else TaskStep()
        target, destination = subtask.target or read.target, subtask.destination or read.destination
        if destination and not read.destination:
            read = TaskStep()
        if target and (destination or read.kind):
            steps = (replace(read, target=target, destination=destination),)
    return replace(subtask, steps=tuple(completed(step, kinds) for step in steps))


def literal_plan(request: Request, names: tuple[str, ...], kinds: Kinds) -> Plan:
    plan = Plan(task_id=request.task_id, round=0, decision="act", reply="")
    target, destination, *contacts = map(plain, (request.target, request.destination, *request.contacts))
    steps = tuple(replace(s, target=plain(s.target), destination=plain(s.destination)) for s in request.steps)
    for name in (
        target,
        destination,
        *contacts,
        *(name for s in steps for name in (s.target, s.destination)),
    ):
        if name and name not in names:
            return replace(plan, error=unknown_choice("object", name, names))
    subtask = Subtask(
        id="1",
        instruction=request.text,
        target=target,
        destination=destination,
        steps=steps,
        retries=request.retries,
        timeout_s=request.timeout_s,
    )
    try:
        subtask = with_steps(subtask, names, kinds)
    except CarryOnError as error:
        return replace(plan, error=str(error))
    match subtask.steps:
        case [step] if step.carried:
            subtask = replace(subtask, target=step.target, destination=step.destination)
        case []:  # whatever such a task handles may be pushed or pulled
            contacts = [target, destination, *contacts]
            contacts = contacts if any(contacts) else [*handled(request.text, names)]
    subtask = replace(subtask, contacts=tuple(dict.fromkeys(filter(None, contacts))))
    return replace(plan, subtasks=(subtask,), next=subtask.id)
