"""The one gate between a back end's draft and the arms."""

from typing import NamedTuple

from carryon.config.rig import THIS_ARM
from carryon.errors import CarryOnError, unknown_choice
from carryon.memory.editing import checked_fact
from carryon.memory.entries import RESTRICTIONS, Change
from carryon.memory.suitability import FINE, DietVerdict
from carryon.messages.planning import Subtask
from carryon.world.catalogue import mentioned, plain

from .backends.schema import Draft, PlanStep
from .reader.people import USER, persons
from .reader.reading import Statement
from .reader.words import split
from .situation import Situation

_MOVE = ("endpoint", "target", "destination", "target_id", "destination_id")


class Problem(NamedTuple):
    reason: str
    item: str = ""
    verdict: DietVerdict = FINE
    """Set when the problem is that `item` may not be served."""


def completed(step: PlanStep, names: tuple[str, ...]) -> PlanStep:
    """The step with plain names, and with the target and destination that only its instruction gives."""
    step = step.but(
        endpoint=plain(step.endpoint), target=plain(step.target), destination=plain(step.destination)
    )
    named = mentioned(step.instruction, names)
    if step.skill == "look":
        return step.but(target="", destination="")
    if step.skill == "do":
        touches = dict.fromkeys(filter(None, map(plain, [step.target, *(step.touches or named)])))
        return step.but(destination="", touches=list(touches))
    target = step.target or next((name for name in named if name != step.destination), "")
    return step.but(
        target=target, destination=step.destination or next((n for n in named if n != target), "")
    )


def problems(draft: Draft, situation: Situation) -> list[Problem]:
    """All that is wrong with a draft whose steps are `completed`."""
    found = []
    acts = bool(draft.subtasks or draft.look_for or getattr(draft, "set_down", False))
    if (draft.decision == "act") != acts and (acts or not situation.done):
        found.append(Problem("The decision 'act' needs subtasks, and no other decision may have any."))
    for number, step in enumerate(draft.subtasks, 1):
        problem = step_problem(step, situation)
        if not all(1 <= earlier < number for earlier in step.after):
            problem = problem or Problem("'after' may only hold the numbers of earlier subtasks.")
        if step.skill == "move" and any(_same_move(step, other) for other in draft.subtasks[: number - 1]):
            problem = problem or Problem("It repeats an earlier subtask.")
        if problem:
            found.append(problem._replace(reason=f"Subtask {number}: {problem.reason}"))
    lexicon = situation.lexicon
    new = {name for name in draft.look_for if not name.endswith("free")}  # A name is no place for a claim.
    new -= {*lexicon.labels, *lexicon.catalogue.places, *lexicon.foods.diets}
    if len(new) < len(draft.look_for) or (new and draft.subtasks):
        found.append(Problem("look_for takes only new names of things, in a plan without subtasks."))
    elif len(draft.look_for) > max(0, situation.can_look_for):
        found.append(Problem(f"The segmenter can look for {situation.can_look_for} more names."))
    found += map(Problem, _scene_problems(draft, situation))
    found += map(Problem, filter(None, (update_problem(s, situation) for s in draft.reading.statements)))
    found += map(Problem, _dropped(draft, situation))
    return found


def step_problem(step: PlanStep, situation: Situation) -> Problem | None:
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
    if step.skill == "do":
        return _unsuitable_task(step, situation)
    return _unsuitable(step, situation) or _misworded(step, situation) or _impossible(step, situation)


def update_problem(statement: Statement, situation: Situation) -> str:
    """Why a model's statement may not be stored. A model can add a restriction, and never lift one."""
    said = plain(" ".join([*(turn.said for turn in situation.turns), situation.text]))
    if len(statement.quote.strip()) < 2 or plain(statement.quote) not in said:
        return f"statements: {statement.quote!r} is not a quotation of the user."
    binds = statement.kind in RESTRICTIONS or (statement.kind == "dislike" and not statement.lasting)
    if statement.kind in ("allowed", "unclear") or (statement.withdrawn and binds):
        return "statements: restrictions are lifted by the program. Leave this one out."
    try:
        as_change(statement, situation)
    except CarryOnError as error:
        return f"statements: {error}"
    return ""


def as_change(statement: Statement, situation: Situation) -> Change:
    fact = statement.fact(situation.conversation)._replace(person=person_key(statement.person))
    return Change(checked_fact(fact), forget=statement.withdrawn)


def person_key(description: str) -> str:
    """A model's name for a person, as memory has it."""
    return next(iter(persons(split(description), "user")), USER) if description != "the user" else USER


def _dropped(draft: Draft, situation: Situation) -> list[str]:
    """A plan that acts must have a subtask for each thing that its own reading asks for, or look for it."""
    steps: list[PlanStep | Subtask] = [*draft.subtasks, *situation.done]
    looks = draft.look_for or any(
        s.skill == "look" or s.target in situation.lids.values() for s in draft.subtasks
    )
    if looks or draft.decision in ("ask", "decline"):
        return []
    found = []
    for wish in draft.reading.requests:
        places = situation.lexicon.items(plain(wish.place.words)) if wish.place else []
        for thing in wish.things if wish.action == "fetch" else ():
            items = situation.lexicon.items(name := plain(thing.words)) or [name]
            is_there = any(situation.place_of(item) in places for item in items)
            ends = [step.destination for step in steps if step.target in items]
            if not is_there and not any(end in ("", *places) or not places for end in ends):
                found.append(f"The request for {name!r} has no subtask that fulfils it. Add one, or decline.")
    return found


def _unsuitable_task(step: PlanStep, situation: Situation) -> Problem | None:
    """The policy may do anything with what the instruction names, so each food in it counts as served."""
    for name in step.touches:
        if name not in situation.lexicon.labels:
            return Problem(unknown_choice("object", name, situation.lexicon.labels))
    if any(other.instruction == step.instruction for other in situation.blocked):
        return Problem("The way is blocked.")
    named = [term.name for term in situation.terms.find(split(step.instruction))]
    opens = step.instruction.startswith(("open ", "close ", "shut "))
    for name in dict.fromkeys([*step.touches, *named]):
        is_exempt = name in situation.lexicon.catalogue.places or (
            opens and not situation.lexicon.is_food(name)
        )
        if not is_exempt and (problem := _unsuitable(step.but(target=name), situation)):
            return problem
    return None


def _unsuitable(step: PlanStep, situation: Situation) -> Problem | None:
    item, verdict = situation.verdict(step.target, step.destination, step.eaters)
    if verdict == FINE:
        return None
    advice = "is forbidden" if verdict.answer == "forbidden" else "may not be served without asking"
    return Problem(f"The {item} {advice} ({verdict.reason}).", item, verdict)


def _misworded(step: PlanStep, situation: Situation) -> Problem | None:
    """The policy acts on the instruction, so that must speak of what was checked and of no other food."""
    lexicon = situation.lexicon
    for name in filter(None, (step.target or "(none)", step.destination)):
        if name not in lexicon.labels:
            return Problem(unknown_choice("object", name, lexicon.labels))
    expected = list(filter(None, (step.target, step.destination)))
    harmless = {step.destination, situation.place_of(step.target), *lexicon.labels[step.target]}
    named = [term.name for term in situation.terms.find(split(step.instruction))]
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
    ids = {(thing.name, thing.id) for thing in situation.seen}
    for name, number in ((step.target, step.target_id), (step.destination, step.destination_id)):
        if number and (name, number) not in ids:
            return Problem(f"No {name} with the id {number} is in view.")
    if any(_same_move(step, other) for other in situation.done):
        return Problem("It is already done.")
    if any(_same_move(step, other) for other in situation.blocked):
        return Problem("The way is blocked.")
    if step.endpoint == THIS_ARM and step.destination in situation.lids:
        return Problem(f"The {step.destination} is covered. End the plan with moving its lid.")
    return None


def _same_move(step: PlanStep, other: object) -> bool:
    return all(getattr(step, key) == getattr(other, key) for key in _MOVE)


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
