"""The calibration file: each camera's pose, and the device that it was found for."""

from datetime import datetime
from pathlib import Path

import numpy as np
import yaml
from pydantic import Field, RootModel

from carryon.config.cameras import CameraPose, CamerasConfig, Serial
from carryon.config.settings import Settings
from carryon.config.yaml_files import Strict, read_yaml, validate
from carryon.conventions import Floats
from carryon.errors import CarryOnError


class Calibrated(Strict):
    serial: Serial | None = None
    pose: CameraPose
    depth_scale: float = Field(1.0, ge=0.9, le=1.1)
    residual_mm: float | None = None
    date: datetime | None = None


class Calibration(RootModel[dict[str, Calibrated]]):
    """By the camera's name."""


def calibration_path(settings: Settings, cameras: CamerasConfig) -> Path:
    return cameras.calibration or settings.home / "calibration.yml"


def load_calibration(settings: Settings, cameras: CamerasConfig) -> Calibration:
    """Raises a `CarryOnError` unless there is one, and it is for these very devices."""
    path = calibration_path(settings, cameras)
    if not cameras.to_calibrate:
        return Calibration({})
    if not path.exists():
        raise CarryOnError(f"The cameras have no calibration at {path}.")
    calibration = validate(Calibration, read_yaml(path), path)
    for name, camera in cameras.to_calibrate.items():
        if name not in calibration.root:
            raise CarryOnError(f"{path} has no pose for the {name} camera.")
        if camera.serial not in (None, stored := calibration.root[name].serial):
            raise CarryOnError(f"{path}: the {name} camera's serial number is {stored}, not {camera.serial}.")
    return calibration


def camera_mounts(cameras: CamerasConfig, calibration: Calibration) -> dict[str, Floats]:
    """Each camera's pose on its link, or in the base's frame. An unknown one is the origin."""
    poses = {name: each.pose for name, each in calibration.root.items() if name in cameras.to_calibrate}
    poses |= {name: camera.pose for name, camera in cameras.by_name.items() if camera.pose}
    return {name: poses[name].matrix() if name in poses else np.eye(4) for name in cameras.by_name}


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
