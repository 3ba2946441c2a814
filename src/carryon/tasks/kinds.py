"""Kinds of task, as data: what may be touched, the phases with their contracts, the goal and the repair."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, RootModel, model_validator

from carryon.config.yaml_files import Strict, read_yaml, validate
from carryon.errors import CarryOnError, unknown_choice
from carryon.messages.planning import Relation, TaskStep
from carryon.messages.tasks import Contract, Phase
from carryon.world.catalogue import Name

BETWEEN_TWO: tuple[Relation, ...] = ("in", "on", "near")
"""The relations that need a destination."""

_Unquoted = BeforeValidator(lambda word: "on" if word is True else word)
"""YAML reads a bare `on` as true."""


class Goal(Strict):
    relation: Annotated[Relation, _Unquoted]
    prepositions: tuple[Annotated[Name, _Unquoted], ...] = ()
    """In an instruction, one of these stands before the destination."""
    distance: float = Field(0.05, gt=0, le=3)
    """How far the target must come: in metres, or radians for `turned`. For `near`, the widest gap."""

    @model_validator(mode="after")
    def _says_where(self) -> Self:
        if not self.relation:
            raise ValueError("a goal needs a relation")
        if bool(self.prepositions) != (self.relation in BETWEEN_TWO):
            raise ValueError(
                f"the relations {', '.join(BETWEEN_TWO)} need prepositions, and no other has any"
            )
        return self


class PhaseContract(Strict):
    grip: bool = False
    """The hand must hold the target steadily."""
    min_height: float | None = None
    """Of the tool, in the base's frame."""


class Kind(Strict):
    verbs: tuple[Name, ...] = Field(min_length=1)
    """An instruction with one of these is of this kind."""
    goals: tuple[Goal, ...] = Field(min_length=1)
    touches: tuple[Literal["target", "destination"], ...] = ("target",)
    """What the shield lets the hand and its load touch."""
    phases: dict[Phase, PhaseContract] = Field({})
    """Besides `approach`, which stands for all that is not listed."""
    repair: Literal["regrasp", "retrace", "none"] = "retrace"

    @property
    def carries(self) -> bool:
        """The target is a load. Otherwise it is pushed or pulled, with the fingers open or shut."""
        return any(contract.grip for contract in self.phases.values())

    @property
    def contracts(self) -> dict[Phase, Contract]:
        listed = {phase: Contract(**own.model_dump(exclude_none=True)) for phase, own in self.phases.items()}
        return {"approach": Contract(), **listed}


Kinds = Mapping[str, Kind]


@cache
def shipped_kinds() -> Kinds:
    file = Path(__file__).with_name("kinds.yml")
    return validate(RootModel[dict[str, Kind]], read_yaml(file), file).root


def with_shipped(own: Kinds) -> Kinds:
    """A user's kinds come first, and replace those of the same name."""
    return {**own, **{name: kind for name, kind in shipped_kinds().items() if name not in own}}


def completed(step: TaskStep, kinds: Kinds) -> TaskStep:
    """With all that its kind says. Without a kind or a relation, it gets the first that fits."""
    if step.kind and step.kind not in kinds:
        raise CarryOnError(unknown_choice("kind of task", step.kind, kinds))
    for name, kind in kinds.items():
        for goal in kind.goals:
            fits = step.target and bool(step.destination) == bool(goal.prepositions)
            if fits and step.kind in ("", name) and step.relation in ("", goal.relation):
                return TaskStep(
                    kind=name,
                    relation=goal.relation,
                    target=step.target,
                    destination=step.destination,
                    distance=step.distance if step.distance > 0 else goal.distance,
                    carried=kind.carries,
                )
    things = " and ".join(filter(None, (step.target, step.destination))) or "no thing"
    raise CarryOnError(f"No kind of task fits the step '{step.kind or step.relation}' with {things}.")
