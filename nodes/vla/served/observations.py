"""What a checkpoint is sent. These are copies: the shield's geometry never sees the policy's view."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from carryon.clients.policy_servers.client import Observation
from carryon.config.preset import ImageSpec, Preset, split_index
from carryon.conventions import Bytes
from carryon.errors import CarryOnError
from carryon.messages.rig import Frames, State
from carryon.robot.model import MAX_WIDTH

from .pose_formats import PolicyFrames, encode_rotation


def observe(
    preset: Preset,
    instruction: str,
    frames: Frames,
    state: State,
    max_width: float = MAX_WIDTH,
    given: Mapping[str, Any] | None = None,
) -> Observation:
    for missing in sorted(preset.cameras - frames.cameras.keys()):
        raise CarryOnError(
            f"The preset needs a camera named {missing!r}. The rig has {', '.join(frames.cameras)}."
        )
    images = {key: picture(frames.cameras[spec.camera].rgb, spec) for key, spec in preset.images.items()}
    quantities, states = _Quantities(PolicyFrames(preset.frame), frames, state, max_width, given or {}), {}
    for key, names in preset.states.items():
        parts = [quantities[name] for name in names]
        states[key] = parts[0] if len(parts) == 1 else np.concatenate([part.ravel() for part in parts])
    return Observation(images, states, {preset.prompt: instruction})


def picture(rgb: Bytes, spec: ImageSpec) -> Bytes:
    height, width = rgb.shape[:2]
    left, top, right, bottom = np.rint(np.multiply(spec.crop, (width, height, width, height))).astype(int)
    view = np.rot90(rgb[top:bottom, left:right], spec.rotate // 90)
    view = np.ascontiguousarray(view[:, ::-1] if spec.mirror else view)
    if spec.size is None:
        return view
    image, method = Image.fromarray(view), Image.Resampling.BILINEAR
    if spec.fit == "stretch":
        return np.asarray(image.resize(spec.size, method))
    if spec.fit == "crop":
        return np.asarray(ImageOps.fit(image, spec.size, method))
    # Rounded down as in openpi's training, where `ImageOps.pad` would keep a row more of an 848x480 picture.
    inner = np.maximum(np.divide(image.size, np.divide(image.size, spec.size).max()).astype(int), 1)
    canvas = Image.new("RGB", spec.size)
    canvas.paste(image.resize(tuple(inner), method), tuple((spec.size - inner) // 2))
    return np.asarray(canvas)


class _Quantities:
    """A preset's quantities by name. Poses and velocities are in the policy's frames."""

    def __init__(
        self,
        policy_frames: PolicyFrames,
        frames: Frames,
        state: State,
        max_width: float,
        given: Mapping[str, Any],
    ) -> None:
        self._pose, T_world_base = policy_frames.to_policy(state.T_base_tool), policy_frames.T_world_base
        opening = min(max(state.gripper_width / max_width, 0.0), 1.0)
        offsets, unit = policy_frames.joint_offsets(len(state.joints)), policy_frames.joint_unit
        self._values: dict[str, Any] = {
            "position": self._pose[:3, 3],
            "joints": (state.joints + offsets) / unit,
            "joint_velocities": state.joint_velocities / unit,
            "gripper_width": [state.gripper_width],
            "gripper_opening": [opening],
            "gripper_percent": [100 * opening],
            "gripper_closure": [1 - opening],
            "fingers": [state.gripper_width / 2, -state.gripper_width / 2],
            "gripper_closed": [float(state.gripper_closed)],
            "grasping": [float(state.grasping)],
            "tool_velocity": (state.tool_velocity.reshape(2, 3) @ T_world_base[:3, :3].T).ravel(),
            "zero": [0.0],
        }
        for camera, frame in frames.cameras.items():
            self._values[f"{camera}_depth"] = frame.depth
            self._values[f"{camera}_intrinsics"] = frame.intrinsics
            self._values[f"{camera}_pose"] = T_world_base @ frame.T_base_camera
        self._values |= given

    def __getitem__(self, quantity: str) -> NDArray[Any]:
        name, index = split_index(quantity)
        known = name in self._values
        values = np.asarray(self._values[name] if known else encode_rotation(self._pose[:3, :3], name))
        if index is not None and index >= values.size:
            raise CarryOnError(
                f"The preset asks for {quantity}, and {name} has {values.size} numbers, from 0."
            )
        return values if index is None else values.ravel()[[index]]
