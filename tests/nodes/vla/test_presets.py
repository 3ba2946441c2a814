import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation
from support.policy_kit import RED, marked_frames, own_preset, state_at, written

from carryon.config.preset import ROTATION_WIDTHS, ImageSpec, Preset, load_preset
from carryon.config.rig import load_rig
from carryon.errors import CarryOnError
from carryon.nodes.vla.backends import make_runner
from carryon.nodes.vla.served.actions import to_chunk
from carryon.nodes.vla.served.observations import observe, picture
from carryon.robot.model import HOME

GRIPPER = {"open": 0, "closed": 1}
LIBERO_READINGS = [  # joints, and robosuite's position and quaternion (xyzw) at them, in LIBERO-Spatial
    (
        [0, -0.16104, 0, -2.4446, 0, 2.22675, 0.7854],
        [-0.20846, 0, 1.17328],
        [0.9996, 0.00025, -0.0284, -1e-5],
    ),
    (
        [-0.00348, -0.05696, -0.0393, -2.0735, 0.13253, 1.81033, 0.4139],
        [-0.16791, 0.00233, 1.25828],
        [0.98264, 0.14082, -0.08746, -0.08326],
    ),
]


def preset_with(frame=None, states=None, **actions):
    actions = {"space": "cartesian", "rate_hz": 20, "gripper": GRIPPER} | actions
    return Preset(protocol="openpi", prompt="prompt", actions=actions, frame=frame or {}, states=states or {})


def travel(chunk, state):
    return chunk.targets[:, :3, 3] - state.T_base_tool[:3, 3]


@pytest.mark.parametrize(("joints", "position", "quaternion"), LIBERO_READINGS)
def test_the_libero_state_is_what_libero_reports_at_the_same_joints(joints, position, quaternion):
    states = observe(load_preset("openpi-libero"), "", marked_frames(), state_at(joints)).states
    *axis, w = quaternion
    turn = 2 * np.arccos(w) * np.divide(axis, np.linalg.norm(axis))  # above π, as in its training data
    assert states["observation/state"][:3] == pytest.approx(position, abs=2e-4)
    assert states["observation/state"][3:6] == pytest.approx(turn, abs=2e-3)


def test_a_libero_turn_is_about_the_worlds_axes_and_leaves_the_effector_in_place():
    state = state_at()
    (target,) = to_chunk(load_preset("openpi-libero"), [0, 0, 0, 0, 0, 1, -1], state).targets
    turn = Rotation.from_matrix(target[:3, :3] @ state.T_base_tool[:3, :3].T).as_rotvec()
    assert turn == pytest.approx([0, 0, 0.145]) and target[:3, 3] == pytest.approx(state.T_base_tool[:3, 3])


@pytest.mark.parametrize(
    ("mode", "expected"),
    [("delta", [1, 2, 3, 4, 5]), ("delta_from_start", [1] * 5), ("velocity", [0.05, 0.1, 0.15, 0.2, 0.25])],
)
def test_five_equal_actions_mean_what_the_preset_says(mode, expected):
    state, actions = state_at(), np.tile([0, 0.01, 0, 0, 0, 0, 0, 0], (5, 1))
    cartesian = to_chunk(preset_with(mode=mode), actions[:, :7], state)
    assert travel(cartesian, state) == pytest.approx(np.outer(expected, (0, 0.01, 0)))
    joints = to_chunk(preset_with(mode=mode, space="joint"), actions, state).targets
    assert joints - HOME == pytest.approx(np.outer(expected, actions[0, :7]))


@pytest.mark.parametrize(
    ("changes", "direction"),
    [
        ({"axes": "effector"}, (0, -1, -1)),
        ({"frame": {"base_rpy": (0, 0, np.pi / 2), "base_at": (1, 2, 3)}}, (1, 0, 1)),
        ({"axes": "effector", "frame": {"effector_rpy": (0, 0, np.pi / 2)}}, (-1, 0, -1)),
    ],
)
def test_a_delta_runs_along_the_policys_own_axes(changes, direction):
    state = state_at()
    chunk = to_chunk(preset_with(mode="delta", **changes), [[0, 0.01, 0.01, 0, 0, 0, 0]], state)
    assert travel(chunk, state)[0] == pytest.approx(np.multiply(direction, 0.01), abs=1e-6)


triples = st.tuples(*[st.floats(-0.5, 0.5)] * 3)


@given(st.sampled_from(list(ROTATION_WIDTHS)), triples, triples, triples, triples)
def test_a_policy_that_echoes_its_state_as_an_absolute_target_stands_still(form, at, rpy, turn, wrist):
    frame = {"base_at": at, "base_rpy": rpy, "effector_at": rpy, "effector_rpy": turn}
    preset = preset_with(frame, {"s": ["position", form, "zero"]}, mode="absolute", rotation=form)
    state = state_at(HOME + np.pad(wrist, (4, 0)))
    echo = observe(preset, "", marked_frames(8, 8), state).states["s"]
    assert to_chunk(preset, echo, state).targets[0] == pytest.approx(state.T_base_tool, abs=1e-6)


@pytest.mark.parametrize(
    ("form", "values"),
    [
        ("rpy", [0, 0, 0.3]),
        ("quaternion_xyzw", [0, 0, np.sin(0.15), np.cos(0.15)]),
        ("quaternion_wxyz", [np.cos(0.15), 0, 0, np.sin(0.15)]),
        ("rot6d", [np.cos(0.3), np.sin(0.3), 0, -np.sin(0.3), np.cos(0.3), 0]),
    ],
)
def test_every_format_gives_the_same_turn(form, values):
    state = state_at()
    (target,) = to_chunk(preset_with(mode="delta", rotation=form), [0, 0, 0, *values, 0], state).targets
    assert target[:3, :3] == pytest.approx(
        Rotation.from_euler("z", 0.3).as_matrix() @ state.T_base_tool[:3, :3]
    )


@given(st.floats(2, 100), st.integers(1, 12))
def test_any_rate_keeps_the_speed_and_the_end(rate_hz, length):
    state, actions = state_at(), np.tile([0.03, 0, 0, 0, 0, 0, 0], (length, 1))
    along = travel(to_chunk(preset_with(mode="velocity", rate_hz=rate_hz), actions, state), state)[:, 0]
    assert along[:-1] == pytest.approx(0.03 * 0.05 * np.arange(1, len(along)))
    assert along[-1] == pytest.approx(0.03 * length / rate_hz, abs=1e-6)


@pytest.mark.parametrize(
    ("actions", "reply", "cause"),
    [
        ({"mode": "delta"}, np.tile([0.15, 0, 0, 0, 0, 0, 0], (5, 1)), "scale too large"),
        ({"mode": "absolute"}, [[0.01, 0, 0, 0, 0, 0, 0]], "deltas"),
        ({"mode": "absolute", "space": "joint"}, [[*np.degrees(HOME), 0]], "degrees"),
        ({"mode": "delta", "rotation": "quaternion_xyzw"}, np.zeros((1, 8)), "unit length"),
        ({"mode": "delta"}, np.zeros((1, 5, 7)), "batch dimension"),
        ({"mode": "delta"}, np.zeros((0, 7)), "shape"),
        ({"mode": "delta"}, np.zeros((1001, 7)), "1000"),
        ({"mode": "delta"}, [["0"] * 7], "not arrays of numbers"),
        ({"mode": "delta"}, None, "not arrays of numbers"),
        ({"mode": "delta"}, [[0, 0, 0, 0, 0, 0, -1]], "gripper"),
    ],
)
def test_actions_that_the_preset_cannot_mean_are_refused(actions, reply, cause):
    with pytest.raises(CarryOnError, match=cause):
        to_chunk(preset_with(**actions), reply, state_at())


def test_turning_the_policys_picture_leaves_the_geometry_alone(tmp_path):
    images = {"observation/image": {"rotate": 180, "mirror": False}}
    frames, preset = marked_frames(), own_preset(tmp_path, images=images, states={"d": "external_depth"})
    sent = observe(preset, "", frames, state_at())
    assert tuple(sent.images["observation/image"][-10, -10]) == RED
    assert tuple(frames.external.rgb[10, 10]) == RED and frames.external.depth[10, 10] == 0.5
    assert np.array_equal(sent.states["d"], frames.external.depth)


@pytest.mark.parametrize(
    ("spec", "shape", "red_share", "black_share"),
    [
        ({"crop": (0, 0, 0.5, 0.5)}, (50, 100), 1, 0),
        ({"crop": (0.25, 0, 1, 1), "rotate": 90}, (150, 100), 1 / 6, 0),
        ({"size": (80, 80)}, (80, 80), 1 / 8, 1 / 2),
        ({"size": (80, 40), "fit": "stretch"}, (40, 80), 1 / 4, 0),
        ({"crop": (0.25, 0, 1, 1), "size": (80, 80), "fit": "crop"}, (80, 80), 1 / 8, 0),
    ],
)
def test_crop_turn_and_fit(spec, shape, red_share, black_share):
    image = picture(marked_frames(200, 100).external.rgb, ImageSpec(camera="external", **spec))
    assert image.shape[:2] == shape
    assert (image[..., 0] > 192).mean() == pytest.approx(red_share, abs=0.01)
    assert (image.sum(2) == 0).mean() == black_share


def test_a_preset_extends_a_file_beside_it_and_another_mode_drops_the_old_scale(tmp_path):
    written(tmp_path / "lab.yml", extends="openpi-libero", images={"observation/wrist_image": "remove"})
    preset = own_preset(tmp_path, "lab.yml", actions={"mode": "delta_from_start"})
    assert list(preset.images) == ["observation/image"] and preset.actions.gripper.open == -1
    assert preset.actions.scale == (1,) and preset.actions.limit is None


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"extends": "openpi-libro"}, "Did you mean 'openpi-libero'"),
        ({"extends": "mine.yml"}, "circle"),
        ({"extends": "gone.yml"}, "Cannot read"),
        ({"actions": {"rate": 10}}, "actions.rate: unknown key. Did you mean 'rate_hz'"),
        ({"actions": {"mode": "relative"}}, "actions.mode.*delta_from_start"),
        ({"actions": {"scale": [1, 2]}}, "one number, or 6"),
        ({"actions": {"gripper": None}}, "actions.gripper"),
        ({"actions": {"gripper": {"open": 1}}}, "must differ"),
        ({"actions": {"rotation": "quaternion"}}, "quaternion_xyzw"),
        ({"frame": {"base_rpy": [0, 0, 90]}}, "radians"),
        ({"images": {"a": {"camera": "wrist", "crop": [0, 0, 224, 224]}}}, "images.a.crop"),
        ({"states": {"prompt": "joints"}}, "used twice"),
        ({"images": None}, "images: Input should be a valid dictionary"),
        ({"images": {"observation/wrist": "remove"}}, "images.observation/wrist"),
        ({"replies": 4}, "only for the protocol vla-eval"),
    ],
)
def test_a_bad_preset_names_its_key(tmp_path, changes, message):
    with pytest.raises(CarryOnError, match=message):
        own_preset(tmp_path, **changes)


def test_a_rigs_files_lie_beside_it_and_one_variable_names_preset_and_server(tmp_path):
    rig = written(tmp_path / "rig.yml", policy={"backend": "mine.yml", "url": "ws://127.0.0.1:1"})
    assert load_rig(rig).policy.backend == str(tmp_path / "mine.yml")
    policy = load_rig(rig, policy="openpi-droid@ws://127.0.0.1:2/a@b").policy
    assert (policy.backend, policy.url) == ("openpi-droid", "ws://127.0.0.1:2/a@b")
    assert load_rig(rig, policy="builtin").policy.kind == "builtin"


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        ({"backend": "openpi"}, "policy.backend.*Valid choices.*openpi-droid"),
        ({"url": "ws://127.0.0.1:1"}, "needs a preset"),
        ({"backend": "openpi-droid", "url": "127.0.0.1:1"}, "ws://HOST:PORT"),
        ({"backend": "openpi-droid", "url": "ws://me:secret@127.0.0.1:1"}, "api_key_env"),
        ({"backend": "openpi-droid", "url": "http://127.0.0.1:1"}, "starts with ws://"),
        ({"backend": "openpi-droid", "url": "ws://127.0.0.1:1", "api_key_env": "NO_SUCH_KEY"}, "not set"),
        ({"backend": "gone.py:Mine"}, "there is no file"),
        ({"backend": "fractions:Mine"}, "no attribute 'Mine'"),
        ({"backend": "fractions:Fraction"}, "has no `reset`"),
        ({"backend": "fractions:Fraction", "options": {"colour": 1}}, "colour"),
    ],
)
def test_a_bad_policy_section_stops_the_start(tmp_path, policy, message):
    with pytest.raises(CarryOnError, match=message):
        make_runner(load_rig(written(tmp_path / "rig.yml", policy=policy)), lockstep=True)


def test_a_camera_that_the_rig_lacks_is_named():
    preset = load_preset("openpi-libero").model_copy(update={"states": {"depth": ("left_depth",)}})
    with pytest.raises(CarryOnError, match=r"camera named 'left'\. The rig has external, wrist"):
        observe(preset, "", marked_frames(), state_at())
