"""How the shield judges straight sweeps of the closed gripper through real frames, and above them."""

import numpy as np

from carryon.bench.real_frames import RealScene, load_real_scenes
from carryon.conventions import Floats, Floats32
from carryon.errors import CarryOnError
from carryon.evaluation.suite import Options, Row, Sample, grouped, rates
from carryon.geometry import back_project, pointing_down
from carryon.messages.control import Directive
from carryon.messages.rig import Frame, Frames, State
from carryon.nodes.shield.public import ObstacleScene, Perception, contacts, sweep
from carryon.robot.body import FINGER, fr3_body, nearest_parts, place_parts
from carryon.robot.description import load_robot
from carryon.robot.kinematics import fr3_chain, link_poses, solve_joints
from carryon.robot.model import HOME

DEFAULT_SWEEPS = 100
_WALL = 0.025
"""A room's or a bin's wall is higher than the objects, and rightly blocks a sweep that comes this near."""
_PARKED = np.array([0.0, -1.2, 0.0, -2.0, 0.0, 0.9, 0.8])
"""Drawn back, since the frames don't show an arm."""


def run(options: Options) -> list[Row]:
    if options.data is None:
        raise CarryOnError("This suite needs --data, a folder that holds rgbd/cleargrasp and rgbd/arc.")
    samples = [
        sample
        for scene in load_real_scenes(options.data / "rgbd")
        for sample in judge(scene, options.seeds(DEFAULT_SWEEPS))
    ]
    return [row | rates(group, "right") for row, group in grouped(samples)]


def judge(real: RealScene, seeds: range) -> list[Sample]:
    """`right` is that a sweep through an object was blocked, or that one above them all was passed."""
    opaque, glass = _seen(real.opaque), real.glass and _seen(real.glass)
    surface, top = real.surface[real.surface[:, 2] > 0.015], np.percentile(real.surface[:, 2], 99.9)
    cloud = back_project(real.opaque, *np.nonzero(real.opaque.depth > 0))[::20].astype(np.float32)
    cloud, samples = cloud[cloud[:, 2] > top], []
    for seed in seeds:
        random = np.random.default_rng([seed, 7])
        point, heading = surface[random.integers(len(surface))], random.uniform(-np.pi, np.pi)
        half, over = 0.1 * np.array([np.cos(heading), np.sin(heading), 0]), np.append(point[:2], top + 0.15)
        lines = {"across": (point - half, point + half), "down": (over, point)}
        verdicts = {"above": _is_clear(opaque, over - half, over + half)}
        if _distance(cloud, over - half, over + half) > _WALL:
            verdicts["above_away_from_walls"] = verdicts["above"]
        for material, scene in ("opaque", opaque), ("glass", glass):
            if scene:
                verdicts |= {f"{material}_{way}": not _is_clear(scene, *line) for way, line in lines.items()}
                # The hand is 20 cm wide, and may be stopped by a neighbour. The fingers have no such luck.
                fingers = np.where(scene.body.roles[:, None] == FINGER, scene.margins, -np.inf)
                verdicts[f"{material}_down_fingers_alone"] = not _is_clear(
                    scene._replace(margins=fingers), over, point
                )
        samples += [
            {"variant": "full", "condition": condition, "scene": real.name, "right": right}
            for condition, right in verdicts.items()
        ]
    return samples


def _seen(frame: Frame) -> ObstacleScene:
    """What the shield makes of one frame, without masks."""
    state = State(
        joints=_PARKED,
        joint_velocities=np.zeros(7),
        T_base_tool=link_poses(fr3_chain(), _PARKED)[8],
        gripper_width=0.0,
        gripper_closed=True,
        grasping=False,
    )
    perception = Perception(load_robot())
    perception.update(Frames(cameras={"external": frame}), ("external",), None, state, Directive())
    return ObstacleScene(
        fr3_chain(), fr3_body(), 0.0, perception.obstacles(Directive()), contacts.margins(fr3_body(), 0.0)
    )


def _path(start: Floats, end: Floats) -> Floats:
    return np.array(
        [solve_joints(fr3_chain(), HOME, pointing_down(point)) for point in np.linspace(start, end, 13)]
    )


def _distance(cloud: Floats32, start: Floats, end: Floats) -> float:
    """From raw points to the arm along a sweep."""
    placed = (place_parts(fr3_chain(), fr3_body(), joints, 0.0) for joints in _path(start, end))
    return min(float(nearest_parts(fr3_body(), poses, cloud, 1.0)[0].min(initial=1.0)) for poses in placed)


def _is_clear(scene: ObstacleScene, start: Floats, end: Floats) -> bool:
    path = _path(start, end)
    return bool(sweep(scene, path, 0.0, 0.0)[0] == len(path) - 1)
