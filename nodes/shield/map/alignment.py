"""Finds the support surface, and takes the calibration error out of each camera's pose.

Two things in view have a known shape: the arm, and the support, which is level. A recursive least-squares
fit to both gives each camera's error. The first fixed camera also gives the support's height.
"""

from collections import defaultdict
from copy import copy

import numpy as np
from numba import njit
from scipy.spatial.transform import Rotation

from carryon.conventions import Floats, Floats32
from carryon.messages.rig import Frame, Frames
from carryon.robot.body import FINGER, Body, into_part, nearest_parts
from carryon.world.margins import DEPTH
from carryon.world.supports import find_table

from .depth import LOW_Z, DepthView, Views, sampled, view_of

_SIGMA, _SIGMA_TURN = 0.01, 0.02
"""Metres and radians: a usual error of calibration. The fit takes out up to three and a half of them."""
# The unknowns: a shift and a turn in the camera's frame, and the support's height.
_SPREADS = np.array([*[_SIGMA] * 3, *[_SIGMA_TURN] * 3, 1.0])
_PRIOR, _BOUNDS = np.diag(1 / _SPREADS**2), 3.5 * _SPREADS
_FIRST_GATES = np.linspace(5 * _SIGMA, _SIGMA, 8)
"""Metres. Points farther than a gate from the arm or the support are other things. It narrows at first."""
_MEMORY = 0.9
"""The weight of the earlier fits."""
EVERY_S = 0.24
"""Calibration drifts slowly, so it is fitted only this often."""
_SAMPLES = 56
"""Pixels a side that are fitted."""
_MIN_SUPPORT = 100
"""Of those pixels. Fewer on one level are no table."""


class _Camera:
    def __init__(self) -> None:
        self.error = np.zeros(7)
        self.information = np.zeros((7, 7))
        self.correction = np.eye(4)
        self.noise = 0.0
        """Of the support's height, over the square of the depth."""

    def view(self, frame: Frame) -> DepthView:
        return view_of(frame, frame.T_base_camera @ self.correction)


class Alignment:
    def __init__(self, reach: float) -> None:
        self._reach = reach
        self.support = LOW_Z
        """The support's height. Until one is found, everything in view is an obstacle."""
        self.cameras: dict[str, _Camera] = defaultdict(_Camera)
        self._fitted_at = -np.inf

    def copy(self) -> "Alignment":
        """To fit on, so that a picture that proves to be wrong leaves no trace."""
        twin = copy(self)
        twin.cameras = defaultdict(_Camera, {name: copy(camera) for name, camera in self.cameras.items()})
        return twin

    def views(self, frames: Frames, fixed: tuple[str, ...], body: Body, arms: dict[str, Floats32]) -> Views:
        """Each camera's depth, with its corrected pose. `arms` are the parts' poses in each picture."""
        first = next(iter(fixed or frames.cameras))
        if frames.captured - self._fitted_at >= EVERY_S:
            self._fitted_at = frames.captured
            if self.support == LOW_Z:
                points = sample(self.cameras[first].view(frames.cameras[first]))
                self.support = (
                    LOW_Z if (table := find_table(points, self._reach, _MIN_SUPPORT)) is None else table
                )
            for name in sorted(frames.cameras, key=first.__ne__) if self.support != LOW_Z else ():
                self._fit(
                    self.cameras[name], frames.cameras[name], name in fixed, name == first, body, arms[name]
                )
        return tuple(self.cameras[name].view(frame) for name, frame in frames.cameras.items())

    def _fit(
        self, camera: _Camera, frame: Frame, fixed: bool, first: bool, body: Body, poses: Floats32
    ) -> None:
        free = slice(7 if first else 6)
        view = camera.view(frame)
        for gate in (_SIGMA,) if camera.information.any() else _FIRST_GATES:
            points = sample(view)
            parts = nearest_parts(body, poses, points, gate)[1]
            rows, on_support = _residuals(view, points, parts, body, poses, self.support, gate)
            # Close up, a plate can fill the view from the arm and pass for the support.
            if on_support.sum() < (_MIN_SUPPORT if fixed else 0.5 * _SAMPLES**2):
                return
            # Flat things on the support, and hollows in the arm, lie far out for the spread and count little.
            spread = 1.48 * float(np.median(np.abs(rows[on_support, 7]))) + DEPTH / 10
            weights = (
                1
                / (1 + (rows[:, 7] / np.where(on_support, 2 * spread, max(2 * spread, gate / 3))) ** 2)
                / _SIGMA
            )
            jacobian, residuals = rows[:, :7] * weights[:, None], rows[:, 7] * weights
            information = jacobian.T @ jacobian + _MEMORY * camera.information
            gradient = jacobian.T @ residuals + _PRIOR @ camera.error
            change = np.zeros(7)
            change[free] = -np.linalg.solve((information + _PRIOR)[free, free], gradient[free])
            self.support += float(change[6])
            camera.error = np.append(np.clip(camera.error + change, -_BOUNDS, _BOUNDS)[:6], 0.0)
            camera.correction = np.eye(4)
            camera.correction[:3, 3] = camera.error[:3]
            camera.correction[:3, :3] = Rotation.from_rotvec(camera.error[3:6]).as_matrix()
            view.pose[:] = (frame.T_base_camera @ camera.correction)[:3]
        camera.information = information
        depths = (points[on_support] - view.pose[:, 3]) @ view.pose[:, 2]
        camera.noise = min(max(spread - DEPTH / 4, 0.0) / float(np.mean(depths**2)), _SIGMA)


def sample(view: DepthView) -> Floats32:
    points: Floats32 = sampled(view, _SAMPLES).reshape(-1, 3)
    return points.compress(np.isfinite(points[:, 0]), 0)


@njit(cache=True)
def _residuals(
    view: DepthView,
    points: Floats32,
    parts: np.ndarray,
    body: Body,
    poses: Floats32,
    support: float,
    gate: float,
) -> tuple[Floats, np.ndarray]:
    """For each point, seven derivatives and its distance from the arm or the support; zero if on neither."""
    rows, on_support = np.zeros((len(points), 8)), np.zeros(len(points), np.bool_)
    normal, seen, turned, planes = np.empty(3), np.empty(3), np.empty(3), body.planes
    for i in range(len(points)):
        part, distance = parts[i], -np.inf
        if part >= 0 and body.roles[part] < FINGER:
            x, y, z = into_part(poses, part, points[i, 0], points[i, 1], points[i, 2])
            face = 0
            for k in range(planes.shape[2]):
                height = planes[part, 0, k] * x + planes[part, 1, k] * y + planes[part, 2, k] * z
                if height + planes[part, 3, k] > distance:
                    face, distance = k, height + planes[part, 3, k]
            for a in range(3):
                normal[a] = 0.0
                for b in range(3):
                    normal[a] += poses[part, a, b] * planes[part, b, face]
        elif part < 0:
            normal[0], normal[1], normal[2], distance = 0.0, 0.0, 1.0, points[i, 2] - support
        facing = 0.0
        for a in range(3):
            seen[a] = turned[a] = 0.0
            for b in range(3):
                seen[a] += view.pose[b, a] * (points[i, b] - view.pose[b, 3])
                turned[a] += view.pose[b, a] * normal[b]
            facing += seen[a] * turned[a]
        if abs(distance) < gate and facing < 0:
            on_support[i] = part < 0
            for a in range(3):
                b, c = (a + 1) % 3, (a + 2) % 3
                rows[i, a], rows[i, a + 3] = turned[a], seen[b] * turned[c] - seen[c] * turned[b]
            rows[i, 6], rows[i, 7] = -1.0 if part < 0 else 0.0, distance
    return rows, on_support
