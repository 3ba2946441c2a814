"""RealSense devices made of software, which the real library drives and records."""

import contextlib
import threading
import time

import numpy as np
import pyrealsense2 as rs

from carryon.config.cameras import CameraPose
from carryon.world.calibration.arm_model import arm_model
from carryon.world.calibration.stored import Calibrated, Calibration, save_calibration

FPS = 30


def optics(shape, matrix, coefficients=(0,) * 5):
    lens = rs.intrinsics()
    lens.height, lens.width = shape
    (lens.fx, _, lens.ppx), (_, lens.fy, lens.ppy), _ = matrix
    lens.model, lens.coeffs = rs.distortion.inverse_brown_conrady, list(coefficients)
    return lens


class SoftwareCamera:
    """`baseline` is how far right of the depth camera the colour one sits."""

    def __init__(self, serial, lens, unit=0.001, baseline=0.0):
        self.device, self.unit, self.number = rs.software_device(), unit, 0
        self.device.register_info(rs.camera_info.serial_number, serial)
        self.device.register_info(rs.camera_info.name, "Software camera")
        self.device.create_matcher(rs.matchers.default)
        self.sensors = [self.device.add_sensor(name) for name in ("Stereo Module", "RGB Camera")]
        self.sensors[0].add_read_only_option(rs.option.depth_units, unit)
        self.profiles = []
        kinds = ((rs.stream.depth, rs.format.z16, 2), (rs.stream.color, rs.format.rgb8, 3))
        for uid, (sensor, kind) in enumerate(zip(self.sensors, kinds, strict=True)):
            stream = rs.video_stream()
            stream.type, stream.fmt, stream.bpp = kind
            stream.uid, stream.fps, stream.intrinsics = uid, FPS, lens
            stream.width, stream.height = lens.width, lens.height
            self.profiles.append(sensor.add_video_stream(stream, True).as_video_stream_profile())
        between = rs.extrinsics()
        between.rotation, between.translation = np.eye(3).ravel().tolist(), [-baseline, 0, 0]
        self.profiles[0].register_extrinsics_to(self.profiles[1], between)

    def send(self, rgb, counts, latency=0.0, domain=rs.timestamp_domain.global_time, only=(0, 1)):
        self.number += 1
        stamp = 1000 * (time.time() - latency)
        for index in only:
            frame, pixels = rs.software_video_frame(), np.ascontiguousarray((counts, rgb)[index])
            frame.pixels, frame.stride, frame.bpp = pixels, pixels.strides[0], pixels.strides[1]
            frame.timestamp, frame.domain, frame.frame_number = stamp, domain, self.number
            frame.profile, frame.depth_units = self.profiles[index], self.unit
            self.sensors[index].on_video_frame(frame)

    @contextlib.contextmanager
    def sending(self, *arguments, **options):
        done = threading.Event()

        def keep_sending():
            while not done.wait(1 / FPS):
                self.send(*arguments, **options)

        (thread := threading.Thread(target=keep_sending)).start()
        try:
            yield
        finally:
            done.set()
            thread.join()


def record(path, serial, frame, unit, count=15):
    camera = SoftwareCamera(serial, optics(frame.depth.shape, frame.intrinsics), unit)
    recorder = rs.recorder(str(path), camera.device)
    for sensor, profile in zip(camera.sensors, camera.profiles, strict=True):
        sensor.open(profile)
        sensor.start(lambda _: None)
    for _ in range(count):
        camera.send(frame.rgb, counts_of(frame.depth, unit))
        time.sleep(1 / FPS)
    for sensor in camera.sensors:
        sensor.stop()
        sensor.close()
    del recorder


def counts_of(depth, unit):
    return np.rint(depth / unit).astype(np.uint16)


def store_calibration(path, frames, joints, serials=("E", "W")):
    """The one that simulated frames were made with."""
    poses = (
        frames.external.T_base_camera,
        np.linalg.inv(arm_model(True).link_pose("flange", joints)) @ frames.wrist.T_base_camera,
    )
    external, wrist = (
        Calibrated(serial=s, pose=CameraPose.of(p)) for s, p in zip(serials, poses, strict=True)
    )
    save_calibration(path, Calibration({"external": external, "wrist": wrist}))
