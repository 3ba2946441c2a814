import numpy as np
import pytest

from carryon.errors import CarryOnError
from carryon.geometry import pointing_down
from carryon.messages.control import Directive
from carryon.messages.rig import State
from carryon.nodes.vla.runner import PolicyRunner
from carryon.robot.model import HOME

HERE = np.array([0.4, 0.0, 0.3])


def line(step=0.01, length=12):
    return np.array([pointing_down(HERE + np.array([step * (i + 1), 0, 0])) for i in range(length)])


class Canned:
    def __init__(self, poses=None, gripper=None):
        self.poses = line() if poses is None else poses
        self.gripper = np.zeros(len(self.poses)) if gripper is None else gripper
        self.instructions, self.steps = [], []

    def reset(self, instruction):
        self.instructions.append(instruction)
        if instruction == "dance":
            raise CarryOnError("cannot dance")

    def act(self, frames, state):
        self.steps.append(state.step)
        return self.poses, self.gripper


def run(runner, step, epoch=1, owner="policy", instruction="go", trial=0):
    state = State(
        trial=trial,
        step=step,
        joints=HOME,
        joint_velocities=np.zeros(7),
        T_base_tool=pointing_down(HERE),
        gripper_width=0.08,
        gripper_closed=False,
        grasping=False,
    )
    proposal = runner.step(None, state, Directive(epoch=epoch, owner=owner, instruction=instruction))
    assert (proposal.trial, proposal.step, proposal.epoch) == (trial, step, epoch)
    return proposal


def test_it_infers_at_once_then_on_schedule_and_proposes_the_rest_in_between():
    runner = PolicyRunner(policy := Canned())
    proposals = [run(runner, step) for step in range(3, 12)]
    assert policy.steps == [3, 6, 10] and policy.instructions == ["go"]
    assert [len(p.poses) for p in proposals] == [12, 11, 10, 12, 11, 10, 9, 12, 11]
    assert np.array_equal(proposals[2].poses, policy.poses[2:])


def test_a_skipped_step_or_a_short_chunk_brings_inference_forward():
    runner = PolicyRunner(policy := Canned())
    for step in (2, 5, 7, 9):
        run(runner, step)
    assert policy.steps == [2, 7]
    runner = PolicyRunner(Canned(line(length=1)))
    assert all(len(run(runner, step).poses) == 1 for step in range(8))


def test_it_holds_for_other_owners_and_resets_at_a_new_epoch_or_trial():
    runner = PolicyRunner(policy := Canned())
    run(runner, 0)
    assert len(run(runner, 1, epoch=2, owner="recovery").poses) == 0
    assert len(run(runner, 3, epoch=3, instruction="again").poses) == 12
    assert len(run(runner, 0, epoch=3, instruction="anew", trial=1).poses) == 12
    assert policy.instructions == ["go", "again", "anew"]


def test_a_refused_instruction_never_moves_and_keeps_its_reason():
    runner = PolicyRunner(policy := Canned())
    run(runner, 0)
    for step in range(1, 12):
        proposal = run(runner, step, epoch=2, instruction="dance")
        assert len(proposal.poses) == 0 and proposal.reason == "cannot dance"
    assert policy.steps == [0]
    assert len(run(runner, 12, epoch=3).poses) == 12


@pytest.mark.parametrize(
    ("poses", "gripper", "cause"),
    [
        (line() * np.nan, None, "NaN"),
        (line(), np.full(12, np.inf), "NaN"),
        (line()[None], np.zeros(12), "batch dimension"),
        (np.zeros((12, 7)), None, "action layout"),
        (np.zeros((0, 4, 4)), None, "shape"),
        ([[1, 2], [3]], None, "not arrays of numbers"),
        (line(0.15), None, "scale too large"),
        (line(10 * 0.005), None, "1.0 m/s"),
        (HOME + np.outer(range(12), [10 * 0.025, 0, 0, 0, 0, 0, 0]), None, "5.0 rad/s"),
        (np.array([pointing_down((0.01, 0, 0))]), None, "deltas"),
        (line().swapaxes(1, 2), None, "transposed"),
        (np.array([pointing_down(HERE, 2.0)]), None, "rotation convention"),
        (line(), np.full(12, 255.0), "gripper"),
    ],
)
def test_bad_actions_hold_the_arm_until_good_ones_come(poses, gripper, cause):
    runner = PolicyRunner(policy := Canned(poses, gripper))
    for step in (0, 1):
        proposal = run(runner, step)
        assert len(proposal.poses) == len(proposal.gripper) == 0 and cause in proposal.reason
    policy.poses, policy.gripper = line(), np.ones(12)
    proposal = run(runner, 2)
    assert len(proposal.poses) == 12 and not proposal.reason
