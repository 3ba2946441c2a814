"""The standalone shield with another arm, other cameras and another rate, against real physics."""

from dataclasses import replace

import gymnasium
import numpy as np
import pytest
from support.made_up_arms import SIX, write_arm
from support.shield_loop import box

from carryon import Camera, Shield, ShieldWrapper, poses_from_deltas
from carryon.config.cameras import CamerasConfig
from carryon.errors import CarryOnError
from carryon.geometry import pointing_down
from carryon.messages.rig import Frame
from carryon.nodes.shield.map.depth import grid_for, view_of, voxelise
from carryon.nodes.shield.proposers.following import confine
from carryon.robot.description import load_robot
from carryon.robot.kinematics import solve_joints
from carryon.sim.physics import Simulation
from carryon.sim.rendering import Cameras
from carryon.sim.world import World

POST = box("post", (0.45, 0.22, 0.25), (0.03, 0.03, 0.25))
CAMERAS = {"hand": {"link": "flange"}, "external": {}, "colour": {"link": "flange", "depth": False}}
ROOM = (-2, -2, 0), (2, 2, 2)


class Reach(gymnasium.Env):
    """Its actions are shifts of the tool's set point, in centimetres, and the gripper."""

    action_space = gymnasium.spaces.Box(-5, 5, (4,), np.float64)

    def __init__(self, world, rate_hz=20):
        self.simulation = Simulation(world, 0, period=1 / rate_hz)
        self.cameras, self.taken, self.contacts = Cameras(world, 0, CamerasConfig(**CAMERAS)), [], 0

    def reset(self, seed=None, options=None):
        truth = self.simulation.truth(len(self.taken))
        self.contacts += len(truth.collisions)
        return (self.simulation.state(0), self.cameras.capture(truth)), {}

    def step(self, action):
        state, simulation = self.simulation.state(0), self.simulation
        goal = poses_from_deltas(state.T_base_tool, 0.01 * action[:3])[0]
        simulation.command(solve_joints(simulation.robot.chain, state.joints, goal), action[3])
        simulation.advance(simulation.period)
        self.taken.append(action)
        return self.reset()[0], 0.0, False, False, {}

    def close(self):
        self.cameras.close()


def sense(observation):
    state, frames = observation
    return (
        state.joints,
        state.gripper_width,
        *(Camera(f.depth, f.intrinsics, f.T_base_camera) for f in frames.views),
    )


@pytest.mark.parametrize("shielded", [False, True])
def test_the_wrapper_keeps_another_arm_off_a_post_and_else_changes_no_action(tmp_path, shielded):
    robot, action = write_arm(tmp_path), np.array([0, 1.0, 0, -1])
    with Reach(World(robot=robot, obstacles=[POST]), rate_hz=15) as inner:
        env = (
            ShieldWrapper(inner, sense, scale=0.01, robot=robot, rate_hz=15, clear=[ROOM])
            if shielded
            else inner
        )
        env.reset()
        infos = [env.step(action)[-1] for _ in range(60)]
    assert bool(inner.contacts) != shielded
    if shielded:
        assert all(taken is action for taken in inner.taken[:5])
        assert any("obstacle" in info["shield"].reason for info in infos)


@pytest.fixture(scope="module")
def scene():
    with Reach(World()) as env:
        return env.reset()[0]


def command(shield, scene, delta=(0, 0.01, 0), steps=10, **keywords):
    poses = poses_from_deltas(scene[0].T_base_tool, [delta] * steps)
    return shield.filter(poses, np.zeros(steps), *sense(scene), **keywords)


def test_zones_and_tool_shapes_count(scene):
    zone = ((0.2, 0.25, 0.0), (0.8, 0.6, 1.0))
    assert command(Shield(keep_out=[zone], clear=[ROOM]), scene).action == "pass"
    assert (
        "keep-out"
        in command(Shield(keep_out=[zone], clear=[ROOM], tool=[((0, -0.195, 0), 0.05)]), scene).reason
    )
    with pytest.raises(CarryOnError, match="below `high`"):
        Shield(clear=[zone[::-1]])


def test_a_hole_in_the_depth_blocks_unless_its_space_is_declared_clear(scene):
    state, frames = scene
    depth = frames.external.depth.copy()
    depth[140:175, 105:150] = 0
    holed = state, replace(frames, cameras={"external": replace(frames.external, depth=depth)})
    unseen = []
    for clear in ([], [((0, -1, -1), (1, 1, 1))]):
        command(shield := Shield(clear=clear), holed)
        unseen.append(len(shield._shield.perception.presumed))
    assert unseen[0] > 50 and unseen[1] == 0


def test_an_old_picture_and_a_force_against_the_motion_hold_the_arm(scene):
    shield, (joints, width, *cameras) = Shield(clear=[ROOM]), sense(scene)
    old = [replace(camera, captured=99.0) for camera in cameras]
    assert "stale" in shield.filter([scene[0].T_base_tool], [0], joints, width, *old, time=100.0).reason
    assert "50 N" in command(shield, scene, time=100.05, wrench=(0, -50, 0, 0, 0, 0)).reason
    assert command(shield, scene, time=100.1, wrench=(0, 50, 0, 0, 0, 0)).action == "pass"
    with pytest.raises(CarryOnError, match="must rise"):
        command(shield, scene, time=0.0)


def test_a_large_arm_goes_as_far_as_it_reaches_and_its_map_with_it(tmp_path):
    robot = load_robot(write_arm(tmp_path, [(axis, 2 * length, limit) for axis, length, limit in SIX]))
    for place in ((1.55, 0, 0.3), (-1.2, 0.3, 0.3), (0.3, -0.5, 1.5)):
        pose = pointing_down(place)
        np.testing.assert_allclose(confine(robot.chain, pose, 0.0), pose)
        lens, above = np.array([[200, 0, 31.5], [0, 200, 31.5], [0, 0, 1]]), np.add(place, (0, 0, 0.5))
        frame = Frame(rgb=None, depth=np.full((64, 64), 0.5), intrinsics=lens, T_base_camera=None)
        points = voxelise(view_of(frame, pointing_down(above)), 0.0, 0.0, grid_for(robot.chain.workspace))[1]
        assert len(points) > 200 and np.abs(points - place).max() < 0.08
