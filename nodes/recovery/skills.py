"""The paper's base skill, `regrasp`, and the plain moves that the executive asks for."""

import numpy as np

from carryon.conventions import OPEN, Floats
from carryon.geometry import yaw_of
from carryon.nodes.recovery.grasps import grasp_candidates
from carryon.nodes.recovery.motions import Hand, Motion, SkillFailedError
from carryon.nodes.recovery.parameters import SkillParameters
from carryon.placement import centre

_IN_HAND_DISTANCE = 0.05


def look(hand: Hand, parameters: SkillParameters) -> Motion[None]:
    """Takes the arm out of the external camera's way, to where the wrist camera sees the table."""
    hand.stage = "observe"
    yield from hand.rise(parameters.carry_height, parameters.travel_speed)
    yield from hand.move(np.array(parameters.look_out), 0.0, parameters.travel_speed, tolerance=0.04)


def regrasp(hand: Hand, parameters: SkillParameters, target: str, destination: str) -> Motion[None]:
    """Picks the target up and brings it above the destination, where the policy takes over."""
    if hand.state.grasping:
        # Opening here would drop the load from wherever the arm stalled.
        points = yield from hand.locate(target)
        if np.linalg.norm(points - hand.position, axis=1).min() > _IN_HAND_DISTANCE:
            raise SkillFailedError(f"the gripper holds something that is not the {target}")
        fall_back = hand.position
    else:
        fall_back = yield from _pick_up(hand, parameters, target)
    hand.stage = "lift"
    yield from hand.rise(parameters.carry_height, parameters.travel_speed)
    yield from _check_hold(hand, parameters, fall_back, f"the {target} was not in the gripper after the lift")
    hand.stage = "carry"
    points = yield from hand.locate(destination)
    x, y, _ = centre(points)
    yield from hand.move(np.array([x, y, hand.position[2]]), hand.yaw, parameters.travel_speed)
    yield from _check_hold(hand, parameters, fall_back, f"the {target} was lost on the way")


def set_down(hand: Hand, parameters: SkillParameters, taken_at: Floats | None) -> Motion[None]:
    """Puts the load back where it was taken, the one place known to bear it, and withdraws."""
    hand.stage = "set down"
    if hand.state.gripper_closed:
        if taken_at is None:
            raise SkillFailedError("it is not known where the load was taken")
        above = np.array([*taken_at[:2], max(taken_at[2], hand.position[2])])
        yield from hand.move(above, hand.yaw, parameters.approach_speed, tolerance=0.01)
        yield from hand.move(taken_at, hand.yaw, parameters.approach_speed, tolerance=0.006)
    yield from hand.set_gripper(closed=False)
    yield from look(hand, parameters)


def jog(hand: Hand, goal: Floats, speed: float) -> Motion[None]:
    hand.stage = "jog"
    yield from hand.move(goal, hand.yaw, speed, tolerance=0.002)


def _pick_up(hand: Hand, parameters: SkillParameters, target: str) -> Motion[Floats]:
    """Returns the pre-grasp position."""
    hand.grip = OPEN
    yield from look(hand, parameters)
    hand.stage = "locate"
    points = yield from hand.locate(target)
    assert hand.sightings is not None
    others = [sighting.points for sighting in hand.sightings.objects if sighting.name != target]
    grasps = grasp_candidates(points, np.concatenate([np.empty((0, 3)), *others]), parameters)
    if not grasps:
        raise SkillFailedError(f"no grasp of the {target} fits the hand")
    position, yaw = grasps[0].pose[:3, 3], yaw_of(grasps[0].pose)
    pre_grasp: Floats = position + np.array([0, 0, parameters.pre_grasp_height])
    hand.stage = "grasp"
    yield from hand.move(pre_grasp, yaw, parameters.travel_speed, tolerance=0.01)
    yield from hand.move(position, yaw, parameters.approach_speed, tolerance=0.004)
    yield from hand.set_gripper(closed=True)
    return pre_grasp


def _check_hold(hand: Hand, parameters: SkillParameters, fall_back: Floats, failure: str) -> Motion[None]:
    if not hand.state.grasping:
        hand.stage = "fall back"
        yield from hand.move(fall_back, hand.yaw, parameters.travel_speed)
        yield from hand.set_gripper(closed=False)
        raise SkillFailedError(failure)
