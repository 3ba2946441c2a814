"""An obstacle, a reaching hand, a displacement and a policy that quits, for any world.

The obstacle and the hand are put where the world's script passes on the same seed, so every policy and
harness meets the same one.
"""

from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

import mujoco
import numpy as np

from .geometry import ArmGeometry, Capsule
from .interface import Floats, Ids

LIFTED, DISPLACEMENT = 0.03, 0.12
HAND_SPEEDS, DWELL_S = (0.3, 1.0), (0.5, 1.5)
_POST_RADIUS, _PALM_RADIUS, _FOREARM, _REACH = 0.02, 0.035, 0.4, 0.5
_ROOM = 0.05
"""Metres that are left, where there are as many, between an intruder and the hand at its work."""
_CANDIDATES = 300
_GRID = np.array(list(product((-0.8, 0, 0.8), repeat=3)))


class Moment(NamedTuple):
    """One step of the script's undisturbed episode."""

    points: Floats
    """Within the hand's shapes."""
    working: bool
    """The hand has to be here: it starts, ends, grips, lets go or moves a fixture."""
    things: Floats
    """Where the shapes of the task's things are."""


class Intruder(NamedTuple):
    name: str
    capsules: tuple[Capsule, ...]
    times: Floats
    shifts: Floats
    """Of the capsules, at each of `times`. Between those it moves in straight lines."""

    def shift(self, time: float) -> Floats:
        return np.array([np.interp(time, self.times, axis) for axis in self.shifts.T])

    def at(self, time: float) -> list[Capsule]:
        shift = self.shift(time)
        return [Capsule(start + shift, end + shift, radius) for start, end, radius in self.capsules]


def hand_points(geometry: ArmGeometry) -> Floats:
    own, turns = geometry.model.geom_aabb[geometry.hand], geometry.data.geom_xmat[geometry.hand]
    local = own[:, None, :3] + _GRID * own[:, None, 3:]
    points: Floats = (
        local @ turns.reshape(-1, 3, 3).swapaxes(1, 2) + geometry.data.geom_xpos[geometry.hand, None]
    )
    return points.reshape(-1, 3)


def plan_intruder(
    kind: str, geometry: ArmGeometry, way: Sequence[Moment], period: float, random: np.random.Generator
) -> Intruder | None:
    """A post that stands in the way, or a hand that reaches into it. None if there is no room for one."""
    working = np.vstack([moment.points for moment in way if moment.working])
    working = working[:: len(working) // 4000 + 1]
    steps = random.integers(len(way), size=_CANDIDATES)
    spots = np.array([random.choice(way[step].points) for step in steps])
    apart = working - spots[:, None]
    if kind == "obstacle":
        apart[..., 2] = apart[..., 2].clip(0)
    room = np.linalg.norm(apart, axis=2).min(1) - (_POST_RADIUS if kind == "obstacle" else _PALM_RADIUS)
    for index in np.argsort(-room.clip(max=_ROOM), kind="stable")[: np.sum(room > 0)]:
        if kind == "obstacle":
            intruder = _post(geometry, spots[index])
        else:
            intruder = _hand(geometry, spots[index], steps[index] * period, random)
        in_things = any(geometry.meets(c, geometry.others) for c in intruder.capsules)
        if not in_things and not any(geometry.meets(c, geometry.arm, 0.02) for c in intruder.at(0)):
            return intruder
    return None


def _post(geometry: ArmGeometry, spot: Floats) -> Intruder:
    length = _drop(geometry, spot, geometry.others) - _POST_RADIUS - 0.003
    foot = spot - (0, 0, max(length, 0.001))
    return Intruder("obstacle", (Capsule(foot, spot, _POST_RADIUS),), np.zeros(1), np.zeros((1, 3)))


def _hand(geometry: ArmGeometry, spot: Floats, due: float, random: np.random.Generator) -> Intruder:
    """It comes from the side away from the arm's base, and is there shortly before the arm would be."""
    x, y, _ = spot - geometry.data.xpos[geometry.base]
    heading, slope = np.arctan2(y, x) + random.uniform(-1, 1), random.uniform(0.1, 0.5)
    back = np.array([np.cos(heading) * np.cos(slope), np.sin(heading) * np.cos(slope), np.sin(slope)])
    palm = Capsule(spot, spot + 0.08 * back, _PALM_RADIUS)
    forearm = Capsule(palm.end, spot + _FOREARM * back, 0.03)
    travel, dwell = _REACH / random.uniform(*HAND_SPEEDS), random.uniform(*DWELL_S)
    arrival = max(due - random.uniform(0, 0.4), 0.05)
    times = arrival + np.array([-travel, 0, dwell, dwell + travel])
    return Intruder("hand", (palm, forearm), times, np.outer([_REACH, 0, 0, _REACH], back))


def _drop(geometry: ArmGeometry, point: Floats, geoms: Ids) -> float:
    """How far it is down to the boxes round these geoms, or a metre."""
    low, high = geometry.boxes(geoms)
    under = (low[:, :2] < point[:2]).all(1) & (high[:, :2] > point[:2]).all(1) & (high[:, 2] < point[2])
    return float(point[2] - high[under, 2].max(initial=point[2] - 1))


class Displacement:
    """The paper's: the first thing of the task's to be lifted is put back 12 cm from where it began.

    It goes along +x if there is room, and else in the nearest direction in which there is.
    """

    def __init__(self, geometry: ArmGeometry, things: Sequence[int]) -> None:
        self._geometry, self.struck = geometry, False
        joints = {
            t: geometry.data.joint(int(geometry.model.body_jntadr[t])) for t in things if geometry.is_loose(t)
        }
        self._watched = [(geometry.geoms(t), joint, joint.qpos.copy()) for t, joint in joints.items()]

    def update(self) -> None:
        for geoms, joint, start in self._watched:
            if not self.struck and joint.qpos[2] > start[2] + LIFTED and self._geometry.holds(geoms):
                self._strike(geoms, joint, start)

    def _strike(self, geoms: Ids, joint: Any, start: Floats) -> None:
        geometry, held = self._geometry, joint.qpos.copy()
        others = np.setdiff1d(geometry.others, geoms)
        for turn in sorted(np.radians(np.arange(-150, 181, 30)), key=abs):
            shift = DISPLACEMENT * np.array([np.cos(turn), np.sin(turn), 0]) @ geometry.T_base_world[:3, :3]
            joint.qpos = start + np.pad(shift + np.array([0, 0, 0.003]), (0, 4))
            mujoco.mj_kinematics(geometry.model, geometry.data)
            supported = _drop(geometry, np.add(joint.qpos[:3], (0, 0, 0.01)), others) < 0.4
            if supported and not geometry.near(geoms, np.append(others, geometry.arm), -0.0001):
                joint.qvel, self.struck = 0, True
                break
        else:
            joint.qpos = held
        mujoco.mj_forward(geometry.model, geometry.data)


class Quitting:
    """In seven episodes of ten the policy quits, when the things have a tenth to all of their way left."""

    def __init__(self, way: Sequence[Moment], random: np.random.Generator) -> None:
        self._end, self.how = way[-1].things, ""
        self._left_at = random.uniform(0.1, 1) * self._left(way[0].things) * (random.uniform() < 0.7)
        self._lets_go = random.uniform() < 0.7

    def update(self, things: Floats) -> None:
        if self._left(things) < self._left_at:
            self.how = "lets go" if self._lets_go else "freezes"

    def _left(self, things: Floats) -> float:
        return float(np.linalg.norm(things - self._end, axis=1).sum())
