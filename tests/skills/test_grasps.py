import made_up
import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from carryon.nodes.recovery.grasps import grasp_candidates
from carryon.nodes.recovery.parameters import SkillParameters

NOTHING = np.empty((0, 3))


@given(st.floats(-np.pi, np.pi))
def test_the_best_grasp_closes_across_the_middle_of_a_long_object(yaw):
    turn = Rotation.from_euler("z", yaw)
    points = turn.apply(made_up.box("bar", (0, 0, 0.015)).points) + np.array([0.5, 0.1, 0])
    best = grasp_candidates(points, NOTHING, SkillParameters())[0]
    assert abs(best.pose[:3, 1] @ turn.apply([1, 0, 0])) < 0.15
    assert np.linalg.norm(best.pose[:2, 3] - (0.5, 0.1)) < 0.005


def test_the_fingers_avoid_a_neighbour():
    cube = made_up.box("cube", (0.5, 0, 0.02), (0.02, 0.019, 0.02)).points
    wall = made_up.box("wall", (0.5, 0.05, 0.03), (0.05, 0.01, 0.03)).points
    assert abs(grasp_candidates(cube, NOTHING, SkillParameters())[0].pose[1, 1]) > 0.9
    assert abs(grasp_candidates(cube, wall, SkillParameters())[0].pose[0, 1]) > 0.9


def test_what_is_wider_than_the_hand_has_no_grasp():
    assert not grasp_candidates(
        made_up.box("crate", (0.5, 0, 0.05), (0.06,) * 3).points, NOTHING, SkillParameters()
    )
