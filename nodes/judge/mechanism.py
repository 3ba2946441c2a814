"""Judges a drawer, a door, a knob or a button by how far it has come: `open`, `closed`, `turned`, `pressed`.

A fixture's mask doesn't say which part moves, and the hand hides much of that part. So depth only tells
whether the thing is moving, and the way that the hand goes meanwhile tells how far.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from carryon.conventions import Floats
from carryon.messages.planning import TaskStep
from carryon.messages.rig import Frame
from carryon.world.holding import gap_to, thing_in_hand

from .evidence import EVIDENCE_S, Finding, Look, Moment

SEEN_THROUGH = 0.01
"""A point is gone if a camera measures this much farther, in its pixel and in all round it."""
LEAST_POINTS = 3
HAND_REACH = 0.12
"""From the tool, for whatever part of the hand moves the thing."""
SMALLEST_LEVER = 0.05
ONE_SIDED = 3
"""A door, which adds about as many points as it takes away, stays under this ratio."""
STRIDE, AT_REST_S = 0.01, 1.0
PRESSING_LEAD, PRESSING_SPEED = 0.005, 0.04
"""The policy presses on if it asks to go this much farther, or this fast."""


class Mechanism:
    def __init__(self, step: TaskStep) -> None:
        self._step = step
        self._before: tuple[Floats, list[Frame], Floats] | None = None
        """The thing's points, the depth and the tool's pose, when the thing or the hand had last moved."""
        self._start: Floats | None = None
        """The tool's place when the thing began to move. `_way` leads to where it was when it last did."""
        self._way, self._pressed_at, self._turn = np.zeros(3), np.zeros(3), np.eye(3)
        self._appeared = self._gone = 0
        """Counts of points. A drawer that opens mostly adds some, and one that closes takes some away."""
        self._size = 0.0
        """Of the part that moves."""
        self._farthest = self._farthest_at = self._free_at = 0.0
        self._at_its_stop = False

    def begin_attempt(self) -> None:
        """How far the thing has come outlasts a recovery."""

    def look(self, look: Look) -> None:
        if (thing := look.sightings.find(self._step.target)) is None or look.frames is None:
            return
        pose, views = look.state.T_base_tool, look.frames.with_depth().views
        points = thing.points[~_seen_through(thing.points, views)]  # those on which the cameras agree
        if self._before:
            old_points, old_views, old_pose = self._before
            gone, appeared = (
                old_points[_seen_through(old_points, views)],
                points[_seen_through(points, old_views)],
            )
            changed = np.vstack([gone, appeared])
            if look.loaded and thing_in_hand(look.sightings, pose[:3, 3]) is thing:
                self._turn = pose[:3, :3] @ old_pose[:3, :3].T @ self._turn
            elif len(changed) < LEAST_POINTS and np.linalg.norm((pose - old_pose)[:3, 3]) < STRIDE:
                return
            if len(changed) >= LEAST_POINTS and gap_to(thing, pose[:3, 3]) < HAND_REACH:
                self._start = old_pose[:3, 3] if self._start is None else self._start
                self._way = pose[:3, 3] - self._start
                self._appeared, self._gone = self._appeared + len(appeared), self._gone + len(gone)
                self._size = max(self._size, float(np.linalg.norm(np.ptp(changed, axis=0))))
        # A frame's memory is lent.
        self._before = points, [replace(v, rgb=v.rgb[:0], depth=v.depth.copy()) for v in views], pose

    def finding(self, now: Moment) -> Finding:
        step, time, travel = self._step, now.state.time, float(np.linalg.norm(self._way))
        progress, come = travel, f"the {step.target} has come {travel * 100:.0f} cm"
        if step.relation == "turned":  # in the fingers, or as a lever that is pushed at its end
            gripped = float(np.arccos(np.clip((np.trace(self._turn) - 1) / 2, -1, 1)))
            progress = max(gripped, travel / max(self._size, SMALLEST_LEVER))
            come = f"the {step.target} has turned by {progress:.1f} rad"
        if progress > self._farthest + step.distance / 10:
            self._farthest, self._farthest_at = progress, time
        tool = now.state.T_base_tool[:3, 3]
        if not self._presses(now) or (tool - self._pressed_at) @ self._way > STRIDE / 3 * travel:
            self._free_at, self._pressed_at = time, tool
        self._at_its_stop |= time - self._free_at >= EVIDENCE_S and progress > step.distance / 2
        self._at_its_stop &= progress > self._farthest / 2  # it may have been pulled back since
        opens, inward = step.relation == "open", self._gone / max(self._appeared, 1)
        if (opens and inward > ONE_SIDED) or (step.relation == "closed" and inward < 1 / ONE_SIDED):
            return "running", f"{come}, the wrong way"
        if self._at_its_stop and (step.relation != "pressed" or inward > 1):
            return "success", f"{come}, and goes no farther"
        # A door must swing by a radian, so that its edge comes as far as it is long.
        needed = max(step.distance, self._size * (opens and inward > 2 / ONE_SIDED))
        far_enough = step.relation in ("open", "turned") and progress >= needed
        return "success" if far_enough and time >= self._farthest_at + AT_REST_S else "running", come

    def _presses(self, now: Moment) -> bool:
        """The hand is still at the thing and its policy asks to go on."""
        state, tool = now.state, now.state.T_base_tool[:3, 3]
        if self._start is None or now.proposal is None or not len(poses := now.proposal.poses):
            return False
        heading = self._way / max(float(np.linalg.norm(self._way)), 1e-9)
        lead = (poses[-1, :3, 3] - tool) @ heading
        presses = lead > min(PRESSING_LEAD, PRESSING_SPEED * state.period * len(poses))
        return bool(presses and np.linalg.norm(tool - self._start - self._way) < 3 * STRIDE)


def _seen_through(points: Floats, views: tuple[Frame, ...] | list[Frame]) -> NDArray[np.bool_]:
    """Which points lie in space that a camera shows to be empty. A hole in the depth shows nothing."""
    through, near = np.zeros(len(points), bool), np.array([-1, 0, 1])
    for view in views:
        x, y, z = view.intrinsics @ ((points - view.T_base_camera[:3, 3]) @ view.T_base_camera[:3, :3]).T
        pixels = np.rint(np.array([y, x]) / np.maximum(z, 1e-3)).astype(int).T
        shown = (z > 0) & (pixels > 0).all(1) & (pixels < np.subtract(view.depth.shape, 1)).all(1)
        rows, columns = pixels[shown].T[..., None, None]
        through[shown] |= (
            view.depth[rows + near[:, None], columns + near].min((1, 2)) > z[shown] + SEEN_THROUGH
        )
    return through
