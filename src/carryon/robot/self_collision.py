"""How near the arm is to itself, by MuJoCo's distances between its collision shapes."""

from collections import Counter
from itertools import combinations
from typing import Any

import mujoco
import numpy as np

from carryon.conventions import Floats

MARGIN = 0.01
_SAMPLES, _MOSTLY = 100, 0.7


class SelfCollision:
    """It has one `MjData`, so only one thread may use it."""

    def __init__(self, spec: Any, limits: Floats, fingers: Floats, may_touch: list[tuple[str, str]]) -> None:
        """`fingers` are the positions of the open gripper's joints."""
        self._spec, self._fingers = spec, fingers
        for geom in spec.geoms:
            geom.margin = MARGIN / 2
        model, joints = spec.compile(), len(limits)
        # Links on either side of a joint overlap by design, and so do the gripper's parts.
        depths = np.zeros(model.nbody, int)
        for body in range(1, model.nbody):
            depths[body] = min(depths[model.body_parentid[body]] + model.body_jntnum[body], joints)
        links = {model.body(body).name: depths[body] for body in np.unique(model.geom_bodyid)}
        self.exempt: set[tuple[str, ...]] = set()
        """The pairs of links that are not checked."""
        self._exempt([(a, b) for a, b in combinations(links, 2) if abs(links[a] - links[b]) < 2] + may_touch)
        # As in MoveIt, a pair that is near in most postures is near by design.
        near: Counter[tuple[str, ...]] = Counter()
        for posture in np.random.default_rng(0).uniform(limits[:, 0], limits[:, 1], (_SAMPLES, joints)):
            self.distance(posture)
            pairs = self._model.geom_bodyid[self._data.contact.geom]
            near.update({tuple(self._model.body(body).name for body in sorted(pair)) for pair in pairs})
        self._exempt([pair for pair, count in near.items() if count > _MOSTLY * _SAMPLES])

    def distance(self, joints: Floats) -> float:
        """The least between two links, up to `MARGIN`, with the gripper open."""
        data = self._data
        data.qpos[: len(joints)], data.qpos[len(joints) :] = joints, self._fingers
        mujoco.mj_kinematics(self._model, data)
        mujoco.mj_collision(self._model, data)
        return float(data.contact.dist.min(initial=MARGIN)) if data.ncon else MARGIN

    def _exempt(self, pairs: list[Any]) -> None:
        for a, b in {tuple(sorted(pair)) for pair in pairs} - self.exempt:
            self.exempt.add((a, b))
            self._spec.add_exclude(bodyname1=a, bodyname2=b)
        self._model = self._spec.compile()
        self._data = mujoco.MjData(self._model)
