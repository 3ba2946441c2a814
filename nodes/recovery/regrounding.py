"""Asks a VLM where an object is that the segmenter has missed. The answer only says where to look."""

from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from pydantic import Field

from carryon.config.rig import VlmConfig
from carryon.config.yaml_files import Strict
from carryon.conventions import Floats
from carryon.errors import CarryOnError
from carryon.geometry import back_project
from carryon.messages.rig import Frame

from .motions import Motion, Motions, SkillFailedError

if TYPE_CHECKING:
    from carryon.clients.vlm.base import Vlm

_INSTRUCTIONS = (
    "A robot has lost an object on its table. Say whether the picture shows it, and give its middle as x "
    "from the left and y from the top, each from 0 to 1000."
)


class Pointing(Strict):
    visible: bool
    x: int = Field(ge=0, le=1000)
    y: int = Field(ge=0, le=1000)


class Regrounder:
    def __init__(self, config: VlmConfig, lockstep: bool) -> None:
        self._config, self._lockstep = config, lockstep
        self._thread = ThreadPoolExecutor(1)
        self.tokens = 0

    @cached_property
    def _vlm(self) -> "Vlm":
        from carryon.clients.vlm import connect

        return connect(self._config)

    def place_of(self, hand: Motions, name: str) -> Motion[Floats | None]:
        """The arm holds while the model thinks."""
        assert hand.frames is not None
        pose, views = hand.pose, [view for view in hand.frames.views if view.depth.size]
        frame = max(
            views, key=lambda view: np.linalg.norm((view.T_base_camera - pose)[:3, 3])
        )  # the widest view
        answer = self._thread.submit(self._ask, name, frame)
        while not (self._lockstep or answer.done()):
            yield hand.hold(pose)
        try:
            return _point(frame, answer.result())
        except CarryOnError as error:
            detail = f"the {name} is not in view, and the VLM could not help ({str(error).rstrip('.')})"
            raise SkillFailedError("unseen", detail) from error

    def _ask(self, name: str, frame: Frame) -> Pointing:
        from PIL import Image

        vlm = self._vlm
        try:
            return vlm.ask(_INSTRUCTIONS, {"object": name}, Pointing, [Image.fromarray(frame.rgb)])
        finally:
            self.tokens = vlm.usage.tokens


def _point(frame: Frame, pointing: Pointing) -> Floats | None:
    """That of the nearest pixel with a depth."""
    rows, columns = np.nonzero((frame.depth > 0) & (frame.depth < np.inf))
    if not (pointing.visible and len(rows)):
        return None
    row, column = np.multiply(frame.depth.shape, (pointing.y, pointing.x)) / 1000
    nearest = np.hypot(rows - row, columns - column).argmin(keepdims=True)
    point: Floats = back_project(frame, rows[nearest], columns[nearest])[0]
    return point
