"""Calibrates the rig's depth cameras from one set of shots."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import product
from typing import NamedTuple

from carryon.config.cameras import CameraPose, CamerasConfig
from carryon.messages.rig import Frame
from carryon.world.calibration.arm_model import ArmModel
from carryon.world.calibration.fits import MAX_SCALE_ERROR, MIN_SHOTS, BadFitError, Fit, Shot, rescaled
from carryon.world.calibration.fixed import fit_fixed
from carryon.world.calibration.riding import disagreement, fit_riding
from carryon.world.calibration.stored import Calibrated, Calibration


class CalibrationResult(NamedTuple):
    fits: dict[str, Fit]
    disagreement: float | None
    """The most between a fixed camera and one on a link, if the rig has both."""

    def calibration(self, config: CamerasConfig) -> Calibration:
        return Calibration(
            {
                name: Calibrated(
                    serial=config.by_name[name].serial,
                    pose=CameraPose.of(fit.pose),
                    depth_scale=round(fit.depth_scale, 4),
                    residual_mm=round(1000 * fit.residual, 2),
                    date=datetime.now().astimezone().replace(microsecond=0),
                )
                for name, fit in self.fits.items()
            }
        )


def calibrate(shots: Sequence[Shot], config: CamerasConfig, model: ArmModel) -> CalibrationResult:
    """Raises a `BadFitError` that says what to do, unless every pose can be trusted."""
    if len(shots) < MIN_SHOTS:
        raise BadFitError(f"A calibration needs {MIN_SHOTS} poses, and there are {len(shots)}.")
    fits: dict[str, Fit] = {}
    fixed, riding = list[list[Frame]](), list[list[Frame]]()
    for name, camera in config.to_calibrate.items():
        start = camera.start.matrix() if camera.start else None
        links = [model.link_pose(camera.link, shot.joints) for shot in shots]
        fit = fit_riding(shots, name, links, start) if camera.link else fit_fixed(shots, name, model, start)
        if abs(fit.depth_scale - 1) > MAX_SCALE_ERROR:
            raise BadFitError(
                f"The {name} camera's depth is {1 / fit.depth_scale - 1:+.1%} off, and at most "
                f"{MAX_SCALE_ERROR:.0%} will do. Check its unit, and calibrate it with the maker's tool."
            )
        placed = [
            replace(rescaled(s.frames[name], fit.depth_scale), T_base_camera=link @ fit.pose)
            for s, link in zip(shots, links, strict=True)
        ]
        (riding if camera.link else fixed).append(placed)
        fits[name] = fit
    apart = [disagreement(zip(*pair, strict=True)) for pair in product(fixed, riding)]
    return CalibrationResult(fits, max(apart, default=None))
