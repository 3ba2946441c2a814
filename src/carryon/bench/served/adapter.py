"""The server's side of `preset.yml`: a request as the built-in policy's inputs."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from scipy.spatial.transform import Rotation

from carryon.messages.rig import CAMERAS, Frame, Frames, State

PRESET = Path(__file__).with_name("preset.yml")


def policy_inputs(images: Mapping[str, Any], states: Mapping[str, Any]) -> tuple[Frames, State]:
    external, wrist = (
        Frame(
            rgb=images[camera],
            depth=states[f"{camera}_depth"],
            intrinsics=states[f"{camera}_intrinsics"],
            T_base_camera=states[f"{camera}_pose"],
        )
        for camera in CAMERAS
    )
    tool, (width, closed, grasping) = np.eye(4), states["gripper"]
    position, turn = np.array(states["tool"]).reshape(2, 3)  # a copy, as scipy refuses a read-only array
    tool[:3, :3], tool[:3, 3] = Rotation.from_rotvec(turn).as_matrix(), position
    state = State(
        joints=states["joints"],
        joint_velocities=np.zeros(7),
        T_base_tool=tool,
        tool_velocity=states["tool_velocity"],
        gripper_width=float(width),
        gripper_closed=bool(closed),
        grasping=bool(grasping),
    )
    return Frames(cameras={"external": external, "wrist": wrist}), state
