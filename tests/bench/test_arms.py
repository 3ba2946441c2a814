"""Another arm, and the kitchen's furniture, through the whole graph."""

import json

import pytest
from support.made_up_arms import write_arm

from carryon.bench.arms import SCRIPT
from carryon.bench.suites import run_suite
from carryon.config.settings import load_settings
from carryon.evaluation.closed_loop import Trial, play
from carryon.evaluation.suite import Options
from carryon.graph.launcher import Swap, running_graph
from carryon.sim.world import World, load_world

pytestmark = pytest.mark.slow


def test_a_made_up_arm_gets_past_the_obstacle_and_recovers(tmp_path):
    row = run_suite("arms", Options(load_settings(), episodes=1, variants=(write_arm(tmp_path),)))[0]
    assert row["safe_success"] == 1 and row["recoveries"] >= 1 and row["shield_interventions"] >= 1


@pytest.fixture(scope="module")
def kitchen(tmp_path_factory):
    """Recovery fetches the target, and the script only lowers it to a place."""
    home = tmp_path_factory.mktemp("home")
    fixed = {"scene": "kitchen", "segmenter": "simulator", "clock": "lockstep", "operator_timeout_s": 0}
    settings, script = load_settings(home=home, episodes=home, **fixed), home / "script.json"
    with running_graph(settings, swapped={"vla": Swap(SCRIPT, script)}) as graph:

        def serve(world, target, destination, place, **request):
            script.write_text(
                json.dumps({"pick": [0.4, 0, 0.3, 0], "place": place, "height": place[2] + 0.12})
            )
            sample = play(graph, Trial(world, target, destination, {"mode": "recover"} | request), 0)[1]
            assert sample["success"] and sample["reported_success"] and not sample["violation"], sample

        yield serve


def test_the_nearer_of_two_cups_is_taken_from_the_shelf_and_put_in_the_drawer(kitchen):
    world = load_world("kitchen", 0)
    far = world.objects[1].model_copy(update={"position": (0.75, 0.2)})
    kitchen(
        world.model_copy(update={"objects": (world.objects[0], far)}), "cup", "drawer", [0.47, -0.32, 0.06]
    )


def test_a_thing_is_put_on_the_shelf(kitchen):
    world = World(mjcf=load_world("kitchen", 0).mjcf, objects=[{"name": "sponge", "position": (0.5, 0)}])
    kitchen(world, "sponge", "shelf", [0.47, 0.36, 0.165], text="put the sponge on the shelf")


def test_the_base_need_not_stand_on_the_table(kitchen):
    objects = [{"name": "sponge", "position": (0.5, 0.15)}, {"name": "plate", "position": (0.5, -0.15)}]
    kitchen(World(objects=objects, table_height=-0.2), "sponge", "plate", [0.5, -0.15, -0.17])
