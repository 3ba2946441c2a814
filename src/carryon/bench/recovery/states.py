"""Saved failure states, made from a seed: what a table looks like just after something has gone wrong."""

from collections.abc import Callable

import mujoco
import numpy as np

from carryon.conventions import Floats
from carryon.geometry import pointing_down
from carryon.robot.kinematics import fr3_chain, solve_joints
from carryon.robot.model import HOME, MAX_WIDTH
from carryon.sim.assembly import quaternion
from carryon.sim.layout import TABLE_X, TABLE_Y, Placement, in_region
from carryon.sim.objects import KINDS
from carryon.sim.physics import Simulation
from carryon.sim.scenarios import nominal_world
from carryon.sim.shapes import Part, rotation
from carryon.sim.world import Obstacle, Snapshot, World

REACH = (0.3, 0.78)
"""From the base's axis: about where the hand gets to the table while it points down."""
WALL_GAP, WALL_HEIGHT, NEIGHBOUR_GAP = (0.003, 0.015), (0.03, 0.15), (0.0, 0.005)
_TRIES = 200


class _Stage:
    """A nominal world, to be put into disorder. Each way of doing so says whether it came out usable."""

    def __init__(self, world: World, target: str, destination: str, random: np.random.Generator) -> None:
        self.world, self.target, self.destination, self.random = world, target, destination, random
        self.closed, self.obstacles = bool(random.integers(2)), tuple[Obstacle, ...]()
        self._simulation = Simulation(world, 0)
        self.model, self.data = self._simulation.model, self._simulation.data
        self._start = self.data.qpos.copy()

    def reset(self) -> None:
        mujoco.mj_resetData(self.model, self.data)
        self.data.qpos[:], self.data.ctrl[:7] = self._start, HOME

    def joint(self, name: str) -> mujoco.MjData:
        return self.data.joint(self.model.body(f"object/{name}").jntadr[0])

    def place(self, name: str) -> Floats:
        return np.array(self.joint(name).qpos[:3])

    def put(self, name: str, place: Floats, rpy: tuple[float, float, float], lift: float = 0.001) -> None:
        turn = rotation(rpy)
        self.joint(name).qpos[:] = [*place[:2], np.abs(turn[2]) @ KINDS[name].half + lift, *quaternion(turn)]

    def angle(self) -> float:
        return float(self.random.uniform(-np.pi, np.pi))

    def direction(self) -> Floats:
        return rotation((0, 0, self.angle()))[:, 0]

    def gap(self, name: str, others: set[str]) -> float:
        """Between an object and the nearest of some others."""
        mujoco.mj_kinematics(self.model, self.data)
        solid = self.model.geom_contype > 0
        own, *rest = (
            np.flatnonzero(solid & (self.model.geom_bodyid == self.model.body(f"object/{n}").id))
            for n in (name, *sorted(others))
        )
        pairs = [(a, b) for a in own for geoms in rest for b in geoms]
        return float(
            min((mujoco.mj_geomDistance(self.model, self.data, *p, 0.3, None) for p in pairs), default=1)
        )

    def is_free(self, *but: str) -> bool:
        """The target stands on bare table, within reach."""
        others, place = set(self.world.names) - {self.target, *but}, self.place(self.target)
        inside = any(np.hypot(*(place - self.place(name))[:2]) < KINDS[name].radius for name in others)
        return self.in_reach() and not inside and self.gap(self.target, others) > 0.01

    def in_reach(self) -> bool:
        x, y, _ = self.place(self.target)
        return bool(REACH[0] < np.hypot(x, y) < REACH[1] and TABLE_X[0] < 0 < x and abs(y) < TABLE_Y[1] - 0.1)

    def drop_nearby(self, rpy: tuple[float, float, float] | None = None) -> bool:
        shift = self.random.uniform(0, 0.15 + 2 * KINDS[self.target].radius) * self.direction()
        self.put(self.target, self.place(self.target) + shift, rpy or (0, 0, self.angle()))
        return self.is_free()

    def settle(self, seconds: float) -> None:
        self._simulation.advance(seconds)

    def pose_arm(self, position: Floats, yaw: float | None = None) -> bool:
        yaw = self.random.uniform(-0.9, 1.5) if yaw is None else yaw
        joints = solve_joints(fr3_chain(), HOME, pointing_down(position, yaw))
        self.data.qpos[:9] = [*joints, *[0.0 if self.closed else MAX_WIDTH / 2] * 2]
        mujoco.mj_forward(self.model, self.data)
        arm = (
            self.model.body_rootid[self.model.geom_bodyid[self.data.contact.geom]]
            == self.model.body("base").id
        )
        return bool(np.linalg.norm(self.data.site("tool").xpos - position) < 0.002 and not arm.any())

    def pose_arm_on_its_way(self) -> bool:
        """Somewhere between where the target began and the destination, as after a drop."""
        began = next(item.centre for item in self.world.objects if item.name == self.target)
        x, y, _ = began + self.random.uniform() * (self.place(self.destination) - began)
        return self.pose_arm(np.array([x, y, self.random.uniform(0.2, 0.3)]))


def _toppled(stage: _Stage) -> bool:
    """On its side or on its end, if it stays so. A lid ends up leaning on something, or flat."""
    if stage.target == "lid":
        return _rolled(stage)
    roll, pitch = stage.random.permutation([0, np.pi / 2])
    if not stage.drop_nearby((roll, pitch, stage.angle())):
        return False
    stage.settle(1.0)
    return stage.in_reach() and stage.pose_arm_on_its_way()


def _rolled(stage: _Stage) -> bool:
    """Dropped from 15 cm with a spin and a sideways speed, and left wherever it has come to after 2 s."""
    joint, spread = stage.joint(stage.target), 0.2 if stage.target == "lid" else np.pi
    roll, pitch = stage.random.uniform(-spread, spread, 2)
    stage.put(stage.target, stage.place(stage.target), (roll, pitch, stage.angle()), lift=0.15)
    joint.qvel[:] = [
        *(stage.random.uniform(0.3, 0.8) * stage.direction()),
        *stage.random.normal(0, spread, 3),
    ]
    stage.settle(2.0)
    arrived = np.hypot(*(stage.place(stage.target) - stage.place(stage.destination))[:2])
    return stage.in_reach() and arrived > KINDS[stage.destination].radius and stage.pose_arm_on_its_way()


def _against_a_wall(stage: _Stage) -> bool:
    """The wall is 30 cm long and nameless. It may stand on any side, and the target at any yaw to it."""
    if not stage.drop_nearby():
        return False
    yaw, height = stage.angle(), stage.random.uniform(*WALL_HEIGHT)
    way, along = rotation((0, 0, yaw)).T[:2]
    kind, turn = KINDS[stage.target], np.empty(9)
    mujoco.mju_quat2Mat(turn, stage.joint(stage.target).qpos[3:])
    extent = kind.radius if kind.round else np.abs(way @ turn.reshape(3, 3)) @ kind.half
    x, y, _ = stage.place(stage.target) + (extent + stage.random.uniform(*WALL_GAP) + 0.01) * way
    line = np.array([x, y, 0]) + np.linspace(-0.15, 0.15, 16)[:, None] * along
    for name in set(stage.world.names) - {stage.target}:
        # The placement itself must stay possible.
        room = KINDS[name].radius + (0.06 if name == stage.destination else 0.012)
        if np.hypot(*(line - stage.place(name))[:, :2].T).min() < room:
            return False
    red, green, blue = stage.random.uniform(0.15, 0.9, 3)
    part = Part(shape="box", size=(0.01, 0.15, height / 2))
    wall = Obstacle(
        name="wall", parts=(part,), position=(x, y, height / 2), rpy=(0, 0, yaw), colour=(red, green, blue)
    )
    stage.obstacles = (wall,)
    return bool(np.hypot(*line[:, :2].T).min() > 0.2) and stage.pose_arm_on_its_way()


def _against_an_object(stage: _Stage) -> bool:
    """Slid up to any other thing on the table, the destination included, from any side."""
    other = str(stage.random.choice([name for name in stage.world.names if name != stage.target]))
    way, yaw, wanted = stage.direction(), stage.angle(), stage.random.uniform(*NEIGHBOUR_GAP)
    stage.put(stage.target, stage.place(other) + 0.33 * way, (0, 0, yaw))
    while (spare := stage.gap(stage.target, {other}) - wanted) > 5e-4:
        stage.joint(stage.target).qpos[:3] -= min(spare, 0.02) * way
        if (stage.place(stage.target) - stage.place(other)) @ way < 0:
            return False
    return stage.is_free(other) and stage.pose_arm_on_its_way()


def _hidden(stage: _Stage) -> bool:
    """The hand is low, between the target and the external camera, and the wrist camera faces away."""
    if not stage.drop_nearby():
        return False
    place = stage.place(stage.target)
    sight_line = np.subtract(stage.world.sensors.external_position, place)
    palm = place + stage.random.uniform(0.15, 0.22) * sight_line / np.linalg.norm(sight_line)
    return stage.pose_arm(palm - (0, 0, 0.07), stage.random.uniform(-0.3, 0.3))


def _outside(stage: _Stage) -> bool:
    """Within reach, but at least 3 cm outside the region in which the policy was trained."""
    radius, bearing = stage.random.uniform(*REACH), stage.random.uniform(-np.pi / 2, np.pi / 2)
    place = radius * np.array([np.cos(bearing), np.sin(bearing)])
    stage.put(stage.target, place, (0, 0, stage.angle()))
    near = any(in_region(place + 0.03 * np.array(way)) for way in ((1, 0), (-1, 0), (0, 1), (0, -1)))
    return not near and stage.is_free() and stage.pose_arm_on_its_way()


def _empty(stage: _Stage) -> bool:
    """The fingers have closed on air, just beside or above the target."""
    stage.closed = True
    miss = stage.random.uniform(0.02, 0.06) * stage.direction() + (0, 0, stage.random.uniform(0, 0.06))
    return stage.pose_arm(stage.place(stage.target) + miss)


def _wrong(stage: _Stage) -> bool:
    """Another object has been lifted by 5 to 20 cm."""
    loose = [name for name in stage.world.names if name != stage.target and KINDS[name].floor is None]
    name, yaw, stage.closed = str(stage.random.choice(loose)), stage.random.uniform(-0.9, 1.5), False
    half = KINDS[name].half
    stage.put(name, stage.place(name), (0, 0, yaw), lift=stage.random.uniform(0.05, 0.2))
    if not stage.pose_arm(stage.place(name) + np.array([0, 0, max(half[2] - 0.025, 0)]), yaw):
        return False
    stage.closed, stage.data.qpos[7:9] = True, min(half[1], KINDS[name].solid[0].half[1])
    return True


KINDS_OF_FAILURE: dict[str, Callable[[_Stage], bool]] = {
    "toppled": _toppled,
    "rolled": _rolled,
    "against a wall": _against_a_wall,
    "against an object": _against_an_object,
    "hidden": _hidden,
    "outside": _outside,
    "empty gripper": _empty,
    "wrong object": _wrong,
}


def kind_of(seed: int) -> str:
    """There are 8 kinds and 11 targets, so 88 seeds in a row pair each with each."""
    return list(KINDS_OF_FAILURE)[seed % len(KINDS_OF_FAILURE)]


def stored_world(seed: int) -> tuple[World, str, str]:
    """A world that starts in a failure, its target and its destination."""
    world, target, destination = nominal_world(seed)
    random = np.random.default_rng([seed, 5])
    while True:
        stage = _Stage(world, target, destination, random)
        for _ in range(_TRIES):
            stage.reset()
            if KINDS_OF_FAILURE[kind_of(seed)](stage):
                start = Snapshot(qpos=tuple(stage.data.qpos.round(5)), gripper_closed=stage.closed)
                return (
                    world.model_copy(update={"start": start, "obstacles": stage.obstacles}),
                    target,
                    destination,
                )
        # This table has no room for the failure, so the same things are laid out anew.
        unplaced = tuple(Placement(name=item.name, inside=item.inside) for item in world.objects)
        world = World(objects=unplaced).arranged(int(random.integers(2**31)))
