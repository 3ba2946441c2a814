"""Finds a camera whose picture cannot be true: it must agree with the table, the arm and its own past."""

from typing import NamedTuple

import numpy as np

from carryon.conventions import Floats32
from carryon.robot.body import FINGER, Body
from carryon.robot.shapes import CUBE
from carryon.world.margins import NARROW, WIDE

from .alignment import EVERY_S, sample
from .depth import FARTHEST, VOXEL, DepthView, all_seen_past, beyond, sampled

_LEVEL = np.cos(np.radians(7))
"""A patch of the table leans less than this, with its noise and a usual error of calibration."""
_PATCHES = 16
"""A side, of a picture."""
_LEAST_LEVEL = 0.08
"""The share of a true picture's near patches that are level, even in a full bin."""
_MOSTLY = 0.25
"""A wrong camera sees through more than this share of what is solid."""
_EVIDENCE = 6
"""Points. Fewer show nothing."""
_CONTRADICTS = 0.05
"""Metres: more than noise and what the fit leaves of a camera's error."""
_SPARSE = 5
"""Of the pixels that the fit takes, every so many are checked."""
_WRONG = (
    "the {} camera {}: is its pose wrong, its depth upside down or measured along the ray, "
    "or are its intrinsics for another size?"
)


class _Still(NamedTuple):
    view: DepthView
    arm: Floats32
    """Points inside the arm, then."""


class CameraChecks:
    def __init__(self) -> None:
        self._checked, self._fault = -np.inf, ""
        self._saw_level: set[str] = set()
        self._still: dict[str, _Still] = {}
        self._saw_arm: set[str] = set()
        self.doubted: set[str] = set()
        """These look through the arm, and have never shown it. They prove no space free."""

    def fault(
        self,
        views: dict[str, DepthView],
        fixed: tuple[str, ...],
        body: Body,
        poses: Floats32,
        table: float,
        time: float,
    ) -> str:
        solid = (body.roles < FINGER).nonzero()[0]
        # Well inside each link, as its hull is larger than it is.
        arm = (CUBE * body.halves[solid, None] / 4) @ poses[solid, :, :3].mT + poses[solid, None, :, 3]
        arm = arm.reshape(-1, 3).astype(np.float32)
        for name, view in views.items():
            if self._is_frozen(name, view, arm):
                return f"the {name} camera's picture has frozen: it doesn't follow the arm"
        if self._fault or time - self._checked >= EVERY_S:
            self._checked, self._fault = time, self._contradiction(views, fixed, arm, table)
        if self._fault:  # the same picture may come again with a mended pose
            self._still.clear()
        return self._fault

    def _is_frozen(self, name: str, view: DepthView, arm: Floats32) -> bool:
        """A picture may repeat for as long as it stays true."""
        still, rows = self._still.get(name), slice(None, None, len(view.depth) // _PATCHES + 1)
        if still is None or still.view.depth[rows].tobytes() != view.depth[rows].tobytes():
            self._still[name] = _Still(view, arm)
            return False
        points = sample(still.view)
        shifted = np.abs(all_seen_past(view, points, 0.0) - all_seen_past(still.view, points, 0.0)) > WIDE
        emerged = (all_seen_past(view, arm, 0.0) > VOXEL) & (all_seen_past(view, still.arm, 0.0) < 0)
        return bool(shifted.sum() > _MOSTLY**2 * len(points) or (name in self._saw_arm and emerged.sum() > 1))

    def _contradiction(
        self, views: dict[str, DepthView], fixed: tuple[str, ...], arm: Floats32, table: float
    ) -> str:
        # Later the arm may hide the table, and a camera on the arm may look anywhere.
        for name in sorted({*(fixed or list(views)[:1])} - self._saw_level):
            if not _sees_level(views[name]):
                return _WRONG.format(name, "sees no level table or floor")
            self._saw_level.add(name)
        samples = {name: sample(view)[::_SPARSE] for name, view in views.items()}
        points = np.vstack([*samples.values()])
        on_table = points[np.abs(points[:, 2] - table) < NARROW]
        for name, view in views.items():
            if _mostly(all_seen_past(view, on_table, VOXEL), _CONTRADICTS):
                return _WRONG.format(name, "sees through the table")
            past = all_seen_past(view, arm, 0.0)
            shown = past[past > -2 * _CONTRADICTS]
            if name in fixed and _mostly(shown, WIDE):
                if name in self._saw_arm:
                    return _WRONG.format(name, "no longer shows the arm where it is")
                self.doubted.add(name)
            elif name in fixed and len(shown) >= _EVIDENCE:
                self._saw_arm.add(name)
                self.doubted.discard(name)
        for name in views:
            if witnesses := tuple(views[other] for other in self._saw_arm & views.keys() - {name}):
                past = np.fmin.reduce(
                    beyond(witnesses, samples[name][np.abs(samples[name][:, 2] - table) > NARROW], VOXEL)
                )
                if np.count_nonzero(past > _CONTRADICTS) > _MOSTLY * len(samples[name]) + _EVIDENCE:
                    return _WRONG.format(name, "shows things where other cameras see none")
        return ""


def _mostly(past: Floats32, by: float) -> bool:
    return bool(np.count_nonzero(past > by) > max(_MOSTLY * np.isfinite(past).sum(), _EVIDENCE))


def _sees_level(view: DepthView) -> bool:
    points = sampled(view, _PATCHES)
    normals = np.cross(points[1:, 1:] - points[:-1, :-1], points[1:, :-1] - points[:-1, 1:]).reshape(-1, 3)
    level = np.abs(normals[:, 2]) > _LEVEL * np.linalg.norm(normals, axis=1)
    below = points[1:, 1:, 2].ravel() < view.pose[2, 3]
    near = (np.linalg.norm(points[1:, 1:], axis=2).ravel() < FARTHEST / 2) & np.isfinite(normals[:, 2])
    return bool((level & below & near).sum() > _LEAST_LEVEL * near.sum())
