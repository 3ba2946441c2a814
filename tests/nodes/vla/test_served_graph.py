"""The whole graph, with the policy behind a server or in a user's file."""

import numpy as np
import pytest
from scipy.spatial.transform import Rotation
from support import policy_servers
from support.driving import CHECKOUT, answer
from support.policy_kit import written

from carryon.bench.served.adapter import PRESET, policy_inputs
from carryon.episodes.reader import Episode
from carryon.episodes.truth import read_truth
from carryon.nodes.vla.builtin.policy import BuiltInPolicy
from carryon.robot.kinematics import fr3_chain, solve_joints
from carryon.robot.model import SERVO_LAG_S
from carryon.sim.scoring import placed

pytestmark = pytest.mark.slow


PROMPT = "Put the carrot  in the BOWL, please."


def as_deltas(poses, state):
    """Steps from where the arm will come to rest, in LIBERO's units."""
    shift, turn = SERVO_LAG_S * state.tool_velocity.reshape(2, 3)
    rest = Rotation.from_rotvec(turn) * Rotation.from_matrix(state.T_base_tool[:3, :3])
    turns = Rotation.concatenate([rest, Rotation.from_matrix(poses[:, :3, :3])])
    steps = np.diff(poses[:, :3, 3], axis=0, prepend=[state.T_base_tool[:3, 3] + shift])
    return np.hstack([steps / 0.05, (turns[1:] * turns[:-1].inv()).as_rotvec() / 0.5])


def as_joints(poses, state):
    path = [np.array(state.joints)]
    for pose in poses:
        path.append(solve_joints(fr3_chain(), path[-1], pose))
    return np.array(path[1:])


@pytest.mark.parametrize(
    ("actions", "convert", "latency_s"),
    [
        ({"mode": "delta", "scale": [0.05] * 3 + [0.5] * 3, "limit": 1}, as_deltas, 0.2),
        ({"space": "joint"}, as_joints, 0.0),
    ],
    ids=["cartesian-deltas", "absolute-joints"],
)
def test_a_task_succeeds_through_the_openpi_client(tmp_path, actions, convert, latency_s):
    policy, prompts = BuiltInPolicy(), set()
    policy.reset(PROMPT)

    def infer(request):
        prompts.add(request["task_description"])
        frames, state = policy_inputs(request, request)
        poses, gripper = policy.act(frames, state)
        return np.column_stack([convert(poses, state), 2 * gripper - 1]).astype(np.float32)

    changes = {"protocol": "openpi", "replies": 1, "stateful": False, "actions": actions}
    written(tmp_path / "mine.yml", extends=str(PRESET), **changes)
    with policy_servers.openpi(infer) as url:
        rig = written(
            tmp_path / "rig.yml", policy={"backend": "mine.yml", "url": url, "latency_s": latency_s}
        )
        result = answer("run", "--instruction", PROMPT, "--rig", rig)
    episode = Episode(result["episode"])
    assert result["state"] == "succeeded" and placed(read_truth(episode)[-1], "carrot", "bowl")
    assert result["recoveries"] == 0 and PROMPT in prompts
    assert episode["proposed/latency"].max() == pytest.approx(latency_s)
    proposed, released = episode["proposed/joints"][:, 0], episode["released/joints"][:, 0]
    unchanged = np.isclose(proposed, released, atol=1e-9).all(axis=1)
    assert unchanged.mean() > 0.7 if convert is as_joints else np.isnan(proposed).all()


def test_without_its_server_a_task_asks_for_help_with_the_reason_and_nothing_moves(monkeypatch):
    with policy_servers.openpi(lambda _: None) as url:
        monkeypatch.setenv("CARRYON_POLICY", f"openpi-droid@{url}")
    result = answer("run", "--instruction", PROMPT, exit_code=1)
    assert result["state"] == "needs_human" and "cannot be reached" in result["reason"]
    assert np.ptp(Episode(result["episode"])["state/joints"], axis=0).max() < 1e-3


def test_the_example_class_runs_from_one_variable(monkeypatch):
    monkeypatch.chdir(CHECKOUT)
    monkeypatch.setenv("CARRYON_POLICY", "examples/my_policy.py:Wave")
    result = answer("run", "--instruction", "wave", "--timeout", 3, exit_code=1)
    travel = np.ptp(Episode(result["episode"])["state/T_base_tool"][:, :3, 3], axis=0)
    assert travel == pytest.approx([0, 0.1, 0], abs=0.01)


@pytest.mark.extras
def test_the_benchmark_runs_behind_vla_evals_server_with_the_delay_on_the_loop():
    (row, _) = answer("bench", "served", "--variant", "delayed", "--episodes", 1)["rows"]
    assert (row["failures"], row["stalled"]) == (0, 0) and row["latency_s"] == pytest.approx(0.25)
