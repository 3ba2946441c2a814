"""The back end that a rig asks for, and what is made of its labels."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from carryon.config.rig import rig_for
from carryon.config.scene_files import find_scene
from carryon.config.settings import Settings
from carryon.graph.streams import STATE, Stream
from carryon.messages.perception import Masks, Sightings
from carryon.messages.rig import Frames
from carryon.world.catalogue import load_catalogue

from .backends import needs_models, tracking_segmenter
from .builtin import BuiltInSegmenter
from .instances import Instances
from .sightings import sight

if TYPE_CHECKING:
    from .tracking.segmenter import TrackingSegmenter

_NO_MASK = np.empty((0, 0), np.uint8)


class Segmentation:
    def __init__(self, settings: Settings) -> None:
        catalogue, rig = load_catalogue(settings.scene), rig_for(settings)
        self._instances = Instances(catalogue)
        self._segment: Callable[[Frames, Any], Masks | None]
        self.tracker: TrackingSegmenter | None = None
        self.needs: Stream[Any] | None = None
        """The stream that the back end takes beside the frames."""
        if rig.segmenter.backend == "simulator":
            from .simulated import SimulatorSegmenter

            simulator = SimulatorSegmenter(catalogue.names, rig.cameras)
            self._segment, self.needs = simulator.segment, simulator.stream
        elif needs_models(catalogue, rig.segmenter):
            folder = find_scene(settings.scene).parent
            self.tracker = tracking_segmenter(catalogue, folder, rig, settings.lockstep)
            self._segment, self.needs = self.tracker.segment, STATE
        else:
            built_in = BuiltInSegmenter(catalogue.names)
            self._segment = lambda frames, _: built_in.segment(frames)

    def step(self, frames: Frames, needed: Any) -> tuple[Masks, Sightings] | None:
        """None if the back end has no answer for these frames."""
        deep = frames.with_depth()
        if (self.needs and not needed) or not (masks := self._segment(deep, needed)):
            return None
        masks = self._instances.split(deep, masks)
        views = dict(zip(deep.cameras, masks.views, strict=True))
        looked_for = self.tracker.looked_for if self.tracker else ()
        return (
            replace(masks, views=tuple(views.get(name, _NO_MASK) for name in frames.cameras)),
            replace(sight(deep, masks), time=deep.captured, looked_for=looked_for),
        )
