"""A dummy observation, with grey pictures and the arm at home, for warming up and testing a policy."""

from dataclasses import replace

import numpy as np

from carryon.config.rig import Rig
from carryon.messages.rig import Frame, Frames, State

INSTRUCTION = "put the carrot in the bowl"
_SIDE = 256


def blank_observation(rig: Rig) -> tuple[Frames, State]:
    frame = Frame(
        rgb=np.full((_SIDE, _SIDE, 3), 128, np.uint8),
        depth=np.ones((_SIDE, _SIDE), np.float32),
        intrinsics=np.array([[_SIDE, 0, _SIDE / 2], [0, _SIDE, _SIDE / 2], [0, 0, 1]]),
        T_base_camera=np.eye(4),
    )
    depthless = replace(frame, depth=frame.depth[:0, :0])
    cameras = {name: frame if camera.depth else depthless for name, camera in rig.cameras.by_name.items()}
    robot = rig.description
    state = State(
        period=rig.period,
        joints=robot.home.copy(),
        joint_velocities=0 * robot.home,
        T_base_tool=robot.tool_pose(robot.home),
        gripper_width=robot.gripper.max_width,
        gripper_closed=False,
        grasping=False,
    )
    return Frames(cameras=cameras), state
