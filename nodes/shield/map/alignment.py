"""Finds the support surface, and takes the calibration error out of each camera's pose.

Two things in view have a known shape: the arm, and the support, which is level. A recursive least-squares
fit to both gives each camera's error. The first fixed camera also gives the support's height.
"""

from collections import defaultdict

import numpy as np
from numba import njit
from scipy.spatial.transform import Rotation

from carryon.conventions import Floats, Floats32
from carryon.messages.rig import Frame, Frames
from carryon.robot.body import FINGER, Body, into_part, nearest_parts
from carryon.world.supports import find_table

from .depth import LOW_Z, DepthView, Views, is_valid, ray, view_of

# The unknowns: a shift and a turn in the camera's frame, and the support's height.
_PRIOR = np.diag(1 / np.array([*[0.01] * 3, *[0.02] * 3, 1.0]) ** 2)
_BOUNDS = np.array([*[0.04] * 3, *[0.06] * 3, np.inf])
_FIRST_GATES = (0.05, 0.04, 0.03, 0.02, 0.02, 0.015, 0.01, 0.01)
_GATE = 0.01
_SIGMA = 0.01
_NOISIEST = 0.01
_MEMORY = 0.9
_EVERY_S = 0.24
_SAMPLES = 56
_MIN_SUPPORT = 100
_NEARBY, _SLAB, _BREADTH = 1.5, 0.03, 0.04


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

    def views(self, frames: Frames, fixed: tuple[str, ...], body: Body, poses: Floats32) -> Views:
        """Each camera's depth, with its corrected pose."""
        first = next(iter(fixed or frames.cameras))
        if frames.captured - self._fitted_at >= _EVERY_S:
            self._fitted_at = frames.captured
            if self.support == LOW_Z:
                points = _sample(self.cameras[first].view(frames.cameras[first]))
                self.support = (
                    LOW_Z if (table := find_table(points, self._reach, _MIN_SUPPORT)) is None else table
                )
            for name in sorted(frames.cameras, key=first.__ne__) if self.support != LOW_Z else ():
                self._fit(self.cameras[name], frames.cameras[name], name in fixed, name == first, body, poses)
        return tuple(self.cameras[name].view(frame) for name, frame in frames.cameras.items())

    def _fit(
        self, camera: _Camera, frame: Frame, fixed: bool, first: bool, body: Body, poses: Floats32
    ) -> None:
        free = slice(7 if first else 6)
        view = camera.view(frame)
        for gate in (_GATE,) if camera.information.any() else _FIRST_GATES:
            points = _sample(view)
            parts = nearest_parts(body, poses, points, gate)[1]
            rows, on_support = _residuals(view, points, parts, body, poses, self.support, gate)
            # Close up, a plate can fill the view from the arm and pass for the support.
            if on_support.sum() < (_MIN_SUPPORT if fixed else 0.5 * _SAMPLES**2):
                return
            # Flat things on the support, and hollows in the arm, lie far out for the spread and count little.
            spread = 1.48 * float(np.median(np.abs(rows[on_support, 7]))) + 2e-4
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
            camera.error[:6] = np.clip(camera.error + change, -_BOUNDS, _BOUNDS)[:6]
            camera.correction[:3, 3] = camera.error[:3]
            camera.correction[:3, :3] = Rotation.from_rotvec(camera.error[3:6]).as_matrix()
            view.pose[:] = (frame.T_base_camera @ camera.correction)[:3]
        camera.information = information
        depths = (points[on_support] - view.pose[:, 3]) @ view.pose[:, 2]
        camera.noise = min(max(spread - 5e-4, 0.0) / float(np.mean(depths**2)), _NOISIEST)


def sees_level_ground(frame: Frame) -> bool:
    """A table or the floor, below the camera and near the arm. With a grossly wrong pose or lens it won't."""
    points = _sample(view_of(frame, frame.T_base_camera))
    points = points[(np.linalg.norm(points, axis=1) < _NEARBY) & (points[:, 2] < frame.T_base_camera[2, 3])]
    for level in np.unique(np.round(points[:, 2] / _SLAB * 2)) * _SLAB / 2:
        slab = points[np.abs(points[:, 2] - level) < _SLAB / 2, :2]
        # Of a plane that isn't level, a slab holds only a strip.
        if len(slab) >= _MIN_SUPPORT and np.linalg.eigvalsh(np.cov(slab.T))[0] > _BREADTH**2:
            return True
    return False


@njit(cache=True)
def _sample(view: DepthView) -> Floats32:
    """Base-frame points from an even grid of pixels."""
    points, count = np.empty((_SAMPLES**2, 3), np.float32), 0
    for i in range(_SAMPLES):
        for j in range(_SAMPLES):
            row, column = i * view.depth.shape[0] // _SAMPLES, j * view.depth.shape[1] // _SAMPLES
            if is_valid(view.depth[row, column]):
                direction = ray(view, row, column)
                for axis in range(3):
                    points[count, axis] = view.pose[axis, 3] + direction[axis] * view.depth[row, column]
                count += 1
    return points[:count]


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
