from dataclasses import replace
from datetime import UTC, datetime
from io import BytesIO

import numpy as np
import pyarrow as pa
import pytest
from PIL import Image
from support import made_up
from support.software_cameras import store_calibration

from carryon.config.cameras import CamerasConfig
from carryon.config.settings import Settings
from carryon.errors import CarryOnError
from carryon.nodes.camera.devices.hub import HubCamera
from carryon.nodes.camera.devices.pictures import Picture
from carryon.nodes.camera.free_running import FreeRunningCameras
from carryon.robot.model import HOME
from carryon.world.calibration.arm_model import arm_model

CONFIG = CamerasConfig(backend="realsense", external={"serial": "E"}, wrist={"serial": "W"}, watch=False)
BOOT = 5000.0
"""The host's clock at the graph's time zero."""


class Camera:
    """90 pictures a second, which take 40 ms to arrive."""

    def __init__(self, rig):
        self.rig, self.silent_from = rig, np.inf

    def newest(self, before):
        captured = np.floor(90 * min(before, self.rig.now - 0.04, self.silent_from)) / 90
        return Picture(np.zeros((4, 4, 3), np.uint8), np.ones((4, 4), np.float32), np.eye(3), captured)


class Rig:
    def __init__(self, config=CONFIG):
        self.sources, self.now = {"external": Camera(self), "wrist": Camera(self)}, BOOT
        self.cameras = FreeRunningCameras(self.sources, Settings(), config, arm_model(True), lambda: self.now)

    def step(self, number, late=0.0, drift=0.0):
        state = replace(made_up.state(number), joints=joints_at(number * 0.05))
        self.now = BOOT + state.time * (1 + drift) + late
        self.cameras.hear("state", state)
        return self.cameras.answer(state)


def joints_at(time):
    return HOME + np.eye(7)[0] * time


@pytest.fixture
def calibrated(lunch):
    store_calibration(Settings().home / "calibration.yml", lunch, HOME)


def test_the_calibrations_depth_scale_is_applied(calibrated):
    path = Settings().home / "calibration.yml"
    path.write_text(path.read_text().replace("depth_scale: 1.0", "depth_scale: 1.03", 1))
    frames = Rig().step(0)
    assert np.allclose(frames.external.depth, 1.03) and np.allclose(frames.wrist.depth, 1)


def test_the_wrist_is_posed_where_the_arm_was_at_the_capture(calibrated, lunch):
    rig, mount = Rig(), np.linalg.inv(arm_model(True).link_pose("flange", HOME)) @ lunch.wrist.T_base_camera
    for number, late in enumerate([0, 0, 0.02, 0.005, 0.03]):
        frames = rig.step(number, late)
    true_time = rig.sources["wrist"].newest(np.inf).captured - BOOT
    assert frames.wrist.captured == pytest.approx(true_time) and true_time < frames.time - 0.005
    assert np.allclose(
        frames.wrist.T_base_camera,
        arm_model(True).link_pose("flange", joints_at(true_time)) @ mount,
        atol=1e-5,
    )
    assert np.allclose(frames.external.T_base_camera, lunch.external.T_base_camera, atol=1e-5)
    assert frames.live and not frames.fault


@pytest.mark.parametrize("drift", [-0.001, 0.001])
def test_delay_doesnt_grow_with_a_fast_camera_and_a_drifting_clock(calibrated, drift):
    rig = Rig()
    ages = [(frames := rig.step(number, drift=drift)).time - frames.captured for number in range(600)]
    assert min(ages) > 0.039 and max(ages) < 0.052


def test_a_silent_camera_grows_old_then_faults_and_comes_back(calibrated):
    rig = Rig()
    first = rig.step(0)
    rig.sources["wrist"].silent_from = rig.now - 0.04
    during = [rig.step(number, late=0.001 * number) for number in range(1, 15)]
    assert {frames.captured for frames in during} == {first.captured}
    assert "wrist camera sends no pictures" in during[-1].fault and not during[-1].live
    rig.sources["wrist"].silent_from = np.inf
    assert (after := rig.step(15, late=0.015)).live and not after.fault


def test_pictures_from_before_the_graph_was_up_are_old_but_no_fault(calibrated):
    rig = Rig()
    rig.sources["external"].silent_from = BOOT - 2
    backlog = [rig.step(number, late=0.3 - 0.05 * number) for number in range(7)]
    assert all(frames.time - frames.captured > 1.9 and not frames.fault for frames in backlog)
    faults = [rig.step(number).fault for number in range(7, 18)]
    assert not any(faults[:8]) and "external camera sends no pictures" in faults[-1]


def test_uncalibrated_frames_carry_a_fault_and_recorded_ones_are_not_live():
    assert "carryon calibrate" in Rig().step(0).fault
    assert (
        not Rig(CamerasConfig(backend="realsense", external={"serial": "E"}, wrist={"recording": "a"}))
        .step(0)
        .live
    )


RGB = np.full((6, 8, 3), (200, 100, 0), np.uint8)


def from_hub(image, encoding, depth=None, **more):
    node = {"path": "x", "depth_unit": 1e-4}
    sides = {name: {"serial": name, "node": node} for name in ("external", "wrist")}
    camera = HubCamera("wrist", CamerasConfig(backend="hub", **sides))
    facts = {"width": 8, "height": 6, "focal_length": [9, 10], "resolution": [4, 3]} | more
    facts = {key: value for key, value in facts.items() if value} | {"timestamp": datetime.now(UTC)}
    counts = np.full(48, 5000, np.uint16) if depth is None else depth
    camera.hear("wrist_image", {"value": pa.array(image.ravel()), "metadata": facts | {"encoding": encoding}})
    assert camera.newest(np.inf) is None
    camera.hear("wrist_depth", {"value": pa.array(counts), "metadata": facts | {"encoding": "mono16"}})
    return camera.newest(np.inf)


def test_the_hubs_encodings_and_key_names_give_one_picture():
    Image.fromarray(RGB[..., ::-1]).save(packed := BytesIO(), "png")
    for picture in (
        from_hub(RGB, "rgb8"),
        from_hub(RGB[..., ::-1], "bgr8", focal_length=None, focal=[9, 10]),
        from_hub(np.frombuffer(packed.getvalue(), np.uint8), "png"),
    ):
        assert (picture.rgb == RGB).all() and np.allclose(picture.depth, 0.5)
        assert picture.intrinsics.tolist() == [[9, 0, 4], [0, 10, 3], [0, 0, 1]]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"focal_length": None}, "no 'focal_length'"),
        ({"depth": np.ones(48, np.float32)}, "float32, not mono16"),
        ({"width": 9}, "unusable"),
        ({"encoding": "yuv420"}, "Unknown encoding"),
    ],
)
def test_what_a_hub_node_leaves_out_is_named(changes, message):
    with pytest.raises(CarryOnError, match=message):
        from_hub(RGB, **{"encoding": "rgb8"} | changes)
