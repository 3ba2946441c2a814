"""Ports: frames in, and for the tracking back ends the arm's state; masks and the objects in view out."""

from dataclasses import replace

from carryon.config.rig import rig_for
from carryon.config.scene_files import find_scene
from carryon.config.settings import Settings
from carryon.graph.join import Join, Step
from carryon.graph.ports import Ports, lower_priority, run_node
from carryon.graph.streams import ALIVE, FRAMES, MASKS, SIGHTINGS, STATE
from carryon.messages.base import Stamped
from carryon.messages.perception import Masks
from carryon.messages.rig import Frames
from carryon.nodes.segmenter.backends import needs_models, tracking_segmenter
from carryon.nodes.segmenter.builtin import BuiltInSegmenter
from carryon.nodes.segmenter.sightings import sight
from carryon.world.catalogue import load_catalogue


def main(settings: Settings) -> None:
    catalogue, rig = load_catalogue(settings.scene), rig_for(settings)
    if tracked := needs_models(catalogue, rig.segmenter):
        tracking = tracking_segmenter(catalogue, find_scene(settings.scene).parent, rig, settings.lockstep)
    else:
        built_in = BuiltInSegmenter(catalogue.names)
        lower_priority(settings)

    def segment(step: Step[Frames]) -> Masks | None:
        if not tracked:
            return built_in.segment(step.lead)
        return tracking.segment(step.lead, state) if (state := step[STATE]) else None

    join = Join(FRAMES, {STATE: 0} if tracked else {}, settings.lockstep)
    ports = Ports(*join.streams)
    answered = None
    for step in ports.steps(join):
        frames = step.lead
        if not settings.lockstep:
            ports.send(ALIVE, Stamped(**frames.stamp))
        if (turn := (frames.trial, frames.step // MASKS.every)) != answered and (masks := segment(step)):
            answered = turn
            ports.send(MASKS, masks)
            ports.send(SIGHTINGS, replace(sight(frames, masks), time=frames.captured))


if __name__ == "__main__":
    run_node("segmenter", main)
