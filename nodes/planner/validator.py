"""The one gate between a back end's draft and the arms."""

from typing import NamedTuple

from carryon.config.rig import THIS_ARM
from carryon.errors import CarryOnError, unknown_choice
from carryon.memory.editing import checked_fact
from carryon.memory.entries import RESTRICTIONS, Change, Fact
from carryon.memory.suitability import FINE, DietVerdict
from carryon.world.catalogue import mentioned, plain

from .backends.schema import Draft, PlanStep, UserUpdate
from .language.words import Words
from .situation import Situation


class Problem(NamedTuple):
    reason: str
    item: str = ""
    verdict: DietVerdict = FINE
    """Set when the problem is that `item` may not be served."""


def completed(step: PlanStep, names: tuple[str, ...]) -> PlanStep:
    """The step with plain names, and with the target and destination that only its instruction gives."""
    if step.skill == "look":
        return step.model_copy(update={"endpoint": plain(step.endpoint), "target": "", "destination": ""})
    named = mentioned(step.instruction, names)
    target = plain(step.target) or next((name for name in named if name != plain(step.destination)), "")
    destination = plain(step.destination) or next((name for name in named if name != target), "")
    return step.model_copy(
        update={"endpoint": plain(step.endpoint), "target": target, "destination": destination}
    )


def problems(draft: Draft, situation: Situation, words: Words) -> list[Problem]:
    """All that is wrong with a draft whose steps are `completed`."""
    found = []
    if (draft.decision == "act") != bool(draft.subtasks) and (draft.subtasks or not situation.done):
        found.append(Problem("The decision 'act' needs subtasks, and no other decision may have any."))
    for number, step in enumerate(draft.subtasks, 1):
        problem = step_problem(step, situation, words)
        if not all(1 <= earlier < number for earlier in step.after):
            problem = problem or Problem("'after' may only hold the numbers of earlier subtasks.")
        if step.skill == "move" and any(_same_move(step, other) for other in draft.subtasks[: number - 1]):
            problem = problem or Problem("It repeats an earlier subtask.")
        if problem:
            found.append(problem._replace(reason=f"Subtask {number}: {problem.reason}"))
    found += map(Problem, _scene_problems(draft, situation))
    found += map(Problem, filter(None, (update_problem(update, situation) for update in draft.update_user)))
    return found


def step_problem(step: PlanStep, situation: Situation, words: Words) -> Problem | None:
    """What forbids this step now. It is asked again before the step starts."""
    if step.endpoint != THIS_ARM and step.endpoint not in situation.endpoints:
        return Problem(unknown_choice("endpoint", step.endpoint, [THIS_ARM, *situation.endpoints]))
    if step.skill == "look":
        if step.endpoint == THIS_ARM:
            return Problem("This arm has already looked. To see into a container, move its lid.")
        place = situation.endpoints[step.endpoint].place
        if step.endpoint in situation.unreachable or place in situation.views:
            return Problem(f"{step.endpoint!r} has already been asked to look.")
        return None
    if step.endpoint != THIS_ARM and situation.endpoints[step.endpoint].kind == "tool":
        return Problem(f"{step.endpoint!r} is a tool and moves nothing.")
    return _unsuitable(step, situation) or _misworded(step, situation, words) or _impossible(step, situation)


def update_problem(update: UserUpdate, situation: Situation) -> str:
    said = plain(" ".join([*(turn.said for turn in situation.turns), situation.text]))
    if len(update.quote.strip()) < 3 or plain(update.quote) not in said:
        return f"update_user: {update.quote!r} is not a quotation of the user."
    if update.kind in RESTRICTIONS and update.action == "forget":
        return "update_user: restrictions are lifted by the program, when the user says so plainly."
    try:
        as_change(update, situation)
    except CarryOnError as error:
        return f"update_user: {error}"
    return ""


def as_change(update: UserUpdate, situation: Situation) -> Change:
    conversation = situation.conversation if update.action == "keep for this conversation" else ""
    fact = checked_fact(Fact(update.kind, update.subject, update.value, "", conversation))
    return Change(fact, forget=update.action == "forget")


def _unsuitable(step: PlanStep, situation: Situation) -> Problem | None:
    item, verdict = situation.verdict(step.target, step.destination)
    if verdict == FINE:
        return None
    advice = "is forbidden" if verdict.answer == "forbidden" else "may not be served without asking"
    return Problem(f"The {item} {advice} ({verdict.reason}).", item, verdict)


def _misworded(step: PlanStep, situation: Situation, words: Words) -> Problem | None:
    """The policy acts on the instruction, so that must speak of what was checked and of no other food."""
    lexicon = situation.lexicon
    for name in filter(None, (step.target or "(none)", step.destination)):
        if name not in lexicon.labels:
            return Problem(unknown_choice("object", name, lexicon.labels))
    expected = list(filter(None, (step.target, step.destination)))
    harmless = {step.destination, situation.place_of(step.target), *lexicon.labels[step.target]}
    named = [name for token in words.tokens(step.instruction) if token.word == "@" for name in token.names]
    strays = [name for name in named if name not in harmless and lexicon.is_food(name)]
    in_order = [
        name
        for name in mentioned(step.instruction, lexicon.catalogue.names)
        if name not in harmless or name in expected
    ]
    if strays or in_order != expected:
        return Problem(f"The instruction must name the {' and then the '.join(expected)}, and nothing else.")
    return None


def _impossible(step: PlanStep, situation: Situation) -> Problem | None:
    in_view = situation.in_view_of(step.endpoint)
    for name in filter(None, (step.target, step.destination)):
        if name not in in_view:
            return Problem(
                f"{step.endpoint!r} has not seen the {name}. End the plan with the step that shows it."
            )
    if any(_same_move(step, other) for other in situation.done):
        return Problem("It is already done.")
    if any(_same_move(step, other) for other in situation.blocked):
        return Problem("The way is blocked.")
    if step.endpoint == THIS_ARM and step.destination in situation.lids:
        return Problem(f"The {step.destination} is covered. End the plan with moving its lid.")
    return None


def _same_move(step: PlanStep, other: object) -> bool:
    return all(getattr(step, key) == getattr(other, key) for key in ("endpoint", "target", "destination"))


def _scene_problems(draft: Draft, situation: Situation) -> list[str]:
    written = {plain(update.place): {plain(name) for name in update.objects} for update in draft.update_scene}
    wrong = [
        f"update_scene: {place!r} must list exactly what was seen there, and only a place that was seen."
        for place, names in written.items()
        if place not in situation.views or names != set(situation.views[place])
    ]
    owed = [
        f"The plan owes an update_scene for {place!r}, which holds: {', '.join(names) or 'nothing'}."
        for place, names in situation.owed_updates().items()
        if place not in written
    ]
    return wrong + owed
