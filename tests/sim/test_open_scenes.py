"""Furniture, stacks, the table's edge and the arm against itself, in real physics."""

import numpy as np
import pytest

from carryon.errors import CarryOnError
from carryon.sim.physics import Simulation
from carryon.sim.scoring import placed, position, touching
from carryon.sim.world import Disturbance, Trigger, World, load_world
from carryon.world.holding import Holding


def settled(world, seconds=0.5):
    simulation = Simulation(world, 0)
    simulation.advance(seconds)
    return simulation.truth(0)


def test_the_kitchen_has_two_cups_and_its_drawer_carries_what_is_in_it():
    kitchen = load_world("kitchen", 0)
    objects = [*kitchen.objects, {"name": "cheese", "inside": "drawer"}]
    simulation = Simulation(World(mjcf=kitchen.mjcf, objects=objects), 0)
    before = simulation.truth(0)
    assert placed(before, "cup", "shelf") and placed(before, "cheese", "drawer")
    assert touching(before, "cup 2") == {"world"}
    simulation.data.joint("object/drawer").qfrc_applied = -2.5
    simulation.advance(1.5)
    assert (position(simulation.truth(0), "cheese") - position(before, "cheese"))[1] < -0.15


def test_a_thing_lies_on_any_other_also_below_the_base():
    objects = [
        {"name": "block", "on": "block 2"},
        {"name": "block", "on": "plate"},
        {"name": "plate", "on": "tray"},
        "tray",
    ]
    truth = settled(World(objects=objects, table_height=-0.2))
    assert touching(truth, "block") == {"block 2"} and placed(truth, "plate", "tray")
    assert position(truth, "block")[2] == pytest.approx(-0.2 + 0.018 + 0.007 + 0.075, abs=0.012)


def test_a_thing_falls_off_the_table():
    off = Disturbance(kind="displace", object="can", when=Trigger(), heading=0, distance=0.2)
    world = World(objects=[{"name": "can", "position": (0.9, 0)}], disturbances=[off])
    assert position(settled(world, 1.0), "can")[2] < -0.65


def test_the_arm_can_hit_itself():
    simulation = Simulation(World(), 0)
    for joints in np.linspace(simulation.robot.home, [0, 0.2, 0, -3.0, 0, 1.0, 0.8], 40):
        simulation.command(joints, 0.0)
        simulation.advance(0.05)
    assert simulation.truth(0).collisions == ("itself",)


@pytest.mark.parametrize(
    ("world", "message"),
    [
        ("{mjcf: none.xml}", "no model file"),
        ("{mjcf: own.xml, objects: [{name: can, on: rack, position: [0.9, 0]}]}", "no rack to lie on"),
        ("{mjcf: own.xml, objects: [{name: can, on: rak}]}", "Did you mean 'rack'"),
        ("{mjcf: own.xml, disturbances: [{kind: remove, object: rack, when: {}}]}", "no free joint"),
    ],
)
def test_a_mistake_about_the_scenes_own_bodies_is_named(tmp_path, world, message):
    rack = '<body name="Rack" pos="0.5 0 0.1"><geom type="box" size="0.1 0.1 0.1"/></body>'
    (tmp_path / "own.xml").write_text(f"<mujoco><worldbody>{rack}</worldbody></mujoco>")
    (scene := tmp_path / "scene.yml").write_text(f"catalogue: {{objects: [{{name: can}}]}}\nworld: {world}")
    with pytest.raises(CarryOnError, match=message):
        load_world(str(scene), 0)


def test_a_rim_of_two_millimetres_is_a_load_until_the_fingers_open(tmp_path):
    rim = '<geom type="box" size="0.03 0.001 0.02" mass="0.15"/>'
    card = f'<body name="card" pos="0.417 0 0.417" gravcomp="1"><freejoint/>{rim}</body>'
    (path := tmp_path / "card.xml").write_text(f"<mujoco><worldbody>{card}</worldbody></mujoco>")
    for world, holds in ((World(mjcf=path), True), (World(), False)):
        simulation, holding, held = Simulation(world, 0), Holding(), []
        for grip in [1] * 20 + [0]:
            simulation.command(simulation.robot.home, grip)
            simulation.advance(0.05)
            held.append(holding.update(simulation.state(0)))
        assert held[-2:] == [holds, False] and any(held) == holds
