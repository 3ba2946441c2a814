"""A simulated calibration: the arm put roughly in each pose, as a person would, before a cluttered table."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from carryon.config.cameras import CameraConfig, CameraPose, CamerasConfig
from carryon.conventions import Floats
from carryon.geometry import pointing_down
from carryon.messages.simulation import Truth
from carryon.robot.description import DEFAULT_ROBOT, Robot, load_robot
from carryon.robot.kinematics import solve_joints
from carryon.sim.physics import Simulation
from carryon.sim.rendering import Cameras
from carryon.sim.scenarios import nominal_world
from carryon.sim.world import Sensors, World
from carryon.world.calibration.arm_model import arm_model
from carryon.world.calibration.fits import Gap, Shot, nudged
from carryon.world.calibration.poses import STEPS, GuidedPose

NOISE = 0.004
"""Of the depth at 1 m, in metres."""
START = Gap(0.05, np.radians(5))
"""How far from the truth a person's first guess of a camera's pose is."""

SIZE = (640, 480)


class CalibrationShots(NamedTuple):
    shots: list[Shot]
    true_poses: dict[str, Floats]


def staged_world(seed: int, robot: str = DEFAULT_ROBOT, **sensors: Any) -> World:
    """Objects on the table, and the external camera anywhere before or beside the arm."""
    random = np.random.default_rng([seed, 11])
    bearing, elevation = np.radians(random.uniform((-100, 15), (100, 55)))
    aim = np.add((0.35, 0, 0.25), random.uniform(-0.08, 0.08, 3))
    way = np.array(
        [np.cos(bearing) * np.cos(elevation), np.sin(bearing) * np.cos(elevation), np.sin(elevation)]
    )
    view = {
        "external_look_at": aim.tolist(),
        "external_position": (aim + random.uniform(1, 1.5) * way).tolist(),
    }
    return nominal_world(seed)[0].model_copy(update={"robot": robot, "sensors": Sensors(**view, **sensors)})


def guided_truths(world: World, seed: int) -> Iterator[Truth]:
    random, resting = np.random.default_rng([seed, 12]), Simulation(world, seed).truth(0)
    for number, step in enumerate(STEPS):
        joints = _roughly(load_robot(world.robot), step, random)
        yield replace(resting, step=number, qpos=np.r_[joints, resting.qpos[len(joints) :]])


def simulate(world: World, seed: int, config: CamerasConfig | None = None) -> CalibrationShots:
    """The pictures show the arm's true shape, and come without their poses."""
    config = (config or CamerasConfig()).model_copy(update={"size": SIZE})
    cameras, shots = Cameras(world, seed, config, visual=True), []
    for truth in guided_truths(world, seed):
        frames = cameras.capture(truth).with_depth().cameras
        shots.append(
            Shot(
                truth.qpos[: len(load_robot(world.robot).joints)],
                {name: replace(f, T_base_camera=np.eye(4)) for name, f in frames.items()},
            )
        )
    links = {
        name: arm_model(True, world.robot).link_pose(config.by_name[name].link, shots[-1].joints)
        for name in frames
    }
    true_poses = {name: np.linalg.inv(link) @ cameras.true_pose(name) for name, link in links.items()}
    cameras.close()
    return CalibrationShots(shots, true_poses)


def _roughly(robot: Robot, step: GuidedPose, random: np.random.Generator) -> Floats:
    """Joints that miss the step by up to 5 cm along each axis, 10° of tilt and 20° of heading and twist."""
    heading, tilt, twist = np.radians(
        np.add((step.heading_deg, step.tilt_deg, 0), random.uniform(-1, 1, 3) * (20, 10, 20))
    )
    goal = pointing_down(np.add((step.x, step.y, step.height), random.uniform(-0.05, 0.05, 3)), twist)
    lean = Rotation.from_rotvec(tilt * np.array([np.sin(heading), -np.cos(heading), 0]))
    goal[:3, :3] = lean.as_matrix() @ goal[:3, :3]
    joints: Floats = solve_joints(
        robot.chain, robot.home.copy(), goal @ np.linalg.inv(robot.gripper.T_tool_grip)
    )
    return joints


def starting_off(
    true_poses: dict[str, Floats], seed: int, config: CamerasConfig | None = None
) -> CamerasConfig:
    """The cameras, with starting poses that are `START` away from the true ones."""
    config = config or CamerasConfig()
    random = np.random.default_rng([seed, 13])
    cameras: dict[str, Any] = {}
    for name, pose in true_poses.items():
        shift, axis = (vector / np.linalg.norm(vector) for vector in random.normal(size=(2, 3)))
        cameras[name] = CameraConfig(
            link=config.by_name[name].link,
            start=CameraPose.of(nudged(pose, START.metres * shift, START.radians * axis)),
        )
    return config.model_copy(update=cameras)
