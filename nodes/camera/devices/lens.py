"""Takes a lens's distortion out of its pictures, as the graph knows only pinhole cameras."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.interpolate import RectBivariateSpline

from carryon.conventions import Bytes, Floats

_KNOTS = 17


class Lens:
    def __init__(
        self,
        intrinsics: Floats,
        width: int,
        height: int,
        project: Callable[[list[float]], Sequence[float]] | None = None,
    ) -> None:
        """`project` gives the column and row at which a ray really lands. None is a lens without fault."""
        self.intrinsics = intrinsics
        self._sources: NDArray[np.intp] | None = None
        if project:
            rows, columns = np.linspace(0, height - 1, _KNOTS), np.linspace(0, width - 1, _KNOTS)
            inverse = np.linalg.inv(intrinsics)
            landed = np.array([[project((inverse @ (u, v, 1)).tolist()) for u in columns] for v in rows])
            u, v = (
                RectBivariateSpline(rows, columns, landed[..., axis])(np.arange(height), np.arange(width))
                .round()
                .astype(np.intp)
                for axis in range(2)
            )
            self._inside = (u >= 0) & (u < width) & (v >= 0) & (v < height)
            self._sources = v.clip(0, height - 1) * width + u.clip(0, width - 1)

    def undistort(self, rgb: Bytes, counts: NDArray[np.uint16]) -> tuple[Bytes, NDArray[np.uint16]]:
        """Takes the nearest pixel, as a blend of depths would lie in mid-air. The colour is always a copy."""
        if self._sources is None:
            return rgb.copy(), counts
        return rgb.reshape(-1, 3).take(self._sources, axis=0), counts.take(self._sources) * self._inside
