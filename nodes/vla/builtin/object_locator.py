"""The built-in policy's own perception: pools the vision network's votes, and remembers what is hidden."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from carryon.clients.vision.network import VisionNetwork, Votes
from carryon.conventions import Floats
from carryon.errors import CarryOnError
from carryon.geometry import yaw_of
from carryon.messages.rig import Frame, Frames, State
from carryon.robot.model import SERVO_LAG_S

from .situation import HeadInput, one_hot

Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]

_MAX_SLIP = 0.05
_DRIFT = 0.003
"""How much less certain a remembered position becomes from one look to the next."""


class Estimate(NamedTuple):
    point: Floats
    height: float
    heading: Floats
    spread: float


_UNSEEN = Estimate(np.zeros(3), 0.0, np.zeros(2), np.inf)


class ObjectLocator:
    """Follows one target and one destination."""

    def __init__(self, network: VisionNetwork, target: str, destination: str, spread: Map = map) -> None:
        """`spread` may read the two pictures side by side."""
        self._network, self._names, self._spread = network, (target, destination), spread
        self._estimates = [_UNSEEN, _UNSEEN]
        self._held_at: Floats | None = None

    def observe(self, frames: Frames, state: State) -> HeadInput:
        position = state.T_base_tool[:3, 3]
        was_held = self._held_at is not None and self._estimates[0].spread < np.inf
        if self._held_at is not None:
            carried = self._estimates[0]
            self._estimates[0] = carried._replace(point=carried.point + position - self._held_at)
        self._held_at = position.copy() if state.grasping else None
        for i, by_camera in enumerate(zip(*self._spread(self._read, frames.views), strict=True)):
            votes = Votes(*map(np.concatenate, zip(*by_camera, strict=True)))
            if i == 0 and was_held and state.grasping:
                # What is gripped cannot jump, so far votes for it are mistakes.
                near = np.linalg.norm(votes.points - self._estimates[0].point, axis=1) < _MAX_SLIP
                votes = Votes(*(field[near] for field in votes))
            self._estimates[i] = _update(self._estimates[i], votes)
        target, destination = self._estimates
        lead = SERVO_LAG_S * state.tool_velocity
        return HeadInput(
            tool=(position + lead[:3])[None],
            yaw=np.array([_unwrapped_yaw(state) + lead[5]]),
            width=np.array([state.gripper_width]),
            closed=np.array([state.gripper_closed], np.float64),
            grasping=np.array([state.grasping], np.float64),
            found=np.array([np.isfinite(target.spread + destination.spread)], np.float64),
            target=target.point[None],
            height=np.array([target.height]),
            heading=target.heading[None],
            destination=destination.point[None, :2],
            item=one_hot(self._names[0]),
            vessel=one_hot(self._names[1]),
        )

    def _read(self, frame: Frame) -> list[Votes]:
        return list(map(self._network.read(frame).votes, self._names))


def _unwrapped_yaw(state: State) -> float:
    if len(state.joints) != 7:
        raise CarryOnError(
            f"The built-in policy learned on the FR3's seven joints, and this arm has {len(state.joints)}. "
            "Give a policy of your own with --policy."
        )
    rough = state.joints[0] + state.joints[2] + np.pi / 4 - state.joints[6]
    return float(rough + (yaw_of(state.T_base_tool) - rough + np.pi) % (2 * np.pi) - np.pi)


def _pool(votes: Votes) -> Estimate:
    """The mean by precision of the votes that agree with their weighted median."""
    weights = votes.spreads**-2
    order = np.argsort(votes.points, axis=0)
    halfway = (weights[order].cumsum(0) < weights.sum() / 2).sum(0)
    median = votes.points[order[halfway, range(3)], range(3)]
    weights /= 1 + (np.linalg.norm(votes.points - median, axis=1) / 0.015) ** 4
    weights /= weights.sum()
    return Estimate(
        weights @ votes.points,
        float(weights @ votes.heights),
        weights @ votes.headings,
        float(weights @ votes.spreads),
    )


def _update(old: Estimate, votes: Votes) -> Estimate:
    """A glimpse barely moves a good estimate, unless it shows that the object is somewhere else."""
    if not len(votes.points):
        return old
    new, variance = _pool(votes), old.spread**2 + _DRIFT**2
    if old.spread == np.inf or np.linalg.norm(new.point - old.point) > 5 * np.sqrt(variance + new.spread**2):
        return new
    gain = variance / (variance + new.spread**2)
    return Estimate(
        old.point + gain * (new.point - old.point),
        old.height + gain * (new.height - old.height),
        old.heading + gain * (new.heading - old.heading),
        np.sqrt(gain) * new.spread,
    )
