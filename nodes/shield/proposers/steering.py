"""Asks the proposers in turn: away from what comes, round, as asked, slower, bent. Else the arm holds."""

from collections.abc import Callable
from copy import copy

import numpy as np

from carryon.conventions import Floats
from carryon.messages.control import Directive, Release, ShieldAction
from carryon.robot.kinematics import link_poses
from carryon.world.margins import CREEP

from ..map.perception import Perception
from ..verifier.limits import tool_travel
from ..verifier.margins import MOVING
from ..verifier.verifier import Breach, Verifier
from .detour import Detour
from .following import LOWEST, Chunk, confine, separation
from .give_way import GiveWay
from .outlook import Outlook
from .route import COMFORT
from .slide import closing_in, slide

_ARRIVED = 0.015
"""Metres. Nearer than this to the pose that was asked for, the arm is there."""
_COURTESY_S = 1.5
"""How long something that moves is waited for, before a way round it is sought."""

Explain = Callable[[Outlook, Breach], str]


class Steering:
    """Make one for each owner of the arm."""

    def __init__(self) -> None:
        self._detour, self._give_way = Detour(), GiveWay()
        self._waited, self._reason = 0.0, ""

    def decide(
        self,
        outlook: Outlook,
        chunk: Chunk | None,
        directive: Directive,
        perception: Perception,
        explain: Explain,
    ) -> Release | Breach | None:
        """What the verifier released, or what stands in the way. None is nothing to do."""
        if retreat := self._retreat(outlook, perception.load.gripped):
            return retreat
        if chunk is None:
            return None
        if self._detour and (perception.touches.resisted or self._detour.is_needless(outlook, chunk)):
            self._detour.drop()
        if release := self._go_round(outlook):
            return release
        asked = outlook.chase(chunk)
        grip = _grip_on_arrival(outlook, asked, chunk)
        # An operator expects a stop, and what was found by touch would be found again by touch.
        may_steer = directive.owner != "operator" and not perception.touches.is_recent
        answer = (may_steer and closing_in(outlook, asked)) or _as_asked(outlook, chunk, asked, grip, explain)
        if isinstance(answer, Release):
            self._waited = max(self._waited - outlook.chain.period / 4, 0.0)
        if isinstance(answer, Release) or not outlook.is_firm(answer):
            return answer
        self._waited += outlook.chain.period * (answer.kind == MOVING)
        reason = explain(outlook, answer)
        tries: list[tuple[Floats, ShieldAction]] = [(asked, "trim")]
        is_far = answer.kind != MOVING and outlook.slack_of(answer) > COMFORT
        # From afar it only slows, as the policy may mean to stop short of it.
        if is_far and isinstance(release := outlook.submit(asked, grip, "slow", reason), Release):
            return release
        if may_steer and (answer.kind != MOVING or self._waited > _COURTESY_S):
            bent = slide(outlook, asked[0])
            if _is_stuck(outlook, asked[0], bent[0], CREEP):
                sought = directive.destination if perception.load.label > 0 else directive.target
                self._detour.plan(outlook, chunk, perception.locate(sought))
                self._reason = f"going round: {reason}"
                if release := self._go_round(outlook):
                    return release
            tries.insert(0, (bent, "steer"))
        for joints, action in tries:
            release = outlook.submit(joints, _grip_on_arrival(outlook, joints, chunk), action, reason)
            if isinstance(release, Release):
                return release
        return answer

    def _retreat(self, outlook: Outlook, gripped: bool) -> Release | None:
        for joints in self._give_way.escapes(outlook):
            self._detour.drop()
            # It may cross a path that is still empty. Closing fingers would snatch their thing.
            near_term, keeps = copy(outlook), outlook.state.gripper_closed and gripped
            near_term.verifier = Verifier(
                outlook.verifier.robot, outlook.scene._replace(until=0.0), outlook.verifier.situation
            )
            for grip in dict.fromkeys((keeps, outlook.state.gripper_closed)):
                release = near_term.submit(
                    joints, np.full(2, float(grip)), "retreat", "giving way to a moving obstacle"
                )
                if isinstance(release, Release):
                    return release
        return None

    def _go_round(self, outlook: Outlook) -> Release | Breach | None:
        if not self._detour or (joints := self._detour.advance(outlook)) is None:
            return None
        grip = np.full(len(joints), float(outlook.state.gripper_closed))
        answer = closing_in(outlook, joints) or outlook.submit(joints, grip, "steer", self._reason)
        if isinstance(answer, Breach) and outlook.is_firm(answer):
            bent = slide(outlook, joints[0])
            if _is_stuck(outlook, joints[0], bent[0], CREEP / 4):
                self._detour.drop()
                return None
            answer = outlook.submit(bent, grip, "steer", self._reason)
        return answer


def _as_asked(
    outlook: Outlook, chunk: Chunk, joints: Floats, grip: Floats, explain: Explain
) -> Release | Breach:
    """The policy's own way, at its own pace or slower."""
    # A Cartesian controller is a spring, and a goal under the table is how it is told to press.
    floor = LOWEST if outlook.control in ("pose", "position") else outlook.floor
    if separation(confine(outlook.chain, chunk.poses[0], floor), chunk.poses[0]) > _ARRIVED:
        return outlook.submit(joints, grip, "trim", "the proposal leaves the workspace")
    answer = outlook.submit(joints, grip, "pass", slower=False)
    if isinstance(answer, Breach) and not outlook.is_firm(answer):
        return outlook.submit(joints, grip, "slow", explain(outlook, answer))
    return answer


def _is_stuck(outlook: Outlook, asked: Floats, bent: Floats, speed: float) -> bool:
    """Whether a bent step gains less than a creep, and less than half of what was asked."""
    whole = tool_travel(outlook.chain, outlook.start, asked)
    gained = whole - tool_travel(outlook.chain, bent, asked)
    return bool(gained < min(whole / 2, speed * outlook.chain.period))


def _grip_on_arrival(outlook: Outlook, joints: Floats, chunk: Chunk) -> Floats:
    """Where the arm lags its chunk, or was led elsewhere, the fingers wait for it."""
    gripper, now = chunk.gripper[: len(joints)].copy(), outlook.state.gripper_closed
    for step in np.flatnonzero((gripper > 0.5) != now):
        asked = confine(outlook.chain, chunk.poses[step], outlook.floor)
        if separation(link_poses(outlook.chain, joints[step])[-1], asked) > _ARRIVED:
            gripper[step] = float(now)
    return gripper
