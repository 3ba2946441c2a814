"""Closed-loop episodes with real physics and perception, for demonstrations and for a check of the result."""

from collections.abc import Callable, Iterable
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from carryon.clients.vision.network import VisionNetwork
from carryon.conventions import PERIOD_S, Floats
from carryon.geometry import pointing_down
from carryon.nodes.vla.public import INFERENCE_STEPS, ActionHead, HeadInput, ObjectLocator, to_chunk
from carryon.robot.kinematics import fr3_chain, solve_joints
from carryon.sim.physics import Simulation
from carryon.sim.rendering import Cameras
from carryon.sim.scenarios import nominal_world
from carryon.sim.scoring import placed
from carryon.sim.world import Sensors
from carryon.training.expert import demonstrate

_MAX_S = 20.0
_SHOVE_CHANCE = 0.06
_network, _head = cache(VisionNetwork), cache(ActionHead)


class TrainingEpisode(NamedTuple):
    success: bool
    seconds: float
    situations: HeadInput


def joined(situations: Iterable[HeadInput]) -> HeadInput:
    return HeadInput(*map(np.concatenate, zip(*situations, strict=True)))


def summarise(rollouts: list[TrainingEpisode]) -> str:
    count, seconds = sum(r.success for r in rollouts), np.median([r.seconds for r in rollouts])
    return f"{count} of {len(rollouts)} placed, in a median of {seconds:.1f} s"


def roll_out(
    seed: int, vision: Path, head: Path | None, shoved: bool = False, sensors: Sensors | None = None
) -> TrainingEpisode:
    """One nominal task, driven by a trained `head` or else by the expert, until the hand is clear again."""
    world, target, destination = nominal_world(seed)
    world = world.model_copy(update={"sensors": sensors or world.sensors})
    simulation, observer = Simulation(world, seed), ObjectLocator(_network(vision), target, destination)
    driver: Callable[[HeadInput], Floats] = _head(head) if head else demonstrate
    random, situations = np.random.default_rng([seed, 6]), []
    joints, success = simulation.state(0).joints, False
    with closing(Cameras(world, seed)) as cameras:
        while not success and simulation.time < _MAX_S:
            step = round(simulation.time / PERIOD_S)
            state, truth = simulation.state(step), simulation.truth(step)
            situations.append(situation := observer.observe(cameras.capture(truth), state))
            success = state.T_base_tool[2, 3] > 0.2 and placed(truth, target, destination)
            poses, gripper = to_chunk(situation, driver(situation)[0])
            commands = list(zip(poses, gripper, strict=True))[:INFERENCE_STEPS]
            if shoved and state.grasping == state.gripper_closed and random.uniform() < _SHOVE_CHANCE:
                commands = [(pose, state.gripper_closed) for pose in _shove(situation, random)]
            for pose, grip in commands:
                joints = solve_joints(fr3_chain(), joints, pose)
                simulation.command(joints, grip)
                simulation.advance(PERIOD_S)
    return TrainingEpisode(bool(success), simulation.time, joined(situations))


def _shove(situation: HeadInput, random: np.random.Generator) -> list[Floats]:
    """A detour of up to 25 cm, upward first, such as the shield might impose."""
    start, yaw = situation.tool[0], situation.yaw[0]
    above = np.array([*start[:2], np.clip(start[2] + random.uniform(0, 0.25), 0.2, 0.5)])
    aside = np.clip(above + np.append(random.uniform(-0.18, 0.18, 2), 0), (0.3, -0.45, 0), (0.62, 0.45, 1))
    yaws = np.linspace(yaw, np.clip(yaw + random.normal(0, 0.5), -1.3, 2.6), 12)
    rise = [pointing_down(point, yaw) for point in np.linspace(start, above, 12)]
    return rise + list(map(pointing_down, np.linspace(above, aside, 12), yaws))
