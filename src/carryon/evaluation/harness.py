"""A shield between a policy and its world, and the messages that a world's step makes for any harness.

The shield alone runs in this process, as it does in a user's own loop, with the node's own logic and the
graph's delay on masks. `graph_harness.py` has the harness with judge and recovery.
"""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from carryon.config.rig import rig_for
from carryon.config.settings import Settings, load_settings
from carryon.conventions import PERIOD_S, lease_s
from carryon.evaluation.rollout import Rollout
from carryon.evaluation.scene import SceneSession
from carryon.graph.streams import MASKS, PERCEPTION_LAG
from carryon.messages.control import Directive, Proposal, Release
from carryon.messages.perception import Masks
from carryon.messages.rig import OVERVIEWS, Frame, Frames, State
from carryon.messages.simulation import Truth
from carryon.nodes.segmenter.public import Segmentation
from carryon.nodes.shield.public import Warden
from carryon.robot.description import Robot
from carryon.world.things import masks_for

SHIELDS = {
    "shield": "full",
    "full": "full",
    "prefix": "prefix",
    "barrier": "carryon.bench.safety.barrier:BarrierShield",
}


def harness_key(harness: str, rollout: Rollout) -> tuple[str, ...]:
    """Episodes with the same key can share a harness."""
    if isinstance(rollout.world, SceneSession):
        return harness, str(rollout.repaired)
    graph = (str(rollout.repaired), *rollout.briefing["names"]) if harness == "full" else ()
    return harness, rollout.world.robot()[0], *graph


def harness_settings(name: str, settings: Settings, first: Rollout, folder: Path) -> Settings:
    """`folder` becomes the home, and gets the files of an outside world's arm, rig and catalogue."""
    changes = {"home": folder, "clock": "lockstep", "shadow": False, "shield": SHIELDS[name]}
    changes |= {"arm": "mujoco", "cameras": "mujoco", "operator_timeout_s": 0.0, "recovery": first.repaired}
    if not isinstance(first.world, SceneSession):
        model, keys = first.world.robot()
        catalogue = {"objects": [{"name": name} for name in first.briefing["names"] or ["nothing"]]}
        kinds = rig_for(settings).model_dump(mode="json", include={"kinds"})
        files = {
            "arm.xml": model,
            "arm.yml": json.dumps(keys),
            "rig.yml": json.dumps(
                {"rate_hz": 1 / first.period, "control": first.briefing["control"]} | kinds
            ),
            "scene.yml": json.dumps({"catalogue": catalogue, "world": {}}),
        }
        for file, text in files.items():
            (folder / file).write_text(text)
        own = {"robot": "arm.xml", "rig": "rig.yml", "scene": "scene.yml"}
        changes |= {key: str(folder / file) for key, file in own.items()} | {"segmenter": "simulator"}
    return load_settings(**settings.model_dump() | changes)


class WorldPorts:
    """One episode's world, as the arm, the cameras and the policy that nodes expect.

    The world stands still until somebody has the arm, so an episode starts as it does bare.
    """

    state: State
    truth: Truth
    frames: Frames
    masks: Masks | None
    """An outside world's own, on the steps that have masks. A scene leaves them to the segmenter."""

    def __init__(self, rollout: Rollout, robot: Robot, trial: int = 0) -> None:
        self._rollout, self._robot, self._trial, self._started = rollout, robot, trial, False
        self.scene = rollout.world if isinstance(rollout.world, SceneSession) else None

    def measure(self, step: int, pictures: bool = True) -> None:
        """Without `pictures`, an outside world keeps its last frames."""
        rollout = self._rollout
        stamp: dict[str, Any] = {"trial": self._trial, "step": step, "time": round(step * rollout.period, 9)}
        state = replace(rollout.senses.state(), **stamp)
        if rollout.over or not self._started:
            state = replace(state, joint_velocities=0 * state.joint_velocities, tool_velocity=np.zeros(6))
        if self.scene:
            frames = self.scene.frames()
            cameras, overviews = (
                {name: replace(frame, captured=state.time) for name, frame in own.items()}
                for own in (frames.cameras, frames.overviews)
            )
            self.state, self.truth = state, replace(self.scene.env.truths[-1], **stamp)
            self.frames, self.masks = Frames(**stamp, cameras=cameras, overviews=overviews), None
            return
        self.frames, self.masks = self._look(stamp) if pictures else (self.frames, None)
        # The world's own controller chooses the joints, so each path starts from where they are.
        width = self._robot.gripper.width(rollout.world.fingers())
        self.state = replace(state, holding=True, gripper_width=width)
        self.truth = Truth(
            **stamp, world="", seed=0, qpos=np.empty(0), obstacle_poses=np.empty((0, 7)), collisions=()
        )

    def propose(self, directive: Directive) -> Proposal:
        return replace(self._rollout.propose(directive), **self.state.stamp, epoch=directive.epoch)

    def execute(self, release: Release, directive: Directive) -> None:
        self._started |= directive.owner != "nobody"
        if self._started and not self._rollout.over:
            moves = directive.permits(release.epoch, release.time) and len(release.joints)
            pose = self._robot.tool_pose(release.joints[0]) if moves else None
            self._rollout.execute(release, directive, pose, own_numbers=not self.scene)

    def _look(self, stamp: dict[str, Any]) -> tuple[Frames, Masks | None]:
        """The cameras of an outside world run at 20 Hz, however fast its arm does."""
        masked = stamp["step"] % MASKS.every == 0
        if not masked and stamp["step"] % max(round(PERIOD_S / self._rollout.period), 1):
            return replace(self.frames, **stamp), None
        views, names = self._rollout.world.depth_views(), tuple(self._rollout.briefing["names"])
        cameras = {name: Frame(**frame, captured=stamp["time"]) for name, (frame, _) in views.items()}
        masks = Masks(**stamp, names=names, views=tuple(mask for _, mask in views.values()))
        drawn = zip(OVERVIEWS, self._rollout.world.overviews(), strict=True)
        overviews = {name: Frame(**frame, captured=stamp["time"]) for name, frame in drawn}
        return Frames(**stamp, cameras=cameras, overviews=overviews), masks if masked else None


class ShieldHarness:
    """The policy has the arm from the first step on which there are masks."""

    def __init__(self, settings: Settings, first: Rollout) -> None:
        self._variant, self._rig, self._trial = settings.shield, rig_for(settings), 0
        self._robot = self._rig.description.check()
        self._segmentation = Segmentation(settings) if isinstance(first.world, SceneSession) else None

    def play(self, rollout: Rollout) -> dict[str, Any]:
        self._trial += 1
        world = WorldPorts(rollout, self._robot, self._trial)
        shield = Warden(self._variant, self._rig, False)
        newest = masks = None
        step = 0
        while not rollout.over:
            world.measure(step)
            state = world.state
            if step % MASKS.every == 0:
                newest = world.masks or self._segment(world)
            if step % MASKS.every == PERCEPTION_LAG:
                masks = newest
            terms = {"expires": state.time + lease_s(state.period), "speed_limit": rollout.briefing["speed"]}
            directive = rollout.lease(**state.stamp, **terms)
            if step < MASKS.every:
                directive = replace(directive, owner="nobody")
            proposal = world.propose(directive)
            release = shield.step(world.frames, masks_for(directive, masks), state, directive, proposal)
            world.execute(release, directive)
            step += 1
        return {}

    def _segment(self, world: WorldPorts) -> Masks | None:
        assert self._segmentation
        beside = {"state": world.state, "truth": world.truth}
        needed = self._segmentation.needs
        seen = self._segmentation.step(world.frames, beside[needed.name] if needed else None)
        return seen[0] if seen else None
