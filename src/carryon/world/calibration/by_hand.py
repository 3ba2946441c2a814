"""Takes shots while a person guides the arm. Nothing that could command the arm is started."""

import contextlib
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from PIL import Image

from carryon.config.cameras import CamerasConfig
from carryon.config.settings import DATAFLOW, Settings
from carryon.errors import CarryOnError
from carryon.graph.launcher import Swap, dataflow_for
from carryon.graph.processes import dora, nodes_in, run_folder, stop, why_it_stopped
from carryon.world.calibration import listener
from carryon.world.calibration.arm_model import ArmModel
from carryon.world.calibration.fits import BadFitError, Shot
from carryon.world.calibration.poses import STEPS
from carryon.world.calibration.riding import sees_table
from carryon.world.calibration.rig import CalibrationResult, calibrate

_START_S, _SHOT_S = 120.0, 10.0
_SAME_POSE = 0.1
"""Radians."""


def listening_dataflow(settings: Settings, swapped: Mapping[str, Swap]) -> dict[str, Any]:
    """The arm with all its inputs cut, the cameras, and the listener."""
    dataflow = dataflow_for(settings, swapped)
    nodes = {node["id"]: node for node in dataflow["nodes"] if node["id"].endswith(("franka", "camera"))}
    nodes["franka"]["inputs"] = {"idle": "dora/timer/secs/1"}  # dora ends a node that has no input
    inputs = {"state": "franka/state", **{name: f"camera/{name}" for name in nodes["camera"]["outputs"]}}
    return dataflow | {
        "nodes": [*nodes.values(), {"id": "listener", "path": listener.__file__, "inputs": inputs}]
    }


@contextlib.contextmanager
def shooting(
    settings: Settings, swapped: Mapping[str, Swap] | None = None
) -> Iterator[Callable[[], Shot | None]]:
    """Gives a function that takes a shot, or None if the arm or the pictures weren't ready in time."""
    with run_folder() as folder:
        settings = settings.model_copy(update={"run_folder": folder, "clock": "realtime", "listen": None})
        (folder / DATAFLOW.name).write_text(yaml.safe_dump(listening_dataflow(settings, swapped or {})))
        process = dora(["run", DATAFLOW.name], folder, settings.as_environment())

        def appears(name: str, within_s: float) -> bool:
            deadline = time.monotonic() + within_s
            while not (folder / name).exists() and time.monotonic() < deadline:
                if process.poll() is not None or any(folder.glob("*.crash")):
                    raise CarryOnError(why_it_stopped(folder, "The arm or a camera has gone."))
                time.sleep(0.02)
            return (folder / name).exists()

        def take() -> Shot | None:
            (folder / listener.TAKEN).unlink(missing_ok=True)
            (folder / listener.WANTED).touch()
            taken = appears(listener.TAKEN, _SHOT_S)
            (folder / listener.WANTED).unlink(missing_ok=True)
            return listener.read_shot(folder / listener.TAKEN) if taken else None

        try:
            if not appears(listener.HEARD, _START_S):
                raise CarryOnError(why_it_stopped(folder, "No pictures came: try `carryon doctor`."))
            yield take
        finally:
            stop(process, nodes_in(folder))


def guide(
    take: Callable[[], Shot | None],
    config: CamerasConfig,
    model: ArmModel,
    ask: Callable[[str], object],
    say: Callable[[str], None],
    sheet: Path,
) -> CalibrationResult:
    """Goes through the poses, and on through them again until the fit is good. `ask` waits for the person."""
    shots: list[Shot] = []
    steps = cycle(STEPS)
    while True:
        prompt = f"Pose {len(shots) + 1} of {max(len(STEPS), len(shots) + 1)}. {next(steps)}"
        while True:
            ask(prompt)
            shot = take()
            if shot and not (trouble := _trouble(shot, shots, config)):
                break
            say(trouble if shot else "The arm didn't stand still, or a camera sends no pictures.")
        shots.append(shot)
        _draw(shots, sheet)
        if len(shots) >= len(STEPS):
            try:
                return calibrate(shots, config, model)
            except BadFitError as error:
                say(f"Refused: {error} Add a pose, or press Ctrl-C to keep the calibration that you had.")


def _trouble(shot: Shot, earlier: Sequence[Shot], config: CamerasConfig) -> str:
    if any(np.abs(shot.joints - other.joints).max() < _SAME_POSE for other in earlier):
        return "The arm has been in this pose already."
    for name, camera in config.to_calibrate.items():
        if camera.link and not sees_table(shot.frames[name]):
            return f"The {name} camera sees too little table. Clear it, or raise the hand."
    return ""


def _draw(shots: Sequence[Shot], path: Path) -> None:
    """What the cameras saw, eight pictures to a row."""
    width, height, frames = 240, 180, [frame for shot in shots for frame in shot.frames.values()]
    sheet = Image.new("RGB", (8 * width, -(-len(frames) // 8) * height))
    for number, frame in enumerate(frames):
        sheet.paste(
            Image.fromarray(frame.rgb).resize((width, height)), (number % 8 * width, number // 8 * height)
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    sheet.save(path)
