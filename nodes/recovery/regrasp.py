"""The skill that repairs a failure: find the target, grasp it, and bring it to where the policy goes on."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from carryon.conventions import CLOSED, OPEN, Floats
from carryon.geometry import transformed
from carryon.messages.recovery import Attempt
from carryon.skills.library import Version
from carryon.skills.schema import MAX_OFFSET, MAX_TILT
from carryon.world.holding import IN_HAND, gap_to, thing_in_hand
from carryon.world.relations import centre

from .finding import above, go_to, go_to_look_out, search_poses, sight, sight_from
from .grasping.clearance import ROOMY, seen_from
from .grasping.grasps import Grasp, antipodal_pinches, best_grasp
from .grasping.pushes import best_push
from .grasping.releases import best_release
from .history import History
from .motions import NEAR_PATIENCE_S, TRAVEL_PATIENCE_S, Motion, Motions, SkillFailedError
from .object_view import ObjectView, surroundings, without
from .regrounding import Regrounder
from .skills import put_down

_FROM_WALL = 0.03
_BEND = 0.015
"""The shield may shift a grasp by this much, so one that lacks no more clearance is still worth a try."""
_WALL_PAIRS = 20
_LOAD_CLEARANCE, _HAND_RADIUS, _WELL_SEEN = 0.13, 0.13, 0.45
_FAMILIAR = 0.02
"""A load whose middle is this near to where the policy had it hangs as the policy expects."""


@dataclass
class Regrasp:
    hand: Motions
    version: Version
    target: str
    destination: str
    history: History
    regrounder: Regrounder | None = None
    attempts: tuple[Attempt, ...] = ()

    def __post_init__(self) -> None:
        self._skill = self.version.skill(self.target)
        self._attempt = Attempt()
        self._failed: list[Floats] = []
        """The poses of the grasps and releases that have been tried."""
        self._view: ObjectView | None = None
        self._searched = False

    def run(self) -> Motion[None]:
        while True:
            self._attempt = Attempt(target=self.target, version=self.version.number)
            try:
                yield from self._try()
            except SkillFailedError as error:
                self._end_attempt(failure=error.failure)
                if error.hopeless or len(self.attempts) >= self._skill.attempts or self._is_futile():
                    raise
            else:
                self._end_attempt()
                return

    def _is_futile(self) -> bool:
        """Two looks in a row gave no grasp to try, and nothing was moved in between."""
        return len(self.attempts) > 1 and all(a.failure and not a.reached_height for a in self.attempts[-2:])

    def _note(self, **measured: Any) -> None:
        self._attempt = replace(self._attempt, **measured)

    def _end_attempt(self, **measured: Any) -> None:
        self._note(step=self.hand.state.step, **measured)
        self.attempts += (self._attempt,)

    def _try(self) -> Motion[None]:
        if self.history.holding.grasp and (yield from self._holds_target()):
            # The policy had the load, and could not finish.
            yield from self._carry(self.hand.pose, self._skill.carry_height, familiar=False)
            return
        if self.history.holding.grasp:
            yield from self._put_aside()
        view, grasp = yield from self._plan()
        yield from self._pick(view, grasp)

    def _holds_target(self) -> Motion[bool]:
        """Where the hand hides its load, the look-out pose shows it."""
        for _ in range(2):
            sightings = yield from self.hand.see(self.target)
            held, target = thing_in_hand(sightings, self.hand.position), sightings.find(self.target)
            if target and (not held or held.name == self.target or self.history.load is not None):
                return gap_to(target, self.hand.position) < 2 * IN_HAND
            if held or self.history.load is not None:
                return self.history.load is not None
            yield from go_to_look_out(self.hand, self._skill)
        return False

    def _put_aside(self) -> Motion[None]:
        try:
            yield from put_down(self.hand, self._skill, self.history.taken_at)
        except SkillFailedError as error:
            detail = f"the gripper holds something that is not the {self.target}, and {error}"
            raise SkillFailedError("stuck with a load", detail, hopeless=True) from error

    def _find(self) -> Motion[ObjectView]:
        hand, skill, view = self.hand, self._skill, None
        # Fingers that open among things may push them.
        hand.stage = "observe"
        yield from hand.rise(skill.carry_height, skill.travel_speed, TRAVEL_PATIENCE_S)
        hand.grip = OPEN
        if self._view:
            hand.stage = "look again"
            view = yield from sight_from(hand, skill, self.target, above(hand, self._view.centre, skill))
        if view is None:
            yield from go_to_look_out(hand, skill)
            hand.stage = "locate"
            view = yield from sight(hand, self.target)
        view = view or (yield from self._reground()) or (yield from self._search())
        if view is None:
            self._note(looked_at=hand.state.step)
            detail = "is gone: a search of the table did not find it" if self._searched else "is not in view"
            raise SkillFailedError("unseen", f"the {self.target} {detail}", hopeless=self._searched)
        return view

    def _search(self) -> Motion[ObjectView | None]:
        reached, seen = [], self.history.seen.get(self.target)
        for pose in search_poses(self.hand, self._skill, None if seen is None else centre(seen)):
            self.hand.stage = "search"
            reached.append((yield from go_to(self.hand, self._skill, pose)))
            if view := (yield from sight(self.hand, self.target)):
                return view
        self._searched = sum(reached) > len(reached) / 2  # else the shield kept the arm from looking
        return None

    def _reground(self) -> Motion[ObjectView | None]:
        if not (self._skill.reground and self.regrounder):
            return None
        self.hand.stage, before = "ask the model", self.regrounder.tokens
        try:
            place = yield from self.regrounder.place_of(self.hand, self.target)
        finally:
            self._note(tokens=self._attempt.tokens + self.regrounder.tokens - before)
        if place is None:
            return None
        return (
            yield from sight_from(self.hand, self._skill, self.target, above(self.hand, place, self._skill))
        )

    def _plan(self) -> Motion[tuple[ObjectView, Grasp]]:
        from_afar = self._view is None
        view = yield from self._find()
        grasp = yield from self._choose(view)
        if from_afar and self._skill.look_closer and not (grasp and self._is_plain(view, grasp)):
            grasp = yield from self._choose(view := (yield from self._find()))
        if grasp and grasp.clearance < 0 and self._skill.nudge and (yield from self._nudge(view)):
            grasp = yield from self._choose(view := (yield from self._find()))
        if grasp and grasp.clearance >= 0:
            return view, grasp
        free = self._skill.model_copy(update={"max_tilt": MAX_TILT, "max_offset": MAX_OFFSET})
        freest = (
            grasp if free == self._skill else (yield from self.hand.think(lambda: best_grasp(view, free)))
        )
        if freest and freest.clearance >= 0:
            self._note(needed=(abs(freest.tilt), freest.offset))
        if not (freest or len(antipodal_pinches(view, free))):
            raise SkillFailedError("too wide", f"no grasp of the {self.target} fits the hand")
        if grasp is None:
            raise SkillFailedError("out of reach", f"the {self.target} is out of reach", hopeless=not freest)
        if grasp.clearance < -_BEND:
            hopeless = self._skill.nudge and not (self._attempt.needed or self._attempt.reached_height)
            detail = f"no grasp of the {self.target} leaves room for the hand"
            raise SkillFailedError("crowded", detail, hopeless)
        return view, grasp

    def _is_plain(self, view: ObjectView, grasp: Grasp) -> bool:
        """Of a wall, or near the picture's edge, a look from afar shows only a part."""
        well_seen = np.linalg.norm((view.centre - self.hand.position)[:2]) < _WELL_SEEN
        unknown = np.linalg.norm((view.around.unknown - view.centre)[:, :2], axis=1)
        return bool(well_seen and grasp.clearance >= ROOMY and unknown.min(initial=np.inf) > _HAND_RADIUS)

    def _choose(self, view: ObjectView) -> Motion[Grasp | None]:
        self._view, self._skill = view, self.version.skill(self.target, view.shape)
        known = self._failed, self.history.familiar
        grasp = yield from self.hand.think(lambda: best_grasp(view, self._skill, *known))
        self._note(looked_at=self.hand.state.step, shape=view.shape, size=view.size)
        if grasp:
            height = float(grasp.pose[2, 3] - view.table)
            self._note(clearance=grasp.clearance, planned_height=height, expected_width=grasp.width)
        return grasp

    def _nudge(self, view: ObjectView) -> Motion[bool]:
        hand, skill = self.hand, self._skill
        if (push := (yield from hand.think(lambda: best_push(view, skill.lowest_grasp)))) is None:
            return False
        hand.stage, hand.grip = "nudge", CLOSED
        before = _backed_off(push.start, skill.pre_grasp_height)
        yield from hand.travel(before, skill.travel_speed, 0.01)
        yield from hand.advance(push.start, skill.approach_speed, 0.005, NEAR_PATIENCE_S)
        self._note(reached_height=float(hand.position[2] - view.table))
        if np.linalg.norm(hand.position - push.start[:3, 3]) < _BEND:
            yield from hand.advance(push.end, skill.approach_speed / 1.5, 0.005, NEAR_PATIENCE_S)
        return True

    def _pick(self, view: ObjectView, grasp: Grasp) -> Motion[None]:
        hand, skill = self.hand, self._skill
        hand.stage, pre_grasp = "grasp", _backed_off(grasp.pose, skill.pre_grasp_height)
        self._failed.append(grasp.pose)
        yield from hand.travel(pre_grasp, skill.travel_speed, 0.01)
        if skill.hand_back == "above object":
            return
        yield from hand.advance(grasp.pose, skill.approach_speed, 0.003, NEAR_PATIENCE_S)
        self._note(reached_height=float(hand.position[2] - view.table))
        if np.linalg.norm(hand.position - grasp.pose[:3, 3]) > _BEND:
            yield from self._fall_back(pre_grasp)
            raise SkillFailedError("obstructed", f"the hand was stopped short of the {self.target}")
        yield from hand.close()
        self._note(measured_width=hand.state.gripper_width)
        if not hand.state.grasping:
            hand.grip = OPEN
            yield from self._fall_back(pre_grasp)
            raise SkillFailedError("empty", f"the gripper closed beside the {self.target}")
        # It reaches down to what it lay on, whether or not that was seen.
        whole = np.vstack([(*view.centre[:2], view.floor), view.points])
        self.history.load = seen_from(hand.pose, whole) + np.array([0, grasp.aside, 0])
        hand.stage, clear = "lift", pre_grasp.copy()
        clear[:2, 3] += _away_from_unknown(view)
        yield from hand.advance(hand.arm.drawn_in(clear), skill.travel_speed, 0.04, NEAR_PATIENCE_S)
        middle, familiar = centre(self.history.load), self.history.familiar
        strangeness = np.linalg.norm(middle[:2] if familiar is None else middle - familiar)
        height = max(view.table + skill.carry_height, grasp.pose[2, 3] + _LOAD_CLEARANCE)
        yield from self._carry(pre_grasp, height, bool(strangeness < _FAMILIAR and abs(grasp.tilt) < 0.3))

    def _carry(self, fall_back: Floats, height: float, familiar: bool) -> Motion[None]:
        hand, skill, seen = self.hand, self._skill, self.history.seen
        hand.stage = "lift"
        yield from hand.rise(height, skill.travel_speed, TRAVEL_PATIENCE_S)
        yield from self._check_hold(fall_back, "was not in the gripper after the lift")
        if skill.hand_back != "above destination" or not self.destination:
            return
        hand.stage = "carry"
        if self.destination not in seen:
            yield from go_to_look_out(hand, skill)
            yield from hand.see(self.destination)
        if self.destination not in seen:
            raise SkillFailedError("unseen", f"the {self.destination} is not in view")
        if skill.release and not familiar and (yield from self._release(fall_back)):
            return
        place, hang = centre(seen[self.destination]), self._hang()
        goal = hand.upright_at(place, max(height, hand.position[2], place[2] + _LOAD_CLEARANCE))
        goal[2, 3] = max(goal[2, 3], seen[self.destination][:, 2].max() + hang + 2 * _BEND)
        if not (yield from hand.travel(goal, skill.travel_speed, 0.03, hang)):
            raise SkillFailedError("obstructed", f"the arm did not get to the {self.destination}")
        yield from self._check_hold(fall_back, "was lost on the way")

    def _hang(self) -> float:
        load = self.history.load
        return _FROM_WALL if load is None else float(-(load @ self.hand.pose[2, :3]).min())

    def _release(self, fall_back: Floats) -> Motion[bool]:
        """Sets the load down in its destination and withdraws. False if there is no pose to try."""
        hand, skill, history = self.hand, self._skill, self.history
        sightings = yield from hand.see(self.target)
        held, destination, load = hand.pose, history.seen[self.destination], history.load
        if load is None:
            if not (thing := sightings.find(self.target)):
                return False
            load = history.load = seen_from(held, thing.points)

        def plan() -> Floats | None:
            hand.cloud = without(hand.cloud, transformed(load, held))
            around = surroundings(hand.arm, destination, destination[:, 2].min(), sightings, hand.cloud)
            return best_release(around, destination, load, held, self._failed)

        if (pose := (yield from hand.think(plan))) is None:
            return False
        self._failed.append(pose)
        over = pose.copy()
        over[2, 3] = max(pose[2, 3], destination[:, 2].max() + self._hang()) + 2 * _BEND
        yield from hand.travel(over, skill.travel_speed, 0.008, self._hang())
        yield from self._check_hold(fall_back, "was lost on the way")
        hand.stage = "release"
        yield from hand.advance(pose, skill.approach_speed, 0.004, NEAR_PATIENCE_S)
        self._note(reached_height=float(hand.position[2]))
        if np.any(np.abs(hand.position - pose[:3, 3]) > (_BEND, _BEND, 3 * _BEND)):
            raise SkillFailedError("obstructed", f"the load was stopped short of the {self.destination}")
        yield from hand.open()
        yield from hand.advance(_backed_off(hand.pose, 0.08), skill.travel_speed, 0.02, NEAR_PATIENCE_S)
        return True

    def _check_hold(self, fall_back: Floats, failure: str) -> Motion[None]:
        # `grasping` lapses for a moment when a load settles between the fingers.
        yield from self.hand.close()
        if not self.hand.state.grasping:
            yield from self._fall_back(fall_back)
            raise SkillFailedError("slipped", f"the {self.target} {failure}")

    def _fall_back(self, pose: Floats) -> Motion[None]:
        self.hand.stage = "fall back"
        yield from self.hand.travel(pose, self._skill.travel_speed, 0.03)
        if self.hand.state.gripper_closed:
            yield from self.hand.open()


def _backed_off(pose: Floats, distance: float) -> Floats:
    before = pose.copy()
    before[:3, 3] -= distance * pose[:3, 2]
    return before


def _away_from_unknown(view: ObjectView) -> Floats:
    """A load that rises along a wall would rub against it."""
    ways = (view.points[:, None] - view.around.unknown)[:, :, :2].reshape(-1, 2)
    near = ways[np.linalg.norm(ways, axis=1) < _FROM_WALL]
    if len(near) < _WALL_PAIRS:
        return np.zeros(2)
    away: Floats = near.mean(0)
    return _FROM_WALL * away / np.linalg.norm(away)
