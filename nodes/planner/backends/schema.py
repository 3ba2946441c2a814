"""The plan that every back end proposes."""

from typing import Literal, Protocol

from pydantic import BaseModel, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from carryon.config.rig import THIS_ARM
from carryon.memory.entries import Change, Question
from carryon.messages.planning import Decision

from ..situation import Situation

MAX_STEPS = 32
MAX_REPLY = 4000


class PlanPart(BaseModel):
    """Every text and list has a bound, since a model held to a schema can otherwise go on for ever."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class PlanStep(PlanPart):
    skill: Literal["move", "look"] = "move"
    endpoint: str = Field(THIS_ARM, max_length=80)
    target: str = Field("", max_length=80)
    destination: str = Field("", max_length=80)
    instruction: str = Field(min_length=1, max_length=200)
    after: list[int] = Field([], max_length=MAX_STEPS)


class SceneUpdate(PlanPart):
    place: str = Field(max_length=80)
    objects: list[str] = Field(max_length=255)


class UserUpdate(PlanPart):
    action: Literal["keep", "keep for this conversation", "forget"]
    kind: Literal["diet", "allergy", "avoid", "like", "dislike", "place", "habit", "thing", "note"]
    subject: str = Field(min_length=1, max_length=80)
    value: str = Field("", max_length=200)
    quote: str = Field(min_length=1, max_length=200)


class Draft(PlanPart):
    update_scene: list[SceneUpdate] = Field([], max_length=64)
    update_user: list[UserUpdate] = Field([], max_length=8)
    subtasks: list[PlanStep] = Field([], max_length=MAX_STEPS)
    decision: Decision
    reply: str = Field(max_length=MAX_REPLY)


class PlanProposal(Draft):
    """A draft, and the question in it if the program itself can read the answer."""

    question: SkipJsonSchema[Question | None] = None


class Backend(Protocol):
    name: str

    def propose(self, situation: Situation, rejections: list[str]) -> Draft:
        """A plan for what remains. `rejections` says what was wrong with the attempts so far."""

    def summarise(self, situation: Situation) -> list[Change]:
        """The lasting facts that were missed while the request was served."""
