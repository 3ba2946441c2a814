"""Ports: frames in; masks and the objects in view out."""

from dataclasses import replace

from carryon.catalogue import load_catalogue
from carryon.graph.join import Join
from carryon.graph.ports import Ports, run_node
from carryon.graph.streams import ALIVE, FRAMES, MASKS, SIGHTINGS
from carryon.messages.base import Stamped
from carryon.nodes.segmenter.builtin import BuiltInSegmenter
from carryon.nodes.segmenter.sightings import sight
from carryon.settings import Settings


def main(settings: Settings) -> None:
    segmenter = BuiltInSegmenter(load_catalogue(settings.scene).names)
    join = Join(FRAMES, {}, settings.lockstep)
    ports = Ports(*join.streams)
    answered = None
    for step in ports.steps(join):
        frames = step.lead
        if not settings.lockstep:
            ports.send(ALIVE, Stamped(**frames.stamp))
        if (turn := (frames.trial, frames.step // MASKS.every)) != answered:
            answered = turn
            masks = segmenter.segment(frames)
            ports.send(MASKS, masks)
            ports.send(SIGHTINGS, replace(sight(frames, masks), time=frames.captured))


if __name__ == "__main__":
    run_node("segmenter", main)
