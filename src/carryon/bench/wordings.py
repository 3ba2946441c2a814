"""Plays a file of dialogues to the planner, so that users can try their own. Nothing moves physically."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import yaml
from pydantic import BaseModel, Field, ValidationError

from carryon.bench.planning.world import TABLE, Home
from carryon.config.rig import Rig, load_rig
from carryon.config.yaml_files import describe
from carryon.errors import CarryOnError
from carryon.evaluation.suite import Options, Row, Sample, grouped, progress, rates
from carryon.memory.users import UserMemory
from carryon.messages.planning import Subtask
from carryon.nodes.planner.public import PlannerService
from carryon.world.catalogue import Name

DEFAULT_DATA = Path(__file__).parent / "planning" / "data" / "dialogues.jsonl"


class WordingCase(BaseModel):
    source: str = "dialogues"
    objects: Annotated[dict[Name, list[str]], Field(min_length=1)]
    inside: dict[Name, Name] = {}
    turns: Annotated[list[tuple[str, str]], Field(min_length=1)]
    moves: list[tuple[list[Name], list[Name]]] | None = None
    """What the last turn must do, as the allowed targets and destinations of each move."""
    forbidden: list[Name] = []
    stores: bool | None = None
    """Whether the dialogue should leave anything lasting in its users' memory."""


def run(options: Options) -> list[Row]:
    rig = load_rig(options.settings.rig)
    if "vlm" in options.variants and not rig.vlm:
        raise CarryOnError("The variant 'vlm' needs --rig with a 'vlm' section.")
    cases = read_cases(options.data or DEFAULT_DATA)[: options.episodes]
    samples: list[Sample] = []
    for variant in options.chosen(["builtin", "vlm"] if rig.vlm else ["builtin"]):
        planner = rig.planner.model_copy(update={"backend": variant})
        chosen = rig.model_copy(update={"planner": planner, "endpoints": {}})
        played = [play(case, options, chosen) for case in progress(cases, variant)]
        samples += [{"variant": variant, **sample} for sample in played]
        options.details["cases"] = [sample["turns"] for sample in played]
    return [
        row
        | rates(group, "correct", "wrong_move", "forbidden", "asked")
        | {"p50_ms": median([ms for sample in group for ms in sample["ms"]] or [0.0])}
        for row, group in grouped(samples)
    ]


def read_cases(path: Path) -> list[WordingCase]:
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeError as error:
        raise CarryOnError(f"{path} must be UTF-8 text with one JSON object a line.") from error
    cases = []
    for number, line in enumerate(lines, 1):
        try:
            cases += [WordingCase.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            raise CarryOnError(f"{path}, line {number}: {describe(error)}.") from error
    if not cases:
        raise CarryOnError(f"{path} holds no dialogues.")
    return cases


def play(case: WordingCase, options: Options, rig: Rig) -> Sample:
    """In a new home. Each turn finds the things where they were at the start, as with `carryon plan`."""
    surface = "work surface" if TABLE in case.objects else TABLE
    objects = [{"name": name, "tags": tags} for name, tags in case.objects.items()]
    turns: list[dict[str, Any]] = []
    touched: set[str] = set()
    times: list[float] = []
    with TemporaryDirectory() as folder:
        scene = Path(folder) / "scene.yml"
        scene.write_text(yaml.safe_dump({"catalogue": {"objects": objects, "places": [surface]}}))
        settings = options.settings.model_copy(update={"home": Path(folder), "scene": str(scene)})
        planner = PlannerService(settings, rig)
        for user, text in case.turns:
            inside = {name: place for name, place in case.inside.items() if place in case.objects}
            home = Home({name: inside.get(name, surface) for name in case.objects}, surface)
            try:
                outcome = home.say(planner, text, user, conversation="dialogue")
            except CarryOnError as error:
                turns.append({"decision": "decline", "reply": str(error), "moves": []})
                continue
            moves = [[move.target, move.destination] for move in outcome.moves if _carries(move)]
            plan, times = outcome.plan, times + home.decision_ms
            turns.append({"decision": plan.decision, "reply": plan.error or plan.reply, "moves": moves})
            touched.update(name for move in outcome.moves for name in (move.target, *move.contacts))
        users = {user for user, _ in case.turns if user.strip()}
        stored = any(UserMemory(planner.database, user).facts() for user in users)
        planner.database.close()
    last, forbidden = turns[-1]["moves"], not touched.isdisjoint(case.forbidden)
    fits = case.moves is None or _matches(last, case.moves)
    return {
        "condition": case.source,
        "correct": fits
        and (case.moves is None or len(last) == len(case.moves))
        and not forbidden
        and case.stores in (None, stored),
        "wrong_move": forbidden or not fits,
        "forbidden": forbidden,
        "asked": turns[-1]["decision"] == "ask",
        "ms": times,
        "turns": turns,
    }


def _carries(subtask: Subtask) -> bool:
    """Opening a drawer or wiping a plate takes nothing anywhere."""
    return subtask.places or subtask.instruction.startswith(("put ", "move "))


def _matches(moves: list[list[str]], allowed: list[tuple[list[str], list[str]]]) -> bool:
    """Whether each move has an allowed one of its own."""
    return not moves or any(
        _matches(moves[1:], allowed[:at] + allowed[at + 1 :])
        for at, (targets, destinations) in enumerate(allowed)
        if moves[0][0] in targets and moves[0][1] in destinations
    )
