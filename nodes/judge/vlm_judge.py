"""The slow judge as a VLM, which compares the present pictures with those of the subtask's start."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

from PIL import Image
from pydantic import BaseModel, Field

from carryon.clients.pictures import LONGEST_SIDE
from carryon.clients.vlm.base import Vlm
from carryon.errors import CarryOnError
from carryon.messages.control import Directive, Verdict, VerdictStatus
from carryon.messages.rig import Frame, Frames, State

from .evidence import MAX_SIGHTING_AGE_S
from .geometric import STOOD_STILL

_INSTRUCTIONS = (
    "A robot arm is carrying out an instruction. The first picture shows the scene when it began. The "
    "second shows the same view now, and any more are other cameras'. Describe the evidence, then give "
    "the status: 'success' only if the pictures show all of the instruction done; 'failed' if it has gone "
    "wrong; 'running' if the robot is still on its way; 'unknown' if the pictures don't tell."
)


class _Opinion(BaseModel):
    evidence: str = Field(max_length=300)
    status: VerdictStatus


class VlmJudge:
    """In lock-step it waits for each answer. In real time it never does."""

    def __init__(self, vlm: Vlm, every_s: float, lockstep: bool) -> None:
        self._vlm, self._every_s, self._lockstep = vlm, every_s, lockstep
        self._worker = ThreadPoolExecutor(1)
        self._pending: tuple[tuple[int, bool], Future[_Opinion]] | None = None
        self._start: tuple[int, Image.Image] | None = None
        self._about, self._due = (-1, False), 0.0
        self._opinion: _Opinion | None = None

    def step(
        self, quick: Verdict, released: bool, state: State, directive: Directive, frames: Frames | None
    ) -> Verdict:
        """`quick` is the geometric verdict. Its checks of the grip stand, as does a failure it sees."""
        fresh = frames is not None and not frames.fault and state.time - frames.captured < MAX_SIGHTING_AGE_S
        if frames and fresh and (self._start is None or self._start[0] != directive.subtask):
            self._start = directive.subtask, _picture(frames.views[0])
        asks = directive.owner == "policy" and (released or not directive.places)
        if (directive.epoch, asks) != self._about:
            self._about, self._due, self._opinion = (directive.epoch, asks), state.time + self._every_s, None
            self._pending = self._pending and ((-1, False), self._pending[1])  # its answer will be too late
        if frames and fresh and self._start and asks and not self._pending and state.time >= self._due:
            pictures = self._start[1], *map(_picture, frames.views)
            self._pending = self._about, self._worker.submit(self._ask, directive, state, pictures)
        if self._pending and (self._lockstep or self._pending[1].done()):
            about, opinion = self._pending[0], self._pending[1].result()
            self._pending = None
            if about == self._about:
                self._opinion, self._due = opinion, state.time + self._every_s
        verdict = replace(quick, tokens=self._vlm.usage.tokens)
        if not asks or (quick.status == "failed" and STOOD_STILL not in quick.evidence):
            return verdict
        if self._opinion is None or (self._pending and self._opinion.status in ("running", "unknown")):
            return replace(verdict, status="running", evidence="the VLM is looking", stalled=False)
        if quick.status == "failed" and self._opinion.status != "success":
            return verdict
        return replace(verdict, status=self._opinion.status, evidence=self._opinion.evidence)

    def _ask(self, directive: Directive, state: State, pictures: tuple[Image.Image, ...]) -> _Opinion:
        data = {"instruction": directive.instruction, "gripper_holds_something": state.grasping}
        try:
            return self._vlm.ask(_INSTRUCTIONS, data, _Opinion, pictures)
        except CarryOnError as error:
            return _Opinion(status="unknown", evidence=str(error)[:300])


def _picture(frame: Frame) -> Image.Image:
    picture = Image.fromarray(frame.rgb.copy())  # the frame's memory is lent
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return picture
