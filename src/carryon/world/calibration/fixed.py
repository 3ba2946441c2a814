"""A fixed camera's pose: the one at which its depth lies on the arm's own model, in every shot."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

from carryon.conventions import Floats
from carryon.geometry import transformed
from carryon.messages.rig import Frame
from carryon.world.calibration.arm_model import ArmModel, o3d
from carryon.world.calibration.fits import MAX_UNCERTAINTY, BadFitError, Fit, Gap, Shot, gap, nudged, rescaled
from carryon.world.calibration.sight import grid, look, pixel_points

MAX_RESIDUAL = 0.008
MIN_ON_MODEL = 0.6

_NEAR_GATES = (0.15, 0.1, 0.1, 0.07, 0.05, 0.05, 0.03)
_ROUGH_GATES = (0.4, 0.3, 0.2, *_NEAR_GATES)
_FINE_GATES = (0.02, 0.02, *[0.012] * 6)
_ON_MODEL = 0.02
_FARTHEST = 2.5
_ICP = o3d.pipelines.registration

Surfaces = list[tuple[Floats, Floats]]
"""For each shot, points of the arm and their normals."""


class _CameraShot(NamedTuple):
    joints: Floats
    frame: Frame


def fit_fixed(taken: Sequence[Shot], name: str, model: ArmModel, start: Floats | None = None) -> Fit:
    """`T_base_camera`. It tries cameras on every side of the arm, and `start` if there is one."""
    shots = [_CameraShot(shot.joints, shot.frames[name]) for shot in taken]
    moved, sparse = _what_moved(shots, name), model.skin(60)
    surfaces = [sparse.at(shot.joints) for shot in shots]
    found = [_approach(moved, surfaces, pose, _ROUGH_GATES) for pose in _starts(moved, surfaces)]
    if start is not None:
        found.append(_approach(moved, surfaces, start, _NEAR_GATES))
    _, pose = max(found, key=lambda candidate: candidate[0])
    dense, scale = model.skin(1000), 1.0
    for gates in ((0.06, 0.05, 0.04, 0.03, 0.03, 0.02), _FINE_GATES):
        surfaces = [_visible(model, shot, *dense.at(shot.joints), pose) for shot in shots]
        pose = _refine(shots, surfaces, pose, gates)
        for _ in range(2):
            pose, factor = _fit_scale(*_pairs(shots, surfaces, pose), pose, gates[-1])
            shots, scale = (
                [shot._replace(frame=rescaled(shot.frame, factor)) for shot in shots],
                scale * factor,
            )
    measured, points, normals = _pairs(shots, surfaces, pose)
    near = np.linalg.norm(measured - points, axis=1) < _ON_MODEL
    if near.sum() < 100 * len(shots) or near.mean() < MIN_ON_MODEL:
        raise BadFitError(
            f"Only {near.sum() / max(len(near), 1):.0%} of the arm is where the {name} camera's best "
            "pose puts it. Is it in full view, with nobody before it, and the depth in the right unit?"
        )
    residual = float(np.sqrt(np.mean(np.sum((measured - points) * normals, axis=1)[near] ** 2)))
    if residual > MAX_RESIDUAL:
        raise BadFitError(
            f"The {name} camera's depth lies {1000 * residual:.1f} mm off the arm, and at most "
            f"{1000 * MAX_RESIDUAL:g} will do. Move the camera closer, or calibrate its depth."
        )
    half = len(shots) // 2
    apart = gap(
        *(_refine(shots[p], surfaces[p], pose, _FINE_GATES) for p in (slice(half), slice(half, None)))
    )
    uncertainty = Gap(apart.metres / 2, apart.radians / 2)
    if uncertainty.exceeds(MAX_UNCERTAINTY):
        raise BadFitError(
            f"The earlier and the later poses put the {name} camera {apart} apart. If it moved meanwhile, "
            "start again."
        )
    return Fit(pose, residual, uncertainty, scale)


def _what_moved(shots: Sequence[_CameraShot], name: str) -> list[Floats]:
    """For each shot, some camera-frame points that stand before what other shots show there: mostly arm."""
    rows, columns = grid(shots[0].frame, 160)
    points = np.array([pixel_points(shot.frame, rows, columns) for shot in shots])
    depths = points[..., 2]
    background = np.sort(depths, axis=0)[-2]
    before = (depths > 0) & (depths < _FARTHEST) & (depths < 0.93 * background)
    if (usual := np.median(before.sum(1))) < 30:
        raise BadFitError(f"The {name} camera hardly sees the arm move. Take poses that lie far apart.")
    before[before.sum(1) > 2 * usual] = False  # someone stood in these pictures
    return [own[kept][:: kept.sum() // 50 + 1] for own, kept in zip(points, before, strict=True)]


def _starts(moved: list[Floats], surfaces: Surfaces) -> Iterator[Floats]:
    """Cameras, upright or upside down, from which what moved lies about the arm's middle."""
    seen = np.median(np.vstack(moved), axis=0)
    middle = np.vstack([points[3 * len(points) // 8 :] for points, _ in surfaces]).mean(0)
    for yaw, tilt, roll in product(range(0, 360, 45), (110, 155), (0, 180)):
        pose = np.eye(4)
        pose[:3, :3] = Rotation.from_euler("ZXZ", (yaw, tilt, roll), degrees=True).as_matrix()
        pose[:3, 3] = middle - pose[:3, :3] @ seen
        yield pose


def _approach(
    moved: list[Floats], surfaces: Surfaces, pose: Floats, gates: Sequence[float]
) -> tuple[float, Floats]:
    """ICP on nearest points, which reaches far. Gives the share that ends on the arm, and the pose."""
    seen, points, normals = np.vstack(moved), *map(np.vstack, zip(*surfaces, strict=True))
    # A fourth coordinate keeps each shot's points to the arm of that shot.
    seen_in = np.repeat(10.0 * np.arange(len(moved)), [len(own) for own in moved])
    points_in = np.repeat(10.0 * np.arange(len(moved)), len(surfaces[0][0]))
    for gate in gates:
        front = np.flatnonzero(np.sum(normals * (pose[:3, 3] - points), axis=1) > 0)
        placed = transformed(seen, pose)
        tree = KDTree(np.c_[points[front], points_in[front]], balanced_tree=False)
        distances, nearest = tree.query(np.c_[placed, seen_in], distance_upper_bound=gate)
        near = np.isfinite(distances)
        if near.sum() < 30:
            return 0.0, pose
        partners = front[np.asarray(nearest)[near]]
        pose = _step(placed[near], points[partners], normals[partners], gate) @ pose
    return float(near.mean()), pose


def _visible(
    model: ArmModel, shot: _CameraShot, points: Floats, normals: Floats, pose: Floats
) -> tuple[Floats, Floats]:
    facing = look(shot.frame, pose, points).facing(normals) > 0.4
    points, normals = points[facing], normals[facing]
    shown = ~model.hides(shot.joints, points, pose[:3, 3])
    return points[shown], normals[shown]


def _refine(shots: Sequence[_CameraShot], surfaces: Surfaces, pose: Floats, gates: Sequence[float]) -> Floats:
    """ICP that pairs each point of the model with the depth at its pixel."""
    for gate in gates:
        measured, points, normals = _pairs(shots, surfaces, pose)
        near = np.linalg.norm(measured - points, axis=1) < 2 * gate
        if near.sum() >= 30:
            pose = _step(measured[near], points[near], normals[near], gate) @ pose
    return pose


def _fit_scale(
    measured: Floats, points: Floats, normals: Floats, pose: Floats, gate: float
) -> tuple[Floats, float]:
    """One robust point-to-plane step in the pose and the depth's scale together, as they mimic each other."""
    errors = np.sum((points - measured) * normals, axis=1)
    near = np.linalg.norm(points - measured, axis=1) < 2 * gate
    weights = near * np.maximum(1 - (errors / gate) ** 2, 0)
    rays = points - pose[:3, 3]  # the model's, since the measured ones' noise would shrink the scale
    slopes = np.c_[normals, np.cross(rays, normals), np.sum(rays * normals, axis=1)]
    step = np.linalg.lstsq(slopes * weights[:, None], errors * weights)[0]
    return nudged(pose, step[:3] @ pose[:3, :3], step[3:6] @ pose[:3, :3]), 1 + float(step[6])


def _pairs(shots: Sequence[_CameraShot], surfaces: Surfaces, pose: Floats) -> tuple[Floats, Floats, Floats]:
    """Measured points, the model's and its normals, in the base's frame."""
    pairs = []
    for shot, (points, normals) in zip(shots, surfaces, strict=True):
        seen = look(shot.frame, pose, points)
        pairs.append(np.hstack([transformed(seen.measured, pose), points, normals])[seen.valid])
    measured, points, normals = np.hsplit(np.vstack(pairs), 3)
    return measured, points, normals


def _step(measured: Floats, points: Floats, normals: Floats, gate: float) -> Floats:
    """The motion that best lays each measured point on its partner's tangent plane."""
    source, target = (o3d.geometry.PointCloud(_vectors(cloud)) for cloud in (measured, points))
    target.normals = _vectors(normals)
    pairs = o3d.utility.Vector2iVector(np.repeat(np.arange(len(points), dtype=np.int32)[:, None], 2, axis=1))
    estimation = _ICP.TransformationEstimationPointToPlane(_ICP.TukeyLoss(gate))
    return np.asarray(estimation.compute_transformation(source, target, pairs))


def _vectors(values: Floats) -> Any:
    return o3d.utility.Vector3dVector(np.ascontiguousarray(values))
