import numpy as np
import pytest
from support import made_up

from carryon.messages.control import Proposal
from carryon.nodes.vla.steady_grip import SteadyGrip


@pytest.mark.parametrize("horizon", [1, 8])
@pytest.mark.parametrize(
    ("asked", "executed"),
    [
        ("0011111011100111", "0011111111111111"),
        ("0011111000000011", "0011111110000011"),
    ],
)
def test_a_flicker_opens_nothing_and_a_release_comes_two_steps_late(asked, executed, horizon):
    grip, commands, done = SteadyGrip(), np.array([float(digit) for digit in asked]), "0"
    for step in range(len(asked)):
        state = made_up.state(step, gripper_closed=done[-1] == "1")
        done += f"{grip.filter(Proposal(gripper=commands[step : step + horizon]), state).gripper[0]:.0f}"
    assert done[1:] == executed


def test_an_open_hand_ignores_a_command_that_its_chunk_takes_back():
    for asked, first in (([1.0, 0, 0, 0], 0), ([1.0, 0, 1, 1], 1), ([1.0], 1)):
        assert SteadyGrip().filter(Proposal(gripper=np.array(asked)), made_up.state(5)).gripper[0] == first
