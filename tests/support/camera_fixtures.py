import pytest

from carryon.config.cameras import CamerasConfig
from carryon.sim.calibration import NOISE, simulate, staged_world
from carryon.sim.physics import Simulation
from carryon.sim.rendering import Cameras
from carryon.sim.world import load_world


@pytest.fixture(scope="session")
def session():
    return simulate(staged_world(0, depth_noise=NOISE), 0)


@pytest.fixture(scope="session")
def lunch():
    """The default scene's first frames, with the arm in its true shape."""
    world = load_world("lunch", 0)
    cameras = Cameras(world, 0, CamerasConfig(size=(320, 240)), visual=True)
    frames = cameras.capture(Simulation(world, 0).truth(0))
    cameras.close()
    return frames
