"""The one way to the arm: a directive names the owner, the owner proposes, the shield releases."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from carryon.messages.base import JointPath, Points, Poses, Series, Stamped, no_points
from carryon.messages.planning import TaskStep

Owner = Literal["nobody", "policy", "recovery", "operator"]
VerdictStatus = Literal["running", "success", "failed", "unknown"]
ShieldAction = Literal["idle", "pass", "slow", "trim", "steer", "wait", "retreat", "blocked"]


@dataclass(frozen=True, kw_only=True)
class Directive(Stamped):
    """A lease on the arm, renewed every step. It takes effect at its own step."""

    task_id: str = ""
    subtask: int = 0
    """Rises with each subtask, and stays when the owner changes within one."""
    attempt: int = 0
    """Rises when the policy starts afresh: with each subtask and after a recovery, but not after a hold."""
    epoch: int = 0
    owner: Owner = "nobody"
    skill: Literal["", "look", "regrasp", "retrace", "set down", "open", "jog"] = ""
    """What the recovery node does, for recovery or for the operator."""
    jog_to: tuple[float, ...] = ()
    expires: float = 0.0
    instruction: str = ""
    target: str = ""
    """The fingers may touch this."""
    destination: str = ""
    """The carried object may touch this."""
    target_id: int = 0
    """Which thing of the target's name, or 0 for any. The same for `destination_id`."""
    destination_id: int = 0
    contacts: tuple[str, ...] = ()
    """The fingers and the carried object may touch these as well."""
    steps: tuple[TaskStep, ...] = ()
    """The instruction's goals, which the judge checks. It has none if it fits no kind of task."""
    step_in_hand: int = 0
    """Which of them `target` and `destination` are for. It changes within an epoch."""
    speed_limit: float = 0.5
    """Of the tool, in metres a second."""
    grip_force: float = 40.0
    """In newtons."""

    @property
    def places(self) -> bool:
        """The subtask is a pick-and-place."""
        return bool(self.target and self.destination)

    def permits(self, epoch: int, time: float) -> bool:
        """Whether motion made for `epoch` may run at `time`."""
        return self.owner != "nobody" and epoch == self.epoch and time < self.expires


@dataclass(frozen=True, kw_only=True)
class Proposal(Stamped):
    """Absolute tool targets, one a period, the first for the period that starts now. Empty is a hold."""

    epoch: int = 0
    poses: Poses = field(default_factory=lambda: np.empty((0, 4, 4)))
    gripper: Series = field(default_factory=lambda: np.empty(0))
    joints: JointPath = field(default_factory=lambda: np.empty((0, 0)))
    """From a policy that acts in joint space: its targets, of which `poses` are the tool's."""
    latency: float = 0.0
    """Seconds from the observation behind these targets to the policy's answer taking effect."""
    reason: str = ""
    """Why the owner cannot propose motion, if it cannot."""


@dataclass(frozen=True, kw_only=True)
class Release(Stamped):
    """The joint set points that the shield checked, one a period. Empty is a hold that keeps the grip."""

    epoch: int = 0
    joints: JointPath = field(default_factory=lambda: np.empty((0, 0)))
    gripper: Series = field(default_factory=lambda: np.empty(0))
    action: ShieldAction = "idle"
    """`idle`: nothing was proposed. `pass`: unchanged. `slow`: the same way. `blocked`: no way through."""
    reason: str = ""
    blocker: Points = field(default_factory=no_points)
    """Some points of the map round the place that `reason` names."""
    clearance: float = float("inf")
    prediction_error: float = 0.0
    """Metres by which the shield's model of the arm has lately missed. Its margins grow by this."""
    captured: float = float("-inf")
    """When the oldest picture that the shield had was taken."""
    proposed: bool = False
    """The owner proposed motion for this step."""
    intruded: str = ""
    """The guard zone that someone has entered."""
    shielded: bool = False
    """The shield is the one that checks the whole arm."""
    live: bool = False
    """The shield has fresh pictures from real cameras."""
    camera_fault: str = ""
    touched: str = ""
    """Tells of an unexpected touch."""

    @property
    def intervened(self) -> bool:
        return self.action not in ("idle", "pass", "slow")


@dataclass(frozen=True, kw_only=True)
class Verdict(Stamped):
    """The judge's view of the present subtask."""

    epoch: int = 0
    status: VerdictStatus = "unknown"
    evidence: str = ""
    step_in_hand: int = 0
    """Which of the directive's steps the policy is at."""
    stalled: bool = False
    """The policy has let the arm stand still for long."""
    tokens: int = 0
    """What the judge's VLM has used since the graph began."""


@dataclass(frozen=True, kw_only=True)
class Stop:
    """The software stop. It goes straight to the arm, which latches it."""

    latched: bool
    number: int = 0


@dataclass(frozen=True, kw_only=True)
class ArmCommand:
    """An operator's command to the arm itself, past the executive. `clear` clears a reflex."""

    kind: Literal["arm", "disarm", "clear"]
    number: int = 0
    operator: str = ""
