"""What every shield that looks at the world does each step, round its own decision."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from carryon.config.rig import Rig
from carryon.config.workspace import Zone
from carryon.conventions import Floats
from carryon.messages.control import Directive, Proposal, Release, ShieldAction
from carryon.messages.perception import Masks
from carryon.messages.rig import Frames, State

from ..inputs import frames_fault, is_live, proposal_fault, state_fault
from ..map.alignment import sees_level_ground
from ..map.mounts import CameraMounts
from ..map.perception import Perception
from ..verifier import contacts
from ..verifier.check import HORIZON_S, Check
from ..verifier.chunk import NO_JOINTS, ProposedPath
from ..verifier.clearance import ObstacleScene
from ..verifier.response import Response
from ..warm_up import compile_kernels
from .unshielded import starting_point

PATIENCE_S = 8.0
"""The longest that the arm is held before the shield says `blocked`."""
_NO_GROUND = (
    "the camera {!r} sees no level table or floor near the arm: is its pose inverted, are its axes other "
    "than z forward and y down, or are its intrinsics for another size?"
)


class Motion(NamedTuple):
    action: ShieldAction
    reason: str = ""
    joints: Floats = NO_JOINTS
    gripper: Floats | None = None
    """None keeps the grip."""


class _Look(NamedTuple):
    state: State | None = None
    frames: Frames | None = None
    fault: str = ""


class Watchful(ABC):
    horizon = HORIZON_S

    def __init__(self, rig: Rig | None = None, shadow: bool = False) -> None:
        """In `shadow` the arm ignores what is released."""
        rig = rig or Rig()
        self._robot = robot = rig.description
        compile_kernels(robot)
        self.perception = Perception(robot, rig.tool.body(robot), _boxes(rig.clear))
        self.response = Response(robot.chain.levers)
        self._keep_out, self._shadow = _boxes(rig.keep_out), shadow
        self._set_point: Floats | None = None
        self._epoch, self._looked = -1, _Look()
        self._mounts, self._grounded = CameraMounts(), set[str]()
        self.held_s = 0.0
        """For how long the shield has kept the arm still against its owner's wish."""

    def stand(self) -> None:
        """The last release was not executed."""
        self._set_point = None

    @abstractmethod
    def decide(self, check: Check, chunk: ProposedPath | None, directive: Directive) -> Motion:
        """Called when the arm may move. Without a chunk, its owner wants it to hold."""

    @abstractmethod
    def restart(self) -> None:
        """The arm has a new owner or a new task."""

    def margins(self) -> Floats:
        return contacts.margins(self.perception.load.body, self.response.error)

    def look(self, frames: Frames | None, masks: Masks | None, state: State, directive: Directive) -> str:
        """The part of a step that needs no proposal, and so may come first. Returns the inputs' fault."""
        if state is not self._looked.state or frames is not self._looked.frames:
            if not (fault := state_fault(state)):
                fixed = self._mounts.fixed(frames, state) if frames else ()
                fault = frames_fault(frames, state, fixed) or self._pose_fault(frames, fixed)
                if state is not self._looked.state:
                    self.response.observe(state)
                self.perception.update(None if fault else frames, fixed, masks, state, directive)
            self._looked = _Look(state, frames, fault)
        return self._looked.fault

    def _pose_fault(self, frames: Frames | None, fixed: tuple[str, ...]) -> str:
        """A camera that is believed to look elsewhere would leave the map empty, and so pass everything."""
        assert frames is not None
        for name in fixed or [name for name, frame in frames.cameras.items() if frame.depth.size][:1]:
            if name not in self._grounded and not sees_level_ground(frames.cameras[name]):
                return _NO_GROUND.format(name)
            self._grounded.add(name)
        return ""

    def step(
        self,
        frames: Frames | None,
        masks: Masks | None,
        state: State,
        directive: Directive,
        proposal: Proposal | None,
    ) -> Release:
        start, self._set_point = starting_point(self._set_point, state), None
        if directive.epoch != self._epoch:
            self._epoch, self.held_s = directive.epoch, 0.0
            self.restart()
        fault = self.look(frames, masks, state, directive)
        if not directive.permits(directive.epoch, state.time):
            return Release(**state.stamp, epoch=directive.epoch)
        if not directive.speed_limit >= 0:
            fault = "the directive's speed limit is not a speed"
        if fault:
            return self._release(Motion("wait", fault), state, start)
        chunk = None
        if (
            proposal is not None
            and is_live(proposal, directive, state)
            and not (fault := proposal_fault(proposal, state))
        ):
            chunk = ProposedPath.of(proposal, state.period)
        obstacles = self.perception.obstacles(directive)
        body, width = self.perception.load.body, float(state.gripper_width)
        speeds = np.minimum(self._robot.speeds, state.joint_speed_limit)
        chain = self._robot.chain._replace(speeds=speeds, period=float(state.period))
        scene = ObstacleScene(chain, body, width, obstacles, self.margins(), self._keep_out)
        check = Check(
            self._robot, scene, state, start, float(directive.speed_limit), self.response, self.horizon
        )
        motion = self.decide(check, chunk, directive)
        if fault and motion.action == "idle":
            motion = Motion("wait", fault)
        return self._release(motion, state, start, check.clearance)

    def _release(self, motion: Motion, state: State, start: Floats, clearance: float = np.inf) -> Release:
        action, reason, joints, gripper = motion
        if len(joints):
            self.held_s = 0.0
            if not self._shadow:
                self._set_point = joints[0]
                self.response.executing(state, start, joints[0])
        elif action != "idle":
            self.held_s += state.period
            action = "blocked" if self.held_s >= PATIENCE_S else action
        grip = (
            np.full(len(joints), float(state.gripper_closed)) if gripper is None else gripper[: len(joints)]
        )
        return Release(
            **state.stamp,
            epoch=self._epoch,
            joints=joints,
            gripper=grip,
            action=action,
            reason=reason,
            clearance=clearance,
            prediction_error=self.response.error,
        )


def _boxes(zones: tuple[Zone, ...]) -> Floats:
    """(zones, 2, 3): the centre and the half-sizes of each."""
    corners = np.array([(zone.low, zone.high) for zone in zones]).reshape(-1, 2, 3)
    return np.asarray(np.array([[0.5, 0.5], [-0.5, 0.5]]) @ corners)
