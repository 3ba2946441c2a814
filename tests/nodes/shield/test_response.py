import numpy as np
import pytest

from carryon.conventions import PERIOD_S
from carryon.messages.rig import State
from carryon.nodes.shield.map.response import Response
from carryon.robot.body import fr3_body
from carryon.robot.kinematics import fr3_chain


def drive(rate, shake=0.0):
    """Fits a controller that is integrated in small steps."""
    response, random = Response(fr3_chain(), fr3_body()), np.random.default_rng(0)
    joints, velocities, start = np.zeros(7), np.zeros(7), np.zeros(7)
    for step in range(40):
        state = State(
            time=step * PERIOD_S,
            joints=joints + random.normal(0, shake, 7),
            joint_velocities=velocities,
            T_base_tool=np.eye(4),
            gripper_width=0.0,
            gripper_closed=False,
            grasping=False,
        )
        response.observe(state)
        set_point = start + random.uniform(-0.03, 0.05, 7)
        response.executing(state, start, set_point)
        for goal in np.linspace(start, set_point, 200):
            velocities = velocities + (rate**2 * (goal - joints) - 2 * rate * velocities) * PERIOD_S / 200
            joints = joints + velocities * PERIOD_S / 200
        start = set_point
    return response


@pytest.mark.parametrize("rate", [6.0, 12.25, 40.0, 120.0])
def test_the_rate_of_any_controller_is_found(rate):
    response = drive(rate)
    assert response.rate == pytest.approx(rate, rel=0.1)
    assert response.errors.max() < 0.003


def test_the_error_follows_the_noise():
    assert drive(40.0, shake=0.005).errors[-1] > 0.004
