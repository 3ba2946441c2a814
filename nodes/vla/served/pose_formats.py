"""Poses as a checkpoint knows them: in its own frames, with rotations as a few numbers."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from carryon.config.preset import FrameSpec
from carryon.conventions import Floats
from carryon.errors import CarryOnError

_UNIT_TOLERANCE = 0.3
_GR00T_DROID_AXES = np.array([[0, 0, -1], [-1, 0, 0], [0, 1, 0]], np.float64)


class PolicyFrames:
    def __init__(self, spec: FrameSpec) -> None:
        self.T_world_base = _pose(spec.base_at, spec.base_rpy)
        self._T_tool_effector = _pose(spec.effector_at, spec.effector_rpy)
        self._T_effector_tool = np.linalg.inv(self._T_tool_effector).astype(np.float64)
        self._joint_offsets = np.array(spec.joint_offsets)
        self.joint_unit = np.pi / 180 if spec.joint_unit == "degrees" else 1.0
        """In radians."""

    def joint_offsets(self, joints: int) -> Floats:
        if len(self._joint_offsets) not in (1, joints):
            raise CarryOnError(
                f"The preset has {len(self._joint_offsets)} `joint_offsets`, and the arm {joints} joints."
            )
        return self._joint_offsets

    def to_policy(self, T_base_tool: Floats) -> Floats:
        return self.T_world_base @ T_base_tool @ self._T_tool_effector

    def from_policy(self, T_world_effector: Floats) -> Floats:
        T_base_effector: Floats = np.linalg.inv(self.T_world_base) @ T_world_effector
        return T_base_effector @ self._T_effector_tool


def _pose(position: ArrayLike, rpy: tuple[float, float, float]) -> Floats:
    pose = np.eye(4)
    pose[:3, :3], pose[:3, 3] = Rotation.from_euler("xyz", rpy).as_matrix(), position
    return pose


def encode_rotation(matrix: Floats, form: str) -> Floats:
    rotation = Rotation.from_matrix(matrix)
    if form == "rot6d":
        return matrix[:, :2].T.ravel()
    if form == "rot6d_gr00t_droid":
        # As in GR00T's training, which reads DROID's extrinsic angles as intrinsic ones, and keeps two rows.
        misread = Rotation.from_euler("XYZ", rotation.as_euler("xyz")).as_matrix()
        return (misread @ _GR00T_DROID_AXES)[:2].ravel()
    if form == "rpy":
        return rotation.as_euler("xyz")
    if form == "axis_angle":
        return rotation.as_rotvec()
    if form == "axis_angle_positive_x":
        # A hand that points down is half a turn about x, just where the shortest rotation flips its sign.
        vector = rotation.as_rotvec()
        return vector if vector[0] >= 0 else vector * (1 - 2 * np.pi / rotation.magnitude())
    quaternion = rotation.as_quat()
    quaternion *= np.sign(quaternion[0]) or 1  # for the same reason, x and not w is kept positive
    return np.roll(quaternion, form == "quaternion_wxyz")


def decode_rotations(values: Floats, form: str) -> Floats:
    """(H, 3, 3) matrices."""
    if form == "rpy":
        return Rotation.from_euler("xyz", values).as_matrix()
    if form == "axis_angle":
        return Rotation.from_rotvec(values).as_matrix()
    if form == "rot6d":
        x = _normalised(values[:, :3], form)
        y = _normalised(values[:, 3:] - x * (x * values[:, 3:]).sum(1, keepdims=True), form)
        return np.stack([x, y, np.cross(x, y)], axis=2)
    return Rotation.from_quat(_normalised(values, form), scalar_first=form == "quaternion_wxyz").as_matrix()


def _normalised(vectors: Floats, form: str) -> Floats:
    lengths: Floats = np.linalg.norm(vectors, axis=1, keepdims=True)
    if np.abs(lengths - 1).max() > _UNIT_TOLERANCE:
        raise CarryOnError(f"The policy's rotations are not of unit length. Are they really {form}?")
    return vectors / lengths
