import numpy as np
import pytest
from scipy.optimize import minimize

from carryon.bench.safety.barrier import enclosing_ellipsoid, gap, least_change
from carryon.bench.safety.scenes import CONDITIONS, safety_trial
from carryon.bench.speed.steps import drive, timed_world
from carryon.bench.speed.verdicts import Kernels, Open3D
from carryon.sim.physics import Simulation


@pytest.mark.parametrize("condition", CONDITIONS)
def test_a_scene_is_set_by_its_seed_and_starts_without_contact(condition):
    trial = safety_trial(condition, 1)
    assert trial == safety_trial(condition, 1) != safety_trial(condition, 2)
    assert condition.endswith("unseen") or bool(trial.world.obstacles[0].keyframes) == condition.endswith(
        "moving"
    )
    simulation = Simulation(trial.world, 1)
    simulation.advance(0.2)
    assert not simulation.truth(0).collisions


def test_both_timed_variants_reach_the_same_verdicts():
    world, ends = timed_world(0, 256, 256)
    exact = world.sensors.model_copy(
        update={"calibration_shift": 0.0, "calibration_turn": 0.0, "flying_pixels": 0.0}
    )
    jobs = [job for *_, job in drive(world.model_copy(update={"sensors": exact}), ends, 0)][::3]
    ours, theirs = (np.array([*map(checker.is_clear, jobs)]) for checker in (Kernels(), Open3D()))
    assert 0.1 < ours.mean() < 0.9 and np.mean(ours == theirs) >= 0.85


def test_the_barriers_geometry_and_programme():
    random = np.random.default_rng(0)
    directions = random.normal(size=(300, 3))
    surface = directions / np.linalg.norm(directions, axis=1, keepdims=True) * (0.3, 0.1, 0.05)
    ellipsoid = enclosing_ellipsoid(surface)
    np.testing.assert_allclose(np.sqrt(np.diag(ellipsoid[1])), (0.3, 0.1, 0.05), rtol=0.06)
    ball = np.array([0.3, 0.3, 0.0]), 0.1**2 * np.eye(3)
    nearest = np.linalg.norm(surface - ball[0], axis=1).min() - 0.1
    assert gap(ball, ellipsoid)[1] == pytest.approx(nearest, abs=0.01)
    normals, shortfalls = random.normal(size=(3, 3)), random.uniform(-0.5, 1, 3)
    limits = {"type": "ineq", "fun": lambda x: normals @ x - shortfalls}
    expected = minimize(lambda x: x @ x, np.zeros(3), constraints=limits).x
    np.testing.assert_allclose(least_change(normals, shortfalls), expected, atol=1e-3)
