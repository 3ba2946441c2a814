"""Compiles every kernel before the arm can move, by running each once on a made-up scene."""

from functools import cache

import numpy as np

from carryon.config.rig import Rig
from carryon.geometry import pointing_down
from carryon.messages.control import Directive
from carryon.messages.perception import Masks
from carryon.messages.rig import Frame, Frames, State
from carryon.robot.description import load_robot
from carryon.robot.kinematics import solve_joints

from .inputs import frames_fault
from .map.perception import Perception
from .map.response import Response
from .map.tracks import best_shift
from .proposers.detour import Detour
from .proposers.following import Chunk
from .proposers.outlook import Outlook, nearest
from .proposers.route import find_route
from .proposers.slide import slide
from .verifier.clearance import Scene
from .verifier.verifier import Breach, Situation


@cache
def compile_kernels(name: str) -> None:
    robot, size = load_robot(name), 64
    joints, tool = robot.home.copy(), robot.tool_pose(robot.home)
    state = State(
        joints=joints,
        joint_velocities=0 * joints,
        T_base_tool=tool,
        gripper_width=0.0,
        gripper_closed=False,
        grasping=False,
    )
    lens = np.array([[size, 0, size / 2], [0, size, size / 2], [0, 0, 1]])
    frame = Frame(
        depth=np.ones((size, size), np.float32), intrinsics=lens, T_base_camera=pointing_down([0, 0, 1])
    )
    frames, masks = (
        Frames(cameras={"fixed": frame}),
        Masks(names=(), views=(np.zeros((size, size), np.uint8),)),
    )
    perception = Perception(Rig(robot=name))
    frames_fault(frames, state, ())
    perception.update(frames, ("fixed",), masks, state, Directive())
    best_shift(np.zeros((1, 3), np.float32), perception.views, 1.0)
    response = Response(robot.chain, robot.body)
    response.executing(state, joints, joints)
    scene = Scene(robot.chain, robot.body, 0.0, perception.obstacles(), 0.0, 0.0)
    situation = Situation(
        state, joints, 0 * joints, 1.0, 1.0, response.errors, np.zeros((2, 3)), frame.depth[:0, :3]
    )
    outlook, chunk = (
        Outlook(robot, scene, situation, 0.0, "joints"),
        Chunk(tool[None], np.ones(1), joints[None]),
    )
    outlook.submit(outlook.chase(chunk), chunk.gripper, "pass")
    outlook.submit(outlook.toward(joints, 1.0, 1.0), chunk.gripper, "pass")
    slide(outlook, outlook.chase(chunk._replace(joints=joints[None][:0]))[0])
    outlook.slack_of(Breach(0, 0, 0))
    solve_joints(robot.chain, joints, tool)
    Detour().plan(outlook, chunk, None)
    find_route(scene, outlook.verifier.margins, joints, np.array([tool, tool]), 1.0, 0.0)
    nearest(scene, joints, outlook.firm[0], 0.0)[0]
