"""Works out from a model's geometry how its fingers open and close.

Models couple their finger joints by tendons, springs, closed loops or mimic tags, or not at all, so none of
that is read. Each joint on the palm moves its finger toward the middle, and a pad on a second hinge turns
back by as much, as in a parallelogram.
"""

from dataclasses import dataclass
from typing import Any

import mujoco
import numpy as np

from carryon.conventions import Floats
from carryon.errors import CarryOnError, unknown_choice
from carryon.robot.files import TOOL
from carryon.robot.shapes import body_vertices, pose_of

GRIP_DEPTH = 0.0095
"""From the fingertips, at their farthest, back to the origin of the grip frame."""
_TIP = 0.015
"""The width is measured over this length of the fingers."""
_SAMPLES = 17
_LEAST_TRAVEL = 0.005


@dataclass(frozen=True)
class Gripper:
    """Its width is zero when it is closed. All its joints move in proportion to each other."""

    joints: tuple[str, ...]
    closed: Floats
    opened: Floats
    widths: Floats
    """At even steps of the joints, from closed to open."""
    links: tuple[str, ...]
    """Those that move."""
    jaws: tuple[tuple[str, ...], ...]
    """The links of each of the two sides that press on a thing."""
    fingertips: float
    """How far they get beyond the tool, at most."""
    T_tool_grip: Floats
    """The grip frame lies between the pads, with z along the fingers, which close along its y."""
    drift: float
    """How far the middle between the pads moves along that y, a metre of width: ±0.5 with a fixed jaw."""

    @property
    def max_width(self) -> float:
        return float(self.widths[-1])

    @property
    def T_grip_tool(self) -> Floats:
        return np.asarray(np.linalg.inv(self.T_tool_grip), np.float64)

    def positions(self, width: float) -> Floats:
        """Of the joints."""
        share = np.interp(width, self.widths, np.linspace(0, 1, len(self.widths)))
        return self.closed + float(share) * (self.opened - self.closed)

    def width(self, positions: Floats) -> float:
        travel = self.opened - self.closed
        share = (positions - self.closed) @ travel / (travel @ travel)
        return float(np.interp(share, np.linspace(0, 1, len(self.widths)), self.widths))


def find_gripper(model: Any, arm_joints: int, given: dict[str, tuple[float, float]] | None) -> Gripper:
    """`given` has the open and closed positions of joints, in place of those that would be worked out."""
    if model.njnt == arm_joints:
        raise CarryOnError("it has no gripper: no joint hangs on the last link")
    hand = _Hand(model, arm_joints)
    names = tuple(model.joint(joint).name for joint in hand.joints)
    if given:
        for name in given.keys() - set(names):
            raise CarryOnError(unknown_choice("finger joint", name, names).rstrip("."))
        opened, closed = np.array([given.get(n, (q, q)) for n, q in zip(names, hand.rest, strict=True)]).T
    else:
        opened, closed = hand.travel()
    tips = [hand.tips(positions) for positions in np.linspace(closed, opened, _SAMPLES)]
    gaps = np.array([_gap(*pair) for pair in tips])
    if not gaps[-1] - gaps[0] > _LEAST_TRAVEL or np.diff(gaps).min() < -1e-4:
        raise CarryOnError(
            "its fingers don't close on each other across the tool's z axis. Check that z points along "
            "them, or give each finger joint's open and closed position under `fingers`"
        )
    fingertips = max(float(side[:, 2].max()) for pair in tips for side in pair)
    shut, middle = np.vstack(tips[0]), np.eye(4)
    middle[:3, 3] = np.round(
        [(shut[:, 0].min() + shut[:, 0].max()) / 2, tips[0][0][:, 1].min() - gaps[0] / 2, fingertips], 4
    ) - (0, 0, GRIP_DEPTH)
    left_closed, left_open = (left[:, 1].min() for left, _ in (tips[0], tips[-1]))
    return Gripper(
        joints=names,
        closed=closed,
        opened=opened,
        widths=(gaps - gaps[0]).round(6),
        links=tuple(model.body(body).name for root in hand.roots for body in hand.below(root)),
        jaws=tuple(tuple(model.body(body).name for body in jaw) for jaw in hand.jaws),
        fingertips=fingertips,
        T_tool_grip=hand.turn @ middle,
        drift=round(float((left_open - left_closed) / (gaps[-1] - gaps[0])) - 0.5, 2),
    )


def _gap(left: Floats, right: Floats) -> float:
    return float(left[:, 1].min() - right[:, 1].max())


class _Hand:
    """The fingers of a model, in the tool's frame turned about z until they close along y."""

    def __init__(self, model: Any, arm_joints: int) -> None:
        self._model, self._data = model, mujoco.MjData(model)
        self.joints = list(range(arm_joints, model.njnt))
        self._limits = np.where(model.jnt_limited[:, None], model.jnt_range, (-np.inf, np.inf))[arm_joints:]
        self.rest: Floats = np.clip(model.qpos0[arm_joints:], *self._limits.T)
        self._pose(self.rest)
        palm = model.jnt_bodyid[arm_joints - 1]
        self._frame = pose_of(self._data.site(TOOL))
        on_palm = model.body_weldid[model.body_parentid[model.jnt_bodyid]] == palm
        self.roots = [j for j in self.joints if on_palm[j] and len(self._vertices(self.below(j)))]
        if not self.roots:
            raise CarryOnError("its fingers have no shapes")
        self.roots.sort(key=lambda root: -self._farthest(self.below(root)))
        x, y, _ = self._tip_velocity(self.roots[0])
        angle = np.round(np.pi / 2 - (np.pi / 2 - np.arctan2(-x, y).round(3) + 0.01) % np.pi + 0.01, 4)
        self.turn = np.eye(4)
        self.turn[:2, :2] = [[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]
        self._frame = self._frame @ self.turn
        self._sides = {root: np.sign(self._tip(root)[1]) or 1.0 for root in self.roots}
        # The longest finger of each side carries its pad. A side without one has a fixed jaw.
        self._fingers = [next((r for r in self.roots if self._sides[r] == side), None) for side in (1, -1)]
        ends = [
            palm
            if root is None
            else model.body_weldid[max(self.below(root), key=lambda b: self._farthest([b]))]
            for root in self._fingers
        ]
        self.jaws = [np.flatnonzero(model.body_weldid == end).tolist() for end in ends]

    def below(self, joint: int) -> list[int]:
        """The bodies that a joint moves."""
        bodies = [int(self._model.jnt_bodyid[joint])]
        for body in range(bodies[0] + 1, self._model.nbody):
            if self._model.body_parentid[body] in bodies:
                bodies.append(body)
        return bodies

    def tips(self, positions: Floats) -> list[Floats]:
        """The vertices at the end of the jaw on the side of +y, and of the other."""
        self._pose(positions)
        return [points[points[:, 2] > points[:, 2].max() - _TIP] for points in map(self._vertices, self.jaws)]

    def travel(self) -> tuple[Floats, Floats]:
        """The joints' open and closed positions."""
        model, first, rates = self._model, self.joints[0], np.zeros(len(self.joints))
        for root in self.roots:
            rates[root - first] = -self._sides[root] * np.sign(self._tip_velocity(root)[1])
        for finger, jaw in zip(self._fingers, self.jaws, strict=True):
            pad = model.body_jntadr[jaw[0]]
            if finger is not None and pad != finger and self._turns(finger) and self._turns(pad):
                alike = np.sign(self._data.xaxis[pad] @ self._data.xaxis[finger])
                rates[pad - first] = -alike * rates[finger - first]
        roots, most = np.array(self.roots) - first, 1.5 if self._turns(self.roots[0]) else 0.2
        roots = roots[rates[roots] != 0]
        ends = np.sort((self._limits - self.rest[:, None])[roots] / rates[roots, None], axis=1)

        def at(step: float) -> Floats:
            return np.clip(self.rest + step * rates, *self._limits.T)

        start, end = ends[:, 0].max(initial=-np.inf), ends[:, 1].min(initial=most)
        steps = np.linspace(start if np.isfinite(start) else 0.0, end, 4 * _SAMPLES)
        gaps = np.array([_gap(*self.tips(at(step))) for step in steps])
        widest, narrowest = gaps.argmax(), gaps.argmin()
        meeting = steps[narrowest]
        if narrowest > widest:
            meeting = np.interp(0.0, -gaps[widest : narrowest + 1], steps[widest : narrowest + 1])
        return at(steps[widest]), at(meeting)

    def _turns(self, joint: int) -> bool:
        return bool(self._model.jnt_type[joint] == mujoco.mjtJoint.mjJNT_HINGE)

    def _pose(self, positions: Floats) -> None:
        self._data.qpos[self.joints] = positions
        mujoco.mj_kinematics(self._model, self._data)

    def _vertices(self, bodies: list[int]) -> Floats:
        return np.vstack([body_vertices(self._model, self._data, body, self._frame) for body in bodies])

    def _farthest(self, bodies: list[int]) -> float:
        return float(self._vertices(bodies)[:, 2].max(initial=-np.inf))

    def _tip(self, root: int) -> Floats:
        points = self._vertices(self.below(root))
        tip: Floats = points[points[:, 2] > points[:, 2].max() - _TIP].mean(0)
        return tip

    def _tip_velocity(self, root: int) -> Floats:
        """Across the tool's axis, for a finger that points along it."""
        axis: Floats = self._data.xaxis[root] @ self._frame[:3, :3]
        return np.cross(axis, (0.0, 0.0, 1.0)) if self._turns(root) else axis
