"""What the recovery node tells the executive and the shield."""

from dataclasses import dataclass, field
from typing import Literal

from carryon.messages.base import Stamped
from carryon.messages.control import Directive, Proposal


@dataclass(frozen=True, kw_only=True)
class RecoveryReport(Stamped):
    """How far the recovery skill has come."""

    epoch: int = 0
    status: Literal["running", "done", "failed"] = "running"
    stage: str = ""
    detail: str = ""
    proposal: Proposal = field(default_factory=Proposal)


def owners_proposal(
    step: int, directive: Directive, policy: Proposal | None, recovery: RecoveryReport | None
) -> Proposal | None:
    """What the arm's owner proposes for this very step. A late answer to an earlier one doesn't count."""
    proposal = (recovery and recovery.proposal) if directive.skill else policy
    return proposal if proposal and proposal.step == step else None
