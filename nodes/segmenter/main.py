"""Ports: frames in, with what the back end needs beside them; masks and the objects in view out."""

from carryon.config.settings import Settings
from carryon.graph.join import Join
from carryon.graph.ports import Ports, lower_priority, raise_priority, run_node
from carryon.graph.streams import ALIVE, FRAMES, MASKS, PLAN, SIGHTINGS
from carryon.messages.base import Stamped
from carryon.messages.planning import Plan
from carryon.nodes.segmenter.segmentation import Segmentation


def main(settings: Settings) -> None:
    segmentation = Segmentation(settings)
    if not (needed := segmentation.needs):
        lower_priority(settings)
    if not segmentation.tracker:
        raise_priority(settings)  # the arm holds if its pulse is late
    join = Join(FRAMES, {needed: 0} if needed else {}, settings.lockstep)
    ports = Ports(*join.streams, PLAN)
    answered = None

    def take(plan: Plan) -> None:
        if segmentation.tracker and plan.look_for:
            segmentation.tracker.look_for(plan.look_for)

    for step in ports.steps(join, {PLAN: take}):
        frames = step.lead
        if not settings.lockstep:
            ports.send(ALIVE, Stamped(**frames.stamp))
        turn = frames.trial, frames.step // MASKS.every
        if turn != answered and (seen := segmentation.step(frames, needed and step[needed])):
            answered = turn
            ports.send(MASKS, seen[0])
            ports.send(SIGHTINGS, seen[1])


if __name__ == "__main__":
    run_node("segmenter", main)
