"""The plan for an instruction that skips the planner: the text itself, as the only subtask."""

from dataclasses import replace

from carryon.errors import unknown_choice
from carryon.messages.planning import Plan, Request, Subtask
from carryon.tasks.instructions import handled, roles
from carryon.world.catalogue import plain


def literal_plan(request: Request, names: tuple[str, ...]) -> Plan:
    plan = Plan(task_id=request.task_id, round=0, decision="act", reply="")
    target, destination, *contacts = map(plain, (request.target, request.destination, *request.contacts))
    for name in (target, destination, *contacts):
        if name and name not in names:
            return replace(plan, error=unknown_choice("object", name, names))
    read_target, read_destination = roles(request.text, names)
    subtask = Subtask(
        id="1",
        instruction=request.text,
        target=target or read_target,
        destination=destination or read_destination,
        retries=request.retries,
        timeout_s=request.timeout_s,
    )
    if not subtask.places:
        # Whatever such a task handles may be pushed or pulled, which the target of a pick never is.
        contacts = [target, destination, *contacts]
        contacts = contacts if any(contacts) else [*handled(request.text, names)]
    subtask = replace(subtask, contacts=tuple(dict.fromkeys(filter(None, contacts))))
    return replace(plan, subtasks=(subtask,), next=subtask.id)
