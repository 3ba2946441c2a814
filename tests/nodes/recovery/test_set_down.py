"""Setting a load down and going back along the path, against real physics."""

import numpy as np
import pytest

from carryon.config.rig import Rig
from carryon.conventions import CLOSED, OPEN, PERIOD_S
from carryon.geometry import pointing_down
from carryon.messages.control import Directive
from carryon.nodes.recovery.runner import SkillRunner
from carryon.robot.kinematics import fr3_chain, solve_joints
from carryon.sim.physics import Simulation
from carryon.sim.scoring import position
from carryon.sim.world import World
from carryon.skills.library import Library


@pytest.mark.parametrize(("skill", "height"), [("set down", 0.3), ("retrace", 0.1)])
def test_the_load_goes_back_to_where_it_was_taken_and_the_arm_withdraws(tmp_path, skill, height):
    simulation = Simulation(
        World.model_validate({"objects": [{"name": "block", "position": [0.5, 0], "yaw": 0}]}), 0
    )
    runner = SkillRunner(Library(tmp_path).current, Rig())

    def move(pose, grip):
        simulation.command(solve_joints(fr3_chain(), simulation.state(0).joints, pose), grip)
        simulation.advance(PERIOD_S)

    for goal, grip in [((0.5, 0, 0.025), OPEN), ((0.5, 0, 0.025), CLOSED), ((0.45, 0.2, 0.25), CLOSED)]:
        for point in [*np.linspace(simulation.state(0).T_base_tool[:3, 3], goal, 30), *[goal] * 8]:
            runner.step(simulation.state(0), Directive(owner="policy"), None, None)
            move(pointing_down(point), grip)
    assert position(simulation.truth(0), "block")[2] > 0.2

    directive, heights = Directive(epoch=1, owner="recovery", skill=skill), []
    while (report := runner.step(simulation.state(0), directive, None, None)).status == "running":
        move(report.proposal.poses[0], report.proposal.gripper[0])
        heights.append(position(simulation.truth(0), "block")[2])
    assert report.status == "done"
    assert np.diff(heights).min() > -0.015
    assert np.linalg.norm(position(simulation.truth(0), "block") - (0.5, 0, 0.025)) < 0.01
    assert simulation.state(0).T_base_tool[2, 3] > height
