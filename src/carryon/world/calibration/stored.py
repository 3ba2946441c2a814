"""The calibration file: each camera's pose, and the device that it was found for."""

from datetime import datetime
from pathlib import Path

import yaml

from carryon.config.cameras import CameraPose, CamerasConfig, Serial
from carryon.config.settings import Settings
from carryon.config.yaml_files import Strict, read_yaml, validate
from carryon.errors import CarryOnError


class Calibrated(Strict):
    serial: Serial | None = None
    pose: CameraPose
    residual_mm: float | None = None
    date: datetime | None = None


class Calibration(Strict):
    external: Calibrated
    wrist: Calibrated

    @property
    def by_name(self) -> dict[str, Calibrated]:
        return {"external": self.external, "wrist": self.wrist}


def calibration_path(settings: Settings, cameras: CamerasConfig) -> Path:
    return cameras.calibration or settings.home / "calibration.yml"


def load_calibration(settings: Settings, cameras: CamerasConfig) -> Calibration:
    """Raises a `CarryOnError` unless there is one, and it is for these very devices."""
    path = calibration_path(settings, cameras)
    if not path.exists():
        raise CarryOnError(f"The cameras have no calibration at {path}.")
    calibration = validate(Calibration, read_yaml(path), path)
    for name, camera in cameras.by_name.items():
        if camera.serial not in (None, stored := calibration.by_name[name].serial):
            raise CarryOnError(f"{path}: the {name} camera's serial number is {stored}, not {camera.serial}.")
    return calibration


def missing_calibration(settings: Settings, cameras: CamerasConfig) -> str:
    """Why the cameras' poses are unknown, or else an empty string."""
    try:
        if cameras.free_running:
            load_calibration(settings, cameras)
    except CarryOnError as error:
        return f"{error} Run `carryon calibrate`."
    return ""


def save_calibration(path: Path, calibration: Calibration) -> None:
    """The one before stays beside it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    content, draft = calibration.model_dump(mode="json", exclude_none=True), path.with_name(f".{path.name}")
    draft.write_text(yaml.safe_dump(content, sort_keys=False, default_flow_style=None), encoding="utf-8")
    if path.exists():
        path.with_name(f"{path.name}.previous").write_bytes(path.read_bytes())
    draft.replace(path)
