"""Makes perfect depth look like a stereo camera's: noisy, and with holes of zero."""

from functools import cache

import numpy as np

from carryon.conventions import Floats32
from carryon.sim.world import Sensors

_MAX_RANGE = 4.0
_EDGE_JUMP = 0.03
_WINDOWS = 1 << 18


@cache
def _noise_bank(pixels: int) -> tuple[Floats32, Floats32]:
    """Normal and uniform numbers. A random window on them costs far less than drawing afresh."""
    random = np.random.default_rng(0)
    return random.standard_normal(pixels + _WINDOWS, np.float32), random.random(pixels + _WINDOWS, np.float32)


def degrade(depth: Floats32, sensors: Sensors, random: np.random.Generator) -> None:
    """Changes `depth` in place."""
    height, width = depth.shape
    normal, uniform = (
        bank[random.integers(_WINDOWS) :][: depth.size].reshape(depth.shape)
        for bank in _noise_bank(depth.size)
    )
    edges, jump = np.zeros(depth.shape, bool), _EDGE_JUMP * depth
    edges[:, 1:] = np.abs(depth[:, 1:] - depth[:, :-1]) > jump[:, 1:]
    edges[1:] |= np.abs(depth[1:] - depth[:-1]) > jump[1:]
    holes = edges & (uniform < sensors.edge_holes)
    holes |= (uniform < sensors.speckle_holes) | (depth < sensors.min_range) | (depth > _MAX_RANGE)
    for row, column, size in random.random((sensors.patch_holes, 3)).tolist():
        radius = 1 + int(size * 0.02 * (height - 50))
        top, left = int(row * (height - 2 * radius)), int(column * (width - 2 * radius))
        holes[top : top + 2 * radius + 1, left : left + 2 * radius + 1] |= _disc(radius)
    depth += normal * (depth * depth * (0.75 * sensors.depth_noise) + 0.25 * sensors.depth_noise)
    depth[holes] = 0


@cache
def _disc(radius: int) -> np.typing.NDArray[np.bool_]:
    span = np.arange(-radius, radius + 1)
    return np.less_equal(np.hypot(span, span[:, None]), radius)
