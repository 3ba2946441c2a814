"""How near `carryon calibrate` comes to the simulated cameras' true poses."""

import time
from dataclasses import replace

import numpy as np

from carryon.config.cameras import CamerasConfig
from carryon.evaluation.suite import Journal, Options, Row, Sample, grouped, progress, rates
from carryon.geometry import transformed
from carryon.sim.calibration import NOISE, CalibrationShots, simulate, staged_world, starting_off
from carryon.world.calibration.arm_model import arm_model
from carryon.world.calibration.fits import BadFitError, Gap, Shot, gap
from carryon.world.calibration.rig import calibrate
from carryon.world.calibration.sight import grid_points

GOAL = Gap(0.003, np.radians(0.5))
VARIANTS = ("start", "search")
CONDITIONS = ("noisy", "biased")
SCALE_ERROR, JOINT_ERROR = 0.005, np.radians(0.05)


def run(options: Options) -> list[Row]:
    journal, variants = Journal("calibration", options), options.chosen(VARIANTS)
    missing = {variant: set(journal.missing(variant, CONDITIONS, options.seeds(40))) for variant in variants}
    for seed in progress(sorted({seed for cases in missing.values() for _, seed in cases}), "calibration"):
        shots, true_poses = session = simulate(staged_world(seed, depth_noise=NOISE), seed)
        for condition, taken in zip(CONDITIONS, (shots, _biased(shots, seed)), strict=True):
            for variant in variants:
                if (condition, seed) in missing[variant]:
                    config = starting_off(true_poses, seed) if variant == "start" else CamerasConfig()
                    journal.add(variant, condition, seed, measure(taken, config, session))
    return [
        row | rates(group, "within_goal", "refused") | _errors(group)
        for row, group in grouped(journal.finish())
    ]


def measure(shots: list[Shot], config: CamerasConfig, session: CalibrationShots) -> Sample:
    """`shots` are the session's, perhaps spoilt."""
    began = time.process_time()
    try:
        fits = calibrate(shots, config, arm_model(True)).fits
    except BadFitError as error:
        return {"within_goal": False, "refused": True, "reason": str(error)}
    sample: Sample = {"within_goal": True, "refused": False, "cpu_s": time.process_time() - began}
    for name, fit in fits.items():
        off = gap(fit.pose, session.true_poses[name])
        sample["within_goal"] &= bool(off.metres < GOAL.metres and off.radians < GOAL.radians)
        sample |= {f"{name}_mm": 1000 * off.metres, f"{name}_deg": float(np.degrees(off.radians))}
    # What the shield depends on: where the external camera then puts the things that it sees.
    fit = fits["external"]
    placed = transformed(fit.depth_scale * grid_points(shots[0].frames["external"], 64), fit.pose)
    true = transformed(grid_points(session.shots[0].frames["external"], 64), session.true_poses["external"])
    in_reach = np.linalg.norm(true - (0.5, 0, 0.1), axis=1) < 0.4
    return sample | {"workspace_mm": 1000 * float(np.linalg.norm(placed - true, axis=1)[in_reach].max())}


def _biased(shots: list[Shot], seed: int) -> list[Shot]:
    """What no averaging removes: each camera's depth a little long or short, and each joint's zero off."""
    random = np.random.default_rng([seed, 14])
    scales = {name: float(1 + SCALE_ERROR * random.choice([-1, 1])) for name in shots[0].frames}
    zeros = random.normal(0, JOINT_ERROR, len(shots[0].joints))
    return [
        Shot(
            shot.joints + zeros,
            {name: replace(frame, depth=frame.depth * scales[name]) for name, frame in shot.frames.items()},
        )
        for shot in shots
    ]


def _errors(samples: list[Sample]) -> Row:
    """Over the calibrations that were accepted."""
    row: Row = {}
    if accepted := [sample for sample in samples if not sample["refused"]]:
        for key in (
            *(f"{name}_{unit}" for name in CamerasConfig().by_name for unit in ("mm", "deg")),
            "workspace_mm",
        ):
            values = [sample[key] for sample in accepted]
            row |= {f"{key}_median": float(np.median(values)), f"{key}_worst": max(values)}
        row["cpu_s"] = float(np.median([sample["cpu_s"] for sample in accepted]))
    return row
