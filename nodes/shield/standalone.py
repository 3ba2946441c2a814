"""The shield for a control loop of one's own, without dora: `from carryon import Camera, Shield`."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from carryon.config.rig import Control, Rig
from carryon.config.yaml_files import validate
from carryon.conventions import PERIOD_S, Bytes, Floats
from carryon.errors import CarryOnError
from carryon.messages.control import Directive, Proposal, ShieldAction
from carryon.messages.perception import Masks
from carryon.messages.rig import Frame, Frames, State
from carryon.robot.description import DEFAULT_ROBOT
from carryon.robot.grasping import GraspDetector
from carryon.robot.kinematics import tool_velocity

from .inputs import starting_point
from .map.depth import MAX_CAMERAS, VOXEL
from .shield import FullShield

_NAMES = ("other", "contact", "destination", "target")


@dataclass(frozen=True)
class Camera:
    """One depth image in metres, with optional boolean masks of its size. Give them whenever they are new."""

    depth: ArrayLike | None
    intrinsics: ArrayLike
    T_base_camera: ArrayLike
    target: ArrayLike | None = None
    """The fingers may touch this."""
    destination: ArrayLike | None = None
    """The carried object may touch this."""
    other: ArrayLike | None = None
    """Harmless resting objects, which may be passed closely."""
    contact: ArrayLike | None = None
    """The fingers and the carried object may touch and push this, however large it is."""
    captured: float | None = None
    """When the image was taken, on the clock of `filter`'s `time`. By default, just now."""


class ShieldCommand(NamedTuple):
    """What to execute for the next period. When the arm must hold, this is where it holds."""

    joints: Floats
    T_base_tool: Floats
    gripper: float
    action: ShieldAction
    reason: str
    prediction_error: float


class Shield:
    """Guards one arm. Make one for each episode, or `reset` it, and call `filter` once a period."""

    def __init__(
        self,
        speed_limit: float = 0.5,
        *,
        robot: str | PathLike[str] = DEFAULT_ROBOT,
        rate_hz: float = 1 / PERIOD_S,
        keep_out: Sequence[Any] = (),
        clear: Sequence[Any] = (),
        tool: Sequence[Any] = (),
        max_force: float = 30.0,
        control: Control = "either",
    ) -> None:
        """A zone is `(low, high)`, a tool shape a sphere `(centre, radius)`; or as in a rig's file."""
        given = {
            "robot": fspath(robot),
            "rate_hz": rate_hz,
            "control": control,
            "keep_out": [{"name": "zone"} | _fields(zone, "low", "high") for zone in keep_out],
            "clear": [{"name": "zone"} | _fields(zone, "low", "high") for zone in clear],
            "tool": {"spheres": [_fields(sphere, "centre", "radius") for sphere in tool]},
        }
        self._rig = validate(Rig, given, "Shield", folder=Path.cwd())
        self.robot, self.period = self._rig.description.check(), self._rig.period
        self._speed_limit, self._max_force = speed_limit, max_force
        self.reset()

    def reset(self) -> None:
        """Forgets the map, the load and the time."""
        self._shield, self._grasp = FullShield(self._rig), GraspDetector()
        self._state: State | None = None
        self._command: ShieldCommand | None = None

    def filter(
        self,
        poses: ArrayLike,
        gripper: ArrayLike,
        joints: ArrayLike,
        gripper_width: float,
        *cameras: Camera,
        time: float | None = None,
        wrench: ArrayLike | None = None,
        **named: Camera,
    ) -> ShieldCommand:
        """`poses` (N, 4, 4) and `gripper` (N,) are what is left of the policy's chunk; 1 closes.

        Give the same cameras in the same order each time. A keyword names one in messages.
        """
        views = {f"number {number}": camera for number, camera in enumerate(cameras, 1)} | named
        if not 0 < len(views) <= MAX_CAMERAS or not all(isinstance(view, Camera) for view in views.values()):
            raise CarryOnError(f"After the gripper's width, the shield needs 1 to {MAX_CAMERAS} `Camera`s.")
        if time is None and any(view.captured is not None for view in views.values()):
            raise CarryOnError("A camera's `captured` needs the present `time` on the same clock.")
        state = self._state = self._measure(
            np.array(joints, np.float64),
            float(gripper_width),
            time,
            wrench,
            bool((np.ravel(gripper)[:1] <= 0.5).any()),
        )
        frames = Frames(**state.stamp, cameras={name: _frame(view, state) for name, view in views.items()})
        masks = None
        if any(getattr(view, name) is not None for view in views.values() for name in _NAMES):
            masks = Masks(**state.stamp, names=_NAMES, views=tuple(map(_labels, views.values())))
        directive = Directive(
            owner="policy",
            expires=np.inf,
            target="target",
            destination="destination",
            contacts=("contact",),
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
        action, reason, grip = release.action, release.reason, float(state.gripper_closed)
        if len(release.joints) and (force := self._force_against(release.joints[0], state)):
            self._shield.stand()
            set_point, action, reason = (
                state.joints,
                "wait",
                f"the tool presses on something with {force:.0f} N",
            )
        elif len(release.joints):
            set_point, grip = release.joints[0], float(release.gripper[0])
        elif release.touched:
            set_point = state.joints
        else:
            set_point = starting_point(self._command.joints if self._command else None, state)
        self._command = ShieldCommand(
            set_point, self.robot.tool_pose(set_point), grip, action, reason, release.prediction_error
        )
        return self._command

    def _force_against(self, set_point: Floats, state: State) -> float:
        """The outside force, if it is over the limit and the set point does not give way to it."""
        force, way = state.wrench[:3], (self.robot.tool_pose(set_point) - state.T_base_tool)[:3, 3]
        size = float(np.linalg.norm(force))
        return size if size > self._max_force and force @ way <= 0 else 0.0

    def _measure(
        self, joints: Floats, width: float, time: float | None, wrench: ArrayLike | None, opens: bool
    ) -> State:
        last, count, widest = self._state, len(self.robot.joints), self.robot.gripper.max_width
        if joints.shape != (count,) or not np.isfinite(joints).all():
            raise CarryOnError(f"The shield needs the arm's {count} joint angles, not {joints}.")
        if not -0.005 <= width <= widest + 0.02:
            raise CarryOnError(f"The gripper's width is in metres, from 0 to {widest:.3g}, not {width}.")
        if wrench is not None and not (
            np.shape(wrench) == (6,) and np.isfinite(np.asarray(wrench, float)).all()
        ):
            raise CarryOnError(f"The wrench is a force and a torque, six finite numbers, not {wrench}.")
        now = (last.time + self.period if last else 0.0) if time is None else float(time)
        if not (np.isfinite(now) and (last is None or now > last.time)):
            raise CarryOnError(
                f"`time` must rise with each call, and is {now}. For a new episode, call `reset`."
            )
        # The hand may begin with a load, and a hold must not drop that.
        closed = self._command.gripper > 0.5 if self._command else not opens and width < widest - VOXEL
        velocities = (joints - last.joints) / (now - last.time) if last else np.zeros(count)
        return State(
            step=last.step + 1 if last else 0,
            time=now,
            period=self.period,
            joints=joints,
            joint_velocities=velocities,
            T_base_tool=self.robot.tool_pose(joints),
            tool_velocity=tool_velocity(self.robot.chain, joints, velocities),
            wrench=np.full(6, np.nan) if wrench is None else np.array(wrench, np.float64),
            gripper_width=width,
            gripper_closed=closed,
            grasping=self._grasp.update(now, closed, width),
        )


def _fields(given: Any, *keys: str) -> dict[str, Any]:
    if hasattr(given, "keys") or hasattr(given, "model_fields_set"):
        return dict(given)
    if not hasattr(given, "__len__") or len(given) != len(keys):
        raise CarryOnError(f"Shield: {given!r} is not a pair ({', '.join(keys)}).")
    return {key: np.asarray(value).tolist() for key, value in zip(keys, given, strict=True)}


def _frame(camera: Camera, state: State) -> Frame:
    return Frame(
        depth=np.asarray(np.empty((0, 0)) if camera.depth is None else camera.depth, np.float32),
        intrinsics=np.asarray(camera.intrinsics, np.float64),
        T_base_camera=np.asarray(camera.T_base_camera, np.float64),
        captured=state.time if camera.captured is None else float(camera.captured),
    )


def _labels(camera: Camera) -> Bytes:
    if camera.depth is None:
        return np.empty((0, 0), np.uint8)
    labels = np.zeros(np.shape(camera.depth), np.uint8)
    for label, name in enumerate(_NAMES, 1):
        if (mask := getattr(camera, name)) is not None:
            if np.shape(mask) != labels.shape:
                raise CarryOnError(
                    f"The {name} mask is {np.shape(mask)}, but its depth image is {labels.shape}."
                )
            labels[np.asarray(mask, bool)] = label
    return labels
