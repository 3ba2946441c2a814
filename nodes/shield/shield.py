"""One step of the shield: check the inputs, bring the map up to date, and ask the proposers."""

from collections import deque
from dataclasses import replace
from typing import Any

import numpy as np

from carryon.config.rig import Rig
from carryon.conventions import Floats
from carryon.messages.base import no_points
from carryon.messages.control import Directive, Proposal, Release
from carryon.messages.perception import Masks
from carryon.messages.rig import Frames, State
from carryon.robot.shapes import ball
from carryon.world.margins import WIDE

from .explanations import explain, part_name, place_name
from .inputs import frames_fault, is_live, proposal_fault, starting_point, state_fault
from .map.mounts import CameraMounts
from .map.perception import Perception
from .map.response import Response
from .proposers.following import Chunk, left_to_controller
from .proposers.outlook import Outlook, nearest
from .proposers.steering import Steering
from .verifier import margins
from .verifier.clearance import SIGHT, Scene
from .verifier.verifier import Breach, Situation
from .warm_up import compile_kernels

_STANDING_S, _PATIENCE_S, _EFFORT_S = 3.0, 8.0, 20.0
"""The shield says `blocked` when the arm has stood so long before a fixed obstacle, or for any reason, or
when it has intervened so long. Motion that passes earns a quarter of its time back."""


class FullShield:
    foresight = 1.2
    """Seconds. The arm keeps out of wherever a moving obstacle will be by then, if it has the choice."""

    def __init__(self, rig: Rig | None = None, shadow: bool = False) -> None:
        """In `shadow` the arm ignores what is released."""
        rig = rig or Rig()
        self._robot, self._control, self._shadow = rig.description, rig.control, shadow
        self.perception, self._mounts = Perception(rig), CameraMounts()
        self.response = Response(self._robot.chain, self.perception.load.body)
        spheres = [sphere.centre + sphere.radius * ball() for sphere in rig.tool.spheres]
        self._tool_points = np.vstack([no_points(), *spheres]).astype(np.float32)
        self._path: Floats | None = None
        """The last step that was released: from where, to where."""
        self._state: State | None = None
        self._frames: Frames | None = None
        self._epoch, self.fault = -1, ""
        self._blocker = no_points()
        self.restart()
        compile_kernels(rig.robot)

    def restart(self) -> None:
        """The arm has a new owner or a new task."""
        self._steering, self._effort = Steering(), 0.0
        self._stood: deque[Floats] = deque()

    def stand(self) -> None:
        """The last release was not executed."""
        self._path = None
        self.response.forget_step()

    def decide(self, outlook: Outlook, chunk: Chunk | None, directive: Directive) -> Release | Breach | None:
        return self._steering.decide(outlook, chunk, directive, self.perception, self._explain)

    def look(self, frames: Frames | None, masks: Masks | None, state: State, directive: Directive) -> None:
        """The part of a step that needs no proposal, and so may come first. It sets `fault`."""
        if state is self._state and frames is self._frames:
            return
        was_faulty, self.fault = self.fault, state_fault(state)
        if not self.fault:
            if state is not self._state:
                self.perception.touches.sense(state, self.response.observe(state))
            with_depth = frames and frames.for_shield()
            fixed = self._mounts.fixed(with_depth, state) if with_depth else ()
            self.fault = frames_fault(with_depth, state, fixed)
            usable = None if self.fault else with_depth
            distrust = self.perception.update(usable, fixed, masks, state, directive)
            self.fault = self.fault or distrust
        if was_faulty and not self.fault:  # the wait was no obstacle's
            self.restart()
        self._state, self._frames = state, frames

    def step(
        self,
        frames: Frames | None,
        masks: Masks | None,
        state: State,
        directive: Directive,
        proposal: Proposal | None,
    ) -> Release:
        last, self._path = self._path, None
        if directive.epoch != self._epoch:
            self._epoch = directive.epoch
            self.restart()
        self.look(frames, masks, state, directive)
        stamp: dict[str, Any] = state.stamp | {"epoch": directive.epoch}
        if not directive.permits(directive.epoch, state.time):
            return Release(**stamp)
        fault = self.fault if directive.speed_limit >= 0 else "the directive's speed limit is not a speed"
        if fault:
            return self._timed(Release(**stamp, action="wait", reason=fault), state, _PATIENCE_S)
        chunk = None
        if (
            proposal is not None
            and is_live(proposal, directive, state)
            and not (fault := proposal_fault(proposal, state))
        ):
            chunk = Chunk.of(proposal, state.period)
        # Set points lead the arm. If it is held back they would press ever harder, so they start afresh.
        resisted = self.perception.touches.resisted
        outlook, self._blocker = self._outlook(state, directive, None if resisted else last), no_points()
        if touched := self._feel(outlook) if resisted and not outlook.is_by_touchable() else "":
            outlook = self._outlook(state, directive, None)
            stay = outlook.submit(
                outlook.start[None], np.array([float(state.gripper_closed)]), "wait", touched
            )
            answer: Release | Breach | None = (
                stay if isinstance(stay, Release) else Release(action="wait", reason=touched)
            )
        else:
            answer = self.decide(outlook, chunk, directive)
        patience = _PATIENCE_S if fault or outlook.threatened else _STANDING_S
        if isinstance(answer, Breach):
            reason = self._explain(outlook, answer)
            answer = Release(action="wait" if outlook.is_firm(answer) else "slow", reason=reason)
        elif answer is None:
            answer = Release(action="wait" if fault else "idle", reason=fault)
        release = replace(
            self._timed(answer, state, patience),
            **stamp,
            touched=touched,
            blocker=self._blocker if answer.intervened else no_points(),
            clearance=nearest(
                outlook.scene, outlook.start, outlook.margins_for(margins.HAZARDS, 0.0), WIDE + SIGHT
            )[0],
            prediction_error=float(self.response.errors.max()),
        )
        if len(release.joints) and not self._shadow:
            self._path = np.array([outlook.start, release.joints[0]])
            self.response.executing(state, *self._path)
        return release

    def _outlook(self, state: State, directive: Directive, last: Floats | None) -> Outlook:
        perception, robot, errors = self.perception, self._robot, self.response.errors
        speeds = np.minimum(robot.speeds, state.joint_speed_limit)
        chain, body = robot.chain._replace(speeds=speeds, period=float(state.period)), perception.load.body
        start = starting_point(None if last is None else last[1], state)
        situation = Situation(
            state,
            start,
            state.joint_velocities * state.period if last is None else last[1] - last[0],
            float(directive.speed_limit),
            self.response.rate,
            np.pad(errors, (0, len(body.roles) - len(errors)), "edge"),
            perception.free.surveyed,
            np.vstack([self._tool_points, perception.load.outline]),
            max(state.time - perception.time, 0.0),
        )
        if self._control in ("pose", "position"):
            chain, situation = left_to_controller(chain, start), situation._replace(press=-margins.FREE)
        scene = Scene(chain, body, float(state.gripper_width), perception.obstacles(), 0.0, self.foresight)
        return Outlook(robot, scene, situation, perception.alignment.support, self._control)

    def _feel(self, outlook: Outlook) -> str:
        """What has just touched something unexpected, and where."""
        part = self.perception.feel(outlook.state)
        if part < 0:
            return ""
        place = place_name(outlook.verifier.here[part, :, 3])
        return (
            f"{part_name(outlook.scene.body, part)} touched something that no camera had seen, near {place}"
        )

    def _explain(self, outlook: Outlook, breach: Breach) -> str:
        reason, self._blocker = explain(self.perception, outlook, breach)
        if breach.kind == margins.UNKNOWN and self.perception.checks.doubted:
            name = min(self.perception.checks.doubted)
            reason += f"; the {name} camera doesn't show the arm, so is its pose right?"
        return reason

    def _timed(self, release: Release, state: State, patience: float) -> Release:
        """Turns an intervention that leads nowhere into `blocked`."""
        effort = self._effort + state.period * (1 if release.intervened else -1 / 4)
        self._effort = float(np.clip(effort, 0, _EFFORT_S + state.period))
        if not release.intervened:
            if self._stood:
                self._stood.popleft()
            return release
        self._stood.append(state.T_base_tool[:3, 3])
        while (
            np.linalg.norm(self._stood[0] - self._stood[-1]) > 2 * WIDE
            or len(self._stood) * state.period > patience + 1
        ):
            self._stood.popleft()
        if release.action != "retreat" and (
            len(self._stood) * state.period > patience or self._effort > _EFFORT_S
        ):
            return Release(
                **release.stamp,
                epoch=release.epoch,
                action="blocked",
                reason=f"no way through: {release.reason.removeprefix('going round: ')}",
            )
        return release
