"""A camera of your own. In the rig's file:

cameras:
  backend: my_camera.py:TableCamera
  above: {options: {height: 1.2}, pose: {position: [0.45, 0, 1.2], quaternion_wxyz: [0, 1, 0, 0]}}

This one makes up an empty table. For a ZED, open the SDK in `__init__`, and grab and retrieve in `read`.
"""

import time

import numpy as np
from numpy.typing import NDArray


class TableCamera:
    def __init__(self, height: float = 1.0) -> None:
        self._height = height

    def read(self) -> tuple[NDArray[np.uint8], NDArray[np.float32] | None, NDArray[np.float64], float]:
        """Waits for the next picture. Depth is in metres, pixel for pixel with the colour, or None."""
        time.sleep(1 / 30)
        rgb = np.full((240, 320, 3), 128, np.uint8)
        depth = np.full((240, 320), self._height, np.float32)
        intrinsics = np.array([[300.0, 0, 159.5], [0, 300, 119.5], [0, 0, 1]])
        captured = time.monotonic() - 0.02  # the moment of exposure
        return rgb, depth, intrinsics, captured
