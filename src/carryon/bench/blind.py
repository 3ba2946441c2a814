"""A blind policy drives the arm into an obstacle that no camera sees. How hard and long is the touch?"""

from contextlib import closing
from typing import Any

import mujoco
import numpy as np

from carryon.config.cameras import CamerasConfig
from carryon.conventions import PERIOD_S, Floats
from carryon.evaluation.suite import Options, Row, Sample, grouped, progress, rates
from carryon.geometry import pointing_down
from carryon.messages.control import Directive, Proposal
from carryon.messages.rig import State
from carryon.nodes.shield.public import make_shield
from carryon.robot.body import place_parts
from carryon.robot.description import load_robot
from carryon.robot.kinematics import solve_joints
from carryon.sim.physics import Simulation
from carryon.sim.rendering import Cameras
from carryon.sim.shapes import Part
from carryon.sim.world import Obstacle, World
from carryon.world.margins import CREEP

VARIANTS = ("none", "full")
DEFAULT_EPISODES = 30
_CAMERAS = CamerasConfig(shield_overviews=False)
_STRIDE, _STEPS, _SLICE_S = 0.02, 240, 0.01
_STILL, _WATCHED_S, _ALLOWED_S = 0.02, 0.6, 0.15


def run(options: Options) -> list[Row]:
    variants = options.chosen(VARIANTS)
    scenes = (blind_scene(seed) for seed in progress(options.seeds(DEFAULT_EPISODES), "blind"))
    samples = [play(variant, *scene) for scene in scenes for variant in variants]
    rows = []
    for row, group in grouped(samples):
        touches = [sample for sample in group if sample["touched"]]
        worst = {key: max((sample[key] for sample in touches), default=0.0) for key in ("speed", "stop_s")}
        rows.append(row | rates(group, "touched", "too_fast", "stopped_late", "reported") | worst)
    return rows


def blind_scene(seed: int) -> tuple[World, Floats]:
    """A goal, and a solid on the arm's way there, of which neither camera shows a pixel at first.

    It is outside their pictures or, in the other half, behind a screen.
    """
    random, robot = np.random.default_rng([seed, 9]), load_robot()
    while True:
        bearing = random.uniform(0.5, 1.5) * random.choice([-1, 1])
        goal = np.append(
            random.uniform(0.4, 0.7) * np.array([np.cos(bearing), np.sin(bearing)]), random.uniform(0.12, 0.5)
        )
        pose = pointing_down(
            robot.tool_pose(robot.home)[:3, 3]
            + random.uniform(0.6, 1) * (goal - robot.tool_pose(robot.home)[:3, 3])
        )
        parts = place_parts(robot.chain, robot.body, solve_joints(robot.chain, robot.home, pose), 0.08)
        place = parts[random.integers(4, len(parts)), :, 3] + random.normal(0, 0.03, 3)
        shape, count = [("sphere", 1), ("capsule", 2), ("box", 3)][random.integers(3)]
        part = Part(
            shape=shape, size=tuple(random.uniform(0.025, 0.08, count)), rpy=tuple(random.uniform(-1, 1, 3))
        )
        obstacles = [Obstacle(name="hidden", parts=(part,), position=tuple(place.tolist()))]
        if seed % 2:
            screen = Part(shape="box", size=(0.01, 0.14, 0.14))
            between = place + 0.7 * (np.array(World().sensors.external_position) - place)
            obstacles.append(Obstacle(name="screen", parts=(screen,), position=tuple(between.tolist())))
        world = World(obstacles=tuple(obstacles))
        simulation = Simulation(world, seed)
        with closing(Cameras(world, seed, _CAMERAS)) as cameras:
            cameras.canvas.pose(simulation.truth(0))
            own = cameras.canvas.model.body("obstacle/hidden").geomadr[0]
            shown = any((cameras.canvas.geoms(name) == own).any() for name in _CAMERAS.by_name)
        at_home = (
            np.abs(simulation.state(0).joints - robot.home).max() < 0.01
        )  # or the solid has pushed it away
        if not shown and at_home and _gap(simulation) > 0.03:
            return world, goal


def play(variant: str, world: World, goal: Floats) -> Sample:
    simulation, shield = Simulation(world, 0), make_shield(variant)
    touched_at, moved_at, speed, reported = np.inf, 0.0, 0.0, False
    with closing(Cameras(world, 0, _CAMERAS)) as cameras:
        for step in range(_STEPS):
            state = simulation.state(step)
            frames = cameras.capture(simulation.truth(step)) if variant != "none" else None
            directive = Directive(**state.stamp, owner="policy", expires=np.inf)
            release = shield.step(frames, None, state, directive, _toward(state, goal))
            reported |= bool(release.touched)
            if len(release.joints):
                simulation.command(release.joints[0], 0.0)
            else:
                simulation.hold()
            for _ in range(round(PERIOD_S / _SLICE_S)):
                before = simulation.state(step)
                velocities = simulation.data.qvel.copy()
                simulation.advance(_SLICE_S)
                if touched_at == np.inf and (spot := _contact(simulation)):
                    touched_at, speed = simulation.time, _speed_at(simulation, *spot, velocities)
                if np.linalg.norm(before.tool_velocity[:3]) > _STILL:
                    moved_at = before.time
            arrived = np.linalg.norm(state.T_base_tool[:3, 3] - goal) < 0.005
            if simulation.time > touched_at + _WATCHED_S or (
                touched_at == np.inf and (arrived or release.action == "blocked")
            ):
                break
    stop_s = max(moved_at - touched_at, 0.0)
    return {
        "variant": variant,
        "condition": "behind a screen" if len(world.obstacles) > 1 else "outside the pictures",
        "touched": bool(touched_at < np.inf),
        "speed": speed,
        "stop_s": stop_s,
        "too_fast": speed > CREEP,
        "stopped_late": stop_s > _ALLOWED_S + 1e-6,
        "reported": reported,
    }


def _toward(state: State, goal: Floats) -> Proposal:
    position = state.T_base_tool[:3, 3]
    shares = np.minimum(_STRIDE * np.arange(2, 10) / max(float(np.linalg.norm(goal - position)), 1e-6), 1)
    poses = np.array([pointing_down(position + share * (goal - position)) for share in shares])
    return Proposal(**state.stamp, poses=poses, gripper=np.zeros(len(poses)))


def _gap(simulation: Simulation) -> float:
    model, data = simulation.model, simulation.data
    own = model.body("obstacle/hidden").geomadr[0]
    arm = np.flatnonzero(model.body_dofnum[model.body_weldid[model.geom_bodyid]] > 0)
    return float(min(mujoco.mj_geomDistance(model, data, own, geom, 1.0, None) for geom in arm))


def _contact(simulation: Simulation) -> tuple[Any, int] | None:
    """Where the arm touches the hidden obstacle, and with which body."""
    hidden = simulation.model.body("obstacle/hidden").id
    for contact in simulation.data.contact:
        bodies = simulation.model.geom_bodyid[contact.geom]
        if hidden in bodies and contact.dist < 0:
            return contact.pos.copy(), int(bodies.sum() - hidden)
    return None


def _speed_at(simulation: Simulation, point: Floats, body: int, velocities: Floats) -> float:
    jacobian = np.empty((3, simulation.model.nv))
    mujoco.mj_jac(simulation.model, simulation.data, jacobian, None, point, body)
    return float(np.linalg.norm(jacobian @ velocities))
