import subprocess
import sys
from itertools import combinations
from math import dist

import pytest

from carryon.config.scene_files import BUILT_IN_SCENES
from carryon.errors import CarryOnError
from carryon.sim.layout import in_region
from carryon.sim.objects import GRASPABLE, KINDS, RECEPTACLES
from carryon.sim.scenarios import nominal_world
from carryon.sim.world import World, load_world
from carryon.world.catalogue import load_catalogue

SCENES = sorted(path.stem for path in BUILT_IN_SCENES.glob("*.yml"))


def load(tmp_path, world, seed=0):
    path = tmp_path / "scene.yml"
    path.write_text(f"catalogue: {{objects: [{{name: carrot}}]}}\nworld: {world}\n")
    return load_world(str(path), seed)


@pytest.mark.parametrize("scene", SCENES)
def test_built_in_scenes_load_and_survive_json(scene):
    for seed in range(20):
        world = load_world(scene, seed)
        assert World.model_validate_json(world.model_dump_json()) == world == world.arranged(seed + 1)
        assert {item.name for item in world.objects} <= set(load_catalogue(scene).names)


def test_the_seed_decides_the_layout():
    assert load_world("lunch", 3) == load_world("lunch", 3) != load_world("lunch", 4)


def test_nominal_worlds_cover_every_task_without_overlap():
    tasks, from_pot = set(), set()
    for seed in range(1300):
        world, target, destination = nominal_world(seed)
        assert world.arranged(seed) == world
        tasks.add((target, destination))
        source = world.objects[world.names.index(target)].inside
        assert source != destination
        if source == "pot":
            from_pot.add(target)
        standing = [item for item in world.objects if not item.inside]
        assert all(in_region(item.position) for item in standing)
        for a, b in combinations(standing, 2):
            assert dist(a.position, b.position) > KINDS[a.name].radius + KINDS[b.name].radius
    assert tasks == {(target, destination) for target in GRASPABLE for destination in RECEPTACLES}
    assert from_pot == set(GRASPABLE)


def test_hidden_contents_do_not_shift_a_random_layout(tmp_path):
    worlds = [
        load(tmp_path, f"{{objects: [pot, {hidden} {{name: lid, on: pot}}, bowl, apple]}}")
        for hidden in ("", "{name: steak, inside: pot},")
    ]
    assert worlds[0].objects == tuple(item for item in worlds[1].objects if item.name != "steak")


def test_random_objects_keep_clear_of_an_obstacle(tmp_path):
    post = "{name: post, position: [0.5, 0, 0.1], parts: [{shape: cylinder, size: [0.05, 0.1]}]}"
    for seed in range(30):
        world = load(tmp_path, f"{{objects: [carrot, bowl], obstacles: [{post}]}}", seed)
        assert all(dist(item.position, (0.5, 0)) > 0.16 for item in world.objects)


BALL = "name: ball, position: [0.5, 0, 0.3], parts: [{shape: sphere, size: [0.1]}]"


@pytest.mark.parametrize(
    ("world", "message"),
    [
        ("{objects: [carot]}", "Did you mean 'carrot'"),
        ("{objects: [{name: carrot, position: [2, 0]}]}", "off the table"),
        ("{objects: [{name: carrot, position: [0.1, 0]}]}", "overlaps the arm's base"),
        ("{objects: [{name: carrot, position: [.nan, 0]}]}", "finite"),
        ("{objects: [{name: can, position: [0.5, 0]}, {name: bowl, position: [0.5, 0.1]}]}", "overlap"),
        ("{objects: [{name: carrot, inside: bowl}]}", "object of this world 'bowl'"),
        ("{objects: [{name: bowl, inside: bowl}]}", "lie on each other"),
        ("{objects: [pot, {name: lid, on: pot}, {name: can, inside: pot}]}", "does not fit under the lid"),
        ("{objects: [tray, {name: cup, on: tray}, {name: can, on: tray}]}", "give each a position"),
        ("{objects: [bowl, {name: can, inside: bowl, position: [0, 0.6]}]}", "is not in the bowl"),
        (f"{{objects: [{', '.join(KINDS)}]}}", "no room"),
        (f"{{obstacles: [{{{BALL.replace('[0.1]', '[0.1, 0.2]')}}}]}}", r"sphere is \[radius\]$"),
        (f"{{obstacles: [{{{BALL}, keyframes: [{{time: 0, position: [0, 0, 1]}}]}}]}}", "rise"),
        (f"{{obstacles: [{{{BALL}, when: {{lifted: cup}}}}]}}", "'cup'"),
        (
            "{objects: [{name: can, position: [0.5, 0, 0]}]}",
            "position: The list should have at most 2 items,",
        ),
        ("{sensors: {widht: 64}}", "world.sensors.widht: unknown key"),
    ],
)
def test_a_bad_world_is_refused_with_its_cause(tmp_path, world, message):
    with pytest.raises(CarryOnError, match=message) as error:
        load(tmp_path, world)
    assert "scene.yml" in str(error.value)


def test_validating_a_world_does_not_load_mujoco():
    code = "import sys, carryon.sim.world as w; w.load_world('lunch', 0); sys.exit('mujoco' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
