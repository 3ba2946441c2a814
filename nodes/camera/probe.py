"""What `carryon doctor` checks about the cameras."""

import contextlib
import time
from collections.abc import Iterator
from typing import Any

import numpy as np

from carryon.config.cameras import CamerasConfig
from carryon.config.findings import Finding, library
from carryon.config.rig import Rig
from carryon.config.settings import Settings
from carryon.errors import CarryOnError
from carryon.messages.rig import Frame
from carryon.world.calibration.stored import calibration_path, camera_mounts, load_calibration

from .coverage import coverage
from .devices.own_camera import OwnCamera
from .devices.pictures import Picture

_START_S, _MEASURE_S = 3.0, 1.0
_OLDEST_S = 0.1


def probe(rig: Rig, settings: Settings) -> Iterator[Finding]:
    config = rig.cameras
    if config.backend == "mujoco":
        from .simulated import check_rendering, first_frames

        check_rendering()
        yield Finding("cameras", True, "simulated, and EGL starts")
        frames = first_frames(settings, rig)
        fixed = [frame for name, frame in frames.cameras.items() if not config.by_name[name].link]
        yield coverage(rig, [*fixed, *frames.overviews.values()])
    elif config.backend == "replay":
        from .replay import ReplayedCameras

        ReplayedCameras(config)
        yield Finding("cameras", True, f"replayed from {config.episode}")
    else:
        yield library("open3d", "hardware")
        yield from _hub_nodes(config)
        pictures: dict[str, Picture | None] = {}
        yield from _devices(config, pictures)
        yield (calibration := _calibration(settings, config))
        if calibration.ok:
            yield _coverage(rig, settings, pictures)


def _coverage(rig: Rig, settings: Settings, pictures: dict[str, Picture | None]) -> Finding:
    config = rig.cameras
    mounts, fixed = camera_mounts(config, load_calibration(settings, config)), []
    for name in (name for name, camera in config.by_name.items() if camera.depth and not camera.link):
        if not (picture := pictures.get(name)):
            return Finding("coverage", True, f"not worked out, for want of a picture from the {name} camera")
        fixed.append(Frame(depth=picture.depth, intrinsics=picture.intrinsics, T_base_camera=mounts[name]))
    return coverage(rig, fixed)


def _calibration(settings: Settings, config: CamerasConfig) -> Finding:
    try:
        stored = load_calibration(settings, config)
    except CarryOnError as error:
        return Finding("calibration", False, str(error), "Run `carryon calibrate` with this rig.")
    if not stored.root:
        return Finding("calibration", True, "the rig's file gives the poses")
    dates = [each.date for each in stored.root.values() if each.date]
    date = f", of {dates[0]:%Y-%m-%d}" if dates else ""
    return Finding("calibration", True, f"{calibration_path(settings, config)}{date}")


def _hub_nodes(config: CamerasConfig) -> Iterator[Finding]:
    for name, camera in config.by_name.items():
        if config.backend_of(name) != "hub" or not camera.node:
            continue
        if camera.node.path.is_file():
            yield Finding(f"{name} camera", True, f"its node is at {camera.node.path}; it was not started")
        else:
            fix = f"Install the node, and give its path in cameras.{name}.node.path."
            yield Finding(f"{name} camera", False, f"there is no {camera.node.path}", fix)


def _devices(config: CamerasConfig, pictures: dict[str, Picture | None]) -> Iterator[Finding]:
    """Leaves a picture of each in `pictures`."""
    backends, devices = {name: config.backend_of(name) for name in config.by_name}, {}
    if "realsense" in backends.values():
        yield (found := library("pyrealsense2", "hardware"))
        if not found.ok:
            return
        from .devices.depth_device import DepthDevice, open_context

        context = open_context()
    with contextlib.ExitStack() as stack:  # all run at once, as they may share one USB bus
        for name in (name for name, backend in backends.items() if backend != "hub"):
            try:
                own = backends[name] != "realsense"
                device = OwnCamera(name, config) if own else DepthDevice(name, config, context).start()
                devices[name] = stack.enter_context(contextlib.closing(device))
            except CarryOnError as error:
                fix = (
                    f"Check cameras.{name}, the USB 3 cable, and that no graph or viewer has the camera open."
                )
                yield Finding(f"{name} camera", False, str(error), fix)
        for name, device in devices.items():
            yield _delivery(f"{name} camera", device, config.fps)
            pictures[name] = device.newest(time.monotonic())


def _delivery(subject: str, device: Any, fps: int) -> Finding:
    deadline = time.monotonic() + _START_S
    while not device.received and time.monotonic() < deadline:
        time.sleep(0.02)
    before = device.received
    time.sleep(_MEASURE_S)
    rate, now = (device.received - before) / _MEASURE_S, time.monotonic()
    bandwidth = "Give it a USB 3 port of its own, or lower cameras.size."
    if not (picture := device.newest(now)):
        return Finding(subject, False, "it opens, but sends no pictures", bandwidth)
    (height, width), age, filled = picture.rgb.shape[:2], now - picture.captured, 1.0
    detail = f"{width}x{height}, {rate:.0f} frames a second, {1000 * age:.0f} ms old"
    if picture.depth.size:
        filled = float(np.mean(picture.depth > 0))
        detail += f", {filled:.0%} with depth"
    if rate < 0.7 * fps or age > _OLDEST_S:
        return Finding(subject, False, detail, bandwidth)
    return Finding(subject, True, detail, "" if filled > 0.5 else "Is it covered, or too close to something?")
