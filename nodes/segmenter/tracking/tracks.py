"""Carries detections forward, by geometry and colour. What it is unsure of stays unnamed, and so an obstacle.

An object is taken to stand still, to move with the hand that holds it, or to fall straight down from that
hand. It loses its name as soon as it does anything else, until a model finds it again.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from carryon.conventions import Bytes, Floats, Floats32
from carryon.messages.rig import State
from carryon.world.holding import is_shut

from ..detectors.detection import Detection
from ..detectors.surfaces import Mask, Surface
from .templates import BEHIND, ELSEWHERE, SAME, Template, remember, testify

MAX_MISSES = 10
"""Detections in a row that may overlook an object at rest before it is forgotten."""
_SETTLED = 3
_MIN_PIXELS = 12
_SLACK = 0.02
"""How far an object's unseen side may reach beyond the box round what was seen."""
_IN_HAND = 0.015
_FALL_S, _DROPS, _BELOW = 1.0, np.arange(0, 0.25, 0.006), 0.12


@dataclass
class _Track:
    views: dict[tuple[int, str], Template] = field(default_factory=dict)
    """Each camera's best and its latest."""
    misses: int = 0
    fell: bool = False
    """It was followed down from the hand, which says more than its looks: tins are alike from above."""

    @property
    def score(self) -> float:
        return max(view.score for view in self.views.values())

    def add(self, camera: int, view: Template) -> None:
        if view.score >= self.views.get((camera, "best"), view).score:
            self.views[camera, "best"] = view
        self.views[camera, "latest"], self.misses, self.fell = view, 0, False

    def outside(self, points: Floats32 | Floats) -> Floats:
        return np.asarray(np.min([view.outside(points) for view in self.views.values()], axis=0))

    def verdicts(self, points: Floats32, colours: Bytes) -> Bytes:
        verdicts = np.zeros(len(points), np.uint8)
        for view in self.views.values():
            testify(view, points, colours, _SLACK, verdicts)
        return verdicts


class Tracks:
    def __init__(self, names: tuple[str, ...]) -> None:
        self._numbers = {name: number for number, name in enumerate(names, 1)}
        self._tracks: dict[str, _Track] = {}
        self._held: str | None = None
        self._tool, self._time, self._was_closed = np.eye(4), 0.0, False
        self._let_go, self._let_go_at = "", -np.inf

    def rename(self, names: tuple[str, ...]) -> None:
        """Goes on with another list of names, and forgets the objects that it lacks."""
        self._numbers = {name: number for number, name in enumerate(names, 1)}
        self._tracks = {name: track for name, track in self._tracks.items() if name in names}

    @property
    def settled(self) -> tuple[int, ...]:
        return tuple(self._numbers[name] for name, track in self._tracks.items() if track.misses < _SETTLED)

    def follow(self, state: State) -> None:
        """Moves the object in the hand with it."""
        if self._was_closed and state.grasping and not self._held:  # the lift may have begun since then
            self._held = self._between_fingers(self._tool[:3, 3])
        if not state.gripper_closed or is_shut(state):
            if self._held:
                self._let_go, self._let_go_at = self._held, state.time
            self._held = None
        elif track := self._tracks.get(self._held or ""):
            motion = state.T_base_tool @ np.linalg.inv(self._tool)
            track.views = {key: view.moved(motion) for key, view in track.views.items()}
        elif state.grasping:
            self._held = self._between_fingers(state.T_base_tool[:3, 3])
        self._tool, self._time, self._was_closed = state.T_base_tool.copy(), state.time, state.gripper_closed

    def follow_fall(self, surfaces: Sequence[Surface]) -> None:
        """Deep in a basket, depth cannot part an object from what it lies on, so no model would find it."""
        track = self._tracks.get(self._let_go)
        if track is None or self._held or self._time > self._let_go_at + _FALL_S:
            return
        points = np.vstack([surface.points[surface.loose] for surface in surfaces])
        colours = np.vstack([surface.frame.rgb[surface.loose] for surface in surfaces])
        open_to_it = np.hypot(*(points[:, :2] - self._tool[:2, 3]).T) < _BELOW
        for other in (other for other in self._tracks.values() if other is not track):
            open_to_it &= other.verdicts(points, colours) & SAME == 0
        points, colours = points[open_to_it], colours[open_to_it]
        lifted = (points + np.array([0, 0, drop], np.float32) for drop in _DROPS)
        fits = np.array([np.count_nonzero(track.verdicts(up, colours) & SAME) for up in lifted])
        if fits.max() >= 4 * _MIN_PIXELS and fits[0] < fits.max() / 2:
            fall = np.eye(4)
            fall[2, 3] = -_DROPS[fits.argmax()]
            # This is a guess, so any detection elsewhere prevails.
            track.views = {key: view.moved(fall)._replace(score=0.0) for key, view in track.views.items()}
            track.fell = True

    def labels(self, surface: Surface) -> Bytes:
        """A pixel that two objects claim belongs to neither."""
        points, colours = surface.points[surface.loose], surface.frame.rgb[surface.loose]
        numbers, strongest = np.zeros(len(points), np.uint8), np.zeros(len(points), int)
        for name, track in self._tracks.items():
            verdicts = track.verdicts(points, colours)
            claim = 2 * (verdicts & SAME > 0) + (verdicts & (SAME | BEHIND | ELSEWHERE) == BEHIND)
            numbers[(claim == strongest) & (claim > 0)] = 0
            numbers[claim > strongest] = self._numbers[name]
            strongest = np.maximum(strongest, claim)
        labels = np.zeros(surface.loose.shape, np.uint8)
        labels[surface.loose] = numbers
        return labels

    def take(self, surfaces: Sequence[Surface], detections: Sequence[Sequence[Detection]]) -> None:
        """Each camera's detections. The surfaces may be seconds old."""
        for name, track in self._tracks.items():
            track.misses += name != self._held
        found = [(camera, one) for camera, own in enumerate(detections) for one in own]
        for camera, detection in sorted(found, key=lambda pair: -pair[1].score):
            mask = detection.mask & surfaces[camera].loose
            if detection.name != self._let_go and (placed := self._tracks.get(self._let_go)):
                # What was put into a thing is no part of it. If it is most of the mask, the two are rivals.
                within = _vouches(placed, surfaces[camera], mask)
                mask[mask.copy()] = ~within | (within.sum() > within.size / 2)
            if mask.sum() >= _MIN_PIXELS:
                self._admit(detection._replace(mask=mask), camera, surfaces)
        self._tracks = {name: track for name, track in self._tracks.items() if track.misses < MAX_MISSES}

    def _admit(self, detection: Detection, camera: int, surfaces: Sequence[Surface]) -> None:
        (name, score, mask), surface = detection, surfaces[camera]
        view, points = remember(surface, mask, score), surface.points[mask]
        since = self._tool @ np.linalg.inv(surface.T_base_tool)
        if name == self._held and view.outside(surface.T_base_tool[None, :3, 3])[0] < 3 * _IN_HAND:
            self._tracks.setdefault(name, _Track()).add(camera, view.moved(since))
            return
        rivals = [n for n, t in self._tracks.items() if n != name and _vouches(t, surface, mask).mean() > 0.5]
        if name == self._held or any(self._tracks[r].fell or self._tracks[r].score >= score for r in rivals):
            return
        track = self._tracks.get(name)
        if track and not _vouches(track, surface, mask).mean() > 0.7:
            in_sight = sum(_vouches(track, s, s.loose).sum() for s in surfaces) >= _MIN_PIXELS
            same_place = (track.outside(points) < _SLACK).mean() > 0.3
            if in_sight and not same_place and track.score >= score:
                return
            # It has moved, or the other camera saw another side of it.
            track.views = {k: v for k, v in track.views.items() if same_place and k[0] != camera}
        for rival in rivals:
            del self._tracks[rival]
        self._tracks.setdefault(name, _Track()).add(camera, view)

    def _between_fingers(self, tool: Floats) -> str | None:
        """The smallest thing there, as a dish's box holds what lies in it."""
        near = [name for name, track in self._tracks.items() if track.outside(tool[None])[0] < _IN_HAND]
        sizes = {name: max(view.half.max() for view in self._tracks[name].views.values()) for name in near}
        return min(near, key=sizes.__getitem__, default=None)


def _vouches(track: _Track, surface: Surface, mask: Mask) -> Mask:
    return track.verdicts(surface.points[mask], surface.frame.rgb[mask]) & SAME > 0
