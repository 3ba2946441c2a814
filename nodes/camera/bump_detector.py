"""Notices a camera that no longer is where its calibration says.

Whatever hides the arm only makes the depth nearer. So the evidence is depth that is too far: the camera
sees through a place where the arm, or the table that the other camera sees, must be.
"""

from collections.abc import Callable
from itertools import product

import numpy as np

from carryon.config.cameras import CamerasConfig
from carryon.conventions import Floats
from carryon.geometry import transformed
from carryon.messages.rig import Frame, Frames
from carryon.world.calibration.arm_model import ArmModel
from carryon.world.calibration.sight import grid_points, look

BUMPED = "the arm is not where the {} camera should see it: if that was moved, run `carryon calibrate`"
UNSEEN = "the {} camera doesn't see the arm: uncover it or, if it was moved, run `carryon calibrate`"
DISAGREE = "the cameras disagree about the table: if the {} camera was moved, run `carryon calibrate`"

_EVERY_S, _UNSEEN_CHECKS = 0.24, 20
_SAMPLES = 250
"""For each link."""
_INSIDE = 0.01
"""A point this far under the arm's skin stays in the arm under the error that a calibration leaves."""
_BLUR, _BLUR_S = 0.005, 0.05
"""A point that moves farther in this time is left out, as its place hangs on the capture time."""
_ENOUGH = 60
_THROUGH_ARM, _THROUGH_TABLE, _ON_ARM = 0.05, 0.2, 0.1
"""Shares of the points for which there is depth."""
_TABLE, _UNDER_TABLE = 0.06, 0.02
"""Points this near z = 0 are the table's. They are sunk by twice what a calibration may leave."""


class _Alarm:
    """It changes only after so many checks in a row. A check without evidence breaks no run."""

    def __init__(self, text: str, checks: int) -> None:
        self._text, self._checks, self._run, self.text = text, checks, 0, ""

    def update(self, wrong: bool, right: bool) -> None:
        if wrong or right:
            self._run = self._run + 1 if wrong != bool(self.text) else 0
        if self._run >= self._checks:
            self._run, self.text = 0, "" if self.text else self._text


class BumpDetector:
    """A fixed camera is checked against the arm, and one on a link against the fixed ones."""

    def __init__(self, model: ArmModel, cameras: CamerasConfig) -> None:
        self._skin = model.skin(_SAMPLES)
        self._fixed = [name for name, each in cameras.by_name.items() if each.depth and not each.link]
        self._riding = [name for name, each in cameras.by_name.items() if each.depth and each.link]
        self._begin(trial=0)

    @property
    def settled(self) -> bool:
        """It has looked for long enough to notice a camera that was moved before the start."""
        return self._checks > _UNSEEN_CHECKS

    def _begin(self, trial: int) -> None:
        self._trial, self._checked, self._checks = trial, -np.inf, 0
        self._bumped = {name: _Alarm(BUMPED.format(name), 3) for name in self._fixed}
        self._unseen = {name: _Alarm(UNSEEN.format(name), _UNSEEN_CHECKS) for name in self._fixed}
        self._disagree = {
            pair: _Alarm(DISAGREE.format(pair[1]), 4) for pair in product(self._fixed, self._riding)
        }

    def check(self, frames: Frames, joints_at: Callable[[float], Floats]) -> str:
        """What is wrong. `joints_at` gives the arm's joints at a time."""
        if frames.trial != self._trial:
            self._begin(frames.trial)
        if frames.captured - self._checked >= _EVERY_S:
            self._checked, self._checks = frames.captured, self._checks + 1
            for name in self._fixed:
                frame = frames.cameras[name]
                points, normals = self._skin.at(joints_at(frame.captured))
                before, _ = self._skin.at(joints_at(frame.captured - _BLUR_S))
                sharp = np.linalg.norm(points - before, axis=1) < _BLUR
                self._check_arm(name, frame, points[sharp], normals[sharp], bool(sharp.all()))
                for other in self._riding if sharp.all() else ():
                    _check_table(self._disagree[name, other], frame, frames.cameras[other])
        alarms = *self._bumped.values(), *self._unseen.values(), *self._disagree.values()
        return next((alarm.text for alarm in alarms if alarm.text), "")

    def _check_arm(self, name: str, frame: Frame, points: Floats, normals: Floats, at_rest: bool) -> None:
        seen = look(frame, frame.T_base_camera, points - _INSIDE * normals)
        if seen.valid.sum() < _ENOUGH:
            self._unseen[name].update(at_rest, False)  # a covered stereo camera gives no depth at all
            return
        beyond, slack = seen.measured[:, 2] - seen.expected[:, 2], _slack(seen.expected[:, 2])
        through = float(np.mean((beyond > slack)[seen.valid]))
        facing = seen.valid & (seen.facing(normals) > 0.6)
        on_arm = float(np.sum(facing & (np.abs(beyond + _INSIDE) < _INSIDE + slack)) / max(facing.sum(), 1))
        self._bumped[name].update(through > _THROUGH_ARM, through < _THROUGH_ARM / 2 and on_arm > 4 * _ON_ARM)
        self._unseen[name].update(on_arm < _ON_ARM, on_arm >= _ON_ARM)


def _check_table(alarm: _Alarm, *pair: Frame) -> None:
    shares, agreed = [], 0.0
    for frame, other in (pair, pair[::-1]):
        points = transformed(grid_points(frame, 32), frame.T_base_camera)
        seen = look(other, other.T_base_camera, points[np.abs(points[:, 2]) < _TABLE] - (0, 0, _UNDER_TABLE))
        if seen.valid.sum() >= _ENOUGH:
            beyond = (seen.measured[:, 2] - seen.expected[:, 2])[seen.valid]
            shares.append(float(np.mean(beyond > _slack(seen.expected[seen.valid, 2]))))
            agreed = max(agreed, float(np.mean(np.abs(beyond) < _TABLE)))
    if shares:
        alarm.update(max(shares) > _THROUGH_TABLE, max(shares) < _THROUGH_TABLE / 2 and agreed > 0.5)


def _slack(depth: Floats) -> Floats:
    """Room for a stereo camera's noise and bias, which grow with the square of the range."""
    return 0.002 + 0.008 * depth**2
