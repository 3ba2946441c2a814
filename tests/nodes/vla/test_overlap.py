"""Inference beside execution. Time here is the messages', so a slow machine changes nothing."""

import queue
import threading
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.driving import until
from support.policy_kit import state_at

from carryon.clients.policy_servers import NoAnswerError
from carryon.messages.control import Directive
from carryon.nodes.vla.playback import tool_poses
from carryon.nodes.vla.runner import PolicyRunner, Timing
from carryon.robot.description import load_robot
from carryon.robot.model import HOME

SPEED = 0.01


class Scripted:
    def __init__(self, act):
        self._act = act

    def reset(self, instruction):
        pass

    def act(self, frames, state):
        return self._act(state)


def along_y(state, steps, gripper=0.0):
    poses = np.tile(state.T_base_tool, (len(steps), 1, 1))
    poses[:, 1, 3] += np.cumsum(steps)
    return poses, np.zeros(len(steps)) + gripper


def step(runner, number, state=None, epoch=1):
    return runner.step(
        None, replace(state or state_at(), step=number), Directive(owner="policy", epoch=epoch)
    )


def follow(act, timing, steps=60, moves=lambda number: True):
    """The proposals to an arm that reaches each first target, and the states that they answer."""
    runner, states, proposals = PolicyRunner(Scripted(act), timing), [state_at()], []
    for number in range(steps):
        proposals.append(proposal := step(runner, number, state := states[-1]))
        if len(proposal.poses) and moves(number):
            state = replace(state, T_base_tool=proposal.poses[0], gripper_closed=proposal.gripper[0] > 0.5)
        states.append(state)
    return proposals, states


def speeds(states):
    return np.diff([state.T_base_tool[1, 3] for state in states])


@settings(max_examples=40)
@given(st.integers(0, 10), st.integers(4, 20), st.integers(1, 10))
def test_the_arm_never_stops_turns_back_or_hurries_while_it_waits(latency, length, replan):
    proposals, states = follow(lambda state: along_y(state, [SPEED] * length), Timing(replan, latency))
    assert [len(p.poses) > 0 for p in proposals] == [False] * latency + [True] * (60 - latency)
    assert proposals[-1].latency == pytest.approx(0.05 * latency)
    assert speeds(states)[latency:] == pytest.approx(SPEED * min(length / (2 * latency + 1), 1), rel=0.15)


def test_a_policy_that_sets_off_unannounced_does_not_swing():
    def act(state):
        return along_y(state, [SPEED * (state.step >= 10)] * 12)

    moving = speeds(follow(act, Timing(latency_steps=5))[1])
    assert moving[:15] == pytest.approx(0) and moving[15:] == pytest.approx(SPEED)


def test_an_arm_that_the_shield_holds_is_not_left_behind():
    proposals, states = follow(
        lambda state: along_y(state, [0.016] * 12), Timing(latency_steps=5), moves=lambda number: number < 20
    )
    assert max(p.poses[0, 1, 3] - states[-1].T_base_tool[1, 3] for p in proposals[25:]) < 5.5 * 0.016


def test_the_fingers_get_their_time_to_close_and_do_not_flutter():
    def act(state):
        """It stands; from step 10 it wants to close soon, and to move on eight steps after that."""
        if state.step < 10:
            return along_y(state, [0] * 20)
        if state.gripper_closed:
            return along_y(state, [0] * 8 + [SPEED] * 12, 1)
        wait = 2 if state.step < 14 else 9
        return along_y(state, [0] * (wait + 8) + [SPEED] * (12 - wait), np.arange(20) >= wait)

    _, states = follow(act, Timing(latency_steps=5))
    closed = [state.gripper_closed for state in states]
    assert closed == sorted(closed) and closed[-1]
    assert not speeds(states)[: closed.index(True) + 7].any()


def test_joint_targets_reach_the_shield_with_their_poses():
    joints = HOME + np.outer(np.arange(1, 9), np.full(7, 0.01))
    runner = PolicyRunner(Scripted(lambda _: (joints, np.zeros(8))))
    step(runner, 2)
    proposal = step(runner, 3)
    assert np.array_equal(proposal.joints, joints[1:]) and np.array_equal(
        proposal.poses, tool_poses(load_robot(), joints[1:])
    )


class Remote(Scripted):
    """Answers, with a step along y, only when the test says so."""

    def __init__(self):
        self.asked, self.answers = queue.Queue(), queue.Queue()

    def act(self, frames, state):
        self.asked.put(state.step)
        return along_y(state, [self.answers.get(timeout=60)] * 12)


def first_motion(runner, number, **lease):
    poses = until(lambda: list(step(runner, number, **lease).poses))
    return poses[0][1, 3] - state_at().T_base_tool[1, 3]


@pytest.mark.parametrize("new_epoch", [False, True])
def test_in_real_time_a_step_never_waits_and_a_late_answer_is_dropped(new_epoch):
    runner = PolicyRunner(policy := Remote(), Timing(latency_steps=None, timeout_s=1.0))
    assert not len(step(runner, 0).poses) and policy.asked.get(timeout=60) == 0
    assert not step(runner, 20).reason
    epoch = 1 + new_epoch
    assert ("still busy" if new_epoch else "did not answer within 1 s") in step(
        runner, 21, epoch=epoch
    ).reason
    policy.answers.put(-SPEED)
    until(lambda: len(step(runner, 22, epoch=epoch).poses) or policy.asked.qsize())
    assert policy.asked.get(timeout=60) == 22 and not len(step(runner, 22, epoch=epoch).poses)
    policy.answers.put(SPEED)
    assert first_motion(runner, 23, epoch=epoch) == pytest.approx(SPEED)


def test_in_lockstep_the_wall_clock_changes_no_trajectory():
    def act(state):
        threading.Event().wait(delays.uniform(0, 0.01))
        return along_y(state, SPEED * np.sin(state.step + np.arange(12)))

    delays, timing = np.random.default_rng(0), Timing(latency_steps=3, timeout_s=60)
    first, second = (speeds(follow(act, timing)[1]) for _ in range(2))
    assert np.array_equal(first, second) and first.any()


def test_in_lockstep_a_time_out_is_final_for_its_epoch():
    runner = PolicyRunner(policy := Remote(), Timing(timeout_s=0.05))
    assert "did not answer" in step(runner, 0).reason
    policy.answers.put(SPEED)
    assert all("did not answer" in step(runner, number).reason for number in range(1, 12))
    assert policy.asked.qsize() <= 1


@pytest.mark.parametrize(
    ("failure", "reason"),
    [(NoAnswerError("It is gone."), "It is gone."), (KeyError("x"), "raised KeyError('x')")],
)
def test_in_real_time_a_failed_call_holds_the_arm_until_one_succeeds(failure, reason):
    def act(state):
        if state.step == 2:
            raise failure
        return along_y(state, [SPEED] * 12)

    runner = PolicyRunner(Scripted(act), Timing(latency_steps=None, timeout_s=1.0))
    assert first_motion(runner, 0) == pytest.approx(SPEED)
    until(lambda: reason in step(runner, 2).reason)
    assert not len(step(runner, 3).poses)
    assert first_motion(runner, 6) == pytest.approx(SPEED)
