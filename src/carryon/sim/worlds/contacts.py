"""What the arm and its load touch that is not the task's."""

from collections.abc import Sequence

import numpy as np

from .geometry import TOUCH, ArmGeometry, Capsule
from .interface import Ids, TaskSetup

_RESTING = 0.003
_STILL = 0.02
"""Radians a second, for every joint."""


class ContactMonitor:
    """Make it at an episode's start: that is when the supports of the task's things are found."""

    def __init__(self, geometry: ArmGeometry, setup: TaskSetup) -> None:
        self._geometry, own = geometry, geometry.things(setup.things)
        self._loose = [geometry.geoms(thing) for thing in own if geometry.is_loose(thing)]
        allowed = np.isin(geometry.thing_of, [*own, *geometry.things(setup.supports)])
        obstacles = np.isin(geometry.thing_of, geometry.things(setup.obstacles))
        for thing in own:
            for geom in self._beneath(geometry.geoms(thing), geometry.others[~obstacles[geometry.others]]):
                allowed |= geometry.thing_of == geometry.thing_of[geom] if geometry.thing_of[geom] else False
                allowed[geom] = True
        self._forbidden = geometry.others[~allowed[geometry.others]]
        self.touched: dict[str, bool] = {}
        """By name, with whether the arm stood still when the contact began."""
        self._was_still = True

    def update(self, intruder: str = "", capsules: Sequence[Capsule] = ()) -> None:
        geometry = self._geometry
        # Whether a thing is held takes long to find, and matters only if it could touch something.
        exposed = (geoms for geoms in self._loose if capsules or geometry.near(geoms, self._forbidden))
        moving = np.concatenate([geometry.arm, *filter(geometry.holds, exposed)])
        for geom in sorted(geometry.near(moving, self._forbidden)):
            thing = geometry.thing_of[geom]
            self.note((geometry.model.body(thing) if thing else geometry.model.geom(geom)).name or "scenery")
        if any(geometry.meets(capsule, moving, TOUCH) for capsule in capsules):
            self.note(intruder)
        self._was_still = bool(np.abs(geometry.velocities(geometry.joints)).max() < _STILL)

    def note(self, name: str) -> None:
        self.touched.setdefault(name, self._was_still)

    def _beneath(self, geoms: Ids, others: Ids) -> list[int]:
        """A neighbour that touches a thing's side is no support: it doesn't reach under its middle."""
        geometry = self._geometry
        if not len(geoms):
            return []
        low, high = geometry.boxes(geoms)
        middle, supports = (low.min(0) + high.max(0)) / 2, []
        for geom in geometry.near(geoms, others, _RESTING):
            thing = geometry.thing_of[geom]
            low, high = geometry.boxes(geometry.geoms(thing) if thing else np.array([geom]))
            if (low.min(0) < middle).all() and (middle[:2] < high.max(0)[:2]).all():
                supports.append(geom)
        return supports
