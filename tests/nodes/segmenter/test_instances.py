from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from carryon.config.cameras import CamerasConfig
from carryon.messages.control import Directive
from carryon.nodes.segmenter.instances import Instances
from carryon.nodes.segmenter.sightings import sight
from carryon.nodes.segmenter.simulated import SimulatorSegmenter
from carryon.sim.physics import Simulation
from carryon.sim.rendering import Cameras
from carryon.sim.world import World
from carryon.world.catalogue import Catalogue
from carryon.world.things import masks_for, sightings_for


def look(**places):
    world = World.model_validate({"objects": [{"name": name, "position": at} for name, at in places.items()]})
    simulation = Simulation(world, 0)
    with closing(Cameras(world, 0)) as cameras:
        frames = cameras.capture(truth := simulation.truth(0))
    return frames, SimulatorSegmenter(("cheese", "bread"), CamerasConfig()).segment(frames, truth), simulation


def where(frames, masks):
    return {(s.name, s.id): s.points.mean(0)[:2] for s in sight(frames, masks).objects}


def test_the_simulators_masks_name_the_catalogues_things_alone():
    found = where(*look(cheese=(0.5, 0.2), bread=(0.45, -0.2), bowl=(0.6, 0))[:2])
    assert list(found) == [("cheese", 1), ("bread", 2)]
    assert np.allclose(list(found.values()), [(0.5, 0.2), (0.45, -0.2)], atol=0.015)


@pytest.fixture
def as_twins():
    """A model that takes the cheese and the bread for the same."""
    instances = Instances(Catalogue(objects=[{"name": "block", "count": 3}]))

    def split(**places):
        frames, masks, simulation = look(**places)
        merged = replace(masks, names=("block",), ids=(), views=tuple(np.minimum(v, 1) for v in masks.views))
        return frames, instances.split(frames, merged), simulation.state(0)

    return split


def test_two_things_of_one_name_keep_their_ids_as_they_move_and_hide(as_twins):
    start = where(*as_twins(cheese=(0.5, 0.2), bread=(0.45, -0.2))[:2])
    left, right = sorted(start, key=lambda key: -start[key][1])
    assert len(start) == 2
    assert list(where(*as_twins(bread=(0.45, -0.2))[:2])) == [right]
    for y in (0.1, 0.0, -0.1):
        now = where(*as_twins(cheese=(0.5, y), bread=(0.45, -0.2))[:2])
        assert now[left] == pytest.approx((0.5, y), abs=0.015) and now[right][1] < -0.18


def test_a_task_gets_the_thing_with_its_id_and_the_other_is_a_bystander(as_twins):
    frames, masks, state = as_twins(cheese=(0.5, 0.25), bread=(0.4, -0.05))
    sightings = sight(frames, masks)
    for thing in sightings.objects:
        job = Directive(target="block", target_id=thing.id)
        assert sightings_for(job, sightings, state).find("block").id == thing.id
        assert [name == "block" for name in masks_for(job, masks).names] == [i == thing.id for i in masks.ids]
    assert sightings_for(Directive(target="block"), sightings, state).find("block").points[0, 1] < 0.1
