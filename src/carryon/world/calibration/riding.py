"""The pose of a camera on a link, by hand-eye calibration, with the table as the target.

The table doesn't move, so the right `T_link_camera` makes one plane of all the planes that the camera
sees. Tilts of the hand about two axes make all six of its unknowns show, and several heights the scale
of its depth.
"""

import warnings
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import least_squares
from scipy.spatial.transform import Rotation

from carryon.conventions import Floats
from carryon.geometry import transformed
from carryon.messages.rig import Frame
from carryon.world.calibration.arm_model import o3d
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


def sees_table(frame: Frame) -> bool:
    return _table(frame) is not None


def fit_riding(shots: Sequence[Shot], name: str, links: Sequence[Floats], start: Floats | None = None) -> Fit:
    """`T_link_camera`, from the link's pose in each shot. Shots of another plane are dropped."""
    tables = [
        (table, link) for shot, link in zip(shots, links, strict=True) if (table := _table(shot.frames[name]))
    ]
    least = max(MIN_SHOTS, 2 * len(tables) // 3)
    if len(tables) < least:
        raise BadFitError(f"The {name} camera sees the table in {len(tables)} poses, and needs {least}.")
    while True:
        pose, scale, errors, jacobian = _solve(tables, start)
        each = np.sqrt(np.mean(errors.reshape(len(tables), -1) ** 2, axis=1))
        if each.max() < min(4 * np.median(each) + 0.001, 2 * MAX_RESIDUAL) or len(tables) == least:
            break
        del tables[each.argmax()]
    residual = float(np.sqrt(np.mean(errors**2)))
    if residual > MAX_RESIDUAL:
        raise BadFitError(
            f"The tables that the {name} camera sees lie {1000 * residual:.1f} mm apart, and at most "
            f"{1000 * MAX_RESIDUAL:g} will do. Is its mount firm, the table clear, and the unit right?"
        )
    variances = (
        np.linalg.inv(jacobian.T @ jacobian + 1e-9 * np.eye(10)).diagonal() * max(residual, _FLOOR) ** 2
    )
    uncertainty = Gap(float(np.sqrt(variances[:3].sum())), float(np.sqrt(variances[3:6].sum())))
    if uncertainty.exceeds(MAX_UNCERTAINTY):
        raise BadFitError(
            f"The poses don't settle the {name} camera's place. Tilt the hand farther, every way."
        )
    return Fit(pose, residual, uncertainty, scale)


def disagreement(pairs: Iterable[tuple[Frame, Frame]]) -> float:
    """How far apart a fixed and a riding camera put the table, in metres, at the poses found for them.

    Their fits share nothing, so this checks both.
    """
    gaps = []
    for fixed, riding in pairs:
        if table := _table(riding):
            pose = riding.T_base_camera
            seen = look(fixed, fixed.T_base_camera, transformed(table.points, pose))
            normal = pose[:3, :3] @ table.normal @ seen.turn
            gaps += ((seen.measured - seen.expected)[seen.valid] @ normal).tolist()
    # The rest is hidden from the fixed camera.
    shared = [height for height in gaps if abs(height) < 0.1]
    if len(shared) < _LEAST_POINTS:
        raise BadFitError("The cameras don't see the same table. Point the hand where the fixed one looks.")
    if (apart := abs(float(np.median(shared)))) > MAX_DISAGREEMENT:
        raise BadFitError(
            f"The cameras put the table {1000 * apart:.0f} mm apart, and at most {1000 * MAX_DISAGREEMENT:g} "
            "will do. Calibrate their depth with the maker's tool."
        )
    return apart


def _table(frame: Frame) -> _Table | None:
    """The largest plane within reach."""
    points = grid_points(frame, 64)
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
    return _Table(flat, normal, middle + np.vstack([spans, -spans]))


def _solve(
    tables: Sequence[tuple[_Table, Floats]], start: Floats | None
) -> tuple[Floats, float, Floats, Floats]:
    """The pose, the depth's scale, the corners' heights over the one plane, and their derivatives."""
    links, corners = np.array([link for _, link in tables]), np.array([t.corners for t, _ in tables])
    first = np.eye(4) if start is None else start
    if start is None:  # the table is about level
        with warnings.catch_warnings(action="ignore"):  # of too little tilt, for which the fit is refused
            first[:3, :3] = Rotation.align_vectors(links[:, 2, :3], [t.normal for t, _ in tables])[
                0
            ].as_matrix()

    def heights(unknowns: Floats) -> Floats:
        poses = links @ nudged(first, unknowns[:3], unknowns[3:6])
        points = (1 + unknowns[9]) * corners @ poses[:, :3, :3].transpose(0, 2, 1) + poses[:, None, :3, 3]
        return np.ravel(points @ (*unknowns[6:8], 1) - unknowns[8])

    rough = least_squares(heights, np.zeros(10))
    found = least_squares(heights, rough.x, loss="soft_l1", f_scale=0.002)
    return nudged(first, found.x[:3], found.x[3:6]), 1 + float(found.x[9]), found.fun, np.asarray(rough.jac)
