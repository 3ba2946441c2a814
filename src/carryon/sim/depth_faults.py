"""Makes perfect depth look like a stereo camera's: blotchy noise, flying pixels, and holes of zero."""

from functools import cache

import numpy as np
from numba import njit
from scipy.ndimage import gaussian_filter

from carryon.conventions import Floats32
from carryon.sim.world import Sensors

_MAX_RANGE = 4.0
_EDGE_JUMP = 0.03
"""As a share of the depth."""
_MARGIN = 384
_BLOTCH = 2.0
"""Pixels: the standard deviation of the window over which noise is shared."""


@cache
def _noise_bank(height: int, width: int, correlated: float) -> tuple[Floats32, Floats32]:
    """Normal and uniform numbers. A random window on them costs far less than drawing afresh."""
    random, shape = np.random.default_rng(0), (height + _MARGIN, width + _MARGIN)
    smooth = gaussian_filter(random.standard_normal(shape), _BLOTCH, mode="wrap")
    normal = np.sqrt(correlated) * smooth / smooth.std() + np.sqrt(1 - correlated) * random.standard_normal(
        shape
    )
    return normal.astype(np.float32), random.random(shape, np.float32)


def degraded(depth: Floats32, sensors: Sensors, random: np.random.Generator) -> Floats32:
    height, width = depth.shape
    normal, uniform = (
        bank[random.integers(_MARGIN) :, random.integers(_MARGIN) :]
        for bank in _noise_bank(height, width, sensors.correlated_noise)
    )
    shares = sensors.speckle_holes, sensors.edge_holes, sensors.flying_pixels
    measured: Floats32 = _measure(depth, normal, uniform, sensors.depth_noise, sensors.min_range, *shares)
    for row, column, size in random.random((sensors.patch_holes, 3)).tolist():
        radius = 1 + int(size * 0.02 * (height - 50))
        top, left = int(row * (height - 2 * radius)), int(column * (width - 2 * radius))
        measured[top : top + 2 * radius + 1, left : left + 2 * radius + 1][_disc(radius)] = 0
    return measured


@njit("float32[:, ::1](float32[:, ::1], float32[:, :], float32[:, :], f8, f8, f8, f8, f8)", cache=True)
def _measure(
    depth: Floats32,
    normal: Floats32,
    uniform: Floats32,
    noise: float,
    min_range: float,
    speckle: float,
    edge_holes: float,
    flying: float,
) -> Floats32:
    measured = np.zeros_like(depth)
    for v in range(depth.shape[0]):
        for u in range(depth.shape[1]):
            z, chance = depth[v, u], uniform[v, u]
            if chance < speckle or not min_range <= z <= _MAX_RANGE:
                continue
            left, above = depth[v, max(u - 1, 0)] - z, depth[max(v - 1, 0), u] - z
            jump = left if abs(left) > abs(above) else above
            if abs(jump) > _EDGE_JUMP * z:
                if chance < edge_holes:
                    continue
                if chance > 1 - flying and z + jump <= _MAX_RANGE:
                    z += jump * (1 - chance) / flying
            measured[v, u] = z + normal[v, u] * noise * (0.75 * z * z + 0.25)
    return measured


@cache
def _disc(radius: int) -> np.typing.NDArray[np.bool_]:
    span = np.arange(-radius, radius + 1)
    return np.less_equal(np.hypot(span, span[:, None]), radius)
