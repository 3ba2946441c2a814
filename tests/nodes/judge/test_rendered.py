"""The judge on the simulator's pictures, with their noise."""

from contextlib import closing

import mujoco
import numpy as np
import pytest
from support import made_up

from carryon.config.cameras import CamerasConfig
from carryon.messages.control import Directive
from carryon.nodes.judge.geometric import GeometricJudge
from carryon.nodes.segmenter.sightings import sight
from carryon.nodes.segmenter.simulated import SimulatorSegmenter
from carryon.sim.physics import Simulation
from carryon.sim.rendering import Cameras
from carryon.sim.scoring import placed
from carryon.sim.world import World
from carryon.tasks.instructions import read_steps
from carryon.tasks.kinds import shipped_kinds


@pytest.mark.parametrize(
    ("vessel", "upturned"),
    [("bowl", False), ("bowl", True), ("pot", False), ("plate", False), ("tray", False)],
)
def test_an_upturned_bowl_holds_nothing(vessel, upturned):
    names, places = ("steak", vessel), ((0.48, -0.25), (0.5, 0.25))
    objects = [{"name": name, "position": at, "yaw": 0} for name, at in zip(names, places, strict=True)]
    world = World.model_validate({"objects": objects})
    simulation, judge = Simulation(world, 0), GeometricJudge()
    steps = read_steps(f"put the steak in the {vessel}", names, shipped_kinds())
    qpos, segmenter = simulation.data.qpos, SimulatorSegmenter(names, CamerasConfig())
    if upturned:
        qpos[-4:] = 0, 1, 0, 0
    with closing(Cameras(world, 0)) as cameras:
        for step in range(0, 24, 4):
            mujoco.mj_forward(simulation.model, simulation.data)
            frames = cameras.capture(truth := simulation.truth(step))
            seen = sight(frames, segmenter.segment(frames, truth))
            state = made_up.state(round(seen.time / 0.05))
            verdict = judge.step(state, Directive(owner="policy", steps=steps), seen, None)
            if step == 0:
                qpos[-14:-11] = np.append(places[1], 0.075)
                simulation.advance(0.8)
            simulation.advance(0.2)
    assert (verdict.status == "success", placed(truth, *names)) == (not upturned, not upturned)
