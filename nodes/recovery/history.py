"""What recovery keeps of a subtask: the way that the hand came, the things as last seen, and the grasp."""

from collections import deque
from dataclasses import dataclass, field

import numpy as np

from carryon.conventions import Floats
from carryon.messages.control import Directive
from carryon.messages.perception import Sightings
from carryon.messages.rig import State
from carryon.world.holding import IN_HAND, Holding
from carryon.world.relations import centre

from .grasping.clearance import seen_from

_WAYPOINT, _MAX_WAYPOINTS = 0.02, 500
_UNMOVED, _CARRIED = 0.01, 0.02


@dataclass
class History:
    """Poses are of the grip frame."""

    holding: Holding = field(default_factory=Holding)
    taken_at: Floats | None = None
    """Where the gripper last closed."""
    path: deque[tuple[Floats, bool]] = field(default_factory=lambda: deque(maxlen=_MAX_WAYPOINTS))
    """The policy's way: each pose, and whether the gripper was closed."""
    seen: dict[str, Floats] = field(default_factory=dict)
    """The points of the target and the destination."""
    load: Floats | None = None
    """The target's points in the grip frame, if the gripper last closed on it."""
    familiar: Floats | None = None
    """The middle of that load, when the policy last lifted it."""
    _job: tuple[str, int, str] = ("", 0, "")
    _looked: float = -np.inf

    def update(self, state: State, pose: Floats, directive: Directive, sightings: Sightings | None) -> None:
        if (job := (directive.task_id, directive.subtask, directive.target)) != self._job:
            self._job, self.seen, self.load, self.familiar = job, {}, None, None
            self.path.clear()
        had_load, has_load = self.holding.grasp is not None, self.holding.update(state)
        if not state.gripper_closed:
            self.taken_at, self.load = pose, None
        elif has_load and not had_load and directive.target in self.seen:
            load = seen_from(pose, self.seen[directive.target])
            self.load = load if np.linalg.norm(load, axis=1).min() < 2 * IN_HAND else None
        if directive.owner == "policy":
            self._follow(pose, state.gripper_closed, has_load)
        elif directive.skill not in ("", "retrace"):  # the hand has left the path
            self.path.clear()
        if sightings and sightings.time > self._looked:
            self._looked = sightings.time
            for thing in filter(None, map(sightings.find, (directive.target, directive.destination))):
                self._see(thing.name, thing.points)

    def _follow(self, pose: Floats, closed: bool, has_load: bool) -> None:
        if not self.path or self.path[-1][1] != closed or _apart(self.path[-1][0], pose) > _WAYPOINT:
            self.path.append((pose, closed))
        if has_load and self.load is not None and self.taken_at is not None:
            self.familiar = centre(self.load) if _apart(self.taken_at, pose) > _CARRIED else self.familiar

    def _see(self, name: str, points: Floats) -> None:
        """Keeps the fuller view while the new one fits in it, since the hand hides what it comes near."""
        old = self.seen.get(name)
        fits = old is not None and ((points > old.min(0) - _UNMOVED) & (points < old.max(0) + _UNMOVED)).all()
        if old is None or not fits or np.ptp(points, axis=0).sum() >= np.ptp(old, axis=0).sum():
            self.seen[name] = points.copy()


def _apart(first: Floats, second: Floats) -> float:
    return float(np.linalg.norm((first - second)[:3, 3]))
