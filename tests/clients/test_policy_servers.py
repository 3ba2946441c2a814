"""Each shipped preset and its client, over a real socket."""

import contextlib
import socket
import threading
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from support import policy_servers
from support.policy_kit import GREEN, RED, marked_frames, own_preset, state_at
from vla_eval import specs

from carryon.clients.policy_servers import NoAnswerError
from carryon.config.preset import load_preset
from carryon.config.rig import Rig, load_rig
from carryon.config.settings import Settings
from carryon.errors import CarryOnError
from carryon.messages.control import Directive
from carryon.nodes.vla.backends import make_runner
from carryon.nodes.vla.probe import probe
from carryon.nodes.vla.served.policy import ServedPolicy
from carryon.robot.model import HOME

PROMPT = '  Put the "black" bowl {on} the  plate, s\u2019il te plaît.\n'
SERVERS = {
    "openpi-libero": policy_servers.openpi,
    "starvla-libero": policy_servers.starvla,
    "openvla-oft-libero": policy_servers.openvla_oft,
    "vla-eval-libero": policy_servers.vla_eval,
    "gr00t-libero": policy_servers.gr00t,
}
CLOSE_THEN_OPEN = {"openpi-libero": (1, -1), "vla-eval-libero": (1, -1)}
each_protocol = pytest.mark.parametrize("name", SERVERS)


def forward(amount=0.5, length=8):
    return np.tile(np.float32([amount, 0, 0, 0, 0, 0, 1]), (length, 1))


@contextlib.contextmanager
def connected(preset, server, timeout_s=30, api_key=""):
    with server as url:
        policy = ServedPolicy(
            load_preset(preset) if isinstance(preset, str) else preset, url, timeout_s, api_key
        )
        with contextlib.closing(policy.client):
            policy.reset(PROMPT)
            yield policy


def act(policy, **size):
    return policy.act(marked_frames(**size), state_at(gripper_width=0.06))


def advance(policy):
    """The first step along x, as a LIBERO action."""
    return round((act(policy).targets[0] - state_at().T_base_tool)[0, 3] / 0.013, 3)


def request_of(name, server, actions=None, **size):
    requests = []

    def infer(request):
        requests.append(request)
        return forward() if actions is None else actions

    with connected(name, server(infer)) as policy:
        chunk = act(policy, **size)
    (request,) = requests
    return request, chunk


def assert_mirrored(images, side):
    for image, colour in zip(images, (RED, GREEN), strict=True):
        assert image.shape == (side, side, 3) and image.dtype == np.uint8
        assert (
            tuple(image[10, -10]) == colour and tuple(image[10, 10]) == tuple(image[-10, -10]) == (128,) * 3
        )


def test_openpi_libero_is_sent_what_its_example_sends():
    request, _ = request_of("openpi-libero", policy_servers.openpi)
    assert list(request) == ["observation/image", "observation/wrist_image", "observation/state", "prompt"]
    assert_mirrored([request["observation/image"], request["observation/wrist_image"]], 224)
    assert request["prompt"] == PROMPT
    assert request["observation/state"][3:] == pytest.approx([np.pi, 0, 0, 0.03, -0.03], abs=1e-3)


def test_openpi_droid_is_sent_padded_upright_pictures_and_its_velocities_run_at_15_hz():
    actions = np.zeros((15, 8))
    actions[:, 0], actions[:, 1], actions[6:, 7] = 0.3, 1.2, 1
    request, chunk = request_of("openpi-droid", policy_servers.openpi, actions, width=848, height=480)
    keys = "exterior_image_1_left", "wrist_image_left", "joint_position", "gripper_position"
    assert list(request) == [*(f"observation/{key}" for key in keys), "prompt"]
    external, wrist, joints, gripper, _ = request.values()
    assert external.shape == (224, 224, 3) and not external[:49].any() and not external[175:].any()
    assert tuple(external[50, 10]) == RED and tuple(wrist[50, 10]) == GREEN
    assert np.array_equal(joints, HOME) and gripper == pytest.approx([0.25])
    assert chunk.targets[:, :2] - HOME[:2] == pytest.approx(np.outer(np.arange(1, 21) / 20, (0.3, 1.0)))
    assert chunk.gripper.tolist() == [0] * 8 + [1] * 12


def test_starvla_is_sent_one_example_without_a_state():
    request, _ = request_of("starvla-libero", policy_servers.starvla)
    (example,) = request.pop("examples")
    assert request == {"do_sample": False, "use_ddim": True, "num_ddim_steps": 10}
    assert list(example) == ["image", "lang"] and example["lang"] == PROMPT
    assert_mirrored(example["image"], 224)


def test_starvla_takes_a_state_as_a_history_of_one_and_a_data_sets_key(tmp_path):
    changes = {"states": {"state": ["position", "rpy"]}, "constants": {"unnorm_key": "franka"}}
    request, _ = request_of(own_preset(tmp_path, "starvla-libero", **changes), policy_servers.starvla)
    assert request["examples"][0]["state"].shape == (1, 6) and request["unnorm_key"] == "franka"


def test_an_older_starvlas_normalised_actions_are_refused():
    server = policy_servers.starvla(lambda _: forward(), key="normalized_actions")
    with connected("starvla-libero", server) as policy, pytest.raises(CarryOnError, match="normalised"):
        act(policy)


def test_openvla_oft_is_sent_json_with_arrays():
    request, _ = request_of("openvla-oft-libero", policy_servers.openvla_oft)
    assert list(request) == ["full_image", "wrist_image", "state", "instruction"]
    assert_mirrored([request["full_image"], request["wrist_image"]], 256)
    assert request["state"].shape == (8,) and request["instruction"] == PROMPT


def test_vla_eval_is_sent_its_benchmarks_observation():
    request, _ = request_of("vla-eval-libero", policy_servers.vla_eval)
    assert list(request) == ["images", "states", "task_description"]
    assert list(request["images"]) == ["agentview", "wrist"]
    assert_mirrored(request["images"].values(), 256)
    assert request["states"].shape == (8,) and request["task_description"] == PROMPT


@pytest.mark.parametrize("npy", [False, True], ids=["N1.7", "N1.6"])
def test_gr00t_is_sent_nested_batches_of_one(npy):
    request, _ = request_of("gr00t-libero", partial(policy_servers.gr00t, npy=npy))
    assert_mirrored([batch[0, 0] for batch in request["video"].values()], 256)
    assert request["language"] == {"annotation.human.action.task_description": [[PROMPT]]}
    state = np.concatenate(list(request["state"].values()), axis=2)
    openpi_state = request_of("openpi-libero", policy_servers.openpi)[0]["observation/state"]
    assert state.dtype == np.float32 and state[0, 0] == pytest.approx(openpi_state, abs=1e-6)


def test_gr00t_droid_sees_a_second_back_but_never_into_an_earlier_epoch():
    shown = []

    def infer(request):
        shown.append(request["video"]["wrist_image_left"][0, :, 0, 0, 0].tolist())
        assert request["state"]["eef_9d"].shape == (1, 1, 9)
        return {"joint_position": np.tile(HOME, (1, 40, 1)), "gripper_position": np.zeros((1, 40, 1))}

    with policy_servers.gr00t(infer, policy_servers.GR00T_DROID, (-15, 0)) as url:
        runner, blank = (
            make_runner(load_rig(None, policy=f"gr00t-droid@{url}"), True),
            marked_frames(320, 180),
        )
        for step in range(64):
            frames = blank.replacing(wrist=replace(blank.wrist, rgb=np.full((180, 320, 3), step, np.uint8)))
            directive = Directive(owner="policy", epoch=1 + (step >= 50), instruction="go")
            assert not runner.step(frames, state_at(step=step, time=step / 20), directive).reason
    assert shown == [[0, 0], [0, 2], [2, 22], [22, 42], [50, 50], [50, 62]]


@pytest.mark.parametrize(
    ("served", "message"),
    [
        ({"video_steps": (-4, 0)}, r"declares \[-4, 0\], which the preset's history.images"),
        ({"keys": policy_servers.GR00T_DROID}, "declares .*wrist_image_left.* the preset's images"),
    ],
)
def test_a_preset_that_contradicts_gr00ts_modalities_is_refused(served, message):
    with pytest.raises(CarryOnError, match=message):
        request_of("gr00t-libero", partial(policy_servers.gr00t, **served))


def test_joints_in_degrees_with_offsets_go_out_and_come_back(tmp_path):
    frame = {"joint_unit": "degrees", "joint_offsets": [0] * 6 + [-np.pi / 4]}
    actions = {"gripper": {"open": 100, "closed": 0, "threshold": 20}, "rate_hz": 20}
    preset = own_preset(tmp_path, "openpi-droid-joints", frame=frame, actions=actions)
    theirs = np.degrees([*HOME[:6], 0])
    request, chunk = request_of(preset, policy_servers.openpi, np.array([[*theirs + 1, 35], [*theirs, 10]]))
    assert request["observation/joint_position"] == pytest.approx(theirs)
    assert chunk.targets == pytest.approx(np.array([HOME + np.radians(1), HOME]))
    assert (chunk.gripper > 0.5).tolist() == [False, True]


@each_protocol
def test_every_polarity_of_the_gripper_ends_as_one_closes(name):
    actions = forward()
    actions[:3, 6], actions[3:, 6] = CLOSE_THEN_OPEN.get(name, (0, 1))
    _, chunk = request_of(name, SERVERS[name], actions)
    assert chunk.gripper.tolist() == [1] * 3 + [0] * 5
    moved = chunk.targets[:, :3, 3] - state_at().T_base_tool[:3, 3]
    assert moved == pytest.approx(np.outer(np.arange(1, 9), (0.0065, 0, 0)))


@each_protocol
def test_a_servers_error_is_quoted_and_the_next_call_works(name):
    outcomes = [forward()]

    def infer(_):
        if len(outcomes) == 1:
            outcomes.append(None)
            raise RuntimeError("CUDA out of memory\x1b[2J")
        return outcomes[0]

    with connected(name, SERVERS[name](infer)) as policy:
        with pytest.raises(
            CarryOnError, match="Its log" if "oft" in name else "CUDA out of memory"
        ) as caught:
            act(policy)
        assert str(caught.value).isprintable() and "File" not in str(caught.value)
        assert advance(policy) == 0.5


@each_protocol
def test_a_late_reply_never_answers_the_next_request(name):
    amounts, a_began, a_timed_out = iter([-1.0, 0.25]), threading.Event(), threading.Event()

    def infer(_):
        if (amount := next(amounts)) < 0:
            a_began.set()
            a_timed_out.wait()
        return forward(amount)

    with connected(name, SERVERS[name](infer), timeout_s=0.3) as policy:
        while not a_began.is_set():  # on a busy machine, a request may time out before it has arrived
            with pytest.raises(NoAnswerError, match=r"within 0\.3 s"):
                act(policy)
            a_began.wait(5)
        a_timed_out.set()
        policy.timeout_s = 30
        assert advance(policy) == 0.25


@each_protocol
@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        (forward() * [10, 10, 10, 10, 10, 10, 1], "scale too large"),
        (forward(np.nan), "NaN"),
        (np.zeros((8, 32)), "action layout"),
        (forward() * [1, 1, 1, 1, 1, 1, 255], "gripper"),
    ],
    ids=["tenfold", "nan", "wide", "gripper"],
)
def test_bad_actions_are_refused_with_the_likely_cause(name, actions, cause):
    with pytest.raises(CarryOnError, match=cause):
        request_of(name, SERVERS[name], actions)


@each_protocol
def test_a_server_that_accepts_and_stays_silent_times_out(name):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        scheme = {"openvla-oft-libero": "http", "gr00t-libero": "tcp"}.get(name, "ws")
        url = f"{scheme}://127.0.0.1:{listener.getsockname()[1]}"
        with connected(name, contextlib.nullcontext(url), 0.1) as policy, pytest.raises(NoAnswerError):
            act(policy)


def test_an_idle_client_answers_the_servers_pings():
    server = policy_servers.openpi(lambda _: forward(), ping_interval=0.05, ping_timeout=2)
    with connected("openpi-libero", server) as policy:
        act(policy)
        threading.Event().wait(2.5)
        assert advance(policy) == 0.5


def test_in_real_time_a_first_call_at_start_up_warms_the_server():
    requests = []
    with policy_servers.openpi(requests.append) as url:
        config = load_rig(None, policy=f"openpi-libero@{url}").policy
        make_runner(Rig(policy=config), lockstep=True)
        assert not requests
        make_runner(Rig(policy=config), lockstep=False)  # the useless answer doesn't stop the start
        assert len(requests) == 1


def test_it_reconnects_to_a_server_that_comes_late_or_restarts():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        port = reserved.getsockname()[1]
    with connected("openpi-libero", contextlib.nullcontext(f"ws://127.0.0.1:{port}")) as policy:
        for amount in (0.25, 0.75):
            with pytest.raises(NoAnswerError, match=f"127.0.0.1:{port} cannot be reached"):
                act(policy)
            with policy_servers.openpi(lambda _, amount=amount: forward(amount), port=port):
                assert advance(policy) == amount


@pytest.mark.parametrize(
    "reply",
    [
        b"\xc1",
        b"",
        [1, 2],
        {"action": 1},
        {"actions": {b"__ndarray__": 1, b"data": b"12345678", b"dtype": "O"}},
    ],
)
def test_a_reply_in_another_protocol_says_so(reply):
    server = policy_servers.socket_server(lambda _: reply)
    with connected("openpi-libero", server) as policy, pytest.raises(CarryOnError, match="another protocol"):
        act(policy)


def test_the_key_is_sent_and_a_proxy_never_sees_the_pictures(monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for variable in ("http_proxy", "https_proxy", "ws_proxy"):
            monkeypatch.setenv(variable, f"http://127.0.0.1:{closed.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "")
        request_of("openvla-oft-libero", policy_servers.openvla_oft)
        for key in ("sesame", "barley"):
            server = policy_servers.openpi(lambda _: forward(), api_key="sesame")
            refusal = (
                pytest.raises(CarryOnError, match="401") if key == "barley" else contextlib.nullcontext()
            )
            with connected("openpi-libero", server, api_key=key) as policy, refusal:
                assert advance(policy) == 0.5


@pytest.mark.parametrize(("chunk_size", "length"), [(10, 8), (None, 10)])
def test_vla_eval_never_serves_the_rest_of_an_old_chunk(chunk_size, length):
    amounts = iter([0.1, 0.2, 0.3])
    server = policy_servers.vla_eval(lambda _: forward(next(amounts), 10), chunk_size)
    with connected("vla-eval-libero", server) as policy:
        assert [advance(policy), advance(policy)] == [0.1, 0.2]
        assert len(act(policy).targets) == length


def test_a_stateful_vla_eval_model_keeps_its_episode_until_the_next_epoch(tmp_path):
    starts, preset = [], own_preset(tmp_path, "vla-eval-libero", stateful=True)
    with connected(preset, policy_servers.vla_eval(lambda _: forward(), 8, starts=starts)) as policy:
        act(policy)
        act(policy)
        policy.reset("another")
        act(policy)
    assert starts == [0, 8, 0]


@pytest.mark.parametrize(
    ("declared", "key"),
    [
        ({"spec": {"gripper": specs.GRIPPER_CLOSE_NEG}}, "gripper"),
        ({"spec": {"position": specs.POSITION_ABSOLUTE}}, "mode"),
        ({"spec": {"position": specs.POSITION_DELTA}, "params": {"absolute_action": True}}, "mode"),
    ],
)
def test_a_preset_that_contradicts_vla_evals_declaration_is_refused(declared, key):
    server = policy_servers.vla_eval(lambda _: forward(), **declared)
    with connected("vla-eval-libero", server) as policy, pytest.raises(CarryOnError, match=f"actions.{key}"):
        act(policy)


def test_the_probe_tells_a_working_server_from_a_wrong_preset_and_from_none():
    def finding(preset, url):
        found, *_ = probe(load_rig(None, policy=f"{preset}@{url}"), Settings(clock="lockstep"))
        return found

    with policy_servers.openpi(lambda _: forward(length=10)) as url:
        assert (good := finding("openpi-libero", url)).ok and "0.50 s of motion" in good.detail
        assert not (wrong := finding("openpi-droid", url)).ok and "not (H, 8)" in wrong.detail
    assert not (gone := finding("openpi-libero", url)).ok and "Start the server" in gone.fix
