"""A RealSense camera, or a recording of one, read through librealsense on a thread of its own."""

import contextlib
import json
import threading
import time
from collections import deque
from typing import Any, Self

import numpy as np

from carryon.config.cameras import CamerasConfig
from carryon.errors import CarryOnError

from .lens import Lens
from .pictures import KEPT, ClockOffset, Picture

try:
    import pyrealsense2 as rs
except ImportError as error:
    raise CarryOnError(
        f"RealSense cameras need pyrealsense2 ({error}): pip install '.[hardware]' in CarryOn's folder, "
        "and install libusb-1.0-0."
    ) from error

_PATIENCE_S = 3.0
"""A device takes a second or two to start. One that is silent for longer is opened anew."""
_RETRY_S = 0.5


def open_context() -> Any:
    """It looks for cameras on USB only, never on the network."""
    return rs.context(json.dumps({"dds": {"enabled": False}}))


def connected(context: Any) -> dict[str, Any]:
    """The devices by their serial numbers."""
    devices = {}
    listed = context.query_devices()
    for index in range(len(listed)):
        with contextlib.suppress(RuntimeError):  # one that is just being unplugged, or is in recovery mode
            device = listed[index]
            devices[device.get_info(rs.camera_info.serial_number)] = device
    return devices


class DepthDevice:
    def __init__(self, name: str, config: CamerasConfig, context: Any) -> None:
        self._name, self._config, self._camera = name, config, config.by_name[name]
        # A context plays a file only once, and both cameras may name the same.
        self._context = open_context() if self._camera.recording else context
        self._pictures: deque[Picture] = deque(maxlen=KEPT)
        self._closing, self._thread = threading.Event(), threading.Thread(target=self._run, daemon=True)
        self._align = rs.align(rs.stream.color)
        self.received = 0

    def start(self) -> Self:
        """Raises a `CarryOnError` if the camera isn't there now. Later, it is waited for."""
        self._connect()
        self._thread.start()
        return self

    def close(self) -> None:
        self._closing.set()
        self._thread.join()

    def newest(self, before: float) -> Picture | None:
        return next(
            (picture for picture in reversed(self._pictures.copy()) if picture.captured <= before), None
        )

    def _connect(self) -> None:
        request, camera, (width, height) = rs.config(), self._camera, self._config.device_size
        self._pipeline = rs.pipeline(self._context)
        if camera.recording:
            what = f"the recording {camera.recording}, with depth and colour"
            request.enable_device_from_file(str(camera.recording), repeat_playback=True)
            request.enable_stream(rs.stream.depth)
            request.enable_stream(rs.stream.color)
        else:
            what = f"the device {camera.serial} at {width}x{height} and {self._config.fps} frames a second"
            if camera.serial not in (present := connected(self._context)):
                raise CarryOnError(
                    f"The {self._name} camera, with serial number {camera.serial}, is not plugged in. "
                    f"Found: {', '.join(present) or 'none'}."
                )
            self._pipeline.set_device(present[camera.serial])
            request.enable_stream(rs.stream.depth, width, height, rs.format.z16, self._config.fps)
            request.enable_stream(rs.stream.color, width, height, rs.format.rgb8, self._config.fps)
        try:
            profile = self._pipeline.start(request)
            if not camera.recording:
                _keep_time(profile.get_device())
        except RuntimeError as error:
            raise CarryOnError(f"The {self._name} camera cannot open {what}: {error}") from error
        colour = profile.get_stream(rs.stream.color).as_video_stream_profile()
        if colour.format() not in (rs.format.rgb8, rs.format.bgr8):
            raise CarryOnError(
                f"The {self._name} camera's colour is {colour.format().name}, not rgb8 or bgr8."
            )
        self._channels = slice(None, None, -1 if colour.format() == rs.format.bgr8 else 1)
        self._lens = _lens_of(colour.get_intrinsics())

    def _run(self) -> None:
        while True:
            with contextlib.suppress(RuntimeError):  # librealsense's one error, as for a pulled cable
                self._stream()
            with contextlib.suppress(RuntimeError):
                self._pipeline.stop()
            if not self._reconnect():
                return

    def _reconnect(self) -> bool:
        while not self._closing.wait(_RETRY_S):
            with contextlib.suppress(CarryOnError, RuntimeError):
                self._connect()
                return True
        return False

    def _stream(self) -> None:
        """Until no new pictures come."""
        offset, last_stamp, last_news = ClockOffset(memory=150), -np.inf, time.monotonic()
        while not self._closing.is_set() and time.monotonic() - last_news < _PATIENCE_S:
            came, frames = self._pipeline.try_wait_for_frames(100)
            if not came:
                continue
            arrived, wall = time.monotonic(), time.time()
            # When one stream stalls, the pipeline pairs its last frame with the other's new ones.
            older = min(frames.get_depth_frame(), frames.get_color_frame(), key=lambda frame: frame.timestamp)
            if (stamp := older.timestamp / 1000) == last_stamp:
                continue
            if stamp < last_stamp:  # a recording has begun again, or the device's counter has
                offset = ClockOffset(memory=150)
            last_stamp, last_news = stamp, arrived
            offset.observe(stamp, arrived)
            if self._camera.recording or older.frame_timestamp_domain == rs.timestamp_domain.hardware_clock:
                captured = stamp + offset.seconds
            else:
                captured = arrived - max(wall - stamp, 0)
            self._pictures.append(self._picture(frames, captured))
            self.received += 1

    def _picture(self, frames: Any, captured: float) -> Picture:
        unit, aligned = np.float32(frames.get_depth_frame().get_units()), self._align.process(frames)
        rgb = np.asarray(aligned.get_color_frame().get_data())[..., self._channels]
        counts = np.asarray(aligned.get_depth_frame().get_data())
        rgb, counts = self._lens.undistort(rgb, counts)
        return Picture(rgb, counts * unit, self._lens.intrinsics, captured)


def _keep_time(device: Any) -> None:
    """Stamps on the host's clock, and a steady rate even in dim light."""
    for sensor in device.query_sensors():
        for option, value in ((rs.option.global_time_enabled, 1), (rs.option.auto_exposure_priority, 0)):
            if sensor.supports(option):
                sensor.set_option(option, value)


def _lens_of(optics: Any) -> Lens:
    matrix = np.array([[optics.fx, 0, optics.ppx], [0, optics.fy, optics.ppy], [0, 0, 1]])
    project = (lambda ray: rs.rs2_project_point_to_pixel(optics, ray)) if any(optics.coeffs) else None
    return Lens(matrix, optics.width, optics.height, project)
