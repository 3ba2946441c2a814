"""Through librealsense's own pipeline and alignment. Only the list of what is plugged in is the test's."""

import contextlib
import time

import numpy as np
import pyrealsense2 as rs
import pytest
from support.driving import until
from support.software_cameras import SoftwareCamera, optics, record

from carryon.config.cameras import CamerasConfig
from carryon.config.rig import Rig
from carryon.config.settings import Settings
from carryon.errors import CarryOnError
from carryon.messages.rig import Frame
from carryon.nodes.camera.devices import depth_device
from carryon.nodes.camera.devices.depth_device import DepthDevice, open_context
from carryon.nodes.camera.probe import probe

pytestmark = pytest.mark.realtime


SHAPE, MATRIX = (120, 160), np.array([[150, 0, 79.5], [0, 150, 59.5], [0, 0, 1]])
RED = np.full((*SHAPE, 3), (200, 0, 0), np.uint8)
CONFIG = CamerasConfig(backend="realsense", size=SHAPE[::-1], external={"serial": "E"}, wrist={"serial": "W"})


def flat(count):
    return np.full(SHAPE, count, np.uint16)


BUS = {}


@pytest.fixture(autouse=True)
def bus(monkeypatch):
    """A context doesn't list the software devices that are added to it."""
    BUS.clear()
    monkeypatch.setattr(depth_device, "connected", lambda context: dict(BUS))


def plug_in(serial="E", lens=None, **options):
    camera = SoftwareCamera(serial, lens or optics(SHAPE, MATRIX), **options)
    BUS[serial] = camera.device
    return camera


def opened(config=CONFIG):
    return contextlib.closing(DepthDevice("external", config, open_context()).start())


def picture(device):
    return until(lambda: device.newest(np.inf), 30)


@pytest.mark.parametrize(("unit", "metres"), [(0.0001, 0.5), (0.001, 5.0)])
def test_the_unit_comes_from_the_device_with_that_serial_number(unit, metres):
    other, camera = plug_in("W", unit=0.002), plug_in(unit=unit)
    with opened() as device, other.sending(RED, flat(7)), camera.sending(RED, flat(5000)):
        taken = picture(device)
    assert taken.depth.dtype == np.float32 and taken.depth[60, 80] == pytest.approx(metres)
    assert (taken.rgb == RED).all() and np.allclose(taken.intrinsics, MATRIX)


def test_depth_is_aligned_to_the_colour():
    counts = flat(0)
    camera, counts[:, 95:106] = plug_in(baseline=0.05), 500
    with opened() as device, camera.sending(RED, counts):
        columns = np.flatnonzero(picture(device).depth[60])
    assert columns.mean() == pytest.approx(100 - 150 * 0.05 / 0.5, abs=1)


def test_a_distorting_lens_becomes_a_pinhole():
    lens, rgb = optics(SHAPE, MATRIX, (-0.3, 0.06, 0, 0, 0)), 0 * RED
    ray = np.array([0.45, 0.3, 1])
    column, row = np.rint(rs.rs2_project_point_to_pixel(lens, ray.tolist())).astype(int)
    rgb[row - 1 : row + 2, column - 1 : column + 2] = 255
    camera = plug_in(lens=lens)
    with opened() as device, camera.sending(rgb, flat(500)):
        found = np.argwhere(picture(device).rgb[..., 0]).mean(0)[::-1]
    assert np.abs((column, row) - (MATRIX @ ray)[:2]).max() > 4 > 4 * np.abs(found - (MATRIX @ ray)[:2]).max()


@pytest.mark.parametrize(("domain", "age"), [("global_time", 100), ("hardware_clock", 0)])
def test_a_stamp_on_the_hosts_clock_is_believed_and_the_devices_own_is_mapped(domain, age):
    began = time.monotonic()
    camera = plug_in()
    with opened() as device, camera.sending(RED, flat(500), 100, getattr(rs.timestamp_domain, domain)):
        assert began < picture(device).captured + age < time.monotonic()


def test_a_slow_consumer_gets_the_newest_picture():
    camera = plug_in()
    with opened() as device:
        with camera.sending(RED, flat(500)):
            until(lambda: device.received > 10, 30)
        with camera.sending(RED, flat(900)):
            seen = device.received
            until(lambda: device.received > seen + 3, 30)
        assert device.newest(np.inf).depth[60, 80] == pytest.approx(0.9)


def test_colour_alone_doesnt_make_old_depth_new():
    camera = plug_in()
    with opened() as device:
        with camera.sending(RED, flat(500)):
            picture(device)
        stalled = time.monotonic()
        with camera.sending(RED, flat(500), only=(1,)):
            time.sleep(0.6)
        assert picture(device).captured < stalled


def test_it_survives_an_unplug(monkeypatch):
    monkeypatch.setattr(depth_device, "_PATIENCE_S", 0.5)
    camera = plug_in()
    with opened() as device:
        with camera.sending(RED, flat(500)):
            picture(device)
        BUS.clear()
        time.sleep(1.5)
        assert picture(device).depth[60, 80] == pytest.approx(0.5)
        camera = plug_in(unit=0.0001)
        with camera.sending(RED, flat(7000)):
            until(lambda: picture(device).depth[60, 80] == pytest.approx(0.7), 30)


def test_a_recording_plays_on_and_on_at_the_hosts_time(tmp_path):
    frame = Frame(rgb=RED, depth=flat(5000) * 1e-4, intrinsics=MATRIX, T_base_camera=np.eye(4))
    record(tmp_path / "a.db3", "E", frame, unit=1e-4, count=6)
    played = {"recording": tmp_path / "a.db3"}
    config, began = CamerasConfig(backend="realsense", external=played, wrist=played), time.monotonic()
    with opened(config) as device:
        until(lambda: device.received > 15, 30)
        assert picture(device).depth[60, 80] == pytest.approx(0.5)
        assert began + 0.3 < picture(device).captured < time.monotonic()
    assert not config.live


def test_what_cannot_be_opened_is_named(tmp_path):
    plug_in("W")
    with pytest.raises(CarryOnError, match=r"serial number E, is not plugged in\. Found: W\."):
        opened()
    plug_in()
    with pytest.raises(CarryOnError, match="cannot open the device E at 640x480"):
        opened(CONFIG.model_copy(update={"size": None}))
    (tmp_path / "a.db3").write_text("not a recording")
    played = {"recording": tmp_path / "a.db3"}
    with pytest.raises(CarryOnError, match="cannot open the recording"):
        opened(CamerasConfig(backend="realsense", external=played, wrist=played))


def test_the_probe_reports_each_camera_and_the_calibration():
    camera = plug_in()
    with camera.sending(RED, flat(500)):
        found = {finding.subject: finding for finding in probe(Rig(cameras=CONFIG), Settings())}
    assert "160x120" in found["external camera"].detail
    assert not found["wrist camera"].ok and "not plugged in" in found["wrist camera"].detail
    assert not found["calibration"].ok and "carryon calibrate" in found["calibration"].fix


def test_the_probe_finds_the_coverage_from_the_device_and_its_pose():
    camera, above = plug_in(), {"position": (0, 0, 5), "quaternion_wxyz": (0, 1, 0, 0)}
    cameras = CamerasConfig(backend="realsense", size=SHAPE[::-1], top={"serial": "E", "pose": above})
    with camera.sending(RED, flat(500)):
        *_, found = probe(Rig(cameras=cameras), Settings())
    assert found.subject == "coverage" and found.detail.startswith("all of")
