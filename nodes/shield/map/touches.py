"""Notices that the arm has touched what the map doesn't hold, and remembers where that may be."""

import numpy as np

from carryon.conventions import Floats, Floats32
from carryon.messages.rig import State
from carryon.robot.body import BASE, Body, nearest_parts
from carryon.robot.shapes import ball
from carryon.world.margins import CREEP, WIDE

from .depth import Views, beyond
from .free_space import LASTS_S

_JOLT = 10.0
"""Newtons. A change of the outside force, beyond what a research arm's estimate drifts by."""
_SETTLING_S = 0.5
"""The time constant with which a load's weight, or any other steady force, becomes the usual one."""
_SHORTFALL = 0.15 * CREEP
"""Metres a second by which a part falls behind its model, where it doesn't speed up."""
_STALL_S = 0.09
"""An arm that is predicted less well must lose half of its way for this long."""


class Touches:
    def __init__(self, servoed: bool) -> None:
        """`servoed`: the arm follows joint set points, and so is predicted well."""
        self._servoed, self._stalled = servoed, 0.0
        self._usual: Floats | None = None
        self._force: Floats | None = None
        self._ways = np.empty((0, 3))
        self.is_recent, self._touched_at = False, -np.inf
        self.resisted = False
        """Something held the arm back in the last step."""
        self._hidden = self._in_view = np.empty((0, 3), np.float32)

    @property
    def points(self) -> Floats32:
        return np.vstack([self._hidden, self._in_view])

    def sense(self, state: State, places: Floats | None) -> None:
        """Sets `resisted`. `places` are those of `Response.observe`."""
        force = state.wrench[:3] - (state.wrench[:3] if self._usual is None else self._usual)
        if np.isfinite(force).all():
            self._usual = state.wrench[:3] - force * np.exp(-state.period / _SETTLING_S)
        self._force = force if np.linalg.norm(force) > _JOLT else None
        self.resisted = places is not None and (self._lags(places, state.period) or self._force is not None)
        if places is not None:
            self._ways = places[2] - places[0]

    def locate(self, state: State, body: Body, poses: Floats32, unknown: Floats32) -> int:
        """Puts what resists on the map. Returns the part that has touched it, or -1 if it can be nowhere."""
        ahead = poses.copy()
        ahead[:, :, 3] += np.pad(self._ways, ((0, len(poses) - len(self._ways)), (0, 0)), "edge")
        # No camera saw it, so it is in the unknown space that a part was moving into.
        gaps, parts = nearest_parts(body, poses, unknown, 2 * WIDE)
        met = (
            (parts >= 0)
            & (body.roles[parts] != BASE)
            & (nearest_parts(body, ahead, unknown, 2 * WIDE)[0] < gaps)
        )
        if met.any() or self._force is not None:
            self.is_recent, self._touched_at = True, state.time
        if met.any():
            self._hidden = np.vstack([self._hidden, unknown[met]])
            return int(parts[met][gaps[met].argmin()])
        if self._force is not None:  # or else no camera can see it, like glass
            spot = state.T_base_tool[:3, 3] - 2 * WIDE * self._force / np.linalg.norm(self._force)
            self._in_view = np.vstack([self._in_view, spot + WIDE * ball()]).astype(np.float32)
            return len(poses) - 1
        return -1

    def look(self, views: Views, time: float) -> None:
        self.is_recent = self.is_recent and time < self._touched_at + LASTS_S
        if not self.is_recent:  # no camera can clear these
            self._in_view = self._in_view[:0]
        if len(self._hidden):
            self._hidden = self._hidden[~(beyond(views, self._hidden) > WIDE).any(0)]

    def _lags(self, places: Floats, period: float) -> bool:
        """Whether the hand falls behind. Whatever holds a link back holds the hand back too."""
        was, coasted, expected, now = places[:, -1]
        length = max(float(np.linalg.norm(expected - was)), 1e-9)
        shortfall, gain = np.array([expected - now, now - coasted]) @ (expected - was) / length
        least = _SHORTFALL * period
        if self._servoed:  # the model is least sure of a change of speed
            return bool(shortfall > max(least + np.linalg.norm(expected - coasted) / 4, length / 4))
        self._stalled = (self._stalled + period) * bool(shortfall > max(least, length / 2) and gain < least)
        return self._stalled > _STALL_S
