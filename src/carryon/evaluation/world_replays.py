"""Plays a stored failure of an outside world in this process: one recovery, and then the policy.

As in the paper's LIBERO-Recovery there is no judge. Without a shield, only the pictures that the skill reads
are drawn.
"""

import json
import tempfile
from contextlib import ExitStack
from dataclasses import asdict, replace
from pathlib import Path
from typing import cast, get_args

import numpy as np
from pydantic import ValidationError, create_model

from carryon.config.rig import Rig, rig_for
from carryon.config.settings import Settings
from carryon.config.yaml_files import describe
from carryon.conventions import lease_s
from carryon.errors import CarryOnError
from carryon.evaluation.harness import WorldPorts, harness_settings
from carryon.evaluation.pilots import LoadedPolicy
from carryon.evaluation.plan import EvalPlan
from carryon.evaluation.rollout import Case, Rollout
from carryon.evaluation.suite import Sample
from carryon.evaluation.worlds import WorldChoice, open_world
from carryon.graph.streams import MASKS
from carryon.messages.control import Directive, Proposal, Release
from carryon.messages.recovery import RecoveryReport
from carryon.nodes.recovery.public import SkillRunner
from carryon.nodes.segmenter.public import sight
from carryon.nodes.shield.public import Warden
from carryon.sim.worlds.failures import StoredFailure
from carryon.skills.library import Version
from carryon.skills.reflection.cases import STORED_FAILURE, RecoveryCase
from carryon.skills.schema import Shape

_STILL, _STILL_S = 0.005, 3.0
"""A policy that has moved the tool no farther for so long has finished."""
_FILE = create_model("StoredFailure", **StoredFailure.__annotations__)


class WorldReplays(ExitStack):
    """Within its `with` block the world is open. The policy and the shield are those of the settings."""

    def __init__(self, choice: WorldChoice, settings: Settings) -> None:
        super().__init__()
        plan = EvalPlan(choice, settings).completed()
        self._settings, self._policy = settings, LoadedPolicy(plan.rig_with(plan.policies[0]), in_scene=False)
        self.world = self.enter_context(open_world(choice, settings))
        self.description = self.world.describe()
        self._rig: Rig | None = None
        self._samples: dict[object, Sample] = {}

    def can_replay(self, case: RecoveryCase) -> bool:
        return (file := case.path / STORED_FAILURE).is_file() and _read(file)["task"] in self.description[
            "tasks"
        ]

    def passes(self, case: RecoveryCase, version: Version, quickly: bool = False) -> bool:
        sample = self.play(_read(case.path / STORED_FAILURE), case.target, version, quickly)
        return bool(sample["success"] and not sample.get("collision"))

    def play(self, failure: StoredFailure, target: str, version: Version, quickly: bool = False) -> Sample:
        """`quickly` leaves out the shield, and the policy after a failed recovery. None is played twice."""
        skills = tuple(version.skill(target, shape) for shape in ("", *get_args(Shape)))
        shield = "none" if quickly else self._settings.shield
        known = self._samples.get(key := (json.dumps(failure), skills, shield))
        if known is None or (known["cut_short"] and not quickly):
            self._samples[key] = self._play(failure, version, shield, quickly)
        return self._samples[key]

    def _play(self, failure: StoredFailure, version: Version, variant: str, quickly: bool) -> Sample:
        case = Case("", "shield", "none", failure["task"], failure["seed"])
        rollout = Rollout(self.world, self._policy, case, self.description["period"], True, failure)
        if self._rig is None:
            folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="carryon-replay-")))
            self._rig = rig_for(harness_settings("full", self._settings, rollout, folder))
        world, runner = WorldPorts(rollout, self._rig.description), SkillRunner(lambda: version, self._rig)
        shield = None if variant == "none" else Warden(variant, self._rig, False)
        directive = rollout.lease(owner="recovery", skill="regrasp", speed_limit=rollout.briefing["speed"])
        report, masks, sightings, moved = RecoveryReport(), None, None, (0.0, np.zeros(3))
        while not (rollout.over or report.hopeless or (quickly and report.status == "failed")):
            looks = bool(directive.skill) and runner.looking
            world.measure(step := rollout.senses.step, pictures=bool(shield) or looks)
            state = world.state
            if step % MASKS.every == 0 and world.masks:
                masks, sightings = world.masks, sight(world.frames, world.masks) if looks else sightings
            if report.status != "running":
                directive = replace(directive, owner="policy", skill="", epoch=2)
            directive = replace(directive, **state.stamp, expires=state.time + lease_s(state.period))
            if directive.skill or np.linalg.norm(state.T_base_tool[:3, 3] - moved[1]) > _STILL:
                moved = state.time, state.T_base_tool[:3, 3]
            elif state.time > moved[0] + _STILL_S:
                break
            report = runner.step(state, directive, sightings, world.frames) or report
            proposal = report.proposal if directive.skill else world.propose(directive)
            if shield:
                world.execute(shield.step(world.frames, masks, state, directive, proposal), directive)
            else:
                _execute(rollout, directive, proposal)
        sample = rollout.sample()
        return sample | {
            "success": sample.pop("late_success"),
            **self.world.score(),
            "steps": rollout.senses.step,
            "reason": report.detail,
            "attempts": [asdict(attempt) for attempt in report.attempts],
            "cut_short": quickly and report.status == "failed",
        }


def _execute(rollout: Rollout, directive: Directive, proposal: Proposal) -> None:
    release = Release(joints=np.zeros((1, 0)), gripper=proposal.gripper, action="pass")
    rollout.execute(release, directive, proposal.poses[0] if len(proposal.poses) else None, own_numbers=True)


def _read(file: Path) -> StoredFailure:
    try:
        return cast(StoredFailure, _FILE.model_validate_json(file.read_bytes()).model_dump())
    except ValidationError as error:
        raise CarryOnError(f"{file} is no stored failure: {describe(error)}") from error
