"""The streams of `dataflow.yml`, each with its message and its rate."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from carryon.messages.base import Stamped
from carryon.messages.control import ArmCommand, Directive, Proposal, Release, Stop, Verdict
from carryon.messages.perception import Masks, Sightings
from carryon.messages.planning import Plan, Query, Request
from carryon.messages.recovery import RecoveryReport
from carryon.messages.rig import Frames, State
from carryon.messages.tasks import Command, Reply, Status, Supervision

Message = TypeVar("Message")


@dataclass(frozen=True, eq=False)
class Stream(Generic[Message]):
    name: str
    kind: type[Message]
    every: int = 1
    """For stamped messages: one is sent for each step that is a multiple of this."""
    only_for_skills: bool = False
    """It is silent at steps whose directive names no skill, which saves a tenth of the graph's time."""


STATE = Stream("state", State)
FRAMES = Stream("frames", Frames)
"""It stands for the cameras' streams, which `Ports` takes apart and puts together."""
MASKS = Stream("masks", Masks, every=4)
SIGHTINGS = Stream("sightings", Sightings, every=MASKS.every)
ALIVE = Stream("alive", Stamped)
"""The segmenter's heartbeat, in real time only: its own streams are too slow to show a freeze in time."""
DIRECTIVE = Stream("directive", Directive)
PROPOSAL = Stream("proposal", Proposal)
RECOVERY = Stream("recovery", RecoveryReport, only_for_skills=True)
RELEASE = Stream("release", Release)
VERDICT = Stream("verdict", Verdict)
SUPERVISION = Stream("supervision", Supervision)
RECORDED = Stream("recorded", Stamped, every=4)
PULSE = Stream("pulse", Stamped, every=10)

REQUEST = Stream("request", Request)
COMMAND = Stream("command", Command)
REPLY = Stream("reply", Reply)
STOP = Stream("stop", Stop)
ARM_COMMAND = Stream("arm_command", ArmCommand)
LATCH = Stream("latch", Reply)
QUERY = Stream("query", Query)
PLAN = Stream("plan", Plan)
STATUS = Stream("status", Status)
RESULT = Stream("result", Status)

PERCEPTION_LAG = 2
"""Steps after which masks and sightings take effect in lock-step, so the segmenter runs beside the rest."""
