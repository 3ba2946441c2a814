"""What happens to the robot: obstacles move, disturbances strike, and collisions are noted."""

from dataclasses import dataclass
from math import dist
from typing import Any

import mujoco
import numpy as np

from carryon.conventions import Floats
from carryon.robot.description import load_robot
from carryon.robot.files import TOOL
from carryon.sim.assembly import ARM_ROOT, FLOOR_DEPTH, thing_bodies
from carryon.sim.layout import Circle, in_region, kind_of, spacing
from carryon.sim.world import Disturbance, Trigger, World

ITSELF = "itself"
"""Among the collisions: one link of the arm has hit another."""
_LIFT = 0.03
_LIFT_STEP, _MAX_LIFTS = 0.004, 30
_BEHIND_THE_WALL = -2.0
_KNOCK_SPEED, _KNOCK_FORCE, _KNOCK_S = 0.4, 150.0, 0.4
"""A knock drives the object down at this speed, with at most this force and for at most this long."""


@dataclass
class _Knock:
    name: str
    velocity: Floats
    ends: float


class Events:
    def __init__(self, world: World, seed: int, model: Any, data: Any) -> None:
        self._world, self._model, self._data = world, model, data
        self._random = np.random.default_rng([seed, 3])
        self._bodies = thing_bodies(model)
        self._obstacles = {model.body(f"obstacle/{o.name}").id: o.name for o in world.obstacles}
        self._is_obstacle = np.isin(model.geom_bodyid, list(self._obstacles))
        self._is_arm, self._tool = model.body_rootid[model.geom_bodyid] == ARM_ROOT, model.site(TOOL).id
        gripper = load_robot(world.robot).gripper
        self._fingers = {model.body(link).id for links in (gripper.links, *gripper.jaws) for link in links}
        self._start_heights = data.xpos[:, 2].copy()
        self._paths = [
            (i, o.when, np.array([(0, *o.position), *((k.time, *k.position) for k in o.keyframes)]).T.copy())
            for i, o in enumerate(world.obstacles)
            if o.keyframes
        ]
        self._pending = list(world.disturbances)
        self._keep_clear: tuple[Circle, ...] = ()
        self._fired: dict[Trigger, float] = {}
        self._knock: _Knock | None = None
        self._collisions: set[str] = set()

    def add(self, disturbance: Disturbance, keep_clear: tuple[Circle, ...] = ()) -> None:
        self._pending.append(disturbance)
        self._keep_clear = keep_clear

    def update(self, time: float) -> None:
        for mocap, trigger, (times, *axes) in self._paths:
            if (elapsed := self._since(trigger, time)) >= 0:
                self._data.mocap_pos[mocap] = [np.interp(elapsed, times, axis) for axis in axes]
        if self._knock:
            self._end_knock_when_free(self._knock, time)
        elif due := [d for d in self._pending if self._since(d.when, time) >= 0]:
            self._pending.remove(due[0])
            self._strike(due[0], time)
        if self._obstacles and self._is_obstacle[self._data.contact.geom].any():
            self._note_collisions()
        if self._is_arm[self._data.contact.geom].all(1).any():
            self._collisions.add(ITSELF)

    def push(self) -> None:
        """Applies a knock's force for one tick: what overcomes the grip and keeps the object at speed."""
        if self._knock:
            body, data = self._bodies[self._knock.name], self._data
            linear = slice(self._model.body_dofadr[body], self._model.body_dofadr[body] + 3)
            gain = 0.5 * self._model.body_mass[body] / self._model.opt.timestep
            force = gain * (self._knock.velocity - data.qvel[linear]) - data.qfrc_constraint[linear]
            data.xfrc_applied[body, :3] = force * _KNOCK_FORCE / max(np.linalg.norm(force), _KNOCK_FORCE)

    def take_collisions(self) -> tuple[str, ...]:
        names, self._collisions = tuple(sorted(self._collisions)), set()
        return names

    def _since(self, trigger: Trigger, time: float) -> float:
        """The time since a trigger fired; negative before."""
        if trigger not in self._fired:
            if not self._holds(trigger):
                return -1.0
            self._fired[trigger] = time + trigger.delay
        return time - self._fired[trigger]

    def _holds(self, trigger: Trigger) -> bool:
        positions, tool = self._data.xpos, self._data.site_xpos[self._tool]
        if trigger.tool_near and dist(positions[self._bodies[trigger.tool_near]], tool) > trigger.within:
            return False
        if trigger.lifted:
            body = self._bodies[trigger.lifted]
            return bool(positions[body, 2] > self._start_heights[body] + _LIFT) and self._held(body)
        return True

    def _touching(self, body: int) -> set[int]:
        pairs = self._model.geom_bodyid[self._data.contact.geom].tolist()
        return {a + b - body for a, b in pairs if body in (a, b)}

    def _held(self, body: int) -> bool:
        touching = list(self._fingers & self._touching(body))
        return len(set(self._model.body_weldid[touching])) >= 2

    def _note_collisions(self) -> None:
        # A load that rams something is pressed off one finger at once, so either finger counts.
        load = {body for finger in self._fingers for body in self._touching(finger)} & set(
            self._bodies.values()
        )
        for obstacle, name in self._obstacles.items():
            if any(self._model.body_rootid[b] == ARM_ROOT or b in load for b in self._touching(obstacle)):
                self._collisions.add(name)

    def _strike(self, disturbance: Disturbance, time: float) -> None:
        body, data = self._bodies[disturbance.object], self._data
        shift = self._choose_shift(disturbance)
        if disturbance.kind != "knock":
            joint = data.joint(self._model.body_jntadr[body])
            height = joint.qpos[2]
            if disturbance.object in self._world.names:
                height = (
                    self._world.table_height + np.abs(data.xmat[body, 6:]) @ kind_of(disturbance.object).half
                )
            place = [*(joint.qpos[:2] + shift), height + 0.002]
            gone = [_BEHIND_THE_WALL - body, 0, height + 0.002 - FLOOR_DEPTH]
            joint.qpos[:3], joint.qvel[:] = place if disturbance.kind == "displace" else gone, 0
            self._lift_clear(body, joint)
        elif self._held(body):
            flight = 0.08 + np.sqrt(2 * max(data.xpos[body, 2] - self._world.table_height, 0) / 9.81)
            self._knock = _Knock(
                disturbance.object, np.append(shift / flight, -_KNOCK_SPEED), time + _KNOCK_S
            )

    def _lift_clear(self, body: int, joint: Any) -> None:
        """Where the spot is taken, the object is set on what is there."""
        objects = set(self._bodies.values())
        for _ in range(_MAX_LIFTS):
            mujoco.mj_forward(self._model, self._data)
            if self._touching(body).isdisjoint(objects):
                return
            joint.qpos[2] += _LIFT_STEP

    def _end_knock_when_free(self, knock: _Knock, time: float) -> None:
        body = self._bodies[knock.name]
        if self._touching(body).isdisjoint(self._fingers):
            # A few ticks more take out the kick with which it leaves the fingers.
            knock.ends = min(knock.ends, time + 0.015)
        if time >= knock.ends:
            self._data.xfrc_applied[body], self._knock = 0, None

    def _choose_shift(self, disturbance: Disturbance) -> Floats:
        """A random direction that ends within reach and clear of other things, or else the least crowded."""
        name, positions = disturbance.object, self._data.xpos[:, :2]
        given = disturbance.heading
        headings = self._random.uniform(-np.pi, np.pi, 32) if given is None else np.array([given])
        circles = [(*positions[body], spacing(name, n)) for n, body in self._bodies.items() if n != name]
        circles += [
            (x, y, radius + kind_of(name).radius) for x, y, radius in self._world.obstacle_footprints()
        ]
        circles += self._keep_clear

        def crowding(shift: Floats) -> float:
            x, y = positions[self._bodies[name]] + shift
            overlaps = [radius - dist((x, y), centre) for *centre, radius in circles]
            return float(max([0.0, *overlaps]) + 0.05 * (not in_region((x, y))))

        shift: Floats = min(
            disturbance.distance * np.stack([np.cos(headings), np.sin(headings)], 1), key=crowding
        )
        return shift
