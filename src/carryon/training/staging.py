"""Poses objects, obstacles and the arm at random, without physics, as they might be during a task."""

import numpy as np
from scipy.spatial.transform import Rotation

from carryon.clients.vision.encoding import NAMES
from carryon.conventions import Floats
from carryon.geometry import pointing_down
from carryon.robot.kinematics import fr3_chain, link_poses, solve_joints
from carryon.robot.model import HOME, MAX_WIDTH
from carryon.sim.assembly import quaternion
from carryon.sim.objects import GRASPABLE, KINDS, RECEPTACLES, fits_under_lid, resting_height
from carryon.sim.shapes import rotation
from carryon.sim.world import Obstacle

_LOW, _HIGH = (0.22, -0.52), (0.8, 0.52)
_OUT_OF_SIGHT = pointing_down((0, 0, -5))


def key_point(name: str, pose: Floats) -> Floats:
    """What the network learns to vote for: a point (3), its height above the underside, and a heading (2)."""
    kind = KINDS[name]
    reach, centre = _vertical_reach(name, pose[:3, :3]), pose[:3, 3]
    if kind.floor is not None:
        return np.array([*centre[:2], centre[2] - reach, 0, 0, 0])
    if name == "lid":
        return np.array([*(centre + 0.008 * pose[:3, 2]), kind.half[2] + 0.008, 0, 0])
    # The fingertips must clear the support, and the palm the object.
    height = max(reach, 2 * reach - 0.022, 0.015)
    sides = (pose[0, :3] + 1j * pose[1, :3]) * kind.half
    elongation = (sides**2).sum()
    heading = elongation / abs(elongation) if abs(elongation) > 0.15 * (abs(sides) ** 2).sum() else 0j
    return np.array([*centre[:2], centre[2] - reach + height, height, heading.real, heading.imag])


def stage(obstacles: tuple[Obstacle, ...], random: np.random.Generator) -> tuple[Floats, Floats, Floats]:
    """`qpos` for a world of all `NAMES`, the obstacles' poses, and the key points."""
    poses = _lay_table(random)
    items, vessels = ([name for name in poses if name in group] for group in (GRASPABLE, RECEPTACLES))
    target = str(random.choice(items)) if items else None
    arm, tool = _pose_arm(target, vessels, poses, random)
    everything = [poses.get(name, _OUT_OF_SIGHT) for name in NAMES]
    share = random.choice([0, 0.15, 0.4], p=(0.25, 0.45, 0.3))
    clutter = [_drop(o, tool, random) if random.uniform() < share else _OUT_OF_SIGHT for o in obstacles]
    return (
        np.concatenate([arm, *map(_as_qpos, everything)]),
        np.array(list(map(_as_qpos, clutter))),
        np.array(list(map(key_point, NAMES, everything))),
    )


def _as_qpos(pose: Floats) -> Floats:
    return np.concatenate([pose[:3, 3], quaternion(pose[:3, :3])])


def _pose(position: Floats, orientation: Floats) -> Floats:
    pose = np.eye(4)
    pose[:3, :3], pose[:3, 3] = orientation, position
    return pose


def _vertical_reach(name: str, orientation: Floats) -> float:
    half = KINDS[name].half
    return float(half[2] if name == "apple" else np.abs(orientation[2]) @ half)


def _orientation(name: str, random: np.random.Generator) -> Floats:
    roll = pitch = 0.0
    if name in ("apple", "carrot", "can", "cup") and random.uniform() < 0.3:
        roll, pitch = (
            (np.pi / 2, random.uniform(-np.pi, np.pi)) if name != "carrot" else (random.uniform(0, 6), 0)
        )
    elif name in GRASPABLE and random.uniform() < (0.03 if name == "lid" else 0.15):
        roll = np.pi * (1 if name == "lid" else random.choice([-0.5, 0.5, 1]))
        pitch = np.pi / 2 * (name in ("cheese", "bread", "sponge") and random.uniform() < 0.2)
    return rotation((roll, pitch, random.uniform(-np.pi, np.pi)))


def _lay_table(random: np.random.Generator) -> dict[str, Floats]:
    poses: dict[str, Floats] = {}
    share = random.uniform(0.2, 0.85)
    for name in (
        *map(str, random.permutation(RECEPTACLES)),
        "lid",
        *map(str, random.permutation(GRASPABLE[:-1])),
    ):
        if random.uniform() > share:
            continue
        orientation, vessels = _orientation(name, random), [other for other in poses if other in RECEPTACLES]
        points, underside, holder = random.uniform(_LOW, _HIGH, (30, 2)), 0.0, None
        if name in GRASPABLE and vessels and random.uniform() < (0.8 if name == "lid" else 0.25):
            prefers_pot = name == "lid" and "pot" in vessels and random.uniform() < 0.7
            holder = "pot" if prefers_pot else str(random.choice(vessels))
            room = max(KINDS[holder].half[1] - 0.02 - KINDS[name].half[0], 0.01)
            points = poses[holder][:2, 3] + random.uniform(-0.75, 0.75, (30, 2)) * room
            underside = resting_height(name, holder)
        for other, pose in poses.items():
            if other != holder and not (other == "lid" and holder == "pot" and fits_under_lid(name)):
                gap = (KINDS[name].radius + KINDS[other].radius) * (0.7 if holder else 0.92)
                points = points[np.hypot(*(points - pose[:2, 3]).T) > gap]
        if len(points):
            poses[name] = _pose(
                np.append(points[0], underside + _vertical_reach(name, orientation)), orientation
            )
            if name in GRASPABLE and random.uniform() < 0.03:
                poses[name][:3, :3] = Rotation.random(rng=random).as_matrix()
                poses[name][2, 3] += random.uniform(0.01, 0.15)
    return poses


def _pose_arm(
    target: str | None, vessels: list[str], poses: dict[str, Floats], random: np.random.Generator
) -> tuple[Floats, Floats]:
    """The arm's nine joints and the tool's position. A held target is moved into the gripper."""
    mode = random.choice(["home", "anywhere", "reaching", "holding"], p=(0.1, 0.15, 0.45, 0.3))
    position, yaw = random.uniform((0.28, -0.48, 0.12), (0.7, 0.48, 0.5)), random.uniform(-1.6, 2.8)
    width = MAX_WIDTH if random.uniform() < 0.85 else random.uniform(0, MAX_WIDTH)
    if target is None or mode not in ("reaching", "holding"):
        joints = HOME if mode == "home" else _reach(position, yaw, random)
        return np.append(joints, [width / 2] * 2), position
    x, y, z, height, cos, sin = key_point(target, poses[target])
    grasp, rise = np.array([x, y, z]), 0.3 * random.uniform() ** 2
    grasp_yaw = np.arctan2(sin, cos) / 2 if cos or sin else yaw
    grasp_yaw += np.pi * (grasp_yaw < random.uniform(-1.6, 0))
    above = np.append(random.normal(0, 0.003 + 0.3 * rise, 2), rise)
    if mode == "reaching":
        joints = _reach(grasp + above, grasp_yaw + random.normal(0, 0.05 + 4 * rise), random)
        return np.append(joints, [width / 2] * 2), grasp + above
    if vessels and random.uniform() < 0.55:
        vessel = str(random.choice(vessels))
        position = np.append(poses[vessel][:2, 3], resting_height(target, vessel) + height) + above
    elif random.uniform() < 0.4:
        position, yaw = grasp + np.array([0, 0, rise]), grasp_yaw
    joints = _reach(position, yaw, random)
    # Recovery grasps less neatly than the policy.
    slip = random.normal(0, 1, 5) * (0.005, 0.0005, 0.003, 0.03, 0.05) * random.choice([1, 3], p=(0.7, 0.3))
    gripped = pointing_down(grasp, grasp_yaw) @ _pose(slip[:3], rotation((0, slip[4], slip[3])))
    held = np.linalg.inv(gripped) @ poses[target]
    poses[target] = link_poses(fr3_chain(), joints)[8] @ held
    across = {"lid": 0.016, "banana": 0.016}.get(target, KINDS[target].half[1])
    if not KINDS[target].round and abs(held[1, 2]) > 0.7:
        across = KINDS[target].half[2]
    return np.append(joints, [across] * 2), position


def _reach(position: Floats, yaw: float, random: np.random.Generator) -> Floats:
    start, azimuth = HOME.copy(), np.arctan2(position[1], position[0])
    start[0], start[6] = azimuth, np.clip(HOME[6] + azimuth - yaw, -2.9, 2.9)
    pose = pointing_down(position, yaw)
    if random.uniform() < 0.1:
        pose[:3, :3] = pose[:3, :3] @ Rotation.from_rotvec(random.normal(0, 0.15, 3)).as_matrix()
    joints: Floats = solve_joints(fr3_chain(), start, pose)
    return joints


def _drop(obstacle: Obstacle, tool: Floats, random: np.random.Generator) -> Floats:
    """On the table, in the air, or near the tool."""
    upright = rotation((np.pi / 2 * (random.uniform() < 0.3), 0, random.uniform(-np.pi, np.pi)))
    position = random.uniform((0.15, -0.6, 0.05), (1.05, 0.6, 0.45))
    place = random.uniform()
    if place < 0.45:
        position[2] = np.abs(upright[2]) @ obstacle.parts[0].half
        return _pose(position, upright)
    if place < 0.7:
        position = np.maximum(tool + random.normal(0, (0.15, 0.15, 0.08)), (-1, -1, 0.03))
    return _pose(position, upright if random.uniform() < 0.4 else Rotation.random(rng=random).as_matrix())
