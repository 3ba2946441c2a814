"""Calibrates the rig's two cameras from one set of shots."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from carryon.config.cameras import CameraPose, CamerasConfig
from carryon.world.calibration.arm_model import arm_model
from carryon.world.calibration.external import fit_external
from carryon.world.calibration.fits import MIN_SHOTS, BadFitError, Fit, Shot
from carryon.world.calibration.stored import Calibrated, Calibration
from carryon.world.calibration.wrist import disagreement, fit_wrist


class CalibrationResult(NamedTuple):
    fits: dict[str, Fit]
    disagreement: float

    def calibration(self, config: CamerasConfig) -> Calibration:
        return Calibration(
            **{
                name: Calibrated(
                    serial=config.by_name[name].serial,
                    pose=CameraPose.of(fit.pose),
                    residual_mm=round(1000 * fit.residual, 2),
                    date=datetime.now().astimezone().replace(microsecond=0),
                )
                for name, fit in self.fits.items()
            }
        )


def calibrate(shots: Sequence[Shot], config: CamerasConfig) -> CalibrationResult:
    """Raises a `BadFitError` that says what to do, unless both poses can be trusted."""
    if len(shots) < MIN_SHOTS:
        raise BadFitError(f"A calibration needs {MIN_SHOTS} poses, and there are {len(shots)}.")
    starts = {
        name: camera.start.matrix() if camera.start else None for name, camera in config.by_name.items()
    }
    external, wrist = (
        fit_external(shots, arm_model(True), starts["external"]),
        fit_wrist(shots, starts["wrist"]),
    )
    return CalibrationResult(
        {"external": external, "wrist": wrist}, disagreement(shots, external.pose, wrist.pose)
    )
