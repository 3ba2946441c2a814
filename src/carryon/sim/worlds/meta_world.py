"""Meta-World's 50 tasks with the goal observable, and the package's own experts."""

import copy
import re
import warnings
from typing import Any

import numpy as np
from metaworld.env_dict import ALL_V3_ENVIRONMENTS_GOAL_OBSERVABLE
from metaworld.policies import ENV_POLICY_MAP

from .interface import ArmLayout, Environment, Floats, TaskSetup
from .servo import DeltaServo

_SCENERY = ("tablelink", "RetainingWall", "base", "mocap")
_RATE = 41.0
"""Of the spring that stands for the hand's weld: the hand trails a steady goal by 49 ms."""
_GOALS = {
    "pressed": "button-press|coffee-button|handle-press",
    "open": "door-open|drawer-open|window-open|handle-pull",
    "closed": "door-close|drawer-close|window-close",
    "turned": "dial-turn|faucet|door-lock|door-unlock|lever-pull",
}
"""The tasks whose goal is a state of their fixture. The others' is a point in space."""


class MetaWorld(Environment):
    period, picture_size, packages = 0.0125, 480, ("metaworld", "mujoco")
    cameras = {"external": "corner2", "wrist": "gripperPOV"}  # noqa: RUF012
    arm = ArmLayout(
        "right_arm_base_link",
        "endEffector",
        ("leftpad_geom", "rightpad_geom"),
        approach=(1, 0, 0),
        speed=1.4,
        joint_speed=10.0,
        closed_width=0.018,
    )

    def __init__(self) -> None:
        warnings.filterwarnings("ignore", module="metaworld")  # the experts' gains saturate by design
        self.servo = DeltaServo(self.period, _RATE, shift=0.01, goal=self._goal)

    def tasks(self) -> list[str]:
        return [name.removesuffix("-v3") for name in ENV_POLICY_MAP]

    def reset(self, task: str, seed: int) -> TaskSetup:
        self._env = env = ALL_V3_ENVIRONMENTS_GOAL_OBSERVABLE[f"{task}-v3-goal-observable"](seed=seed)
        self._observation, self._expert = env.reset()[0], ENV_POLICY_MAP[f"{task}-v3"]()
        self.model, self.data, steps = env.model, env.data, env.max_path_length
        env.max_path_length = np.inf  # the limit is the caller's, who may look past it
        roots = [self.model.body(body).name for body in np.unique(self.model.body_rootid)[1:]]
        things = tuple(name for name in roots if name and name not in _SCENERY)
        fixtures = [name for name in things if self.model.body(name).dofnum != 6]
        goals = tuple((relation, fixtures[0]) for relation, tasks in _GOALS.items() if re.match(tasks, task))
        return TaskSetup(task.replace("-", " "), steps, things, goals, supports=("tablelink",))

    def observe(self) -> dict[str, Any]:
        return {"state": self._observation.copy()}

    def step(self, action: Floats) -> bool:
        self._observation, *_, info = self._env.step(action)
        return bool(info["success"])

    def expert(self, steps: int) -> Floats:
        """It gives one action at a time, so a longer chunk is what it would do in a copy of the world."""
        actions = [self._expert.get_action(self._observation.copy())]
        if steps > 1:
            env = object.__new__(type(self._env))
            vars(env).update(vars(self._env), data=copy.copy(self.data))
            while len(actions) < steps:
                actions.append(self._expert.get_action(env.step(actions[-1])[0]))
        return np.array(actions)

    def quantities(self) -> dict[str, Floats]:
        return {"position": self._observation[:3], "gripper_opening": self._observation[3:4]}

    def _goal(self) -> Floats:
        """The mocap body leads the body `hand`, which lies behind the tool."""
        data = self.data
        return np.array(data.mocap_pos[0] + data.site("endEffector").xpos - data.body("hand").xpos)
