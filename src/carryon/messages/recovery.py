"""What the recovery node tells the executive and the shield."""

from dataclasses import dataclass, field
from typing import Literal

from carryon.messages.base import Stamped
from carryon.messages.control import Directive, Proposal

Failure = Literal[
    "", "unseen", "out of reach", "too wide", "crowded", "obstructed", "empty", "slipped", "stuck with a load"
]


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """What was measured in one try at a grasp. Heights are above the table."""

    step: int = 0
    """At which it ended."""
    looked_at: int = 0
    """The step of the pictures that it was planned on."""
    target: str = ""
    version: int = 0
    """Of the skill."""
    failure: Failure = ""
    shape: str = ""
    size: tuple[float, ...] = ()
    """The object's length, width and height."""
    clearance: float = 0.0
    """Of the chosen grasp, beyond the shield's margins. If it is negative, no allowed grasp was clear."""
    needed: tuple[float, ...] = ()
    """In that case, the tilt and the offset of the plainest grasp that is clear, if there is any."""
    planned_height: float = 0.0
    reached_height: float = 0.0
    expected_width: float = 0.0
    measured_width: float = 0.0
    tokens: int = 0


@dataclass(frozen=True, kw_only=True)
class RecoveryReport(Stamped):
    """How far the recovery skill has come."""

    epoch: int = 0
    status: Literal["running", "done", "failed"] = "running"
    stage: str = ""
    detail: str = ""
    failure: Failure = ""
    hopeless: bool = False
    """It has failed, and the policy can do no better: the object is gone, out of reach or wedged in."""
    attempts: tuple[Attempt, ...] = ()
    """Those that have ended in this recovery."""
    proposal: Proposal = field(default_factory=Proposal)


def owners_proposal(
    step: int, directive: Directive, policy: Proposal | None, recovery: RecoveryReport | None
) -> Proposal | None:
    """What the arm's owner proposes for this very step. A late answer to an earlier one doesn't count."""
    proposal = (recovery and recovery.proposal) if directive.skill else policy
    return proposal if proposal and proposal.step == step else None
