"""A scene of CarryOn's own simulator as a world for `carryon eval`. Its `tasks` say what to do."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Self

import mujoco
import numpy as np
from pydantic import BeforeValidator, Field, model_validator

from carryon.config.rig import Rig, rig_for
from carryon.config.scene_files import find_scene
from carryon.config.settings import Settings
from carryon.config.yaml_files import Strict, read_yaml, validate
from carryon.conventions import Floats
from carryon.errors import CarryOnError, unknown_choice
from carryon.messages.control import Directive, Proposal
from carryon.messages.rig import Frames
from carryon.messages.simulation import Truth
from carryon.nodes.shield.public import Unshielded
from carryon.robot.description import load_robot
from carryon.sim.assembly import ARM_ROOT, thing_bodies, world_spec
from carryon.sim.physics import Simulation
from carryon.sim.rendering import Cameras
from carryon.sim.scoring import placed, world_of
from carryon.sim.shapes import Part
from carryon.sim.world import Keyframe, Obstacle, World, load_world
from carryon.sim.worlds import ArmLayout, Environment, TaskSetup
from carryon.sim.worlds.contacts import ContactMonitor
from carryon.sim.worlds.disturbances import LIFTED, Intruder
from carryon.sim.worlds.geometry import ArmGeometry, Shapes
from carryon.sim.worlds.session import Session
from carryon.world.catalogue import Name, load_catalogue

_BETWEEN_TWO = ("in", "on", "near")
_RELATIONS = (*_BETWEEN_TWO, "open", "closed", "turned", "moved", "lifted")
_NEAR, _MOVED, _TURNED, _AT_REST = 0.12, 0.05, 0.5, 0.02
_OPEN, _CLOSED = 0.7, 0.05
"""Shares of a joint's travel from its limit nearest zero."""
_ASIDE = (0.0, 0.0, 5.0)


def _as_typed(word: Any) -> Any:
    """YAML reads a bare `on` as true."""
    return "on" if word is True else word


class SceneTask(Strict):
    instruction: str = Field(min_length=1, max_length=1000)
    goal: tuple[Annotated[Name, BeforeValidator(_as_typed)], ...] = Field(min_length=2, max_length=3)
    name: str = ""
    contacts: tuple[Name, ...] = ()
    """What may be touched beside the goal's things and their supports."""
    timeout_s: float = Field(30.0, ge=1, le=600)

    @model_validator(mode="after")
    def _check_goal(self) -> Self:
        relation, *things = self.goal
        if relation not in _RELATIONS:
            raise ValueError(unknown_choice("relation", relation, _RELATIONS))
        if len(set(things)) != len(things) or len(things) != 1 + (relation in _BETWEEN_TWO):
            raise ValueError(
                f"{relation!r} takes {'two different things' if relation in _BETWEEN_TWO else 'one thing'}"
            )
        return self


class _SceneTasks(Strict):
    tasks: tuple[SceneTask, ...] = Field(min_length=1, max_length=1000)


def load_tasks(scene: str) -> dict[str, SceneTask]:
    path, example = find_scene(scene), "{instruction: put the carrot in the bowl, goal: [in, carrot, bowl]}"
    load_catalogue(scene)  # it says what is wrong with a file that is no scene
    if not (listed := read_yaml(path).get("tasks")):
        raise CarryOnError(f"{path} has no `tasks`. Add a list of them, each such as {example}.")
    tasks = {
        task.name or task.instruction: task for task in validate(_SceneTasks, {"tasks": listed}, path).tasks
    }
    if len(tasks) < len(listed) or "all" in tasks:
        raise CarryOnError(f"{path}: two tasks have the same instruction or name, or one is named 'all'.")
    return tasks


def touched_in(truths: Sequence[Truth], things: Sequence[str], period: float) -> dict[str, bool]:
    """What a recorded episode touched beside `things` and their supports: see `ContactMonitor.touched`."""
    world = world_of(truths[0].world)
    model, monitor = world_spec(world).compile(), None
    data, bodies, count = mujoco.MjData(model), thing_bodies(model), len(load_robot(world.robot).joints)
    for before, truth in zip([truths[0], *truths], truths, strict=False):
        data.qpos[:], data.qvel[:count] = truth.qpos, (truth.qpos - before.qpos)[:count] / period
        data.mocap_pos[:], data.mocap_quat[:] = np.hsplit(truth.obstacle_poses, [3])
        mujoco.mj_kinematics(model, data)
        if monitor is None:
            own = tuple(model.body(bodies[name]).name for name in things if name in bodies)
            setup = TaskSetup("", 0, own, obstacles=_obstacles(world))
            monitor = ContactMonitor(ArmGeometry(model, data, _arm_layout(model, data, world)), setup)
        if truth.collisions:  # these are seen between steps too
            monitor.note("an obstacle")
        monitor.update()
    assert monitor is not None
    return monitor.touched


def _obstacles(world: World) -> tuple[str, ...]:
    return tuple(f"obstacle/{obstacle.name}" for obstacle in world.obstacles)


def _arm_layout(model: Any, data: Any, world: World) -> ArmLayout:
    """A jaw's pad is the farthest of its rubber geoms."""
    reach = data.geom_xpos @ data.site("tool").xmat.reshape(3, 3)[:, 2]
    jaws = [[model.body(link).id for link in jaw] for jaw in load_robot(world.robot).gripper.jaws]
    rubber = (np.flatnonzero(np.isin(model.geom_bodyid, jaw) & (model.geom_priority > 0)) for jaw in jaws)
    left, right = (int(geoms[reach[geoms].argmax()]) for geoms in rubber)
    return ArmLayout(model.body(ARM_ROOT).name, "tool", (left, right))


class PoseServo:
    """An action is the sixteen numbers of the tool's next pose, and the grip."""

    size = 17

    def __init__(self, period: float) -> None:
        self.stride = 0.25 * period

    def predict(self, pose: Floats, twist: Floats, actions: Floats) -> tuple[Floats, Floats]:
        return actions[:, :-1].reshape(-1, 4, 4), actions[:, -1]

    def along(self, pose: Floats, poses: Floats, grips: Floats) -> Floats:
        return np.column_stack([poses.reshape(-1, 16), grips])

    def toward(self, pose: Floats, twist: Floats, goal: Floats, grip: float) -> Floats:
        return np.append(goal, grip)


class SceneEnvironment(Environment):
    """Its controller is the inverse kinematics and the limits that every shield starts from."""

    packages = ("mujoco-core",)

    def __init__(self, scene: str, rig: Rig) -> None:
        self.scene, self.rig, self.period, self.servo = scene, rig, rig.period, PoseServo(rig.period)
        self._tasks, self._controller = load_tasks(scene), Unshielded(rig)
        self.intruder: tuple[Obstacle, ...] = ()

    def tasks(self) -> list[str]:
        return list(self._tasks)

    def reset(self, task: str, seed: int) -> TaskSetup:
        world = load_world(self.scene, seed, self.rig.robot)
        self.world: World = world.model_copy(update={"obstacles": world.obstacles + self.intruder})
        self.simulation = simulation = Simulation(self.world, seed, period=self.period)
        self.model, self.data, self.task = simulation.model, simulation.data, self._tasks[task]
        for index, obstacle in enumerate(self.intruder, len(world.obstacles)):
            self.data.mocap_pos[index] = obstacle.keyframes[0].position
            mujoco.mj_kinematics(self.model, self.data)
        self.truths, self.holding = [simulation.truth(0)], True
        self.arm = _arm_layout(self.model, self.data, self.world)
        self.bodies = bodies = thing_bodies(self.model)
        relation, *things = self.task.goal
        for name in {*things, *self.task.contacts} - bodies.keys():
            raise CarryOnError(f"The task {task!r}: {unknown_choice('thing of this world', name, bodies)}")
        self._start = self.data.xpos[bodies[things[0]]].copy(), self.data.qpos.copy()
        if self._is_done():
            raise CarryOnError(
                f"On seed {seed} the goal of the task {task!r} holds before the arm has moved."
            )
        named = [self.model.body(bodies[name]).name for name in (*things, *self.task.contacts)]
        return TaskSetup(
            self.task.instruction,
            round(self.task.timeout_s / self.period),
            tuple(named),
            ((relation, *named[: len(things)]),),
            obstacles=_obstacles(self.world),
        )

    def observe(self) -> dict[str, Any]:
        raise CarryOnError(
            "A scene has no numbers of its own. Give its policy `act(frames, state)`, not `infer`."
        )

    def step(self, action: Floats) -> bool:
        return self.follow(action[:-1].reshape(4, 4), None, action[-1])

    def follow(self, pose: Floats, joints: Floats | None, grip: float) -> bool:
        state = replace(self.simulation.state(0), holding=self.holding)
        proposal = Proposal(**state.stamp, poses=pose[None], gripper=np.array([grip]))
        if joints is not None:
            proposal = replace(proposal, joints=joints[None])
        release = self._controller.step(
            None, None, state, Directive(owner="policy", expires=np.inf), proposal
        )
        return self.drive(release.joints[0] if len(release.joints) else None, grip)

    def drive(self, joints: Floats | None, grip: float) -> bool:
        """Without joints the arm holds."""
        self.holding = joints is None
        if joints is None:
            self.simulation.hold()
        else:
            self.simulation.command(joints, grip)
        self.simulation.advance(self.period)
        self.truths.append(self.simulation.truth(len(self.truths)))
        return self._is_done()

    def _is_done(self) -> bool:
        (relation, name, *others), model, data = self.task.goal, self.model, self.data
        body, (start, start_qpos) = self.bodies[name], self._start
        if relation == "lifted":
            return bool(data.xpos[body, 2] > start[2] + LIFTED)
        if relation == "moved":
            return bool(np.linalg.norm(data.xpos[body] - start) > _MOVED)
        if relation in _BETWEEN_TWO:
            if np.linalg.norm(data.qvel[model.body_dofadr[body] :][:3]) > _AT_REST:
                return False
            if relation != "near":
                return placed(self.truths[-1], name, others[0])
            apart = np.linalg.norm(data.xpos[body] - data.xpos[self.bodies[others[0]]])
            return bool(apart < _NEAR and not self.simulation.state(0).grasping)
        joints = [model.body_jntadr[b] for b in Shapes(model, data).below(body) if model.body_dofnum[b] == 1]
        if not joints or not (relation == "turned" or model.jnt_limited[joints[0]]):
            raise CarryOnError(f"The {name} cannot be {relation}: it needs a hinge or a slide with a range.")
        place, (shut, far) = model.jnt_qposadr[joints[0]], sorted(model.jnt_range[joints[0]], key=abs)
        if relation == "turned":
            return bool(abs(data.qpos[place] - start_qpos[place]) > _TURNED)
        share = (data.qpos[place] - shut) / (far - shut)
        return bool(share > _OPEN if relation == "open" else share < _CLOSED)


class SceneSession(Session):
    """The arm has joint servos, the cameras are the rig's, and an intruder is a solid body."""

    env: SceneEnvironment
    _open_below = 0.5

    def __init__(self, settings: Settings) -> None:
        super().__init__(SceneEnvironment(settings.scene, rig_for(settings)))
        self._catalogue = load_catalogue(settings.scene).names
        self._cameras: Cameras | None = None
        self._drawn: tuple[Truth, Frames] | None = None

    def begin(self, task: str, seed: int, disturbance: str = "none") -> dict[str, Any]:
        self.env.intruder, self._episode = (), (task, seed)
        briefing, (relation, *things) = super().begin(task, seed, disturbance), self.env.task.goal
        names = [self._in_catalogue(name) for name in (*things, *self.env.task.contacts)]
        target, destination = names[:2] if relation in ("in", "on") and all(names[:2]) else ("", "")
        wholes = [self._in_catalogue(name.removeprefix("object ")) for name in briefing["contacts"]]
        contacts = [name for name in dict.fromkeys(names + wholes) if name not in ("", target, destination)]
        target = names[0] if briefing["target"] else target
        goals = [(relation, *names[: len(things)], "")[:3]] if all(names[: len(things)]) else []
        return briefing | {"target": target, "destination": destination, "contacts": contacts, "goals": goals}

    def require_harness(self) -> None:
        """Every scene takes one."""

    def state(self) -> dict[str, Any]:
        return vars(self.env.simulation.state(self._steps)) | {"holding": self.env.holding}

    def pictures(self) -> dict[str, dict[str, Any]]:
        return {name: vars(frame) for name, frame in self.frames().cameras.items()}

    def frames(self) -> Frames:
        if self._drawn is None or self._drawn[0] is not self.env.truths[-1]:
            self._drawn = self.env.truths[-1], self._rig_cameras().capture(self.env.truths[-1])
        return self._drawn[1]

    def follow(self, pose: Floats, joints: Floats | None, grip: float) -> bool:
        return self._after_step(self.env.follow(pose, joints, grip), grip > 0.5)

    def obey(self, pose: Floats, joints: Floats, grip: float) -> bool:
        return self._after_step(self.env.drive(joints, grip), grip > 0.5)

    def hold(self) -> bool:
        return self._after_step(self.env.drive(None, 0), self._closed_steps > 0)

    def score(self) -> dict[str, Any]:
        score = super().score() | ({"disturbed": True} if self.env.intruder else {})
        return {key: value for key, value in score.items() if key != "collision"}

    def film(self) -> tuple[list[Any], float]:
        truths = self.env.truths[:: (every := self._film_stride())]
        return [self._rig_cameras().capture(truth).views[0].rgb for truth in truths], 1 / (
            every * self.env.period
        )

    def _start(self, task: str, seed: int) -> None:
        if self._cameras:
            self._cameras.close()
        self._cameras = None
        super()._start(task, seed)

    def _admit(self, intruder: Intruder | None) -> None:
        if intruder:
            self.env.intruder = (_as_obstacle(intruder),)
            self._start(*self._episode)

    def _after_step(self, success: bool, closed: bool) -> bool:
        for name in (
            self.env.truths[-1].collisions if self._contacts else ()
        ):  # these are seen between steps too
            if name not in (*self.env.task.goal, *self.env.task.contacts) and self._contacts:
                self._contacts.note(f"obstacle/{name}")
        return super()._after_step(success, closed)

    def _commanded_pose(self) -> Floats:
        robot = self.env.rig.description
        return robot.tool_pose(self.env.data.ctrl[: len(robot.joints)])

    def _rig_cameras(self) -> Cameras:
        self._cameras = self._cameras or Cameras(self.env.world, self._episode[1], self.env.rig.cameras)
        return self._cameras

    def _in_catalogue(self, name: str) -> str:
        return next((own for own in (name, re.sub(r"\s*\d+$", "", name)) if own in self._catalogue), "")


def _as_obstacle(intruder: Intruder) -> Obstacle:
    """It starts aside and is in place at once, so that the scene's objects are laid out as without it."""
    parts = []
    for start, end, radius in intruder.capsules:
        x, y, z = end - start
        size, rpy = (
            (radius, np.linalg.norm(end - start) / 2),
            (0, np.arctan2(np.hypot(x, y), z), np.arctan2(y, x)),
        )
        parts.append(Part(shape="capsule", size=size, offset=tuple((start + end) / 2), rpy=rpy))
    times = [1e-6, *(time for time in intruder.times if time > 1e-6)]
    keyframes = tuple(Keyframe(time=time, position=tuple(intruder.shift(time))) for time in times)
    name = f"the intruding {intruder.name}"
    return Obstacle(
        name=name, parts=tuple(parts), position=_ASIDE, colour=(0.85, 0.62, 0.5), keyframes=keyframes
    )
