"""The role of each voxel. The task gives it, and a mask is believed only where the geometry agrees."""

import numpy as np
from numpy.typing import NDArray

from carryon.conventions import Floats32
from carryon.messages.control import Directive
from carryon.robot.body import Body, nearest_parts
from carryon.world.margins import DEPTH, NARROW, WIDE
from carryon.world.supports import THICKNESS, height_under

from ..verifier.margins import BYSTANDER, IN_TOUCH, MOVING, TOUCHABLE, UNRECOGNISED, is_hand
from .depth import VOXEL, Grid
from .labels import Labels
from .obstacle_map import Mask, Voxels, clusters

_LARGEST_TARGET = 0.36
"""Metres across. No gripper picks up more."""
_ATTACHED = 0.25
"""A target that runs on into more than this share of unnamed voxels is a part of something else."""
_MOST_DOUBTS = 25
"""Masks. A target that so many showed as a part of something else must stand apart in as many: 5 s."""
_ROUND = 0.15
"""Metres round a thing in which its support may be touched: half of a hand, and some room."""
_RESTLESS_S, _SETTLING_S = 2.5, 1.0
"""What has moved by itself counts as moving for this long, as a hand pauses and goes on. A thing with a
name has more likely fallen or been knocked."""
_NOWHERE = np.zeros((2, 3), np.float32)


class Roles:
    def __init__(self, labels: Labels, grid: Grid) -> None:
        self._labels, self._grid, self._job = labels, grid, (0, "", "")
        self._supports: dict[tuple[int, int], Floats32] = {}
        """By the labels of a thing and of its support: the corners of the part that may be touched."""
        self._doubts = 0
        self._apart = _NOWHERE
        """The corners of the box in which the target last stood apart from all that has no name."""
        self.in_touch: set[int] = set()
        """The labels that the hand has met and not left. 0 is an unnamed support."""

    def review(self, voxels: Voxels, directive: Directive, table: float, held: int) -> None:
        """After each mask: finds the supports, and takes back the names that cannot be right."""
        if self._job != (job := (directive.subtask, directive.target, directive.destination)):
            self._job, self._supports, self._apart, self._doubts = job, {}, _NOWHERE, 0
        points, labels = voxels["point"], voxels["label"]
        for label in self.things(directive):
            own = (labels == label) & (voxels["trust"] > 0)
            if label != held and label not in self.in_touch and own.any():
                self._find_support(label, points[own], voxels[labels != label], table)
        target = self._labels.number(directive.target)
        if directive.target not in directive.contacts and (labels == target).any():
            self._doubt(voxels, labels == target, held)

    def _doubt(self, voxels: Voxels, target: Mask, held: int) -> None:
        """A target that is too large loses its name. So does one that runs on into something unnamed, but
        for the place in which it has been seen to stand apart."""
        points, labels = voxels["point"], voxels["label"]
        # What it stands on doesn't count, and nor do other things that have names.
        foot = min(points[target, 2].min() + VOXEL, points[target, 2].max() - NARROW)
        above = (labels == 0) & (points[:, 2] > foot) & ~self._are_supports(voxels)
        members = np.flatnonzero(target | above)
        pieces = clusters(voxels["cell"][members], self._grid, 1)
        wrong, apart = np.zeros_like(target), np.zeros_like(target)
        for piece in np.unique(pieces[target[members] & (pieces >= 0)]):
            whole = members[pieces == piece]
            named = whole[target[whole]]
            fits = np.ptp(points[named], axis=0).max() < _LARGEST_TARGET
            (apart if fits and len(whole) <= (1 + _ATTACHED) * len(named) else wrong)[named] = True
        wrong &= ~(vouched := _within(points, self._apart))
        found, number = (apart | (target & vouched)).any(), labels[target][0]
        if number != held:
            self._doubts = int(np.clip(self._doubts + (-1 if found else wrong.any()), 0, _MOST_DOUBTS))
        if self._doubts or not found:  # what is no thing has no support
            wrong, apart = target, np.zeros_like(target)
            self._supports = {key: box for key, box in self._supports.items() if key[0] != number}
        labels[wrong] = voxels["trust"][wrong] = 0
        if apart.sum() > target.sum() / 2:
            self._apart = np.array([points[apart].min(0) - VOXEL, points[apart].max(0) + VOXEL])

    def feel(self, voxels: Voxels, directive: Directive, body: Body, poses: Floats32, held: int) -> None:
        """Notes what the hand has met, and what it has left."""
        own = voxels[self._touchable(voxels, directive)]
        hand = is_hand(body)
        shape = body.only(hand)
        gaps = nearest_parts(shape, poses[hand], np.ascontiguousarray(own["point"]), 2 * WIDE)[0]
        # The cameras' points end a margin short of the hand.
        met, near = (set(own["label"][gaps < gap].tolist()) for gap in (DEPTH, WIDE + VOXEL))
        self.in_touch = met | (self.in_touch & near) | ({held} & self.things(directive) - {-1})

    def kinds(self, voxels: Voxels, directive: Directive, time: float) -> NDArray[np.int64]:
        """-1 for specks."""
        labels, touchable = voxels["label"], self._touchable(voxels, directive)
        kinds = np.where(labels > 0, BYSTANDER, UNRECOGNISED)
        kinds[touchable] = np.where(self.among(labels[touchable], self.in_touch), IN_TOUCH, TOUCHABLE)
        kinds[voxels["moved"] > time - np.where(labels > 0, _SETTLING_S, _RESTLESS_S)] = MOVING
        kinds[voxels["cluster"] < 0] = -1
        return kinds

    def among(self, labels: NDArray[np.int16], chosen: set[int]) -> Mask:
        return np.asarray(np.array([label in chosen for label in range(len(self._labels.names))])[labels])

    def things(self, directive: Directive) -> set[int]:
        return {*map(self._labels.number, (directive.target, directive.destination, *directive.contacts))}

    def _touchable(self, voxels: Voxels, directive: Directive) -> Mask:
        return np.asarray(self.among(voxels["label"], self.things(directive)) | self._are_supports(voxels))

    def _are_supports(self, voxels: Voxels) -> Mask:
        inside = np.zeros(len(voxels), bool)
        for (_, label), box in self._supports.items():
            inside |= (voxels["label"] == label) & _within(voxels["point"], box)
        return inside

    def _find_support(self, label: int, points: Floats32, others: Voxels, table: float) -> None:
        low, high, unnamed = points.min(0), points.max(0), others["point"][others["label"] == 0]
        level = height_under(points, unnamed, table)
        slab = np.array([[*low[:2] - _ROUND, level - THICKNESS], [*high[:2] + _ROUND, level + THICKNESS]])
        if table < level < high[2] - THICKNESS and _surround(
            unnamed[_within(unnamed, slab)], (low + high) / 2
        ):
            # The slab is as deep as a margin, so that its edge doesn't keep the fingers off its top.
            slab[0, 2] = level - WIDE - VOXEL
            self._supports[label, 0] = slab
        places = others["point"]
        under = ((places[:, :2] > low[:2] - VOXEL) & (places[:, :2] < high[:2] + VOXEL)).all(1)
        under &= (places[:, 2] < low[2] + NARROW) & (places[:, 2] > low[2] - 2 * WIDE)
        support = int(np.bincount(others["label"][under], minlength=1).argmax())
        # Near the table, a neighbour is as low as a tray's floor. But it is to one side.
        if support and (
            low[2] > table + WIDE or _surround(places[under & (others["label"] == support)], (low + high) / 2)
        ):
            self._supports[label, support] = np.array([low - _ROUND, high + _ROUND])


def _within(points: Floats32, box: Floats32) -> Mask:
    return np.asarray(((points > box[0]) & (points < box[1])).all(1))


def _surround(points: Floats32, centre: Floats32) -> bool:
    """Whether the centre is within the points' hull, seen from above. A support's is, and a wall's isn't."""
    bearings = np.sort(np.arctan2(*(points - centre)[:, :2].T))
    return bool(len(points) and np.diff(bearings, append=bearings[0] + 2 * np.pi).max() < np.pi)
