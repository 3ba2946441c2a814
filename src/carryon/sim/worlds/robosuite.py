"""robosuite's tasks for one arm, with its default controller, and what LIBERO shares with them."""

from typing import Any

import mujoco
import numpy as np
import robosuite

from .interface import ArmLayout, Environment, Floats, Goal, TaskSetup, WorldError
from .servo import DeltaServo

_STEPS = 500
_ROBOTS = ("Panda", "Sawyer", "IIWA", "Jaco", "Kinova3", "UR5e", "XArm7")
_PICKED = ("Can", "Milk", "Bread", "Cereal")
_TASKS: dict[str, tuple[str, tuple[str, ...], tuple[Goal, ...]]] = {
    "Lift": ("lift the cube", ("cube_main",), (("lifted", "cube_main"),)),
    "Stack": (
        "put the red cube on the green cube",
        ("cubeA_main", "cubeB_main"),
        (("on", "cubeA_main", "cubeB_main"),),
    ),
    "Door": ("open the door", ("Door_main",), ()),
    "NutAssemblySquare": ("put the square nut on the square peg", ("SquareNut_main", "peg1"), ()),
    "NutAssemblyRound": ("put the round nut on the round peg", ("RoundNut_main", "peg2"), ()),
} | {
    f"PickPlace{name}": (
        f"put the {name.lower()} in its bin",
        (f"{name}_main", "bin2"),
        (("in", f"{name}_main", f"Visual{name}_default_site"),),
    )
    for name in _PICKED
}


class OperationalSpace(Environment):
    """An action of 1 puts the goal 5 cm or half a radian from the tool, at a gain of 150."""

    servo = DeltaServo(Environment.period, np.sqrt(150), shift=0.05, turn=0.5)
    shown_groups = (1, 2)
    _observation: dict[str, Any]

    def observe(self) -> dict[str, Any]:
        return dict(self._observation)

    def quantities(self) -> dict[str, Floats]:
        seen = self._observation
        x, y, z, w = quaternion = np.array(seen["robot0_eef_quat"], np.float64)
        length = np.sqrt(1 - min(w * w, 1))
        turn = np.array([x, y, z]) * 2 * np.arccos(w) / length if length > 1e-9 else np.zeros(3)
        own = {"position": seen["robot0_eef_pos"], "fingers": seen["robot0_gripper_qpos"]}
        return own | {"quaternion_xyzw": quaternion, "axis_angle": turn, "axis_angle_positive_x": turn}

    def _attach(self, sim: Any, gripper: Any) -> None:
        self.model, self.data = sim.model._model, sim.data._data
        left, right = (self._pad(gripper, side) for side in ("left", "right"))
        self.arm = ArmLayout(
            "robot0_base", gripper.important_sites["grip_site"], (left, right), joint_speed=3.0
        )

    def _pad(self, gripper: Any, side: str) -> str:
        """robosuite lists pads for the xArm's gripper that its model doesn't have."""
        names: list[str] = [self.model.geom(geom).name for geom in range(self.model.ngeom)]
        listed = gripper.important_geoms[f"{side}_fingerpad"][0]
        return listed if listed in names else next(name for name in names if f"{side}_finger_pad" in name)


class Robosuite(OperationalSpace):
    cameras = {"external": "agentview", "wrist": "robot0_eye_in_hand"}  # noqa: RUF012
    packages = ("robosuite", "mujoco")

    def __init__(self, task: str, robot: str = "Panda") -> None:
        self._task, self._robot = _chosen("task", task, [*_TASKS]), _chosen("arm", robot, [*_ROBOTS])

    def tasks(self) -> list[str]:
        return [self._task]

    def reset(self, task: str, seed: int) -> TaskSetup:
        quiet = {"use_camera_obs": False, "has_offscreen_renderer": False, "ignore_done": True}
        self._env = env = robosuite.make(task, robots=self._robot, seed=seed, hard_reset=False, **quiet)
        self._observation = env.reset()
        self._attach(env.sim, env.robots[0].gripper["right"])
        instruction, things, goals = _TASKS[task]
        table = mujoco.mj_name2id(self.model, mujoco.mjtObj.mjOBJ_BODY, "table") >= 0
        return TaskSetup(instruction, _STEPS, things, goals, ("table" if table else "bin1",))

    def step(self, action: Floats) -> bool:
        self._observation = self._env.step(action)[0]
        return bool(self._env._check_success())


def _chosen(kind: str, name: str, choices: list[str]) -> str:
    for choice in choices:
        if choice.lower() == name.lower():
            return choice
    raise WorldError(f"Unknown robosuite {kind} {name!r}. Valid choices: {', '.join(choices)}.")
