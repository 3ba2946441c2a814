"""The arm's state as ROS 2's joint states and diagnostics."""

import time

import pyarrow as pa

from carryon.messages.rig import State

from .bridge import Bridge, stamp

_OK, _WARN, _ERROR, _STALE = range(4)
_DIAGNOSIS_S = 1.0


class Reporter:
    def __init__(self, bridge: Bridge, joints: tuple[str, ...]) -> None:
        self._namespace, self._joints = bridge.namespace, list(joints)
        self._publish_joints = bridge.publisher(f"{bridge.namespace}/joint_states", "sensor_msgs/JointState")
        self._publish_diagnosis = bridge.publisher("/diagnostics", "diagnostic_msgs/DiagnosticArray")
        self._state: State | None = None
        self._due = 0.0

    def hear(self, state: State) -> None:
        self._state = state
        self._publish_joints(
            {
                "header": {"stamp": stamp(), "frame_id": ""},
                "name": self._joints,
                "position": state.joints.tolist(),
                "velocity": state.joint_velocities.tolist(),
                "effort": pa.scalar([], pa.list_(pa.float64())),
            }
        )

    def diagnose(self) -> None:
        """Once a second, from the newest state since the last time."""
        if time.monotonic() < self._due:
            return
        state, self._state, self._due = self._state, None, time.monotonic() + _DIAGNOSIS_S
        level, message = _health(state)
        keys = ("armed", "stopped", "holding", "grasping", "gripper_width", "answer_s")
        status = {
            "level": pa.scalar(level, pa.uint8()),
            "name": f"{self._namespace}: arm",
            "message": message,
            "hardware_id": self._namespace,
            "values": [{"key": key, "value": str(getattr(state, key, ""))} for key in keys],
        }
        self._publish_diagnosis({"header": {"stamp": stamp(), "frame_id": ""}, "status": [status]})


def _health(state: State | None) -> tuple[int, str]:
    if state is None:
        return _STALE, "the arm's state has not come for a second"
    if state.fault or state.stopped:
        return _ERROR, state.fault or "the software stop is latched"
    return (_WARN, state.refusal) if state.refusal else (_OK, "ready")
