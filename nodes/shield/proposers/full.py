"""The variant `full`: pass what is clear, give way or wait for what moves, and steer round the rest."""

import numpy as np

from carryon.conventions import Floats
from carryon.messages.control import Directive
from carryon.robot.kinematics import link_poses

from ..verifier import contacts
from ..verifier.check import Check, PathVerdict
from ..verifier.chunk import ProposedPath
from ..verifier.limits import confine, separation
from .bends import bend
from .give_way import GiveWay
from .intent import rejoin_pose
from .steering import Detour
from .watchful import Motion, Watchful

_PASSING = contacts.MOVING, contacts.RESTLESS
_OUTSIDE = 0.015
_COURTESY_S = 1.5
"""How long something that moves is waited for, before a way round it is sought."""
_ELSEWHERE = 0.05
_CLOSING_S = 0.5
_DEAD_END_S = 3.0
"""How long the arm stands before a fixed obstacle until the shield says `blocked`."""
_EFFORT_S = 20.0
"""How long the shield goes on intervening. Passing the policy's motion earns a quarter of its time back."""


class FullShield(Watchful):
    def restart(self) -> None:
        self._detour, self._give_way = Detour(), GiveWay()
        self._effort = self._waited = 0.0
        self._detour_reason = ""
        self._open_at = -np.inf

    def decide(self, check: Check, chunk: ProposedPath | None, directive: Directive) -> Motion:
        if not check.state.gripper_closed:
            self._open_at = check.state.time
        if self._give_way.is_dragging:
            return Motion("blocked", "something is caught in the grip, or holds on to it")
        if (joints := self._give_way.dodge(check)) is not None:
            self._detour.drop()
            self._effort += check.state.period
            return Motion(
                "retreat", "giving way to a moving obstacle", joints, self._grip_in_flight(check, joints)
            )
        if chunk is None:
            return Motion("idle")
        if separation(check.tool, chunk.poses[0]) > _ELSEWHERE:
            # The chunk was made before the shield moved the arm: a release here would drop the load.
            chunk = chunk._replace(gripper=np.full(len(chunk.poses), float(check.state.gripper_closed)))
        motion = self._serve(check, chunk, directive)
        if motion.gripper is not None and not _grip_is_safe(check, motion.joints, motion.gripper):
            motion = Motion("wait", "the fingers would touch an obstacle")
        if motion.action == "pass":
            self._effort = max(self._effort - check.state.period / 4, 0.0)
            self._waited = max(self._waited - check.state.period / 4, 0.0)
            return motion
        self._effort += check.state.period
        if self._effort > _EFFORT_S:
            return Motion("blocked", f"no way through in {_EFFORT_S:.0f} s: {motion.reason}")
        return motion

    def _grip_in_flight(self, check: Check, joints: Floats) -> Floats | None:
        """Fingers that are still closing open again. What they snatched on the way could not be measured."""
        state = check.state
        closing = (
            state.gripper_closed
            and state.time < self._open_at + _CLOSING_S
            and self.perception.load.source < 0
        )
        return (
            np.zeros(len(joints)) if closing and check.fingers_can_travel(joints[0], closing=False) else None
        )

    def _serve(self, check: Check, chunk: ProposedPath, directive: Directive) -> Motion:
        joints = check.chase(chunk)
        steps, kind = verdict = check.verdict(joints)
        clear, obstacle = steps == len(joints), contacts.DESCRIPTIONS[kind]
        if self._detour and self._detour.is_needless(check, joints[-1], clear):
            self._detour.drop()
        if self._detour and (moves := self._detour.advance(check)) is not None:
            return Motion("steer", self._detour_reason, moves)
        if clear or _can_go_on(check, chunk, verdict):
            if separation(confine(check.scene.chain, chunk.poses[0], check.floor), chunk.poses[0]) > _OUTSIDE:
                return Motion("trim", "the proposal leaves the workspace", joints[:steps], chunk.gripper)
            return Motion("pass", "", joints[:steps], _grip_on_arrival(check, joints, chunk))
        if kind not in contacts.HAZARDS and steps:
            return Motion("trim", f"{obstacle} is ahead", joints[:steps], chunk.gripper)
        passing = kind in _PASSING
        if passing and self._waited < _COURTESY_S:
            self._waited += check.state.period
            if steps > check.ahead:
                return Motion("trim", f"slowing for {obstacle}", _halved(check, joints[:steps]))
            return Motion("wait", f"waiting for {obstacle}")
        # On the way down to a grasp or a release, there is nothing beyond the obstacle to go round to.
        ways = (self._bend, self._go_round) if _descends(check, chunk) else (self._go_round, self._bend)
        for way in () if directive.owner == "operator" else ways:  # an operator expects a stop
            if motion := way(check, chunk, verdict, directive):
                return motion
        if steps > (check.ahead if passing else 0):
            return Motion("trim", f"{obstacle} is ahead", joints[:steps], chunk.gripper)
        if not passing and len(slower := _halved(check, joints)):
            return Motion("trim", f"slowing for {obstacle}", slower)
        if passing or self.held_s < _DEAD_END_S:
            return Motion("wait", f"{obstacle} is in the way")
        return Motion("blocked", f"{obstacle} is in the way, and there is no way round it")

    def _go_round(
        self, check: Check, chunk: ProposedPath, verdict: PathVerdict, directive: Directive
    ) -> Motion | None:
        anchor = self.perception.locate(directive.destination if check.state.grasping else directive.target)
        if (goal := rejoin_pose(check, chunk.poses, verdict.steps, anchor)) is None:
            return None
        self._detour.plan(check, goal)
        self._detour_reason = f"going round {contacts.DESCRIPTIONS[verdict.kind]}"
        joints = self._detour.advance(check)
        return None if joints is None else Motion("steer", self._detour_reason, joints)

    def _bend(
        self, check: Check, chunk: ProposedPath, verdict: PathVerdict, directive: Directive
    ) -> Motion | None:
        if verdict.kind in _PASSING or (joints := bend(check, chunk.poses, verdict.steps)) is None:
            return None
        return Motion(
            "steer", f"keeping clear of {contacts.DESCRIPTIONS[verdict.kind]}", joints, chunk.gripper
        )


def _grip_on_arrival(check: Check, joints: Floats, chunk: ProposedPath) -> Floats:
    """Where a speed limit makes the arm lag its chunk, the fingers wait for it."""
    gripper, now = chunk.gripper.copy(), check.state.gripper_closed
    for step in np.flatnonzero((gripper[: check.ahead] > 0.5) != now):
        reached = link_poses(check.scene.chain, joints[step])[-1]
        if separation(reached, confine(check.scene.chain, chunk.poses[step], check.floor)) > _OUTSIDE:
            gripper[step] = float(now)
    return gripper


def _grip_is_safe(check: Check, joints: Floats, gripper: Floats) -> bool:
    """Whether the fingers can open or close where the next steps tell them to."""
    changes = np.flatnonzero((gripper[: min(len(joints), check.ahead)] > 0.5) != check.state.gripper_closed)
    return not len(changes) or check.fingers_can_travel(joints[changes[0]], not check.state.gripper_closed)


def _descends(check: Check, chunk: ProposedPath) -> bool:
    x, y, z = chunk.poses[-1, :3, 3] - check.tool[:3, 3]
    return bool(np.hypot(x, y) < max(-0.5 * z, 0.02))


def _can_go_on(check: Check, chunk: ProposedPath, verdict: PathVerdict) -> bool:
    """Whether it is too early to act on a chunk that is blocked farther on."""
    if verdict.steps < check.ahead:
        return False
    # A chunk's tail is a rough guess, and what follows a grasp, a lift or a release is judged after it.
    grip_changes = ((chunk.gripper[: verdict.steps] > 0.5) != check.state.gripper_closed).any()
    x, y, z = chunk.poses[check.ahead - 1, :3, 3] - check.tool[:3, 3]
    lingers_or_lifts = np.hypot(x, y) < 0.004 + 0.3 * z
    return bool(verdict.kind not in contacts.HAZARDS or grip_changes or lingers_or_lifts)


def _halved(check: Check, joints: Floats) -> Floats:
    """The start of a path at half its speed."""
    slower = np.array([(check.start + joints[0]) / 2, joints[0]])
    return slower[: check.verdict(slower).steps]
