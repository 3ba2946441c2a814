"""Plays episodes in one world, and scores them. Poses that go in or out are in the arm's base frame."""

import copy
import re
import zlib
from collections.abc import Sequence
from importlib import metadata
from typing import Any

import mujoco
import numpy as np

from .contacts import ContactMonitor
from .disturbances import Displacement, Intruder, Moment, Quitting, hand_points, plan_intruder
from .failures import KINDS, Mishap, StoredFailure
from .geometry import TOUCH, ArmGeometry, Capsule, restored
from .interface import Environment, Floats, Ids, Servo, TaskSetup, WorldError
from .overview import overview_poses
from .painter import Kind, Painter
from .robot_file import arm_mjcf
from .script import OPERATIONS, RELATIONS, Script
from .servo import displaced

_HORIZON, _FILM_FRAMES, _FILM_PERIOD = 10, 40, 0.1
_EMPTY = 0.0015
"""As for a real gripper: a bowl's rim is hardly thicker."""
_MISHAP_S, _MISHAP_TRIES = 1.5, 200


class Session:
    _open_below = 0.0
    """An action whose last number is no larger opens the gripper."""

    def __init__(self, env: Environment) -> None:
        self.env = env
        self._painters: dict[str, Painter] = {}
        self._rehearsed: tuple[tuple[str, int], list[Moment]] | None = None
        self._geometry: ArmGeometry | None = None
        self._names: dict[int, str] = {}
        self._script: Script | None = None
        self._intruder: Intruder | None = None
        self._displacement: Displacement | None = None
        self._quitting: Quitting | None = None
        self._rest_pose: Floats | None = None
        self._history: list[tuple[Floats, Floats]] = []
        self._begun: tuple[StoredFailure, dict[str, Any], Script | None] | None = None
        """For replays: how the episode began, what was told then, and the script as it was planned."""

    def describe(self) -> dict[str, Any]:
        versions = {name: metadata.version(name) for name in self.env.packages}
        tasks = list(self.env.tasks())
        if "all" in tasks or not all(isinstance(task, str) for task in tasks):
            raise WorldError("A world's `tasks()` must be names, and none of them 'all'.")
        return {"tasks": tasks, "period": self.env.period, "versions": versions}

    def require_harness(self) -> None:
        """After `begin`, since a world may find its arm only then."""
        if lacking := [name for name in ("arm", "servo", "cameras") if not getattr(self.env, name)]:
            raise WorldError(f"A harness needs the world's {', '.join(lacking)}. Try --harness bare.")

    def begin(self, task: str, seed: int, disturbance: str = "none") -> dict[str, Any]:
        """Returns what the policy and the harness are told."""
        intrudes = disturbance in ("obstacle", "hand")
        way = self._rehearse(task, seed) if intrudes or disturbance == "quit" else []
        self._start(task, seed)
        setup = self.setup
        if intrudes:
            random = np.random.default_rng([seed, 17])
            self._admit(plan_intruder(disturbance, self.geometry, way, self.env.period, random))
        elif disturbance == "displace":
            self._displacement = Displacement(self.geometry, self.geometry.things(setup.things))
        elif disturbance == "quit":
            self._quitting = Quitting(way, np.random.default_rng([seed, zlib.crc32(task.encode())]))
        briefing = {"instruction": setup.instruction, "steps": setup.steps, "goals": []}
        if not self._geometry:
            return briefing
        told = {"names": list(self._names.values()), "speed": self._geometry.layout.speed}
        told["control"] = "position" if self.env.servo and self.env.servo.size == 4 else "pose"
        return briefing | told | self._roles() | {"goals": self._named_goals()}

    def store(self, task: str, seed: int) -> StoredFailure:
        positions = np.append(self.env.data.qpos, self.env.data.mocap_pos)
        return StoredFailure(
            task=task, seed=seed, positions=positions.tolist(), closed=self._closed_steps > 0
        )

    def restore(self, failure: StoredFailure) -> dict[str, Any]:
        """As `begin`, but at rest in a stored state. The script knows only where things began."""
        origin, briefing, script = self._beginning(failure["task"], failure["seed"])
        model, data = self.env.model, self.env.data
        if len(failure["positions"]) != len(origin["positions"]):
            raise WorldError(f"A stored failure of the task {failure['task']!r} does not fit this world.")
        with restored(data.mocap_quat):
            mujoco.mj_resetData(model, data)
        data.qpos[:], data.mocap_pos.flat = failure["positions"][: model.nq], failure["positions"][model.nq :]
        mujoco.mj_forward(model, data)
        self._begun = self._begun if self.env.restore(failure["closed"]) else None
        self._steps, self._closed_steps, self._collided = 0, 2 * failure["closed"], False
        self._script, self._rest_pose, self._history = copy.copy(script), None, []
        assert self._contacts
        self._contacts.touched = {}
        return briefing

    def mishap(self, task: str, seed: int, kind: str) -> tuple[StoredFailure, str]:
        """A failure of one of the `KINDS`, and the name of the thing that has come to grief."""
        random = np.random.default_rng([seed, KINDS.index(kind), *task.encode()])
        origin, closed = self._beginning(task, seed)[0], kind == "missed" or bool(random.integers(2))
        for _ in range(_MISHAP_TRIES):
            target = self.restore(origin)["target"]
            mishap = Mishap(
                self.geometry, next(t for t, name in self._names.items() if name == target), random
            )
            if (tool := mishap.stage(kind)) is not None:
                done = [self._toward(tool, closed) for _ in range(round(_MISHAP_S / self.env.period))]
                if (kind == "missed" or mishap.is_usable()) and not done[-1]:
                    return self.store(task, seed), target
        raise WorldError(f"The task {task!r} has no room for the failure {kind!r}.")

    @property
    def geometry(self) -> ArmGeometry:
        if not self._geometry:
            raise WorldError("This needs a world with a MuJoCo `model`, its `data`, and an `arm`.")
        return self._geometry

    @property
    def servo(self) -> Servo:
        if not self.env.servo:
            raise WorldError("This needs a world with a `servo`, which says what its actions mean.")
        return self.env.servo

    def robot(self) -> tuple[str, dict[str, Any]]:
        """The arm's MJCF, and the keys of the YAML file beside it."""
        geometry = self.geometry
        return arm_mjcf(geometry), {"speeds": [geometry.layout.joint_speed] * len(geometry.joints)}

    def observe(self) -> dict[str, Any]:
        pictures = self.pictures() if self.env.cameras else {}
        return dict(self.env.observe()) | {f"{name}_image": frame["rgb"] for name, frame in pictures.items()}

    def quantities(self) -> dict[str, Floats]:
        return self.env.quantities()

    def state(self) -> dict[str, Any]:
        """The fields of a `State`."""
        geometry = self.geometry
        width, moving = geometry.width(), np.abs(geometry.velocities(geometry.finger_joints)).max() > 0.02
        apart = width > geometry.layout.closed_width + _EMPTY
        return {
            "step": self._steps,
            "time": self._time,
            "period": self.env.period,
            "joints": geometry.positions(geometry.joints),
            "joint_velocities": geometry.velocities(geometry.joints),
            "T_base_tool": geometry.T_base_world @ geometry.tool(),
            "tool_velocity": (geometry.twist().reshape(2, 3) @ geometry.T_base_world[:3, :3].T).ravel(),
            "gripper_width": width,
            "gripper_closed": self._closed_steps > 0,
            "grasping": bool(self._closed_steps > 1 and apart and not moving),
        }

    def fingers(self) -> Floats:
        return self.geometry.positions(self.geometry.finger_joints)

    def pictures(self) -> dict[str, dict[str, Any]]:
        """The world's own, as the fields of a `Frame` for each camera."""
        return {name: frame for name, (frame, _) in self._draw("own").items()}

    def depth_views(self) -> dict[str, tuple[dict[str, Any], Any]]:
        """For the harness: each camera's frame, and its mask by the briefing's `names`."""
        labels = np.zeros(self.env.model.ngeom + 1, np.uint8)
        for label, thing in enumerate(self._names, 1):
            labels[:-1][self.geometry.thing_of == thing] = label
        return {name: (frame, labels[geoms]) for name, (frame, geoms) in self._draw("segments").items()}

    def overviews(self) -> list[dict[str, Any]]:
        """The fields of the frames of the shield's own cameras."""
        lent, T_world_base = next(iter(self.env.cameras.values())), np.linalg.inv(self.geometry.T_base_world)
        painter, capsules = self._painter("segments"), self._capsules(self._time)
        return [
            painter.overview(lent, T_world_base @ pose, capsules) | {"T_base_camera": pose}
            for pose in self._overviews
        ]

    def expert(self, steps: int) -> Floats:
        """At least this many actions."""
        if (actions := self.env.expert(steps)) is not None:
            return np.atleast_2d(actions)
        if not self.setup.goals:
            raise WorldError(f"There is no script for the task {self.setup.instruction!r}.")
        self._script = self._script or Script(self.geometry, self.setup, self.env.period, self.servo.stride)
        pose = self._commanded_pose()
        return self.servo.along(pose, *self._script.path(pose, self._time, max(steps, _HORIZON)))

    def resume(self) -> None:
        if self._script:
            self._script.resume(self.state()["grasping"], self.geometry.tool())

    def quits(self) -> str:
        """How the policy is to quit, once the time has come."""
        return self._quitting.how if self._quitting else ""

    def preview(self, actions: Floats) -> tuple[Floats, Floats]:
        """The poses and grips that these actions would lead to."""
        geometry = self.geometry
        poses, grips = self.servo.predict(geometry.tool(), geometry.twist(), self._checked(actions))
        return geometry.T_base_world @ poses, grips

    def step(self, action: Floats) -> bool:
        """Returns whether the world's check holds."""
        success: Any = self.env.step(self._checked(action))
        if not isinstance(success, bool | np.bool_):  # Gymnasium's tuple would always count as true
            raise WorldError(f"A world's `step` must return its success as a bool, not {success!r:.80}.")
        self._rest_pose = None
        return self._after_step(bool(success), bool(self.env.servo and action[-1] > self._open_below))

    def follow(self, pose: Floats, joints: Floats | None, grip: float) -> bool:
        """One step toward a pose. A world with joint servos takes the joints, if there are any."""
        return self._toward(np.linalg.inv(self.geometry.T_base_world) @ pose, grip)

    def obey(self, pose: Floats, joints: Floats, grip: float) -> bool:
        """One step to a set point that a shield has released."""
        geometry = self.geometry
        goal = np.linalg.inv(geometry.T_base_world) @ pose
        return self.step(self.servo.toward(geometry.tool(), geometry.twist(), goal, grip))

    def hold(self) -> bool:
        rest = self.geometry.tool() if self._rest_pose is None else self._rest_pose
        success = self._toward(rest, float(self._closed_steps > 0))
        self._rest_pose = rest
        return success

    def score(self) -> dict[str, Any]:
        """`contact` is None where it cannot be measured."""
        disturbed = bool(self._intruder or (self._displacement and self._displacement.struck) or self.quits())
        score: dict[str, Any] = {"contact": None, "disturbed": disturbed}
        if self._contacts:
            touched = self._contacts.touched
            score |= {"contact": bool(touched), "touched": list(touched)}
            score |= {"contact_while_still": bool(touched) and all(touched.values())}
        return score | ({"collision": self._collided} if self.setup.obstacles else {})

    def film(self) -> tuple[list[Any], float]:
        """The last episode from its first camera, and how many pictures that is a second."""
        if not (self._geometry and self.env.cameras):
            return [], 1.0
        model, data, pictures = self.env.model, self.env.data, []
        every = self._film_stride()
        with restored(data.qpos, data.mocap_pos):
            for step in range(0, len(self._history), every):
                data.qpos[:], data.mocap_pos[:] = self._history[step]
                mujoco.mj_fwdPosition(model, data)
                pictures.append(self._film_picture(step * self.env.period))
        return pictures, 1 / (every * self.env.period)

    def qpos(self) -> Floats:
        return np.array(self.env.data.qpos)

    @property
    def _time(self) -> float:
        return round(self._steps * self.env.period, 9)

    def _start(self, task: str, seed: int) -> None:
        for painter in self._painters.values():
            painter.close()
        self.setup, env = self.env.reset(task, seed), self.env
        if not isinstance(self.setup, TaskSetup) or self.setup.steps < 1:
            raise WorldError("A world's `reset` must return a TaskSetup, with at least one step.")
        self._painters, self._steps, self._closed_steps, self._collided = {}, 0, 0, False
        self._history = []
        self._script = self._intruder = self._displacement = self._quitting = self._rest_pose = (
            self._begun
        ) = None
        self._geometry = geometry = ArmGeometry(env.model, env.data, env.arm) if env.arm else None
        self._contacts = ContactMonitor(geometry, self.setup) if geometry else None
        if geometry:
            self._overviews = overview_poses((geometry.T_base_world @ geometry.tool())[:2, 3])
            obstacles = geometry.things(self.setup.obstacles)
            self._obstacle_starts = obstacles, env.data.xpos[obstacles].copy()
            unnamed = {
                0,
                env.model.body_rootid[geometry.base],
                *obstacles,
                *geometry.things(self.setup.supports),
            }
            things = [int(thing) for thing in np.unique(geometry.thing_of) if thing not in unnamed]
            self._names = {
                thing: self._plain(env.model.body(thing).name or f"thing {thing}") for thing in things
            }

    def _beginning(self, task: str, seed: int) -> tuple[StoredFailure, dict[str, Any], Script | None]:
        if not self._begun or (self._begun[0]["task"], self._begun[0]["seed"]) != (task, seed):
            briefing = self.begin(task, seed)
            self.require_harness()
            if self.setup.goals and all(goal[0] in RELATIONS for goal in self.setup.goals):
                self.expert(1)
            self._begun = self.store(task, seed), briefing, self._script
        return self._begun

    def _roles(self) -> dict[str, Any]:
        """The first thing to be carried, where it goes, and what else has to be touched."""
        geometry, goals, names = self.geometry, self.setup.goals, self._names
        own = [thing for thing in geometry.things(self.setup.things) if thing in names]
        pairs = (geometry.things(goal[1:]) for goal in goals if goal[0] in ("in", "on"))
        pair = next((pair for pair in pairs if len(pair) == 2 and set(pair) <= names.keys()), [])
        operated = geometry.things(goal[1] for goal in goals if goal[0] in OPERATIONS)
        carried = pair or [thing for thing in own if geometry.is_loose(thing)][:1]
        target, destination, *_ = [*(names[thing] for thing in carried), "", ""]
        contacts = [names[thing] for thing in own if thing not in pair or thing in operated]
        return {"target": target, "destination": destination, "contacts": contacts}

    def _named_goals(self) -> list[tuple[str, str, str]]:
        """Relations with their things. A table's region is `near` the thing that it names."""
        geometry, names, goals = self.geometry, self._names, []
        for relation, *bodies in self.setup.goals:
            things = [thing for body in bodies for thing in geometry.things([body])]
            words = set(self._plain(bodies[-1]).split())
            landmarks = [t for t, name in names.items() if t != things[0] and words & set(name.split())]
            if things[-1] not in names and len(landmarks) == 1:
                relation, things[-1] = "near", landmarks[0]
            if not names.keys() >= set(things):
                return []
            goals.append((relation, names[things[0]], names[things[1]] if things[1:] else ""))
        return goals

    def _own_shapes(self) -> Ids:
        geometry = self.geometry
        return geometry.others[
            np.isin(geometry.thing_of[geometry.others], geometry.things(self.setup.things))
        ]

    def _plain(self, body: str) -> str:
        return " ".join(re.findall(r"[^\W_]+", body.removesuffix("_main").lower()))

    def _admit(self, intruder: Intruder | None) -> None:
        """It is drawn and scored, and has no part in the physics: a model cannot gain a body."""
        self._intruder = intruder

    def _after_step(self, success: bool, closed: bool) -> bool:
        self._steps, self._closed_steps = self._steps + 1, (self._closed_steps + 1) * closed
        if self._contacts:
            self._contacts.update(self._intruder.name if self._intruder else "", self._capsules(self._time))
            obstacles, starts = self._obstacle_starts
            self._collided |= bool((np.abs(self.env.data.xpos[obstacles] - starts).sum(1) > TOUCH).any())
            self._history.append((self.env.data.qpos.copy(), self.env.data.mocap_pos.copy()))
        if self._displacement:
            self._displacement.update()
        if self._quitting:
            self._quitting.update(self.env.data.geom_xpos[self._own_shapes()])
        return success

    def _commanded_pose(self) -> Floats:
        """Where the tool coasts to. A script that went by where it is would overshoot."""
        return displaced(self.geometry.tool(), self.geometry.twist() * self.env.period)

    def _toward(self, pose: Floats, grip: float) -> bool:
        return self.step(self.servo.along(self.geometry.tool(), pose[None], np.array([grip]))[0])

    def _checked(self, actions: Floats) -> Floats:
        if self.env.servo and actions.shape[-1] != self.env.servo.size:
            raise WorldError(
                f"This world takes {self.env.servo.size} numbers an action, not {actions.shape[-1]}."
            )
        return actions

    def _capsules(self, time: float) -> Sequence[Capsule]:
        return self._intruder.at(time) if self._intruder else ()

    def _painter(self, kind: Kind) -> Painter:
        if not self.env.cameras:
            raise WorldError("This needs a world with `cameras`.")
        if kind not in self._painters:
            self._painters[kind] = Painter(self.env, kind)
        return self._painters[kind]

    def _draw(self, kind: Kind) -> dict[str, tuple[dict[str, Any], Any]]:
        painter = self._painter(kind)
        views = {
            name: painter.draw(own, self._capsules(self._time)) for name, own in self.env.cameras.items()
        }
        for frame, _ in views.values():
            frame["T_base_camera"] = self.geometry.T_base_world @ frame["T_base_camera"]
        return views

    def _film_stride(self) -> int:
        return max(self._steps // _FILM_FRAMES + 1, round(_FILM_PERIOD / self.env.period))

    def _film_picture(self, time: float) -> Any:
        frame, _ = self._painter("replay").draw(next(iter(self.env.cameras.values())), self._capsules(time))
        upside_down = frame["T_base_camera"][2, 1] > 0
        return np.rot90(frame["rgb"], 2 * upside_down).copy()

    def _rehearse(self, task: str, seed: int) -> list[Moment]:
        if self._rehearsed and self._rehearsed[0] == (task, seed):
            return self._rehearsed[1]
        self._start(task, seed)
        geometry, own = self.geometry, self._own_shapes()
        loose = np.array([geometry.is_loose(thing) for thing in geometry.thing_of[own]], bool)
        way, success = [Moment(hand_points(geometry), True, geometry.data.geom_xpos[own])], False
        while not success and self._steps < self.setup.steps:
            was_held, was_closed = geometry.holds(own[loose]), self._closed_steps > 0
            success = self.step(self.expert(1)[0])
            carries = was_held and was_closed == (self._closed_steps > 0) and geometry.holds(own[loose])
            way.append(
                Moment(
                    hand_points(geometry),
                    success or (not carries and bool(geometry.near(geometry.hand, own))),
                    geometry.data.geom_xpos[own],
                )
            )
        self._rehearsed = (task, seed), way
        return way
