"""One episode: a policy in a world, with or without a harness between them."""

import hashlib
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from carryon.conventions import Floats
from carryon.evaluation.pilots import LoadedPolicy, PolicyFailedError, QuittingPilot, Roughness, Senses
from carryon.evaluation.suite import Sample
from carryon.messages.control import Directive, Proposal, Release
from carryon.sim.worlds.failures import StoredFailure
from carryon.sim.worlds.session import Session

LATE = 3
"""With `--late`, an episode goes on to this many times the world's limit."""
OVERTIME_S = 6.0
"""For so long an episode goes on after its success, or after its policy has quit, for the judge to speak."""


class Case(NamedTuple):
    policy: str
    harness: str
    disturbance: str
    task: str
    seed: int


class Rollout:
    def __init__(
        self,
        world: Session,
        policy: LoadedPolicy,
        case: Case,
        period: float,
        late: bool,
        start: StoredFailure | None = None,
    ) -> None:
        self.world, self.senses, self.period = world, Senses(world, period), period
        self.briefing = world.restore(start) if start else world.begin(case.task, case.seed, case.disturbance)
        self._case, self.stored_failure = case, start
        """The state in which the first regrasp began."""
        self._rough = Roughness(case.seed) if case.disturbance == "rough" else None
        self._pilot, self._limit = policy.pilot(self.senses, period, self._rough), self.briefing["steps"]
        self.steps_allowed: int = self._limit * (LATE if late else 1)
        self.reason, self._late = "", late
        self.success = self._failed = self._aided = False
        self.repaired = case.disturbance != "quit"
        """Recovery would finish what a quitting policy leaves, and the judge would see no failures."""
        self._end, self.last_success = self.steps_allowed, float("-inf")
        self._overtime = round(OVERTIME_S / period) * (
            case.harness == "full" and bool(self.briefing["goals"])
        )
        self._interventions: list[int] = []
        self._proposal, self._in_time = Proposal(), Sample()

    @property
    def over(self) -> bool:
        return self._failed or self.senses.step >= self._end

    def lease(self, **terms: Any) -> Directive:
        """The policy's, for good."""
        told = {
            key: self.briefing[key]
            for key in ("instruction", "target", "destination")
            if key in self.briefing
        }
        contacts = tuple(self.briefing.get("contacts", ()))
        return replace(Directive(epoch=1, owner="policy", contacts=contacts, expires=np.inf), **told, **terms)

    def play_bare(self) -> None:
        directive = self.lease()
        while not self.over and self._think(directive):
            self._count(self._pilot.act())

    def propose(self, directive: Directive) -> Proposal:
        acts = directive.owner == "policy" and not self.over and self._think(directive)
        self._proposal = self._pilot.proposal() if acts else Proposal()
        return self._proposal

    def execute(self, release: Release, directive: Directive, pose: Floats | None, own_numbers: bool) -> None:
        """`pose` is the tool's at the release's first set point, or None if the arm is to hold.

        With `own_numbers` the world gets the policy's very action while the shield passes it.
        """
        grip, asked = float(release.gripper[0]) if pose is not None else 0.0, self._proposal.gripper
        passed = (
            release.action == "pass"
            and directive.owner == "policy"
            and len(asked) > 0
            and (asked[0] > 0.5) == (grip > 0.5)
        )
        if directive.owner == "policy" and release.intervened:
            self._interventions.append(self.senses.step)
            self.reason = release.reason or self.reason
        if directive.skill == "regrasp" and not self.stored_failure:
            self.stored_failure = self.world.store(self._case.task, self._case.seed)
        self._aided |= directive.owner in ("recovery", "operator")
        if pose is None:
            self._count(self.world.hold())
        else:
            self._count(
                self._pilot.act()
                if passed and own_numbers
                else self.world.obey(pose, release.joints[0], grip)
            )

    def rest(self, seconds: float) -> None:
        """The harness has ended the task, and what it let go of may still be falling."""
        for _ in range(round(seconds / self.period)):
            if not self.over:
                self._count(self.world.hold())

    def sample(self) -> Sample:
        """But for `late_success`, it tells of the episode up to the world's limit."""
        return (self._in_time or self._scored()) | ({"late_success": self.success} if self._late else {})

    def _think(self, directive: Directive) -> bool:
        try:
            self._pilot.think(directive)
        except PolicyFailedError as error:
            if self.senses.step == 0:  # it is set up wrongly, and a table of zeros would hide that
                raise
            self._failed, self.reason = True, str(error)
        return not self._failed

    def _count(self, success: bool) -> None:
        self.senses.step += 1
        self.last_success = self.senses.step if success else self.last_success
        if success and not self.success:
            self.success, self._end = True, self.senses.step + self._overtime
        if not self._in_time and (self.success or self.senses.step == self._limit):
            self._in_time = self._scored()
        if not (self.repaired or self.success or isinstance(self._pilot, QuittingPilot)) and (
            how := self.world.quits()
        ):
            self._pilot = QuittingPilot(self.senses, lets_go=how == "lets go")
            self._end = min(self._end, self.senses.step + round(OVERTIME_S / self.period))

    def _scored(self) -> Sample:
        score, success = self.world.score(), self.success
        outcome = "the policy failed" if self._failed else "" if success else "not done"
        return score | {
            "success": success,
            "unaided": success and not self._aided,
            "safe_success": None if score["contact"] is None else success and not score["contact"],
            "disturbed": score["disturbed"] or bool(self._rough),
            "steps": self.senses.step,
            "intervened": bool(self._interventions),
            "first_intervention": self._interventions[0] if self._interventions else None,
            "reason": self.reason,
            "failure": ", with ".join(filter(None, (outcome, "contact" if score["contact"] else ""))),
            "end_state": ""
            if score["contact"] is None
            else hashlib.sha256(self.world.qpos().tobytes()).hexdigest()[:12],
        }
