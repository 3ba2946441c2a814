"""Ports: frames in, with what the back end needs beside them; masks and the objects in view out."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from carryon.config.rig import Rig, rig_for
from carryon.config.scene_files import find_scene
from carryon.config.settings import Settings
from carryon.graph.join import Join
from carryon.graph.ports import Ports, lower_priority, run_node
from carryon.graph.streams import ALIVE, FRAMES, MASKS, PLAN, SIGHTINGS, STATE, Stream
from carryon.messages.base import Stamped
from carryon.messages.perception import Masks
from carryon.messages.planning import Plan
from carryon.messages.rig import Frames
from carryon.nodes.segmenter.backends import needs_models, tracking_segmenter
from carryon.nodes.segmenter.builtin import BuiltInSegmenter
from carryon.nodes.segmenter.instances import Instances
from carryon.nodes.segmenter.sightings import sight
from carryon.world.catalogue import Catalogue, load_catalogue

if TYPE_CHECKING:
    from carryon.nodes.segmenter.tracking.segmenter import TrackingSegmenter

_NO_MASK = np.empty((0, 0), np.uint8)


def main(settings: Settings) -> None:
    catalogue, rig = load_catalogue(settings.scene), rig_for(settings)
    tracker, segment, needed = _open(settings, catalogue, rig)
    join, instances = Join(FRAMES, {needed: 0} if needed else {}, settings.lockstep), Instances(catalogue)
    ports = Ports(*join.streams, PLAN)
    answered = None

    def take(plan: Plan) -> None:
        if tracker and plan.look_for:
            tracker.look_for(plan.look_for)

    for step in ports.steps(join, {PLAN: take}):
        frames, other = step.lead.with_depth(), needed and step[needed]
        if not settings.lockstep:
            ports.send(ALIVE, Stamped(**frames.stamp))
        turn = frames.trial, frames.step // MASKS.every
        if turn != answered and (other or not needed) and (masks := segment(frames, other)):
            answered, masks = turn, instances.split(frames, masks)
            views = dict(zip(frames.cameras, masks.views, strict=True))
            ports.send(
                MASKS, replace(masks, views=tuple(views.get(name, _NO_MASK) for name in step.lead.cameras))
            )
            looked_for = tracker.looked_for if tracker else ()
            ports.send(SIGHTINGS, replace(sight(frames, masks), time=frames.captured, looked_for=looked_for))


def _open(
    settings: Settings, catalogue: Catalogue, rig: Rig
) -> tuple["TrackingSegmenter | None", Callable[[Frames, Any], Masks | None], Stream[Any] | None]:
    """Any tracker, the back end's function, and the stream that it takes beside the frames."""
    if rig.segmenter.backend == "simulator":
        from carryon.nodes.segmenter.simulated import SimulatorSegmenter

        return None, SimulatorSegmenter(catalogue.names, rig.cameras).segment, SimulatorSegmenter.stream
    if needs_models(catalogue, rig.segmenter):
        tracker = tracking_segmenter(catalogue, find_scene(settings.scene).parent, rig, settings.lockstep)
        return tracker, tracker.segment, STATE
    built_in = BuiltInSegmenter(catalogue.names)
    lower_priority(settings)
    return None, lambda frames, _: built_in.segment(frames), None


if __name__ == "__main__":
    run_node("segmenter", main)
