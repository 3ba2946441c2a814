import os
import subprocess
import sys
from contextlib import closing

import numpy as np
import psutil
import pytest

from carryon.geometry import back_project
from carryon.sim.physics import Simulation
from carryon.sim.rendering import Cameras
from carryon.sim.replay import ReplayCamera
from carryon.sim.scenarios import nominal_world
from carryon.sim.world import Sensors, World, load_world

PERFECT = {"depth_noise": 0, "edge_holes": 0, "speckle_holes": 0, "patch_holes": 0, "flying_pixels": 0}
CENTRE = np.array([0.55, 0.12, 0.1])


def capture(world, seed=0, step=0):
    with closing(Cameras(world, seed)) as cameras:
        return cameras.capture(Simulation(world, seed).truth(step))


def red_cube(**sensors):
    cube = {"name": "cube", "parts": [{"shape": "box", "size": [0.04] * 3}], "position": tuple(CENTRE)}
    return World(obstacles=[{**cube, "colour": (1, 0, 0)}], sensors=Sensors(**sensors))


@pytest.mark.parametrize(("width", "height"), [(256, 256), (640, 480)])
def test_red_pixels_back_project_onto_the_red_cube(width, height):
    for frame in capture(red_cube(width=width, height=height, **PERFECT)).views:
        assert frame.rgb.shape == (height, width, 3)
        points = back_project(frame, *np.nonzero((frame.rgb[..., 0] > 50) & (frame.rgb[..., 1] < 5)))
        assert len(points) > 200
        assert np.abs(np.abs(points - CENTRE).max(1) - 0.04).max() < 3e-4


def test_noise_grows_with_range_and_holes_gather_at_edges():
    clean, noisy = (capture(red_cube(**sensors)).external.depth for sensors in (PERFECT, {}))
    error, holes = noisy - clean, noisy == 0
    near, far = (
        error[~holes & (np.abs(clean - z) < 0.1) & (np.abs(error) < 0.015)].std() for z in (0.95, 1.5)
    )
    assert near == pytest.approx(0.0015, rel=0.15) and far > 1.6 * near
    edges = np.abs(np.diff(clean, axis=1, prepend=clean[:, :1])) > 0.1
    assert holes[edges].mean() > 0.2 and 0.003 < holes[~edges].mean() < 0.03


def test_neighbours_share_noise_and_some_pixels_fly_between_an_edges_sides():
    clean, noisy = (capture(red_cube(**sensors)).external.depth for sensors in (PERFECT, {}))
    error, left = noisy - clean, np.roll(clean, 1, axis=1)
    flat = (noisy > 0) & (np.roll(noisy, 1, axis=1) > 0) & (np.abs(clean - 1) < 0.1) & (np.abs(error) < 0.01)
    assert np.corrcoef(error[flat], np.roll(error, 1, axis=1)[flat])[0, 1] > 0.3
    at_edges = (np.abs(left - clean) > 0.1) & (noisy > 0) & (left > 0)
    between = (noisy - clean)[at_edges] / (left - clean)[at_edges]
    assert 0.01 < np.mean((between > 0.2) & (between < 0.8)) < 0.1


def test_nothing_is_measured_inside_the_minimum_range():
    clean, limited = (capture(red_cube(min_range=limit, **PERFECT)).wrist.depth for limit in (0.02, 0.2))
    assert (clean < 0.2).any() and np.array_equal(limited == 0, clean < 0.2)


def test_calibration_error_changes_the_reported_pose_and_not_the_picture():
    true, wrong = capture(red_cube()), capture(red_cube(calibration_shift=0.01, calibration_turn=0.02))
    for a, b in zip(true.views, wrong.views, strict=True):
        error = np.linalg.inv(a.T_base_camera) @ b.T_base_camera
        assert np.linalg.norm(error[:3, 3]) == pytest.approx(0.01)
        assert np.arccos((np.trace(error) - 2) / 2) == pytest.approx(0.02)
        assert np.array_equal(a.depth, b.depth)


def test_noise_depends_on_the_seed_and_the_step_alone():
    first, again, later, other = (
        capture(red_cube(), *key).wrist.depth for key in ((1, 5), (1, 5), (1, 6), (2, 5))
    )
    assert np.array_equal(first, again)
    assert not np.array_equal(first, later) and not np.array_equal(first, other)


def test_the_two_covered_pots_look_the_same():
    carrot, steak = (capture(load_world(scene, 3)) for scene in ("pot-carrot", "pot-steak"))
    for a, b in zip(carrot.views, steak.views, strict=True):
        # The content's weight sinks the pot by a micrometre, which can flip a pixel on an edge.
        assert ((a.rgb != b.rgb).any(2) | (np.abs(a.depth - b.depth) > 1e-4)).sum() < 10


def test_many_worlds_do_not_leak():
    sizes = []
    for seed in range(80):
        capture(nominal_world(seed)[0])
        sizes.append(psutil.Process().memory_info().rss)
    assert sizes[-1] - sizes[20] < 25e6


def test_the_replay_shows_the_carrot_and_leaves_the_rig_cameras_working():
    world = load_world("lunch-interrupted", 0)
    truth = Simulation(world, 0).truth(0)
    with closing(Cameras(world, 0)) as cameras:
        before = cameras.capture(truth)
        with closing(ReplayCamera(world, 640, 360)) as replay:
            red, green, blue = replay.draw(truth).astype(int).transpose(2, 0, 1)
            assert np.array_equal(cameras.capture(truth).external.rgb, before.external.rgb)
    assert red.shape == (360, 640) and ((red > 1.9 * green) & (green > 4 * blue)).sum() > 100


def test_without_egl_physics_works_and_rendering_says_what_to_install(tmp_path):
    code = """
from carryon.errors import CarryOnError
from carryon.sim import physics, rendering, world
physics.Simulation(world.World(), 0).advance(0.1)
try:
    rendering.check_rendering()
except CarryOnError as error:
    print(error)
"""
    no_drivers = {**os.environ, "__EGL_VENDOR_LIBRARY_FILENAMES": str(tmp_path / "none.json")}
    result = subprocess.run([sys.executable, "-c", code], env=no_drivers, capture_output=True, text=True)
    assert "apt-get install libegl1" in result.stdout and not result.stderr
