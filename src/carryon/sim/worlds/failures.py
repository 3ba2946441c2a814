"""Stored failures for any world, after the paper's LIBERO-Recovery: a task just after it has gone wrong."""

from typing import TypedDict

import mujoco
import numpy as np
from scipy.spatial.transform import Rotation

from .geometry import ArmGeometry
from .interface import Floats

KINDS = ("displaced", "toppled", "dropped", "against a thing", "far off", "missed")
REACH = (0.3, 0.78)
"""From the base's axis: about where the hand gets to the table while it points down."""
_STEP, _AT_REST, _FALLEN = 0.003, 0.02, 0.15


class StoredFailure(TypedDict):
    task: str
    seed: int
    positions: list[float]
    """MuJoCo's `qpos`, then its mocap positions."""
    closed: bool


class Mishap:
    """Puts the thing that was to be carried into disorder. Physics then settles it."""

    def __init__(self, geometry: ArmGeometry, thing: int, random: np.random.Generator) -> None:
        self._geometry, self._random, self._geoms = geometry, random, geometry.geoms(thing)
        self._joint = geometry.data.joint(int(geometry.model.body_jntadr[thing]))
        self._others = np.setdiff1d(geometry.others, self._geoms)

    def stage(self, kind: str) -> Floats | None:
        """Returns where the tool is to be, or None if the thing has no room where it was put."""
        geometry, random, joint = self._geometry, self._random, self._joint
        began, heading = joint.qpos[:3].copy(), random.uniform(-np.pi, np.pi)
        way, tool = np.array([np.cos(heading), np.sin(heading), 0]), geometry.tool()
        top = geometry.boxes(self._geoms)[1][:, 2].max()
        if kind == "missed":
            tool[:3, 3] = [*(began + random.uniform(0.02, 0.06) * way)[:2], top + random.uniform(0.03, 0.08)]
            return tool
        tool[:2, 3] += random.uniform() * (began - tool[:3, 3])[:2]
        turn = Rotation.from_euler("xz", [np.pi / 2 * (kind == "toppled"), random.uniform(-np.pi, np.pi)])
        turn = turn * Rotation.from_euler("z", heading) * Rotation.from_quat(np.roll(joint.qpos[3:], -1))
        distance = random.uniform(0.15, 0.3) if kind == "far off" else random.uniform(0.04, 0.15)
        joint.qpos = [*(began + distance * way + (0, 0, 0.1)), *np.roll(turn.as_quat(), 1)]
        if not self._slide(np.array([0, 0, -1]), 0.5):
            return None
        if kind == "against a thing" and not self._slide(np.cross(way, (0, 0, 1)), 0.15):
            return None
        if kind == "dropped":
            joint.qpos[2] += 0.1
            joint.qvel = [*(random.uniform(0, 0.3) * way), *random.normal(0, 4, 3)]
        mujoco.mj_forward(geometry.model, geometry.data)
        return None if geometry.near(self._geoms, geometry.arm) else tool

    def is_usable(self) -> bool:
        """The thing has come to rest within reach."""
        x, y, z, _ = self._geometry.T_base_world @ [*self._joint.qpos[:3], 1]
        at_rest = np.linalg.norm(self._joint.qvel[:3]) < _AT_REST
        return bool(at_rest and REACH[0] < np.hypot(x, y) < REACH[1] and z > -_FALLEN)

    def _slide(self, way: Floats, most: float) -> bool:
        """Until it all but touches something. False if it does so at once, or never."""
        geometry = self._geometry
        for step in range(round(most / _STEP)):
            mujoco.mj_kinematics(geometry.model, geometry.data)
            if geometry.near(self._geoms, self._others):
                self._joint.qpos[:3] -= _STEP * way
                return step > 0
            self._joint.qpos[:3] += _STEP * way
        return False
