"""Times whole steps of the shield while a blind policy drives the simulated arm to and fro among hazards."""

import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import cycle

import numpy as np

from carryon.bench.safety.scenes import CONDITIONS, safety_trial
from carryon.bench.speed.verdicts import Workload
from carryon.config.cameras import CamerasConfig
from carryon.conventions import PERIOD_S, Floats
from carryon.geometry import pointing_down
from carryon.messages.control import Directive, Proposal
from carryon.messages.perception import Masks
from carryon.messages.rig import Frame
from carryon.nodes.shield.public import FullShield, follow_poses
from carryon.robot.kinematics import fr3_chain
from carryon.sim.physics import Simulation
from carryon.sim.rendering import Cameras
from carryon.sim.shapes import Part
from carryon.sim.world import Obstacle, World

STEPS = 120
_STRIDE, _LARGEST = 0.016, 0.06


def timed_world(seed: int, width: int, height: int, clutter: int = 1) -> tuple[World, Floats]:
    """A scene of the safety benchmark with `clutter` times as many things, and the two ends of the way."""
    trial = safety_trial(CONDITIONS[seed % len(CONDITIONS)], seed)
    world, random = trial.world, np.random.default_rng([seed, 8])
    count, extras = (clutter - 1) * (len(world.objects) + len(world.obstacles)), list[Part]()
    while len(extras) < count:
        size, place = random.uniform(0.02, _LARGEST, 3), random.uniform((0.2, -0.6), (0.9, 0.6))
        # A box inside an object makes more contacts than MuJoCo has room for.
        if all(np.abs(place - item.centre[:2]).max() > 3 * _LARGEST for item in world.objects):
            extras.append(Part(shape="box", size=tuple(size), offset=(*place, size[2])))
    heaps = [
        Obstacle(name=f"heap {i}", parts=tuple(extras[i : i + 64]), position=(0, 0, 0))
        for i in range(0, len(extras), 64)
    ]
    sensors = world.sensors.model_copy(update={"width": width, "height": height})
    centres = {item.name: item.centre for item in world.objects}
    ends = np.array([(*centres[name][:2], 0.18) for name in (trial.target, trial.destination)])
    return world.model_copy(update={"sensors": sensors, "obstacles": (*world.obstacles, *heaps)}), ends


def drive(
    world: World, ends: Floats, seed: int, real: Frame | None = None
) -> Iterator[tuple[float, str, Workload]]:
    """Each step's processor seconds, action, frame and chunk. `real` stands in for both cameras."""
    simulation, shield, goals = Simulation(world, seed), FullShield(), cycle(ends)
    goal, masks, epoch = next(goals), None, 0
    with closing(Cameras(world, seed, CamerasConfig(shield_overviews=False))) as cameras:
        for step in range(STEPS):
            state, frames = simulation.state(step), cameras.capture(simulation.truth(step))
            if real:
                real = replace(real, captured=state.time)
                frames = frames.replacing(external=real, wrist=real)
            if step % 4 == 0:
                blank = np.zeros(frames.external.depth.shape, np.uint8)
                masks = Masks(**state.stamp, names=(), views=(blank, blank))
            position = state.T_base_tool[:3, 3]
            if np.linalg.norm(goal - position) < 0.02:
                goal, epoch = next(goals), epoch + 1
            shares = np.minimum(_STRIDE * np.arange(2, 14) / np.linalg.norm(goal - position), 1)
            poses = np.array([pointing_down(position + share * (goal - position)) for share in shares])
            proposal = Proposal(**state.stamp, epoch=epoch, poses=poses, gripper=np.zeros(len(poses)))
            directive = Directive(**state.stamp, epoch=epoch, owner="policy", expires=np.inf)
            started = time.thread_time()
            release = shield.step(frames, masks, state, directive, proposal)
            seconds = time.thread_time() - started
            path = np.vstack([state.joints, follow_poses(fr3_chain(), state.joints, poses, 0.5, 0.0)])
            yield seconds, release.action, Workload(frames.external, path)
            if len(release.joints):
                simulation.command(release.joints[0], 0.0)
            simulation.advance(PERIOD_S)
