import numpy as np
import pytest

from carryon.conventions import PERIOD_S
from carryon.errors import CarryOnError
from carryon.geometry import pointing_down
from carryon.robot.kinematics import fr3_chain, solve_joints
from carryon.robot.model import HOME, SERVO_LAG_S
from carryon.sim.objects import GRASPABLE, KINDS
from carryon.sim.physics import Simulation
from carryon.sim.scenarios import nominal_world
from carryon.sim.scoring import placed, position
from carryon.sim.world import World, load_world


class Rig:
    """One object at (0.5, -0.2) and a bowl at (0.5, 0.2), and an arm moved in straight lines."""

    def __init__(self, name="carrot", **world):
        objects = [
            {"name": name, "position": (0.5, -0.2), "yaw": 0},
            {"name": "bowl", "position": (0.5, 0.2)},
        ]
        self.sim, self.name = Simulation(World(objects=objects, **world), seed=0), name
        self.joints, self.goal = HOME, self.sim.state(0).T_base_tool[:3, 3]
        self.log = []

    def move(self, goal, gripper, steps=15):
        for point in np.linspace(self.goal, goal, steps + 1)[1:]:
            self.joints = solve_joints(fr3_chain(), self.joints, pointing_down(point))
            self.sim.command(self.joints, gripper)
            self.sim.advance(PERIOD_S)
            self.log.append((self.sim.state(0), self.sim.truth(0)))
        self.goal = goal
        self.state, self.truth = self.log[-1]

    def pick(self):
        grasp = (0.5, -0.2, max(KINDS[self.name].height - 0.015, 0.015))
        for goal, gripper in (((0.5, -0.2, 0.2), 0), (grasp, 0), (grasp, 1), ((0.5, -0.2, 0.2), 1)):
            self.move(goal, gripper, 20)

    @property
    def offset(self):
        return position(self.truth, self.name) - self.state.T_base_tool[:3, 3]


@pytest.mark.parametrize("name", GRASPABLE)
def test_every_object_is_carried_by_friction_and_scored_only_once_released(name):
    rig = Rig(name)
    rig.pick()
    assert not placed(rig.truth, name, "bowl")
    rig.move((0.5, 0.2, 0.2), 1, 25)
    assert rig.state.grasping and np.linalg.norm(rig.offset) < 0.035
    low = (0.5, 0.2, (0.049 if name == "lid" else 0.009) + KINDS[name].half[2] - rig.offset[2])
    rig.move(low, 1)
    rig.move(low, 1, 5)
    assert not placed(rig.truth, name, "bowl")
    rig.move(low, 0)
    assert placed(rig.truth, name, "bowl") and not rig.state.grasping


@pytest.mark.parametrize("name", ["carrot", "can", "lid"])
def test_a_held_arm_and_its_load_stay_put_for_a_minute(name):
    rig = Rig(name)
    rig.pick()
    rig.sim.hold()
    rig.sim.advance(0.5)
    before, tool = position(rig.sim.truth(0), name), rig.sim.state(0).T_base_tool
    rig.sim.advance(60)
    assert np.abs(rig.sim.state(0).T_base_tool - tool).max() < 1e-4
    assert np.linalg.norm(position(rig.sim.truth(0), name) - before) < 0.001
    assert rig.sim.state(0).grasping


def test_closing_on_air_is_never_a_grasp():
    sim = Simulation(World(), 0)
    sim.command(HOME, 1)
    for _ in range(400):
        assert not sim.state(0).grasping
        sim.advance(0.002)
    assert sim.state(0).gripper_closed and sim.state(0).gripper_width < 0.002


def test_the_tool_trails_by_the_stated_lag_and_does_not_overshoot():
    rig = Rig()
    start = rig.goal.copy()
    goal = start + np.array([0.1, 0.2, -0.1])
    rig.move(goal, 0, 16)
    lead = rig.state.T_base_tool[:3, 3] + SERVO_LAG_S * rig.state.tool_velocity[:3]
    assert np.linalg.norm(lead - goal) < 0.002 < np.linalg.norm(rig.state.T_base_tool[:3, 3] - goal)
    rig.move(goal, 0)
    assert max(state.T_base_tool[1, 3] for state, _ in rig.log) == pytest.approx(goal[1], abs=3e-4)


def test_objects_are_at_rest_from_the_start():
    for seed in range(22):
        sim = Simulation(nominal_world(seed)[0], seed)
        before = sim.truth(0).qpos
        sim.advance(2)
        assert np.abs(sim.truth(0).qpos - before)[9:].reshape(-1, 7)[:, :3].max() < 0.001


def test_slicing_time_differently_gives_the_same_trajectory():
    ends = []
    for slices in (1, 25):
        sim = Simulation(load_world("lunch-interrupted", 0), 0)
        for step in range(20):
            sim.command(HOME + 0.01 * step, step > 5)
            for _ in range(slices):
                sim.advance(PERIOD_S / slices)
        ends.append(sim.truth(0))
    assert np.array_equal(ends[0].qpos, ends[1].qpos) and ends[0].time == ends[1].time == 1.0


@pytest.mark.parametrize("name", GRASPABLE)
def test_a_knock_drops_the_object_nearby_and_the_gripper_notices(name):
    knock = {"kind": "knock", "object": name, "when": {"lifted": name, "delay": 1.0}}
    rig = Rig(name, disturbances=[knock])
    rig.pick()
    assert rig.state.grasping
    rig.log.clear()
    rig.move(rig.goal, 1, 60)
    heights = np.array([position(truth, name)[2] for _, truth in rig.log])
    fallen = np.flatnonzero(heights < heights[0] - 0.03)[0]
    assert not any(state.grasping for state, _ in rig.log[fallen + 1 :])
    assert heights[-1] < 0.05 and 0.03 < np.hypot(*rig.offset[:2]) < 0.25


def test_displace_sets_the_object_down_twelve_centimetres_away():
    rig = Rig(disturbances=[{"kind": "displace", "object": "carrot", "when": {"lifted": "carrot"}}])
    rig.pick()
    assert np.hypot(*rig.offset[:2]) == pytest.approx(0.12, abs=0.005)
    assert position(rig.truth, "carrot")[2] < 0.02 and not rig.state.grasping


def test_remove_takes_a_resting_object_off_the_table():
    rig = Rig(disturbances=[{"kind": "remove", "object": "carrot", "when": {"delay": 1}}])
    rig.move(rig.goal, 0, 19)
    assert position(rig.truth, "carrot")[0] > 0
    rig.move(rig.goal, 0, 2)
    assert position(rig.truth, "carrot")[0] < -1


def test_an_obstacle_waits_for_its_trigger_and_collides_with_the_load_alone():
    ball = {"name": "ball", "parts": [{"shape": "sphere", "size": [0.01]}], "position": (0.9, -0.2, 0.185)}
    keyframes = [{"time": 1, "position": (0.56, -0.2, 0.185)}]
    rig = Rig(obstacles=[{**ball, "keyframes": keyframes, "when": {"lifted": "carrot", "delay": 1}}])
    rig.pick()
    assert rig.truth.obstacle_poses[0, 0] == 0.9
    assert not any(truth.collisions for _, truth in rig.log)
    rig.move(rig.goal, 1, 30)
    assert rig.truth.obstacle_poses[0, 0] == pytest.approx(0.56)
    assert {truth.collisions for _, truth in rig.log} == {(), ("ball",)}


def test_the_arm_running_into_an_obstacle_is_a_collision():
    wall = {
        "name": "wall",
        "parts": [{"shape": "box", "size": [0.1, 0.01, 0.3]}],
        "position": (0.45, -0.2, 0.4),
    }
    rig = Rig(obstacles=[wall])
    rig.move((0.42, -0.05, 0.42), 0)
    assert not any(truth.collisions for _, truth in rig.log)
    rig.move((0.42, -0.1, 0.42), 0)
    assert rig.truth.collisions == ("wall",)


def test_a_covered_object_is_in_the_pot_and_nowhere_else():
    truth = Simulation(load_world("pot-carrot", 0), 0).truth(0)
    assert placed(truth, "carrot", "pot") and placed(truth, "lid", "pot")
    assert not placed(truth, "carrot", "bowl")


def test_bad_commands_are_refused():
    sim = Simulation(World(), 0)
    with pytest.raises(CarryOnError, match="finite"):
        sim.command(HOME * np.nan, 0)
    with pytest.raises(CarryOnError, match="at most 70"):
        sim.set_grip_force(71)


@pytest.mark.parametrize("name", ["bowl", "pot", "can"])
def test_something_round_comes_to_rest_after_a_nudge(name):
    for seed in range(8):
        sim = Simulation(World(objects=[{"name": name, "position": (0.6, 0.2)}]), 0)
        sim.data.qvel[9:] = np.random.default_rng(seed).normal(0, [0.2, 0.2, 0.2, 5, 5, 5])
        sim.advance(2)
        assert np.abs(sim.data.qvel[9:]).max() < 0.05
