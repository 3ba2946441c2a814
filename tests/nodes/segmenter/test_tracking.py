"""Masks carried between detections, on real physics and pictures. The simulator's truth is the detector."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from support.driving import until

from carryon.geometry import pointing_down
from carryon.nodes.segmenter.detectors.detection import Detection
from carryon.nodes.segmenter.detectors.surfaces import surfaces_of
from carryon.nodes.segmenter.tracking.segmenter import TrackingSegmenter
from carryon.nodes.segmenter.tracking.tracks import MAX_MISSES
from carryon.robot.body import fr3_body
from carryon.robot.kinematics import fr3_chain, solve_joints
from carryon.sim.objects import KINDS
from carryon.sim.physics import Simulation
from carryon.sim.rendering import Cameras
from carryon.sim.scoring import pose
from carryon.sim.world import World

NAMES = ("block", "bowl")
OBJECTS = [{"name": "block", "position": [0.5, -0.1], "yaw": 0}, {"name": "bowl", "position": [0.5, 0.2]}]


class Table:
    def __init__(self, every_s=60.0, wait=True, **world):
        world = World.model_validate({"objects": OBJECTS, **world})
        self.simulation, self.cameras, self.step = Simulation(world, 0), Cameras(world, 0), 0
        self.blind, self.may_answer = False, threading.Event()
        if wait:
            self.may_answer.set()
        self.segmenter = TrackingSegmenter(NAMES, [self], fr3_chain(), fr3_body(), every_s, wait)
        self.first = self.simulation.truth(0)

    def detect(self, look):
        self.may_answer.wait()
        points = look.surface.points
        return [] if self.blind else [Detection(n, 0.5, inside(self.first, n, points)) for n in NAMES]

    def look(self):
        self.step += 4
        self.truth, state = self.simulation.truth(self.step), self.simulation.state(self.step)
        frames = self.cameras.capture(self.truth)
        self.surfaces = surfaces_of(frames, state, fr3_chain(), fr3_body())
        self.masks = self.segmenter.segment(frames, state)
        return self.masks

    def quality(self, name):
        """The share of the object's pixels that have its name, and how many others have it."""
        own = np.hstack([inside(self.truth, name, s.points) & s.loose for s in self.surfaces])
        named = np.hstack(self.masks.views) == NAMES.index(name) + 1
        return (own & named).sum() / max(own.sum(), 1), (named & ~own).sum()

    def move(self, position, gripper, looks=5):
        start = self.simulation.state(0).T_base_tool[:3, 3]
        for step, point in enumerate(np.linspace(start, position, 4 * looks), 1):
            joints = solve_joints(fr3_chain(), self.simulation.state(0).joints, pointing_down(point))
            self.simulation.command(joints, gripper)
            self.simulation.advance(0.05)
            if step % 4 == 0:
                yield self.look()


def inside(truth, name, points):
    T = pose(truth, name)
    return (np.abs((points - T[:3, 3]) @ T[:3, :3]) < np.add(KINDS[name].half, 0.008)).all(-1)


def test_one_detection_lasts_through_a_reach_a_grasp_and_a_carry():
    table = Table()
    table.look()
    path = [((0.5, -0.1, 0.15), 0), ((0.5, -0.1, 0.025), 0), ((0.5, -0.1, 0.025), 1)]
    for position, gripper in [*path, ((0.5, -0.1, 0.15), 1), ((0.5, 0.15, 0.15), 1)]:
        for _ in table.move(position, gripper):
            for name in NAMES:
                share, strays = table.quality(name)
                assert share > 0.85 and strays < 8, (position, name)  # a few of its own pixels fly
    assert pose(table.truth, "block")[2, 3] > 0.1


def test_an_object_that_is_grasped_and_lifted_between_two_looks_keeps_its_name():
    table = Table()
    table.look()
    for position in ((0.5, -0.1, 0.15), (0.5, -0.1, 0.025)):
        list(table.move(position, 0))
    table.simulation.command(table.simulation.state(0).joints, 1)
    table.look()
    table.simulation.advance(0.6)
    table.look, look = lambda: None, table.look
    list(table.move((0.5, -0.1, 0.12), 1))
    look()
    assert pose(table.truth, "block")[2, 3] > 0.08 and table.quality("block")[0] > 0.85


def test_an_object_keeps_its_name_when_it_falls_from_the_hand_into_a_dish():
    table = Table()
    table.look()
    path = [((0.5, -0.1, 0.15), 0), ((0.5, -0.1, 0.025), 0), ((0.5, -0.1, 0.025), 1), ((0.5, -0.1, 0.15), 1)]
    for position, gripper in [*path, ((0.5, 0.2, 0.15), 1), ((0.5, 0.2, 0.1), 1), ((0.5, 0.2, 0.1), 0)]:
        list(table.move(position, gripper))
    share, strays = table.quality("block")
    assert pose(table.truth, "block")[2, 3] < 0.04 and share > 0.7 and strays == 0
    # A model that then takes it for something else does not rename it.
    mistaken = [[Detection("bowl", 0.9, labels == 1)] for labels in table.masks.views]
    table.segmenter._tracks.take(table.surfaces, mistaken)
    table.look()
    assert table.quality("block")[0] > 0.7


@pytest.mark.parametrize(
    ("external", "wrist", "named"),
    [
        ([("block", "block")], [("block", "block"), ("bowl", "block")], True),
        ([("block", "block")], [], False),
        ([("block", "block")], [("block", "bowl")], False),
        ([("block", "block"), ("bowl", "block")], [("block", "block"), ("bowl", "block")], False),
    ],
)
def test_a_doubt_counts_only_if_both_cameras_agree_on_one_name_at_one_place(external, wrist, named):
    table, doubts = Table(), iter([external, wrist])
    table.detect = lambda look: [
        Detection(name, -0.1, inside(table.first, thing, look.surface.points)) for name, thing in next(doubts)
    ]
    assert np.unique(table.look().views).tolist() == [0, 1][: 1 + named]


def test_an_object_that_was_moved_has_no_name_at_either_place():
    table = Table(disturbances=[{"kind": "displace", "object": "block", "when": {"delay": 0.1}}])
    assert (table.look().views[0] == 1).sum() > 100
    table.simulation.advance(0.3)
    assert not (np.hstack(table.look().views) == 1).any()
    assert table.quality("bowl")[0] > 0.95


@pytest.mark.parametrize(
    ("name", "to", "colour"),
    [("block", [0.5, -0.1, 0.07], [0.85, 0.35, 0.6]), ("bowl", [0.5, 0.2, 0.04], [0.4, 0.62, 0.88])],
)
def test_a_hand_on_an_object_never_takes_its_name_even_in_its_colour(name, to, colour):
    parts, keyframes = [{"shape": "box", "size": [0.02, 0.02, 0.015]}], [{"time": 0.2, "position": to}]
    hand = {"name": "hand", "parts": parts, "position": [0.8, 0.6, 0.5], "keyframes": keyframes}
    table = Table(obstacles=[hand | {"colour": colour}])
    table.look()
    table.simulation.advance(0.3)
    table.look()
    for surface, labels in zip(table.surfaces, table.masks.views, strict=True):
        upper = (np.abs(surface.points - to)[..., :2] < 0.021).all(-1) & (surface.points[..., 2] > to[2])
        assert not labels[upper].any()
    assert (np.abs(table.surfaces[0].points - to) < 0.021).all(-1).sum() > 50
    assert (np.hstack(table.masks.views) == NAMES.index(name) + 1).any()


def test_another_thing_of_the_same_shape_in_its_place_has_no_name():
    table = Table()
    table.look()
    frames, state = table.cameras.capture(table.truth), table.simulation.state(0)
    external = replace(frames.external, rgb=frames.external.rgb[..., [1, 0, 2]])
    assert not (table.segmenter.segment(frames.replacing(external=external), state).views[0] == 1).any()


def test_what_the_model_no_longer_finds_is_forgotten():
    table = Table(every_s=0.05)
    table.look()
    table.blind, kept = True, []
    for _ in range(MAX_MISSES):
        table.simulation.advance(0.05)
        kept.append(table.look().views[0].any())
    assert kept == [True] * (MAX_MISSES - 1) + [False]


def test_in_real_time_masks_go_on_while_the_model_thinks_and_a_late_answer_fits_the_new_picture():
    table = Table(every_s=0.2, wait=False)
    try:
        assert not any(table.move((0.5, -0.1, 0.2), 0))
        table.may_answer.set()
        until(table.look)
        table.may_answer.clear()
        for _ in table.move((0.5, -0.05, 0.15), 0):
            share, strays = table.quality("block")
            assert share > 0.85 and strays == 0
    finally:
        table.may_answer.set()


@pytest.mark.parametrize("depth", [0.0, np.nan, np.inf])
def test_without_depth_nothing_is_named(depth):
    table = Table()
    frames = table.cameras.capture(table.first)
    dark = replace(frames.external, depth=np.full_like(frames.external.depth, depth))
    masks = table.segmenter.segment(frames.replacing(external=dark, wrist=dark), table.simulation.state(0))
    assert not np.any(masks.views)


def test_a_name_that_a_plan_asks_for_is_looked_for_at_once_and_until_the_next():
    class Prompted(Table):
        extra = ()

        def ask_also(self, names):
            self.extra = names

        def detect(self, look):
            return [found for found in super().detect(look) if found.name in ("block", *self.extra)]

    table = Prompted()
    table.segmenter = TrackingSegmenter(("block",), [table], fr3_chain(), fr3_body(), 60.0, True)
    assert table.look().names == ("block",) and table.quality("bowl")[0] == 0
    table.segmenter.look_for(("bowl",))
    assert table.look().names == NAMES and table.quality("bowl")[0] > 0.8
    table.segmenter.look_for(("duck",))
    assert table.look().names == ("block", "duck") and table.quality("bowl")[0] == 0
    assert table.segmenter.looked_for == ("duck",)
