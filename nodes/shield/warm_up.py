"""Compiles every kernel before the arm can move, by running each once on a made-up scene."""

from functools import cache

import numpy as np

from carryon.geometry import pointing_down
from carryon.messages.control import Directive
from carryon.messages.perception import Masks
from carryon.messages.rig import Frame, Frames, State
from carryon.robot.body import place_parts
from carryon.robot.description import Robot
from carryon.robot.kinematics import solve_joints

from .map import tracks
from .map.depth import padded, view_of
from .map.perception import Perception
from .proposers.route import find_route, reach
from .verifier import contacts
from .verifier.check import Check
from .verifier.chunk import ProposedPath
from .verifier.clearance import ObstacleScene, least_slack
from .verifier.limits import confine, separation, step_toward
from .verifier.response import Response


@cache
def compile_kernels(robot: Robot) -> None:
    joints, size = robot.home.copy(), 64
    tool = robot.tool_pose(joints)
    state = State(
        joints=joints,
        joint_velocities=np.zeros_like(joints),
        T_base_tool=tool,
        gripper_width=0.08,
        gripper_closed=False,
        grasping=False,
    )
    frame = Frame(
        rgb=np.zeros((size, size, 3), np.uint8),
        depth=np.ones((size, size), np.float32),
        intrinsics=np.array([[size, 0, size / 2], [0, size, size / 2], [0, 0, 1]]),
        T_base_camera=pointing_down([0.4, 0, 1]),
    )
    labels = np.zeros((size, size), np.uint8)
    perception, response, directive = Perception(robot), Response(robot.chain.levers), Directive()
    perception.update(
        Frames(cameras={"fixed": frame}),
        ("fixed",),
        Masks(names=(), views=(labels,)),
        state,
        directive,
    )
    perception.locate("")
    views = (view_of(frame, frame.T_base_camera),)
    tracks.track(perception.map.voxels, np.ones(len(perception.map.voxels), bool), views, 0.2, 0.0, 0.0, 5)
    tracks.best_shift(np.zeros((1, 3), np.float32), padded(views), 0.1)
    scene = ObstacleScene(
        robot.chain, robot.body, 0.08, perception.obstacles(directive), contacts.margins(robot.body, 0.0)
    )
    check = Check(robot, scene, state, joints, 0.1, response)
    check.verdict(check.follow(tool[None]))
    check.chase(ProposedPath(tool[None], np.zeros(1), joints[None]))
    response.executing(state, joints, joints)
    step_toward(scene.chain, joints, joints, 0.1)
    solve_joints(scene.chain, joints, confine(scene.chain, tool, 0.0))
    least_slack(scene, place_parts(scene.chain, scene.body, joints, 0.08), 0.0, 0.0)
    separation(tool, tool)
    reach(scene, joints, tool, 0.0)
    find_route(scene, joints, np.array([tool, tool]), 0.05, 2, 0.0)
