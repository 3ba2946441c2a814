"""The plan that every back end proposes."""

from typing import Literal, Protocol

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from carryon.config.rig import THIS_ARM
from carryon.memory.entries import Change, Question
from carryon.messages.planning import Decision
from carryon.world.catalogue import Name

from ..reader.reading import Reading, Record
from ..situation import Situation

MAX_STEPS = 32
MAX_REPLY = 4000


class PlanStep(Record):
    skill: Literal["move", "look", "do"] = "move"
    """`move` is a pick-and-place. `do` is any other task for the policy, and has no destination."""
    endpoint: str = Field(THIS_ARM, max_length=80)
    target: str = Field("", max_length=80)
    destination: str = Field("", max_length=80)
    instruction: str = Field(min_length=1, max_length=400)
    touches: list[str] = Field([], max_length=8)
    target_id: int = 0
    destination_id: int = 0
    eaters: SkipJsonSchema[tuple[str, ...]] = ()
    """Set by the program alone. Without them, all eaters of the message count."""
    after: list[int] = Field([], max_length=MAX_STEPS)


class SceneUpdate(Record):
    place: str = Field(max_length=80)
    objects: list[str] = Field(max_length=255)


class Draft(Record):
    reading: Reading = Reading()
    """A model's own reading of the message. It adds to the built-in reader's."""
    look_for: list[Name] = Field([], max_length=4)
    """Things that the catalogue lacks, for the segmenter to find before the next plan."""
    update_scene: list[SceneUpdate] = Field([], max_length=64)
    subtasks: list[PlanStep] = Field([], max_length=MAX_STEPS)
    decision: Decision
    reply: str = Field(max_length=MAX_REPLY)


class PlanProposal(Draft):
    """A draft, and the question in it if the program itself can read the answer."""

    question: Question | None = None
    set_down: bool = False
    is_partial: bool = False
    """Something that was asked for is left out."""


class Backend(Protocol):
    name: str

    def propose(self, situation: Situation, rejections: list[str]) -> Draft:
        """A plan for what remains. `rejections` says what was wrong with the attempts so far."""

    def summarise(self, situation: Situation) -> list[Change]:
        """The lasting facts that were missed while the request was served."""
