"""The shipped skill, through the whole graph and against real physics."""

import numpy as np
import pytest
from support.planning_kit import serving

from carryon.bench.recovery import make_trial
from carryon.bench.recovery.states import KINDS_OF_FAILURE, kind_of, stored_world
from carryon.config.settings import load_settings
from carryon.episodes.truth import read_truth
from carryon.evaluation.closed_loop import Trial, play
from carryon.graph.launcher import running_graph
from carryon.sim.physics import Simulation
from carryon.sim.scoring import position
from carryon.sim.world import World
from carryon.skills.library import Library

pytestmark = pytest.mark.slow


RECOVER = {"mode": "recover"}
BOWL = {"name": "bowl", "position": [0.5, 0.25]}
POINTING = {
    "choices": [
        {"index": 0, "message": {"role": "assistant", "content": '{"visible": true, "x": 300, "y": 550}'}}
    ],
    "usage": {"prompt_tokens": 100, "completion_tokens": 7},
}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def graph(home):
    with serving(lambda *_: POINTING) as url:
        (rig := home / "rig.yml").write_text(f"vlm: {{url: '{url}/v1', model: m}}")
        fixed = {"scene": "household", "clock": "lockstep", "operator_timeout_s": 0}
        with running_graph(load_settings(home=home, episodes=home, rig=rig, **fixed)) as running:
            yield running


def world_with(*objects, **more):
    return World.model_validate({"objects": [BOWL, *objects], **more}).arranged(0)


@pytest.mark.parametrize("seed", range(len(KINDS_OF_FAILURE)), ids=kind_of)
def test_a_stored_state_is_repeatable_and_at_rest(seed):
    world, target, _ = stored_world(seed)
    assert world == stored_world(seed)[0]
    simulation = Simulation(world, seed)
    start = position(simulation.truth(0), target)
    simulation.advance(0.5)
    assert np.linalg.norm(position(simulation.truth(0), target) - start) < 0.02
    assert simulation.state(0).grasping == (kind_of(seed) == "wrong object")


def test_an_object_that_points_at_a_wall_is_taken_without_a_touch(graph):
    wall = {
        "name": "wall",
        "position": [0.566, -0.1, 0.06],
        "parts": [{"shape": "box", "size": [0.01, 0.15, 0.06]}],
    }
    world = world_with({"name": "sponge", "position": [0.508, -0.1], "yaw": 0}, obstacles=[wall])
    _, sample = play(graph, Trial(world, "sponge", "bowl", RECOVER), 0)
    assert (sample["success"], sample["violation"], sample["recoveries"]) == (True, False, 1)


def test_a_wrong_object_is_set_down_and_not_dropped(graph):
    trial = make_trial("stored", seed := 20007)
    episode, sample = play(graph, trial, seed)
    truths = read_truth(episode)
    wrong = max(trial.world.names, key=lambda name: position(truths[0], name)[2])
    opened = int(np.argmin(episode["state/gripper_closed"]))
    assert sample["success"]
    assert abs(position(truths[opened], wrong)[2] - position(truths[-1], wrong)[2]) < 0.02


def test_it_says_when_the_object_is_out_of_reach(graph):
    world = world_with({"name": "can", "position": [0.89, -0.1]})
    episode, sample = play(graph, Trial(world, "can", "bowl", RECOVER), 0)
    assert (episode.status.code, sample["reason"]) == ("gave_up", "Cannot recover: the can is out of reach.")


def test_it_asks_the_vlm_if_told_to_and_searches_and_then_says_that_the_object_is_gone(graph, home):
    Library(home).edit("object:apple", {"reground": True, "search_views": 1}, "ada")
    world = world_with("apple", disturbances=[{"kind": "remove", "object": "apple", "when": {"delay": 0.1}}])
    episode, sample = play(graph, Trial(world, "apple", "bowl", RECOVER), 0)
    stages = [event.text for event in episode.status.events]
    assert stages.index("Ask the model.") < stages.index("Search.")
    assert "the apple is gone" in sample["reason"]
    assert (episode.status.tokens, episode.status.attempts[0].failure) == (107, "unseen")
