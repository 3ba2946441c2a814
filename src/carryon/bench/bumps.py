"""Whether a bumped camera is noticed, and whether anything else passes for a bump."""

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from statistics import median
from typing import NamedTuple

import numpy as np

from carryon.config.cameras import CamerasConfig
from carryon.conventions import Floats
from carryon.evaluation.suite import Journal, Options, Row, grouped, progress, rates
from carryon.messages.rig import Frame, Frames
from carryon.nodes.camera.public import BumpDetector
from carryon.sim.calibration import NOISE, simulate, staged_world
from carryon.world.calibration.arm_model import arm_model
from carryon.world.calibration.fits import nudged

_CHECK_S, _CHECKS_A_POSE, _POSES = 0.25, 6, 4
_LEFT_OVER = (0.003, np.radians(0.15))
"""Of each camera's calibration, in every condition."""
_DEPTH_SCALE = 1.005
_CLOCK_ERROR_S = 0.03


class Condition(NamedTuple):
    bumped: str = ""
    metres: float = 0.0
    degrees: float = 0.0
    occluded: bool = False
    moving: bool = False


CONDITIONS = {
    "steady": Condition(),
    "occluded": Condition(occluded=True),
    "moving": Condition(moving=True),
    "external 1°": Condition("external", degrees=1),
    "external 2°": Condition("external", degrees=2),
    "external 2°, occluded": Condition("external", degrees=2, occluded=True),
    "external 10°": Condition("external", degrees=10),
    "external 3 cm": Condition("external", metres=0.03),
    "wrist 5°": Condition("wrist", degrees=5),
    "wrist 10°": Condition("wrist", degrees=10),
}


class Staging:
    """Some poses of a simulated calibration, watched for six seconds in all."""

    def __init__(self, seed: int) -> None:
        shots, true_poses = simulate(staged_world(seed, depth_noise=NOISE), seed)
        self._seed, self.check_times = seed, list[float]()
        random = np.random.default_rng([seed, 15])
        errors = {name: (_LEFT_OVER[0] * _way(random), _LEFT_OVER[1] * _way(random)) for name in true_poses}
        self.scenes: list[tuple[Floats, Frames]] = []
        for number in random.choice(len(shots), _POSES, replace=False):
            shot, views = shots[number], {}
            for name, camera in CamerasConfig().by_name.items():
                mount = arm_model(True).link_pose(camera.link, shot.joints)
                frame, pose = shot.frames[name], nudged(mount @ true_poses[name], *errors[name])
                views[name] = replace(frame, depth=frame.depth * _DEPTH_SCALE, T_base_camera=pose)
            self.scenes.append((shot.joints, Frames(cameras=views)))

    def faults(self, name: str) -> Iterator[str]:
        """One for each check. A bump turns a camera about an axis across its view, or shifts it any way."""
        condition, watch, random = (
            CONDITIONS[name],
            BumpDetector(arm_model(True), CamerasConfig()),
            np.random.default_rng([self._seed, 16]),
        )
        heading = random.uniform(0, 2 * np.pi)
        turn = np.radians(condition.degrees) * np.array([np.cos(heading), np.sin(heading), 0])
        bump = nudged(np.eye(4), condition.metres * _way(random), turn)
        for check in range(_POSES * _CHECKS_A_POSE):
            joints, frames = self.scenes[check // _CHECKS_A_POSE]
            views = {"external": frames.external, "wrist": frames.wrist}
            if condition.occluded:
                views["external"] = _behind_a_board(frames.external, random)
            if frame := views.get(condition.bumped):
                views[condition.bumped] = replace(frame, T_base_camera=frame.T_base_camera @ bump)
            now = check * _CHECK_S
            frames = Frames(cameras={name: replace(frame, captured=now) for name, frame in views.items()})
            speeds = random.uniform(-1, 1, len(joints)) * random.random() * condition.moving
            began = time.process_time()
            fault = watch.check(frames, partial(_moving, joints + speeds * (_CLOCK_ERROR_S - now), speeds))
            self.check_times.append(time.process_time() - began)
            yield fault


def run(options: Options) -> list[Row]:
    journal, (variant,) = Journal("bumps", options), options.chosen(["watch"])
    missing = journal.missing(variant, CONDITIONS, options.seeds(40))
    for seed in progress(sorted({seed for _, seed in missing}), "bumps"):
        staging = Staging(seed)
        for name in (name for name, other in missing if other == seed):
            first = next((number for number, fault in enumerate(staging.faults(name), 1) if fault), 0)
            measured = {"alarm": first > 0, "after_s": first * _CHECK_S}
            measured["right"] = measured["alarm"] == bool(CONDITIONS[name].bumped)
            journal.add(variant, name, seed, measured | {"check_ms": 1000 * median(staging.check_times)})
    return [
        row
        | rates(group, "alarm")
        | {"after_s": median([sample["after_s"] for sample in group if sample["alarm"]] or [0.0])}
        | {"check_ms": median(sample["check_ms"] for sample in group)}
        for row, group in grouped(journal.finish())
    ]


def _moving(start: Floats, speeds: Floats, seconds: float) -> Floats:
    return start + speeds * seconds


def _way(random: np.random.Generator) -> Floats:
    vector = random.normal(size=3)
    return vector / np.linalg.norm(vector)


def _behind_a_board(frame: Frame, random: np.random.Generator) -> Frame:
    """Somewhere new at each check, it hides up to half the picture's width, and casts a shadow of holes."""
    depth, width = frame.depth.copy(), frame.depth.shape[1]
    left, span = int(random.uniform(0.1, 0.6) * width), int(random.uniform(0.1, 0.5) * width)
    np.minimum(board := depth[:, left : left + span], random.uniform(0.4, 1.2), out=board)
    depth[:, left - width // 30 : left] = 0
    return replace(frame, depth=depth)
