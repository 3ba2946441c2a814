"""The plain skills that the executive asks for. `regrasp.py` has the one that repairs a failure."""

import numpy as np

from carryon.conventions import Floats
from carryon.skills.schema import Skill
from carryon.world.supports import find_table

from .history import History
from .motions import PATIENCE_S, TRAVEL_PATIENCE_S, Motion, Motions, SkillFailedError

_SLIP = 0.03
"""A load that has slipped by this much meets the table so much earlier."""
_TOUCH_DOWN_S = 1.0
_CLEAR_OF_IT = 0.1
_LOAD_RADIUS, _GAP, _ROOM = 0.05, 0.02, 0.12
_SPOTS = np.array(
    [(r * np.cos(a), r * np.sin(a)) for r in np.arange(0.44, 0.9, 0.044) for a in np.arange(-1, 1.01, 0.0625)]
)
"""As shares of the arm's span."""


def look(hand: Motions, skill: Skill, pose: Floats, tolerance: float = 0.04) -> Motion[None]:
    """Takes the arm out of the fixed cameras' way, to where a camera on the hand sees the table."""
    hand.stage = "observe"
    yield from hand.rise(skill.carry_height, skill.travel_speed)
    yield from hand.move(pose, skill.travel_speed, tolerance)


def open_fingers(hand: Motions) -> Motion[None]:
    hand.stage = "open"
    yield from hand.open()


def jog(hand: Motions, goal: Floats, speed: float) -> Motion[None]:
    """The executive ends a jog that cannot arrive."""
    hand.stage, pose = "jog", hand.pose
    pose[:3, 3] += goal - hand.state.T_base_tool[:3, 3]
    yield from hand.move(pose, speed, tolerance=0.002, patience=np.inf)


def retrace(hand: Motions, skill: Skill, history: History) -> Motion[None]:
    """Goes back along the policy's path to the last good state: empty-handed, and clear of where it failed.

    What the hand holds goes back to where it was taken, be it a load or a drawer's handle.
    """
    hand.stage, path, failed_at = "retrace", history.path, hand.position
    while path and (history.holding.grasp or np.linalg.norm(hand.position - failed_at) < _CLEAR_OF_IT):
        pose, closed = path.pop()
        lets_go = hand.state.gripper_closed and not closed
        speed = skill.approach_speed if history.holding.grasp else skill.travel_speed
        yield from hand.move(pose, speed, 0.008 if lets_go else 0.025, TRAVEL_PATIENCE_S)
        if lets_go:
            yield from hand.open()
            failed_at = hand.position


def set_down(hand: Motions, skill: Skill, taken_at: Floats | None) -> Motion[None]:
    yield from put_down(hand, skill, taken_at)
    yield from look(hand, skill, hand.arm.look_out(skill.look_out))


def put_down(hand: Motions, skill: Skill, taken_at: Floats | None) -> Motion[None]:
    """Back where the load was taken, which is known to bear it, or else on the nearest free bit of table."""
    hand.stage = "set down"
    if hand.state.gripper_closed:
        place = (yield from _free_place(hand, skill)) if taken_at is None else taken_at
        above = place.copy()
        above[2, 3] = max(place[2, 3], hand.position[2])
        yield from hand.move(above, skill.approach_speed, tolerance=0.015)
        deadline = hand.state.time + PATIENCE_S
        while not (yield from hand.advance(place, skill.approach_speed, 0.006, _TOUCH_DOWN_S)):
            if np.linalg.norm(hand.position - place[:3, 3]) < _SLIP:
                break
            if hand.state.time > deadline:
                raise SkillFailedError(
                    "stuck with a load", "something is in the way of setting the load down"
                )
    yield from hand.open()


def _free_place(hand: Motions, skill: Skill) -> Motion[Floats]:
    """The tool's pose at which the load, as far as it is seen to hang down, rests on the table."""
    yield from hand.rise(skill.carry_height, skill.travel_speed)
    yield from hand.see()
    cloud, (x, y, z) = hand.cloud, hand.position
    table, spots = find_table(cloud, np.inf) or 0.0, _SPOTS * hand.arm.span
    below = cloud[(np.hypot(*(cloud[:, :2] - (x, y)).T) < _LOAD_RADIUS) & (cloud[:, 2] < z), 2]
    depths = np.sort(np.append(z - below, [skill.lowest_grasp, np.inf]))
    hang = max(depths[np.argmax(np.diff(depths) > _GAP)], skill.lowest_grasp)
    cloud = cloud[cloud[:, 2] < z - hang - _GAP / 2]
    taken = cloud[cloud[:, 2] > table + 0.01, :2]
    bare = cloud[np.abs(cloud[:, 2] - table) < 0.01, :2]
    rooms = np.array([np.hypot(*(taken - spot).T).min(initial=_ROOM) for spot in spots])
    for index in np.argsort(np.hypot(*(spots - (x, y)).T) - 8 * rooms):
        if rooms[index] > _LOAD_RADIUS and (np.hypot(*(bare - spots[index]).T) < _GAP).any():
            return hand.upright_at(spots[index], table + hang + 0.004)
    raise SkillFailedError("stuck with a load", "no free place for the load is in view")
