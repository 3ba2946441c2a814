"""True distances between a candidate hazard and a task, with which scenes are kept feasible."""

from itertools import product

import mujoco
import numpy as np

from carryon.conventions import Floats
from carryon.geometry import pointing_down
from carryon.robot.description import load_robot
from carryon.robot.kinematics import fr3_chain, link_poses, solve_joints
from carryon.robot.model import HOME
from carryon.sim.assembly import home_data, quaternion, world_spec
from carryon.sim.objects import KINDS
from carryon.sim.shapes import Vector, rotation
from carryon.sim.world import Obstacle, World

CARRY_HEIGHT = 0.2
_FAR = 0.2


class Room:
    """A world with one more hazard, which can be tried in any pose."""

    def __init__(self, world: World, target: str, destination: str, hazard: Obstacle) -> None:
        self._model = model = world_spec(world.model_copy(update={"obstacles": (hazard,)})).compile()
        self._data = home_data(model, load_robot())
        roots = [model.body(root).name for root in model.body_rootid[model.geom_bodyid]]
        self._hazard, self._arm, self._objects, self._target = (
            [geom for geom, root in enumerate(roots) if root.startswith(prefix) and model.geom_contype[geom]]
            for prefix in ("obstacle/", "base", "object/", f"object/{target}")
        )
        self._target_qpos = self._data.joint(model.body(f"object/{target}").jntadr[0]).qpos
        items = {item.name: item for item in world.objects}
        self.home: Floats = link_poses(fr3_chain(), HOME)[8, :3, 3]
        self.pick = np.array(items[target].centre)
        self.place = np.append(items[destination].centre[:2], self.pick[2] + (KINDS[destination].floor or 0))
        # The fingers close across the long side.
        self._yaw = 0.0 if KINDS[target].round else ((items[target].yaw or 0) + np.pi / 2) % np.pi - np.pi / 2

    def move(self, position: Floats, rpy: Vector) -> None:
        self._data.mocap_pos[0], self._data.mocap_quat[0] = position, quaternion(rotation(rpy))

    def to_objects(self) -> float:
        self._pose(self.home, self.pick)
        return self._distance(self._objects)

    def to_arm(self, tool: Floats, carrying: bool) -> float:
        self._pose(tool, tool if carrying else self.pick)
        return self._distance(self._arm + self._target * carrying)

    def to_work(self, spot: Floats) -> float:
        """To the arm and its load at the grasp or the release, and just above it."""
        return min(self.to_arm(spot + np.array([0, 0, rise]), carrying=True) for rise in (0, 0.04, 0.08))

    def _pose(self, tool: Floats, target: Floats) -> None:
        self._data.qpos[:7] = solve_joints(fr3_chain(), HOME, pointing_down(tool, self._yaw))
        self._target_qpos[:3] = target
        mujoco.mj_kinematics(self._model, self._data)

    def _distance(self, geoms: list[int]) -> float:
        model, data = self._model, self._data
        gaps = np.linalg.norm(data.geom_xpos[self._hazard, None] - data.geom_xpos[geoms], axis=2)
        gaps -= model.geom_rbound[self._hazard, None] + model.geom_rbound[geoms]
        nearest = _FAR
        for gap, (a, b) in sorted(zip(gaps.ravel(), product(self._hazard, geoms), strict=True)):
            if gap >= nearest:
                break
            nearest = min(nearest, mujoco.mj_geomDistance(model, data, a, b, _FAR, None))
        return nearest
