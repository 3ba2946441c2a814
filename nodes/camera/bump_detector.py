"""Notices a camera that no longer is where its calibration says.

Whatever hides the arm only makes the depth nearer. So the evidence is depth that is too far: the camera
sees through a place where the arm, or the table that the other camera sees, must be.
"""

import numpy as np

from carryon.conventions import Floats
from carryon.geometry import transformed
from carryon.messages.rig import Frame, Frames
from carryon.world.calibration.arm_model import arm_model
from carryon.world.calibration.sight import grid_points, look

BUMPED = "the arm is not where the external camera should see it: if that was moved, run `carryon calibrate`"
UNSEEN = "the external camera doesn't see the arm: uncover it or, if it was moved, run `carryon calibrate`"
DISAGREE = "the cameras disagree about the table: if the wrist's was moved, run `carryon calibrate`"

_EVERY_S, _UNSEEN_CHECKS = 0.24, 20
_SAMPLES = 250
"""For each link."""
_INSIDE = 0.01
"""A point this far under the arm's skin stays in the arm under the error that a calibration leaves."""
_BLUR = 0.005
"""A point that moves farther in a step is left out, as its place hangs on the capture time."""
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
    def __init__(self, visual: bool) -> None:
        self._skin = arm_model(visual).skin(_SAMPLES)
        self._begin(trial=0)

    @property
    def settled(self) -> bool:
        """It has looked for long enough to notice a camera that was moved before the start."""
        return self._checks > _UNSEEN_CHECKS

    def _begin(self, trial: int) -> None:
        self._trial, self._checked, self._checks = trial, -np.inf, 0
        self._bumped, self._unseen, self._disagree = (
            _Alarm(BUMPED, 3),
            _Alarm(UNSEEN, _UNSEEN_CHECKS),
            _Alarm(DISAGREE, 4),
        )

    def check(self, frames: Frames, joints: Floats, earlier: Floats) -> str:
        """What is wrong, given the joints at the external picture's capture and a step before."""
        if frames.trial != self._trial:
            self._begin(frames.trial)
        if frames.captured - self._checked >= _EVERY_S:
            self._checked, self._checks = frames.captured, self._checks + 1
            (points, normals), (before, _) = self._skin.at(joints), self._skin.at(earlier)
            sharp = np.linalg.norm(points - before, axis=1) < _BLUR
            self._check_arm(frames.external, points[sharp], normals[sharp], bool(sharp.all()))
            if sharp.all():
                self._check_table(frames)
        return self._bumped.text or self._unseen.text or self._disagree.text

    def _check_arm(self, frame: Frame, points: Floats, normals: Floats, at_rest: bool) -> None:
        seen = look(frame, frame.T_base_camera, points - _INSIDE * normals)
        if seen.valid.sum() < _ENOUGH:
            self._unseen.update(at_rest, False)  # a covered stereo camera gives no depth at all
            return
        beyond, slack = seen.measured[:, 2] - seen.expected[:, 2], _slack(seen.expected[:, 2])
        through = float(np.mean((beyond > slack)[seen.valid]))
        facing = seen.valid & (seen.facing(normals) > 0.6)
        on_arm = float(np.sum(facing & (np.abs(beyond + _INSIDE) < _INSIDE + slack)) / max(facing.sum(), 1))
        self._bumped.update(through > _THROUGH_ARM, through < _THROUGH_ARM / 2 and on_arm > 4 * _ON_ARM)
        self._unseen.update(on_arm < _ON_ARM, on_arm >= _ON_ARM)

    def _check_table(self, frames: Frames) -> None:
        shares, agreed = [], 0.0
        for frame, other in (frames.views, frames.views[::-1]):
            points = transformed(grid_points(frame, 32), frame.T_base_camera)
            seen = look(
                other, other.T_base_camera, points[np.abs(points[:, 2]) < _TABLE] - (0, 0, _UNDER_TABLE)
            )
            if seen.valid.sum() >= _ENOUGH:
                beyond = (seen.measured[:, 2] - seen.expected[:, 2])[seen.valid]
                shares.append(float(np.mean(beyond > _slack(seen.expected[seen.valid, 2]))))
                agreed = max(agreed, float(np.mean(np.abs(beyond) < _TABLE)))
        if shares:
            self._disagree.update(
                max(shares) > _THROUGH_TABLE, max(shares) < _THROUGH_TABLE / 2 and agreed > 0.5
            )


def _slack(depth: Floats) -> Floats:
    """Room for a stereo camera's noise and bias, which grow with the square of the range."""
    return 0.002 + 0.008 * depth**2
