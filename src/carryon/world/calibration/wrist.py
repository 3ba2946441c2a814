"""The wrist camera's pose by hand-eye calibration, with the table as the target.

The table doesn't move, so the right `T_flange_camera` makes one plane of all the planes that the camera
sees. Tilts of the hand about two axes make all six of its unknowns show.
"""

import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import least_squares
from scipy.spatial.transform import Rotation

from carryon.conventions import Floats
from carryon.geometry import transformed
from carryon.world.calibration.arm_model import flange_pose, o3d
from carryon.world.calibration.fits import MAX_UNCERTAINTY, MIN_SHOTS, BadFitError, Fit, Gap, Shot, nudged
from carryon.world.calibration.sight import grid_points, look

MAX_RESIDUAL = 0.004
MAX_DISAGREEMENT = 0.01

_NEAREST, _FARTHEST = 0.15, 0.9
_LEAST_POINTS = 600
_THICKNESS = 0.004
_FLOOR = 0.0003
"""No shot is taken to be better than this, however well they agree."""


class _Table(NamedTuple):
    """As one shot shows it, in the camera's frame."""

    points: Floats
    normal: Floats
    corners: Floats
    """Four points of the plane that have the same mean and spread as all."""
    T_base_flange: Floats


def sees_table(shot: Shot) -> bool:
    return _table(shot) is not None


def fit_wrist(shots: Sequence[Shot], start: Floats | None = None) -> Fit:
    """`T_flange_camera`. Shots in which some other plane passed for the table are dropped."""
    tables = [table for table in map(_table, shots) if table]
    least = max(MIN_SHOTS, 2 * len(tables) // 3)
    if len(tables) < least:
        raise BadFitError(f"The wrist camera sees the table in {len(tables)} poses, and needs {least}.")
    while True:
        pose, errors, jacobian = _solve(tables, start)
        each = np.sqrt(np.mean(errors.reshape(len(tables), -1) ** 2, axis=1))
        if each.max() < min(4 * np.median(each) + 0.001, 2 * MAX_RESIDUAL) or len(tables) == least:
            break
        del tables[each.argmax()]
    residual = float(np.sqrt(np.mean(errors**2)))
    if residual > MAX_RESIDUAL:
        raise BadFitError(
            f"The tables that the wrist camera sees lie {1000 * residual:.1f} mm apart, and at most "
            f"{1000 * MAX_RESIDUAL:g} will do. Is its mount firm, the table clear, and the unit right?"
        )
    variances = (
        np.linalg.inv(jacobian.T @ jacobian + 1e-9 * np.eye(9)).diagonal() * max(residual, _FLOOR) ** 2
    )
    uncertainty = Gap(float(np.sqrt(variances[:3].sum())), float(np.sqrt(variances[3:6].sum())))
    if uncertainty.exceeds(MAX_UNCERTAINTY):
        raise BadFitError(
            "The poses don't settle the wrist camera's place. Tilt the hand farther, every way."
        )
    return Fit(pose, residual, uncertainty)


def disagreement(shots: Sequence[Shot], T_base_external: Floats, T_flange_wrist: Floats) -> float:
    """How far apart the cameras put the table, in metres. Their fits share nothing, so this checks both."""
    gaps = []
    for shot in shots:
        if table := _table(shot):
            pose = table.T_base_flange @ T_flange_wrist
            seen = look(shot.external, T_base_external, transformed(table.points, pose))
            normal = pose[:3, :3] @ table.normal @ seen.turn
            gaps += ((seen.measured - seen.expected)[seen.valid] @ normal).tolist()
    # The rest is hidden from the external camera.
    shared = [height for height in gaps if abs(height) < 0.1]
    if len(shared) < _LEAST_POINTS:
        raise BadFitError(
            "The cameras don't see the same table. Point the hand where the external one looks."
        )
    if (apart := abs(float(np.median(shared)))) > MAX_DISAGREEMENT:
        raise BadFitError(
            f"The cameras put the table {1000 * apart:.0f} mm apart, and at most {1000 * MAX_DISAGREEMENT:g} "
            "will do. Calibrate their depth with the maker's tool."
        )
    return apart


def _table(shot: Shot) -> _Table | None:
    """The largest plane within reach."""
    points = grid_points(shot.wrist, 64)
    points = points[(points[:, 2] > _NEAREST) & (points[:, 2] < _FARTHEST)]
    if len(points) < _LEAST_POINTS:
        return None
    o3d.utility.random.seed(0)
    _, chosen = o3d.geometry.PointCloud(o3d.utility.Vector3dVector(points)).segment_plane(_THICKNESS, 3, 200)
    flat = points[chosen]
    for _ in range(4):  # closes in on the table, and leaves out the low things on it
        if len(flat) < _LEAST_POINTS:
            return None
        middle = flat.mean(0)
        variances, axes = np.linalg.eigh(np.cov(flat.T))
        flat = points[np.abs((points - middle) @ axes[:, 0]) < 2.5 * np.sqrt(max(variances[0], 1e-8))]
    spans = (axes[:, 1:] * np.sqrt(2 * variances[1:])).T
    normal = -np.sign(axes[:, 0] @ middle) * axes[:, 0]
    return _Table(flat, normal, middle + np.vstack([spans, -spans]), flange_pose(shot.joints))


def _solve(tables: Sequence[_Table], start: Floats | None) -> tuple[Floats, Floats, Floats]:
    """The pose, the corners' heights over the one plane, and their derivatives by the nine unknowns."""
    flanges, corners = np.array([t.T_base_flange for t in tables]), np.array([t.corners for t in tables])
    first = np.eye(4) if start is None else start
    if start is None:  # the table is about level
        with warnings.catch_warnings(action="ignore"):  # of too little tilt, for which the fit is refused
            first[:3, :3] = Rotation.align_vectors(flanges[:, 2, :3], [t.normal for t in tables])[
                0
            ].as_matrix()

    def heights(unknowns: Floats) -> Floats:
        poses = flanges @ nudged(first, unknowns[:3], unknowns[3:6])
        points = corners @ poses[:, :3, :3].transpose(0, 2, 1) + poses[:, None, :3, 3]
        return np.ravel(points @ (*unknowns[6:8], 1) - unknowns[8])

    rough = least_squares(heights, np.zeros(9))
    found = least_squares(heights, rough.x, loss="soft_l1", f_scale=0.002)
    return nudged(first, found.x[:3], found.x[3:6]), found.fun, np.asarray(rough.jac)
