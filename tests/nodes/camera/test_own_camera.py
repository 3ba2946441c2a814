from contextlib import closing

import numpy as np
import pytest
from support import made_up
from support.driving import CHECKOUT, until

from carryon.config.cameras import CamerasConfig
from carryon.config.rig import load_rig
from carryon.config.settings import Settings
from carryon.errors import CarryOnError
from carryon.nodes.camera.devices.own_camera import OwnCamera
from carryon.nodes.camera.free_running import FreeRunningCameras
from carryon.world.calibration.arm_model import arm_model

EXAMPLE = CHECKOUT / "examples" / "my_camera.py"


def test_the_example_gives_frames_as_its_own_text_sets_it_up(tmp_path):
    section = EXAMPLE.read_text().split("\n\n")[1].replace("my_camera.py", str(EXAMPLE))
    (tmp_path / "rig.yml").write_text(section + "\n  webcam: {depth: false}")
    cameras = FreeRunningCameras.open(Settings(), load_rig(tmp_path / "rig.yml").cameras, arm_model(True))
    cameras.hear("state", made_up.state(0))
    frames = cameras.answer(made_up.state(0))
    above, webcam = frames.views
    assert not frames.fault and list(frames.cameras) == ["above", "webcam"]
    assert np.allclose(above.T_base_camera @ (0, 0, above.depth[0, 0], 1), (0.45, 0, 0, 1), atol=1e-6)
    assert webcam.rgb.shape == (240, 320, 3) and not webcam.depth.size


def own(tmp_path, read):
    (tmp_path / "own.py").write_text(
        "import time, numpy as np\nrgb, depth = np.zeros((4, 6, 3), 'u1'), np.ones((4, 6))\n"
        f"class Own:\n    calls = 0\n    def read(self):\n"
        f"        self.calls += 1; time.sleep(0.01)\n        return {read}"
    )
    return OwnCamera("zed", CamerasConfig(backend=f"{tmp_path}/own.py:Own", zed={}))


@pytest.mark.parametrize(
    ("read", "message"),
    [
        ("rgb, depth.astype('u2'), np.eye(3), time.monotonic()", "metres as floats"),
        ("rgb, None, np.eye(3), time.monotonic()", "depth: false"),
        ("np.zeros((4, 6, 4), 'u1'), depth, np.eye(3), time.monotonic()", r"shape \(H, W, 3\)"),
        ("rgb, depth, np.eye(3), time.time()", "time.monotonic"),
    ],
)
def test_an_unusable_picture_is_named_at_the_start(tmp_path, read, message):
    with pytest.raises(CarryOnError, match=f"zed camera.*{message}"):
        own(tmp_path, read)


def test_reading_goes_on_after_an_error(tmp_path):
    with closing(own(tmp_path, "rgb, depth * (1 / (self.calls - 2)), np.eye(3), time.monotonic()")) as camera:
        until(lambda: camera.received > 2)
        assert camera.newest(np.inf).depth[0, 0] > 0
