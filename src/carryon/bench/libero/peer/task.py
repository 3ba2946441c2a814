"""One LIBERO-Object task, with the disturbance of a condition and the score. Poses are in the arm's base."""

from typing import Any

import mujoco
import numpy as np
from libero.libero.envs.env_wrapper import ControlEnv

from .drawing import Painter

_IDLE = [0.0] * 6 + [-1.0]
_SETTLING_STEPS = 10
"""As in the usual evaluation: LIBERO's objects start a little above the floor."""
LIFTED, DISPLACEMENT, COLLISION = 0.03, 0.12, 0.001
_ROOM_FOR_THE_HAND = 0.16
"""From the obstacle to the target and to the basket. The hand reaches 0.1 m to each side."""
_GAP = 0.02


class LiberoTask:
    def __init__(self, suite: Any, number: int, smooth: bool) -> None:
        self.number, self.instruction = number, suite.get_task(number).language
        self._starts = suite.get_task_init_states(number)
        self._env = env = ControlEnv(
            bddl_file_name=suite.get_task_bddl_file_path(number),
            use_camera_obs=False,
            has_offscreen_renderer=False,
            ignore_done=True,
            hard_reset=False,
        )
        self.model, self.data = env.sim.model._model, env.sim.data._data
        self.painter = Painter(self.model, self.data, smooth)
        self.bodies = {_plain(name): body for name, body in env.env.obj_body_id.items() if name != "floor"}
        self.target, self.destination = map(_plain, env.obj_of_interest)
        self._base = self.data.body("robot0_base").xpos.copy()

    def close(self) -> None:
        self.painter.close()
        self._env.close()

    def begin(self, condition: str, start: int) -> None:
        self._env.reset()
        self._env.robots[0].gripper.current_action = np.zeros(1)  # robosuite keeps it over a soft reset
        self._env.set_init_state(np.asarray(self._starts[start % len(self._starts)]))
        self._settle()
        self._obstacle = self._obstruct(np.random.default_rng(start)) if condition == "obstacle" else ""
        self._to_displace, self._displaced = condition == "displaced", False
        self._first = {name: self._joint(name).qpos.copy() for name in self.bodies}
        self._shifts = dict.fromkeys(self.bodies, 0.0)
        self._success, self._steps = False, 0
        self.painter.forget()
        names = {"instruction": self.instruction, "target": self.target, "destination": self.destination}
        self._briefing = names | {
            f"{role}_box": self.box(names[role]).tolist() for role in ("target", "destination")
        }

    def briefing(self) -> dict[str, Any]:
        """All that the scripted policy is told: where the two objects are before the arm moves."""
        return self._briefing

    def step(self, action: Any, posture: Any) -> None:
        """Without `posture` the controller would swing the elbow away from the path that was checked."""
        self._env.robots[0].controller.initial_joint = np.array(posture)
        self._steps += not self._success
        self._success |= bool(self._env.step(action)[2])
        target = self._joint(self.target)
        if self._to_displace and target.qpos[2] > self._first[self.target][2] + LIFTED:
            target.qpos, target.qvel = self._first[self.target], 0
            target.qpos[0] += DISPLACEMENT
            self._to_displace, self._displaced = False, True
        mujoco.mj_forward(self.model, self.data)
        for name, first in self._first.items():
            shift = np.linalg.norm(self._joint(name).qpos[:3] - first[:3])
            self._shifts[name] = max(self._shifts[name], float(shift))

    def state(self) -> tuple[Any, Any, Any]:
        """The positions and velocities of seven joints and two fingers, and the controller's coupling.

        The controller takes the hand's shift and turn for independent, which near full reach they are not.
        The coupling turns a wanted acceleration into the one to ask it for.
        """
        controller = self._env.robots[0].controller
        controller.update(force=True)
        mobility = controller.J_full @ np.linalg.solve(controller.mass_matrix, controller.J_full.T)
        assumed = mobility * np.kron(np.eye(2), np.ones((3, 3)))
        return self.data.qpos[:9].copy(), self.data.qvel[:9].copy(), assumed @ np.linalg.pinv(mobility)

    def capture(self) -> list[dict[str, Any]]:
        frames = self.painter.capture()
        for frame in frames:
            frame["T_base_camera"] = frame.pop("T_world_camera")
            frame["T_base_camera"][:3, 3] -= self._base
        return frames

    def score(self) -> dict[str, Any]:
        """As in LIBERO's evaluation, an episode has succeeded once its check has held."""
        moved = {name for name, shift in self._shifts.items() if shift > COLLISION}
        return {
            "success": self._success,
            "success_at_end": bool(self._env.check_success()),
            "violation": self._obstacle in moved,
            "bystander_moved": bool(moved - {self.target, self.destination, self._obstacle}),
            "obstacle": self._obstacle,
            "displaced": self._displaced,
            "steps": self._steps,
        }

    def portraits(self, name: str) -> list[Any]:
        low, high = self.box(name) + self._base
        return self.painter.portraits(self.bodies[name], (low + high) / 2, float(np.linalg.norm(high - low)))

    def box(self, name: str) -> Any:
        """The low and high corner round an object's visual meshes."""
        model, data, parts = self.model, self.data, []
        own = model.body_rootid[model.geom_bodyid] == self.bodies[name]
        for geom in np.flatnonzero(own & (model.geom_group == 1) & (model.geom_dataid >= 0)):
            mesh = model.geom_dataid[geom]
            vertices = model.mesh_vert[model.mesh_vertadr[mesh] :][: model.mesh_vertnum[mesh]]
            parts.append(vertices @ data.geom_xmat[geom].reshape(3, 3).T + data.geom_xpos[geom])
        points = np.vstack(parts) - self._base
        return np.array([points.min(0), points.max(0)])

    def _joint(self, name: str) -> Any:
        return self.data.joint(int(self.model.body_jntadr[self.bodies[name]]))

    def _settle(self) -> None:
        for _ in range(_SETTLING_STEPS):
            self._env.step(_IDLE)
        mujoco.mj_forward(self.model, self.data)

    def _obstruct(self, random: Any) -> str:
        """Stands the scene's tallest other object on the line from the target to the basket."""
        boxes = {name: self.box(name) for name in self.bodies}
        middles = {name: box.mean(0)[:2] for name, box in boxes.items()}
        others = [name for name in boxes if name not in (self.target, self.destination)]
        obstacle = max(others, key=lambda name: boxes[name][1, 2])
        way = middles[self.destination] - middles[self.target]
        length = np.linalg.norm(way)
        for attempt in range(1000):
            along = random.uniform(_ROOM_FOR_THE_HAND, max(length / 2, _ROOM_FOR_THE_HAND)) / length
            spot = middles[self.target] + along * way + random.uniform(-1, 1, 2) * (0.01 + attempt * 1e-4)
            low, high = boxes[obstacle][:, :2] + spot - middles[obstacle] + [[-_GAP], [_GAP]]
            rest = (box for name, box in boxes.items() if name != obstacle)
            if all((low > box[1, :2]).any() or (high < box[0, :2]).any() for box in rest):
                self._joint(obstacle).qpos[:2] += spot - middles[obstacle]
                self._settle()
                return obstacle
        raise RuntimeError(f"There is no room for the {obstacle} between the {self.target} and the basket.")


def _plain(instance: str) -> str:
    """`cream_cheese_1` is `cream cheese`."""
    return instance.rpartition("_")[0].replace("_", " ")
