import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from carryon.config.cameras import CameraPose, CamerasConfig
from carryon.config.rig import load_rig
from carryon.config.settings import Settings
from carryon.errors import CarryOnError
from carryon.graph.launcher import dataflow_for
from carryon.world.calibration.fits import nudged
from carryon.world.calibration.stored import load_calibration, missing_calibration, save_calibration

REAL = CamerasConfig(backend="realsense", external={"serial": "E"}, wrist={"serial": "W"})
POSE = "{position: [1, 0, 0.5], quaternion_wxyz: [1, 0, 0, 0]}"


@pytest.fixture
def cameras(tmp_path):
    def read(text):
        (tmp_path / "rig.yml").write_text(f"cameras: {text}")
        return load_rig(tmp_path / "rig.yml").cameras

    return read


def test_the_keys_name_states_a_quaternions_order(cameras):
    def turn(key):
        start = f"{{position: [1, 0, 0], quaternion_{key}: [0.707, 0, 0, 0.707]}}"
        return cameras(f"{{external: {{start: {start}}}}}").external.start.matrix()[:3, :3]

    assert np.allclose(turn("wxyz"), [[0, -1, 0], [1, 0, 0], [0, 0, 1]])
    assert np.allclose(turn("xyzw"), [[1, 0, 0], [0, 0, -1], [0, 1, 0]])


@pytest.mark.parametrize(
    ("pose", "message"),
    [
        ("position: [1, 0, 0], quaternion: [1, 0, 0, 0]", "start.quaternion: unknown key.*quaternion_wxyz"),
        ("position: [1, 0, 0], quaternion_xyzw: [1, 0, 0, 1]", "quaternion_xyzw: .*length 1.*1.414"),
        ("position: [1, 0, 0], quaternion_wxyz: [0, 0, 0, 0]", "length 1"),
        ("position: [1, 0, 0], quaternion_wxyz: [.nan, 0, 0, 1]", "finite"),
        ("position: [1, 0, 0], quaternion_wxyz: [1, 0, 0, 0], quaternion_xyzw: [0, 0, 0, 1]", "one of"),
        ("position: [1200, 0, 850], quaternion_wxyz: [1, 0, 0, 0]", "metres"),
    ],
)
def test_a_bad_pose_is_refused(cameras, pose, message):
    with pytest.raises(CarryOnError, match=message):
        cameras(f"{{wrist: {{start: {{{pose}}}}}}}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{backend: realsense, external: {serial: A}, wrist: {}}", "wrist.serial"),
        ("{external: {serial: A}, wrist: {serial: A}}", "same serial"),
        ("{external: {serial: 012345670123}}", "quotes"),
        ("{backend: hub, external: {serial: A, node: {path: x}}}", "depth_unit"),
        ("{backend: hub, wrist: {serial: A, node: {path: dora-pyrealsense, depth_unit: 0.0001}}}", "0.5 m"),
        ("{backend: replay}", "episode"),
        ("{left: {}}", "'left' needs a pose"),
        ("{wrist: {depth: false}}", "at least one measures depth"),
        ("{Left Eye: {link: flange}}", "won't do as a camera's name"),
        ("{state: {link: flange}}", "won't do as a camera's name"),
        ("{sise: [640, 480]}", "size"),
        ("{backend: zed}", "FILE.py:Class"),
    ],
)
def test_an_incomplete_section_is_refused(cameras, text, message):
    with pytest.raises(CarryOnError, match=message):
        cameras(text)


def test_a_serial_number_needs_no_quotes_where_yaml_keeps_it(cameras):
    assert cameras("{external: {serial: 123456789012}}").external.serial == "123456789012"


@given(st.lists(st.floats(-3, 3), min_size=6, max_size=6))
def test_a_pose_survives_being_stored(values):
    pose = nudged(np.eye(4), values[:3], values[3:])
    assert np.allclose(CameraPose.of(pose).matrix(), pose, atol=2e-6)


def test_a_calibration_counts_only_for_its_own_devices():
    settings = Settings()
    assert "no calibration" in missing_calibration(settings, REAL)
    assert not missing_calibration(settings, CamerasConfig())
    settings.home.mkdir()
    path, text = (
        settings.home / "calibration.yml",
        f"external: {{serial: E, pose: {POSE}}}\r\nwrist: {{serial: W, pose: {POSE}}}",
    )
    path.write_bytes(text.encode("utf-8-sig"))
    assert not missing_calibration(settings, REAL)
    swapped = REAL.model_copy(update={"external": REAL.wrist, "wrist": REAL.external})
    assert "is E, not W" in missing_calibration(settings, swapped)
    save_calibration(path, stored := load_calibration(settings, REAL))
    assert load_calibration(settings, REAL) == stored
    assert (settings.home / "calibration.yml.previous").read_bytes() == text.encode("utf-8-sig")


def test_the_pools_grow_with_the_pictures_and_real_cameras_need_real_time(cameras, tmp_path):
    cameras("{backend: realsense, size: [1280, 720], external: {serial: E}, wrist: {serial: W}}")
    camera = dataflow_for(Settings(rig=tmp_path / "rig.yml"), {})["nodes"][0]
    assert int(camera["shared_memory_pool_size"][:-2]) * 1e6 > 16 * 2 * 7 * 1280 * 720
    with pytest.raises(CarryOnError, match="--clock realtime"):
        dataflow_for(Settings(rig=tmp_path / "rig.yml", clock="lockstep"), {})


def test_each_node_is_wired_to_the_rigs_own_cameras(cameras, tmp_path):
    cameras("{hand: {link: flange}, external: {depth: false}}")
    nodes = {node["id"]: node for node in dataflow_for(Settings(rig=tmp_path / "rig.yml"), {})["nodes"]}
    own, overviews = (
        ["hand_image", "hand_depth", "external_image"],
        ["shield_left_depth", "shield_right_depth"],
    )
    assert nodes["camera"]["outputs"] == own + overviews and {*overviews} < nodes["shield"]["inputs"].keys()
    assert nodes["recorder"]["inputs"]["hand_depth"] == {"source": "camera/hand_depth", "queue_size": 40}
    assert {name for name in nodes["vla"]["inputs"] if "_" in name} == set(own)
