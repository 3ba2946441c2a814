import numpy as np
import pytest
from support.stand_in_robot import too_fast

from carryon.nodes.shield.proposers.following import step_toward
from carryon.robot.description import load_robot


@pytest.mark.parametrize("end", [0, 1])
@pytest.mark.parametrize("joint", range(7))
def test_a_path_to_a_joints_end_keeps_the_limits_at_which_the_robot_raises_a_reflex(joint, end):
    robot = load_robot("fr3")
    path, goal = [robot.home.copy()], robot.home.copy()
    goal[joint] = robot.limits[joint, end]
    for _ in range(100):
        path.append(step_toward(robot.chain, path[-1], goal, 10.0))
    velocities = np.diff(path, axis=0) / robot.chain.period
    assert not any(map(too_fast, path[1:], velocities)) and abs(path[-1] - goal).max() < 0.02
    assert too_fast(path[-1], velocities[0])  # as a flat limit would have it arrive
