"""Shows the operator what the shield sees. A view is made only on request, and after the step's release."""

import itertools
from typing import Any

import numpy as np

from carryon.conventions import Bytes, Floats, Floats32
from carryon.messages.control import Directive, Proposal, Release
from carryon.messages.perception import Masks
from carryon.messages.rig import Frame, Frames, State
from carryon.messages.view import LabelledPicture, View, ViewRequest
from carryon.robot.kinematics import Chain, link_poses

from .shield import FullShield
from .variants import ShieldVariant
from .verifier import margins

MAX_SIDE, MAX_POINTS, MAX_PATH = 640, 1500, 32
MASKS_LAST_S = 1.0


class Viewer:
    def __init__(self, chain: Chain, lockstep: bool) -> None:
        self._chain, self._lockstep = chain, lockstep
        self._newest: dict[type, Any] = {}
        self._proposal: Proposal | None = None
        self._release = Release()
        self._stepped = False

    def hear(self, message: object) -> None:
        """Takes every input of the node."""
        self._newest[type(message)] = message

    def released(self, proposal: Proposal | None, release: Release) -> None:
        self._proposal, self._release, self._stepped = proposal, release, True

    def view(self, shield: ShieldVariant) -> View | None:
        """In real time it waits for the end of a step. The lock-step clock may be standing still."""
        stepped, self._stepped = self._stepped, False
        if ViewRequest not in self._newest or State not in self._newest or not (stepped or self._lockstep):
            return None
        del self._newest[ViewRequest]
        state, chain = self._newest[State], self._chain
        frames, masks = self._newest.get(Frames), self._newest.get(Masks)
        directive = self._newest.get(Directive, Directive())
        if frames and frames.trial != state.trial:
            frames = None
        if masks and (masks.trial != state.trial or state.time - masks.time > MASKS_LAST_S):
            masks = None
        labels = masks.views if masks else itertools.repeat(None)
        proposed = self._proposal.poses[:MAX_PATH, :3, 3] if self._proposal else np.empty((0, 3))
        released = [link_poses(chain, np.array(joints))[-1, :3, 3] for joints in self._release.joints]
        obstacles, things = _mapped(shield)
        return View(
            **state.stamp,
            state=state,
            directive=directive,
            release=self._release,
            pictures=tuple(map(_picture, frames.cameras, frames.views, labels)) if frames else (),
            names=masks.names if masks else (),
            links=_points(link_poses(chain, np.array(state.joints))[:, :3, 3]),
            proposed=_points(proposed),
            released=_points(np.array(released)),
            obstacles=obstacles,
            things=things,
            unknown=_unknown(shield, state.T_base_tool[2, 3]),
        )


def _picture(camera: str, frame: Frame, labels: Bytes | None) -> LabelledPicture:
    stride = max(-(-max(frame.rgb.shape[:2]) // MAX_SIDE), 1)
    rotation, position = frame.T_base_camera[:3, :3], frame.T_base_camera[:3, 3]
    projection = frame.intrinsics @ np.column_stack([rotation.T, -rotation.T @ position])
    projection[:2] /= stride
    if labels is None or labels.shape != frame.rgb.shape[:2]:
        labels = np.zeros(frame.rgb.shape[:2], np.uint8)
    return LabelledPicture(
        camera=camera,
        rgb=frame.rgb[::stride, ::stride],
        labels=labels[::stride, ::stride],
        projection=projection,
        captured=frame.captured,
    )


def _mapped(shield: ShieldVariant) -> tuple[Floats32, Floats32]:
    """The map's hazards, and the rest of it."""
    if not isinstance(shield, FullShield):
        return _points(np.empty(0)), _points(np.empty(0))
    points, kinds = shield.perception.map.points, shield.perception.kinds()
    hazard = np.isin(kinds, margins.HAZARDS)
    return _points(points[hazard]), _points(points[~hazard & (kinds >= 0)])


def _unknown(shield: ShieldVariant, height: float) -> Floats32:
    if not isinstance(shield, FullShield):
        return _points(np.empty(0))
    return shield.perception.free.unknown(height, shield.perception.time)


def _points(points: Floats | Floats32) -> Floats32:
    """Thinned out evenly, if there are too many."""
    return points.reshape(-1, 3)[:: len(points) // MAX_POINTS + 1].astype(np.float32)
