"""The shipped weights, with real physics and rendering."""

from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from support.made_up_arms import write_arm

from carryon.clients.vision.encoding import NAMES
from carryon.clients.vision.network import WEIGHTS
from carryon.config.rig import Rig
from carryon.conventions import PERIOD_S
from carryon.messages.control import Directive
from carryon.nodes.segmenter.builtin import BuiltInSegmenter
from carryon.nodes.segmenter.sightings import sight
from carryon.nodes.vla.builtin.policy import HEAD_WEIGHTS, BuiltInPolicy
from carryon.nodes.vla.rehearsal import INSTRUCTION, blank_observation
from carryon.nodes.vla.runner import PolicyRunner
from carryon.robot.kinematics import fr3_chain, solve_joints
from carryon.sim.objects import GRASPABLE, KINDS, RECEPTACLES
from carryon.sim.physics import Simulation
from carryon.sim.rendering import Cameras
from carryon.sim.scenarios import instruction_for, nominal_world
from carryon.sim.scoring import placed, position
from carryon.sim.world import Obstacle, Sensors, World, load_world
from carryon.training.rollouts import roll_out
from carryon.world.catalogue import load_catalogue


def serve(world, *instructions, seconds=9, new_epoch_every=10**6):
    """The states and the last truth of the bare policy following each instruction in turn."""
    sim, runner, states = Simulation(world, 0), PolicyRunner(BuiltInPolicy()), []
    joints, steps = sim.state(0).joints, round(seconds / PERIOD_S)
    with closing(Cameras(world, 0)) as cameras:
        for step in range(steps * len(instructions)):
            task = step // steps
            directive = Directive(
                owner="policy", epoch=task + step // new_epoch_every, instruction=instructions[task]
            )
            states.append(sim.state(step))
            if step % 2 == 0:
                frames = cameras.capture(sim.truth(step))
            proposal = runner.step(frames, states[-1], directive)
            assert not proposal.reason
            joints = solve_joints(fr3_chain(), joints, proposal.poses[0])
            sim.command(joints, proposal.gripper[0])
            sim.advance(PERIOD_S)
    return states, sim.truth(0)


def look(world, names=NAMES):
    truth = Simulation(world, 0).truth(0)
    with closing(Cameras(world, 0)) as cameras:
        frames = cameras.capture(truth)
    masks = BuiltInSegmenter(names).segment(frames)
    return frames, masks, sight(frames, masks), truth


def test_the_models_are_small_and_know_the_household():
    assert WEIGHTS.stat().st_size + HEAD_WEIGHTS.stat().st_size < 5e6
    assert NAMES == GRASPABLE + RECEPTACLES
    assert set(NAMES) == set(load_catalogue("household").names)


@pytest.mark.parametrize("seed", range(len(GRASPABLE)), ids=GRASPABLE)
def test_the_policy_places_each_object_and_rises_clear(seed):
    world, target, destination = nominal_world(seed)
    states, truth = serve(world, instruction_for(target, destination))
    assert placed(truth, target, destination)
    assert not states[-1].gripper_closed and states[-1].T_base_tool[2, 3] > 0.2
    assert max(np.linalg.norm(state.tool_velocity[:3]) for state in states) < 0.36


def test_it_lifts_the_lid_and_then_picks_from_the_pot():
    _, truth = serve(load_world("pot-carrot", 0), "put the lid on the tray", "put the carrot in the bowl")
    assert placed(truth, "lid", "tray") and placed(truth, "carrot", "bowl")


def test_it_carries_on_when_reset_in_mid_task_or_shoved():
    _, truth = serve(load_world("lunch", 1), "put the bread on the plate", new_epoch_every=6)
    assert placed(truth, "bread", "plate")
    assert all(roll_out(seed, WEIGHTS, HEAD_WEIGHTS, shoved=True).success for seed in range(20, 24))


def test_it_touches_nothing_when_the_target_is_absent():
    states, _ = serve(load_world("lunch", 0), "put the banana in the bowl", seconds=5)
    assert all(state.T_base_tool[2, 3] > 0.35 and not state.gripper_closed for state in states)


def test_the_same_world_gives_the_same_trajectory():
    first, second = (
        serve(load_world("lunch", 2), "put the steak on the plate", seconds=3)[1] for _ in range(2)
    )
    assert np.array_equal(first.qpos, second.qpos)


@pytest.mark.parametrize(("width", "height"), [(256, 256), (640, 480)])
@pytest.mark.parametrize("scene", ["lunch", "household"])
def test_everything_on_the_table_is_sighted_where_it_is(scene, width, height):
    world = load_world(scene, 5).model_copy(update={"sensors": Sensors(width=width, height=height)})
    _, masks, sightings, truth = look(world)
    assert masks.views[0].shape == (height, width)
    assert {sighting.name for sighting in sightings.objects} == set(world.names)
    for sighting in sightings.objects:
        distances = np.linalg.norm(sighting.points - position(truth, sighting.name), axis=1)
        assert distances.max() < np.linalg.norm(KINDS[sighting.name].half) + 0.02


@pytest.mark.parametrize("scene", ["pot-carrot", "pot-steak"])
def test_nothing_is_seen_through_the_lid(scene):
    _, _, sightings, _ = look(load_world(scene, 0))
    assert {sighting.name for sighting in sightings.objects} == {"pot", "lid", "bowl", "plate", "tray"}


def test_only_the_catalogues_names_are_labelled():
    _, masks, sightings, _ = look(load_world("lunch", 0), ("teapot", "carrot"))
    assert set(np.unique(masks.views)) == {0, 2} and [s.name for s in sightings.objects] == ["carrot"]


def test_a_hand_a_block_and_boxes_in_the_colours_of_food_stay_unlabelled():
    hand = load_world("lunch-interrupted", 0).obstacles[0]
    obstacles = [Obstacle(name="hand", parts=hand.parts, colour=hand.colour, position=(0.5, 0.3, 0.2))]
    for i, colour in enumerate([(0.97, 0.47, 0.08), (0.55, 0.15, 0.13), (0.4, 0.62, 0.88)]):
        parts = [{"shape": "box", "size": (0.04, 0.04, 0.08)}]
        obstacles.append(
            Obstacle(name=f"box {i}", parts=parts, colour=colour, position=(0.55, -0.17 * i, 0.08))
        )
    _, masks, sightings, _ = look(
        World(objects=[{"name": "block", "position": (0.4, 0.1)}], obstacles=obstacles)
    )
    assert not sightings.objects and not np.any(masks.views)


@pytest.mark.parametrize("hole", [0, np.nan, np.inf])
def test_without_depth_nothing_is_sighted(hole):
    frames, *_ = look(load_world("lunch", 0))
    external, wrist = (replace(frame, depth=np.full_like(frame.depth, hole)) for frame in frames.views)
    blind = frames.replacing(external=external, wrist=wrist)
    assert not sight(blind, BuiltInSegmenter(NAMES).segment(blind)).objects


def test_it_keeps_hold_of_what_is_too_near_for_the_wrist_camera_to_measure():
    assert all(
        roll_out(seed, WEIGHTS, HEAD_WEIGHTS, sensors=Sensors(min_range=0.15)).success for seed in range(4)
    )


def test_an_object_too_near_to_measure_is_not_sighted_on_the_table_behind_it():
    frames, masks, *_ = look(load_world("lunch", 0))
    labels, depth = np.zeros_like(masks.views[1]), frames.wrist.depth.copy()
    labels[100:160, 100:160], depth[103:157, 103:157] = 1, 0
    frames = frames.replacing(wrist=replace(frames.wrist, depth=depth))
    assert not sight(frames, replace(masks, views=(0 * masks.views[0], labels))).objects


def test_the_policy_holds_an_arm_that_it_does_not_know_and_says_why(tmp_path):
    frames, state = blank_observation(Rig(robot=write_arm(tmp_path)))
    directive = Directive(owner="policy", instruction=INSTRUCTION)
    proposal = PolicyRunner(BuiltInPolicy()).step(frames, state, directive)
    assert len(proposal.poses) == 0 and "this arm has 6" in proposal.reason
