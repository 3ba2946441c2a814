"""The shield for a control loop of one's own, without dora: `from carryon import Camera, Shield`."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from carryon.conventions import PERIOD_S, Bytes, Floats
from carryon.errors import CarryOnError
from carryon.messages.control import Directive, Proposal, ShieldAction
from carryon.messages.perception import Masks
from carryon.messages.rig import Frame, Frames, State
from carryon.robot.kinematics import fr3_chain, link_poses
from carryon.robot.model import EMPTY_WIDTH, MAX_WIDTH

from .proposers.unshielded import starting_point
from .variants import make_shield

_NAMES = ("other", "destination", "target")


@dataclass(frozen=True)
class Camera:
    """One depth image in metres, with optional boolean masks of its size. Give them whenever they are new."""

    depth: ArrayLike
    intrinsics: ArrayLike
    T_base_camera: ArrayLike
    target: ArrayLike | None = None
    """The fingers may touch this."""
    destination: ArrayLike | None = None
    """The carried object may touch this."""
    other: ArrayLike | None = None
    """Harmless resting objects, which may be passed closely."""


class ShieldCommand(NamedTuple):
    """What to execute for the next 50 ms. When the arm must hold, this is where it holds."""

    joints: Floats
    T_base_tool: Floats
    gripper: float
    action: ShieldAction
    reason: str
    prediction_error: float


_BLIND = Camera(np.zeros((3, 3)), np.eye(3), np.eye(4))


class Shield:
    """Guards an FR3 or a Panda with its hand. Make one for each episode, and call `filter` every 50 ms."""

    def __init__(self, speed_limit: float = 0.5) -> None:
        self._shield, self._speed_limit = make_shield("full"), speed_limit
        self._state: State | None = None
        self._command: ShieldCommand | None = None

    def filter(
        self,
        poses: ArrayLike,
        gripper: ArrayLike,
        joints: ArrayLike,
        gripper_width: float,
        external: Camera,
        wrist: Camera = _BLIND,
    ) -> ShieldCommand:
        """`poses` (N, 4, 4) and `gripper` (N,) are what is left of the policy's chunk; 1 closes."""
        state = self._state = self._measure(np.array(joints, np.float64), float(gripper_width))
        frames = Frames(
            **state.stamp, cameras={"external": _frame(external, state), "wrist": _frame(wrist, state)}
        )
        masks = None
        if any(getattr(camera, name) is not None for camera in (external, wrist) for name in _NAMES):
            masks = Masks(**state.stamp, names=_NAMES, views=(_labels(external), _labels(wrist)))
        directive = Directive(
            owner="policy",
            expires=np.inf,
            target="target",
            destination="destination",
            speed_limit=self._speed_limit,
        )
        proposal = Proposal(
            **state.stamp,
            poses=np.array(poses, np.float64, ndmin=3),
            gripper=np.array(gripper, np.float64, ndmin=1),
        )
        release = self._shield.step(
            frames, masks, state, directive, proposal if proposal.poses.size else None
        )
        if len(release.joints):
            set_point, grip = release.joints[0], float(release.gripper[0])
        else:
            set_point = starting_point(self._command.joints if self._command else None, state)
            grip = float(state.gripper_closed)
        self._command = ShieldCommand(
            set_point,
            link_poses(fr3_chain(), set_point)[8],
            grip,
            release.action,
            release.reason,
            release.prediction_error,
        )
        return self._command

    def _measure(self, joints: Floats, width: float) -> State:
        if joints.shape != (7,) or not np.isfinite(joints).all():
            raise CarryOnError(f"The shield needs the arm's seven joint angles, not {joints}.")
        if not -0.005 <= width <= MAX_WIDTH + 0.005:
            raise CarryOnError(f"The gripper's width is in metres, from 0 to {MAX_WIDTH}, not {width}.")
        last, closed = self._state, self._command is not None and self._command.gripper > 0.5
        step, tool = last.step + 1 if last else 0, link_poses(fr3_chain(), joints)[8]
        at_rest = last is not None and last.gripper_closed and abs(width - last.gripper_width) < 0.001
        return State(
            step=step,
            time=step * PERIOD_S,
            joints=joints,
            joint_velocities=(joints - last.joints) / PERIOD_S if last else np.zeros(7),
            T_base_tool=tool,
            tool_velocity=np.append(
                (tool - (last.T_base_tool if last else tool))[:3, 3] / PERIOD_S, np.zeros(3)
            ),
            gripper_width=width,
            gripper_closed=closed,
            grasping=closed and at_rest and width > EMPTY_WIDTH,
        )


def _frame(camera: Camera, state: State) -> Frame:
    return Frame(
        rgb=np.empty((0, 0, 3), np.uint8),
        depth=np.asarray(camera.depth, np.float32),
        intrinsics=np.asarray(camera.intrinsics, np.float64),
        T_base_camera=np.asarray(camera.T_base_camera, np.float64),
        captured=state.time,
    )


def _labels(camera: Camera) -> Bytes:
    labels = np.zeros(np.shape(camera.depth), np.uint8)
    for label, name in enumerate(_NAMES, 1):
        if (mask := getattr(camera, name)) is not None:
            if np.shape(mask) != labels.shape:
                raise CarryOnError(
                    f"The {name} mask is {np.shape(mask)}, but its depth image is {labels.shape}."
                )
            labels[np.asarray(mask, bool)] = label
    return labels
