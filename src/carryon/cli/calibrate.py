"""`carryon calibrate`."""

from math import degrees
from typing import TYPE_CHECKING, Any

import typer

from carryon.cli.options import Rig, Seed
from carryon.cli.output import Json, Output, say
from carryon.errors import CarryOnError

if TYPE_CHECKING:
    from carryon.config.cameras import CamerasConfig
    from carryon.config.settings import Settings
    from carryon.world.calibration.rig import CalibrationResult

app = typer.Typer()


@app.command()
def calibrate(rig: Rig = None, seed: Seed = None, as_json: Json = False) -> None:
    """Find the depth cameras' poses while you guide the arm by hand. With simulated cameras, rehearse it."""
    from carryon.config.rig import rig_for
    from carryon.config.settings import load_settings

    settings = load_settings(rig=rig, seed=seed)
    config = rig_for(settings).cameras
    if config.backend == "replay":
        raise CarryOnError("A replayed episode brings its cameras' poses along, and needs no calibration.")
    if config.live and not rig_for(settings).arm.real:
        raise CarryOnError("Real cameras are calibrated against the real arm. Set the rig's `arm` section.")
    if config.free_running and not config.to_calibrate:
        raise CarryOnError("The rig's file gives each depth camera's pose, so there is nothing to calibrate.")
    Output(as_json).report(_by_hand(settings, config) if config.free_running else _rehearse(settings, config))


def _by_hand(settings: "Settings", config: "CamerasConfig") -> dict[str, Any]:
    from carryon.config.rig import rig_for
    from carryon.world.calibration.arm_model import arm_model
    from carryon.world.calibration.by_hand import guide, shooting
    from carryon.world.calibration.stored import calibration_path, save_calibration

    sheet, path = settings.home / "calibration.jpg", calibration_path(settings, config)
    say("Starting the cameras. The arm is only read: nothing here can move it.")
    with shooting(settings) as take:
        say("Put the arm in guiding mode. For each pose: guide it roughly there, step aside, press Enter.")
        say(f"What the cameras saw is kept in {sheet}.")
        outcome = guide(take, config, arm_model(True, rig_for(settings).robot), _wait_for_enter, say, sheet)
    save_calibration(path, outcome.calibration(config))
    return _facts(outcome) | {"stored": str(path)}


def _wait_for_enter(prompt: str) -> None:
    say(prompt)
    try:
        input()
    except EOFError as error:
        raise CarryOnError("The input ended before the calibration did. Nothing was stored.") from error


def _rehearse(settings: "Settings", config: "CamerasConfig") -> dict[str, Any]:
    from carryon.config.rig import rig_for
    from carryon.sim.calibration import NOISE, simulate, staged_world, starting_off
    from carryon.world.calibration.arm_model import arm_model
    from carryon.world.calibration.fits import gap
    from carryon.world.calibration.rig import calibrate as fit

    say("The cameras are simulated, so this is a rehearsal, from a start 5 cm and 5° off. Nothing is stored.")
    seed, robot = settings.seed, rig_for(settings).robot
    shots, true_poses = simulate(staged_world(seed, robot, depth_noise=NOISE), seed, config)
    outcome = fit(shots, starting_off(true_poses, seed, config), arm_model(True, robot))
    facts = _facts(outcome)
    for name, found in outcome.fits.items():
        facts |= _sizes(f"{name}_error", *gap(found.pose, true_poses[name]))
    return facts


def _facts(outcome: "CalibrationResult") -> dict[str, Any]:
    facts: dict[str, Any] = {}
    for name, fit in outcome.fits.items():
        facts[f"{name}_position"] = tuple(fit.pose[:3, 3].round(4).tolist())
        facts[f"{name}_depth_scale"] = round(fit.depth_scale, 4)
        facts[f"{name}_residual_mm"] = round(1000 * fit.residual, 2)
        facts |= _sizes(f"{name}_uncertainty", *fit.uncertainty)
    if outcome.disagreement is not None:
        facts["disagreement_mm"] = round(1000 * outcome.disagreement, 2)
    return facts


def _sizes(key: str, metres: float, radians: float) -> dict[str, float]:
    return {f"{key}_mm": round(1000 * metres, 2), f"{key}_deg": round(degrees(radians), 3)}
