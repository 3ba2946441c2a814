"""How the shield judges straight sweeps of the closed gripper through real frames, and clear of them."""

from itertools import pairwise

import numpy as np

from carryon.bench.real_frames import RealScene, load_real_scenes
from carryon.conventions import Floats, Floats32
from carryon.errors import CarryOnError
from carryon.evaluation.suite import Options, Row, Sample, grouped, rates
from carryon.geometry import back_project, pointing_down
from carryon.messages.control import Directive
from carryon.messages.rig import Frame, Frames, State
from carryon.nodes.shield.public import FullShield, Scene, margins, sweep
from carryon.robot.body import FINGER, fr3_body, nearest_parts, place_parts
from carryon.robot.kinematics import fr3_chain, link_poses, solve_joints
from carryon.robot.model import HOME

DEFAULT_SWEEPS = 100
_CLEAR = 0.06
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
    """`right` is that a sweep through an object was stopped, or that one clear of everything can arrive."""
    scenes = {"opaque": _seen(real.opaque)} | ({"glass": _seen(real.glass)} if real.glass else {})
    surface, top = real.surface[real.surface[:, 2] > 0.015], np.percentile(real.surface[:, 2], 99.9)
    cloud, samples = (
        back_project(real.opaque, *np.nonzero(real.opaque.depth > 0))[::20].astype(np.float32),
        [],
    )
    cloud = cloud[cloud[:, 2] > 0.015]
    for seed in seeds:
        random = np.random.default_rng([seed, 7])
        point, heading = surface[random.integers(len(surface))], random.uniform(-np.pi, np.pi)
        half, over = 0.1 * np.array([np.cos(heading), np.sin(heading), 0]), np.append(point[:2], top + 0.15)
        verdicts, clear = {}, _lowest_clear(cloud, point[:2] + random.uniform(-0.15, 0.15, 2), half)
        for material, outlook in scenes.items():
            for way, line in {"across": (point - half, point + half), "down": (over, point)}.items():
                verdicts[f"{material}_{way}"] = not _is_clear(outlook, *line)
            # The hand is 20 cm wide, and may be stopped by a neighbour. The fingers have no such luck.
            verdicts[f"{material}_down_fingers_alone"] = not _is_clear(
                outlook, over, point, fingers_alone=True
            )
            if clear is not None:
                verdicts[f"{material}_6_cm_clear"] = _is_clear(outlook, clear - half, clear + half)
        samples += [
            {"variant": "full", "condition": condition, "scene": real.name, "right": right}
            for condition, right in verdicts.items()
        ]
    return samples


def _lowest_clear(cloud: Floats32, place: Floats, half: Floats) -> Floats | None:
    """The middle of the lowest level sweep there that keeps the arm clear of the table and the cloud."""
    middles = (np.append(place, height) for height in np.arange(_CLEAR + 0.01, 0.4, 0.02))
    return next(
        (middle for middle in middles if _distance(cloud, middle - half, middle + half) > _CLEAR), None
    )


def _seen(frame: Frame) -> Scene:
    """What the shield makes of one frame, without masks."""
    state = State(
        joints=_PARKED,
        joint_velocities=np.zeros(7),
        T_base_tool=link_poses(fr3_chain(), _PARKED)[8],
        gripper_width=0.0,
        gripper_closed=True,
        grasping=False,
    )
    perception = FullShield().perception
    if fault := perception.update(
        Frames(cameras={"external": frame}), ("external",), None, state, Directive()
    ):
        raise CarryOnError(f"The shield refuses a real frame: {fault}")
    return Scene(fr3_chain(), fr3_body(), 0.0, perception.obstacles(), 0.0, 0.0)


def _path(start: Floats, end: Floats) -> Floats:
    return np.array(
        [solve_joints(fr3_chain(), HOME, pointing_down(point)) for point in np.linspace(start, end, 13)]
    )


def _distance(cloud: Floats32, start: Floats, end: Floats) -> float:
    """From raw points to the arm along a sweep."""
    placed = (place_parts(fr3_chain(), fr3_body(), joints, 0.0) for joints in _path(start, end))
    return min(float(nearest_parts(fr3_body(), poses, cloud, 1.0)[0].min(initial=1.0)) for poses in placed)


def _is_clear(scene: Scene, start: Floats, end: Floats, fingers_alone: bool = False) -> bool:
    """At a creep, which is all that one camera allows."""
    table = margins.margin_table(scene.body, np.zeros(len(scene.body.roles)))[:1]
    table[:, (scene.body.roles != FINGER) & fingers_alone] = margins.FREE
    allowed = np.ascontiguousarray(table[..., scene.obstacles.kinds], np.float32)
    return all(sweep(scene, allowed, *line, 0.0)[0] < 0 for line in pairwise(_path(start, end)))
