"""A task, as its client and its operator see it."""

from dataclasses import dataclass, field
from typing import Literal

from carryon.errors import CarryOnError
from carryon.messages.base import Stamped
from carryon.messages.planning import Decision, Request, Subtask
from carryon.messages.recovery import Attempt

TaskState = Literal[
    "proposed",
    "validating",
    "executing",
    "paused",
    "needs_human",
    "canceling",
    "succeeded",
    "rejected",
    "canceled",
    "failed",
    "faulted",
]
ResultCode = Literal[
    "",
    "done",
    "question",
    "declined",
    "invalid_candidate",
    "planner_error",
    "timeout",
    "blocked",
    "gave_up",
    "abnormal_contact",
    "no_operator",
    "canceled",
    "cancel_timeout",
    "arm_fault",
    "connection_lost",
    "restarted",
    "shadow",
]
Phase = Literal["approach", "grasp", "lift", "transfer", "lower", "release"]
Controller = Literal["running", "hold", "aborted"]
Permission = Literal["retarget", "confirm_grasp", "jog"]
MAX_GRASP_ERROR = 0.05


@dataclass(frozen=True, kw_only=True)
class Command:
    """Something that a client or an operator asks of a task."""

    kind: Literal[
        "cancel",
        "pause",
        "resume",
        "takeover",
        "retarget",
        "confirm_grasp",
        "jog",
        "jog_on",
        "jog_off",
        "verdict",
        "note",
    ]
    task_id: str = ""
    number: int = 0
    """Set by the console. A repeated number gets the first reply, and does nothing."""
    operator: str = ""
    reason: str = ""
    allowed: tuple[Permission, ...] = ()
    """For a takeover: what the operator may do, and for how long."""
    duration_s: float = 120.0
    target: str = ""
    displacement: tuple[float, ...] = ()
    """For a jog: x, y and z."""
    velocity: tuple[float, ...] = ()
    """For a jog that lasts only while `jog_on` keeps coming: x, y and z in metres a second."""
    success: bool = False
    """For a verdict: whether the operator sees the task as done."""

    @property
    def only_brakes(self) -> bool:
        """Anyone may give such a command, at any time."""
        return self.kind in ("cancel", "pause", "jog_off")


@dataclass(frozen=True, kw_only=True)
class Reply:
    number: int
    code: Literal["accepted", "refused", "timeout"]
    reason: str = ""

    def require_accepted(self) -> None:
        if self.code != "accepted":
            raise CarryOnError(f"{self.code.capitalize()}: {self.reason}")


@dataclass(frozen=True, kw_only=True)
class Event:
    step: int
    time: float
    source: str
    """The node that it speaks of, or `operator`."""
    text: str
    state: TaskState = "proposed"
    operator: str = ""


@dataclass(frozen=True, kw_only=True)
class Signals:
    """What the executive watches. Ages and clearance are capped at 99, as JSON has no infinity."""

    scene_age: float = 0.0
    target_confidence: float = 0.0
    path_clearance: float = 0.0
    action_age: float = 0.0


@dataclass(frozen=True, kw_only=True)
class SafeState:
    """The last moment at which the arm moved on fresh evidence that met its phase's contract."""

    time: float = 0.0
    phase: Phase = "approach"
    joints: tuple[float, ...] = ()
    grasping: bool = False


@dataclass(frozen=True, kw_only=True)
class Status(Stamped):
    """The whole story of a task so far, so that a lost message loses nothing."""

    request: Request
    state: TaskState = "proposed"
    code: ResultCode = ""
    """Empty until the task has ended."""
    reason: str = ""
    """Why the task waits, or ended as it did."""
    retry: bool = False
    """Whether the same request may succeed without a person changing something first."""
    last_safe: SafeState = field(default_factory=SafeState)

    decision: Decision = "act"
    reply: str = ""
    subtasks: tuple[Subtask, ...] = ()
    conversation: str = ""
    seen: tuple[str, ...] = ()
    """What was in view when the planner was last asked."""
    new_user: bool = False
    """Memory held nothing under the user's name when the task began."""
    moved: bool = False
    """A subtask or a skill was carried out. A task that succeeds without one has only answered or planned."""

    phase: Phase = "approach"
    signals: Signals = field(default_factory=Signals)
    operator_id: str = ""
    stage: str = "new"
    deadline: float = 0.0
    """When the stage times out."""
    allowed: tuple[Permission, ...] = ()
    """During a takeover: what the operator may do."""
    jog_end: str = ""
    """Why the last jog fell short, if it did."""
    subtask: str = ""
    """The id of the one in hand."""
    done: tuple[str, ...] = ()

    placed: Literal["unknown", "yes", "no"] = "unknown"
    """The physical outcome, as seen. It goes on following the judge after the task has succeeded."""
    observed: bool = True
    """Observation compliance: false from a hold until the evidence to resume has come."""
    controller: Controller = "running"

    shield_interventions: int = 0
    touches: tuple[str, ...] = ()
    """Each unexpected touch, as the shield told of it."""
    recoveries: int = 0
    attempts: tuple[Attempt, ...] = ()
    """What recovery measured at each try, for reflection."""
    holds: int = 0
    tokens: int = 0
    """Used by the judge's and recovery's questions to a VLM."""
    events: tuple[Event, ...] = ()
    episode: str = ""
    """Set by the recorder once the episode is on disk, like the digest of its contents."""
    episode_sha256: str = ""
    episode_warning: str = ""
    """What the recorder dropped, if anything."""

    @property
    def ended(self) -> bool:
        return self.code != ""

    @property
    def went_well(self) -> bool:
        """It succeeded and still stands, or the planner's answer needed no more motion."""
        answered = self.code in ("question", "declined") and self.request.planned
        return (answered or self.code in ("done", "shadow")) and self.placed != "no"


@dataclass(frozen=True, kw_only=True)
class Packet:
    """One observation, as the gate sees it."""

    sequence: int = -1
    captured: float = float("-inf")
    gripping: bool = False
    """Both pads touch the load."""
    grasp_error: float = 0.0
    """From the tool to the nearest point of the target."""
    height: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Contract:
    """What a packet must show in one phase, besides being fresh."""

    grip: bool = False
    min_height: float = float("-inf")

    def met_by(self, packet: Packet) -> bool:
        held = packet.gripping and packet.grasp_error < MAX_GRASP_ERROR
        return (held or not self.grip) and packet.height > self.min_height


@dataclass(frozen=True, kw_only=True)
class Supervision(Stamped):
    """What the gate was told and what it decided in one step. The audit recomputes it."""

    phase: Phase = "approach"
    controller: Controller = "running"
    budget: int = 0
    """Rises when the budget of resumes is renewed: with each subtask, and when an operator resumes."""
    packet: Packet = field(default_factory=Packet)
    contract: Contract = field(default_factory=Contract)
