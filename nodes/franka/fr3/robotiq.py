"""A Robotiq 2F-85 on Modbus RTU, with the calls of `franky.Gripper`, so that `Hand` drives either."""

import threading
import time
from typing import Any, NamedTuple

import numpy as np

from carryon.errors import CarryOnError
from carryon.robot.droid import GRIP_FORCES, STROKE

_OPEN_AT, _SHUT_AT = 3, 230
"""The position's counts, between which the width is taken as linear, as on a DROID rig."""
_SPEEDS = (0.02, 0.15)
_ACTIVATED, _MOVING, _HOLDING = 3, 0, 2
_HARMLESS_FAULTS = (0, 9)
"""None, and the second without a message that precedes every start."""
_POLL_S = 0.02
NOT_ACTIVATED = "the gripper is not activated: empty it, and `carryon clear` opens and closes it once"


class RobotiqState(NamedTuple):
    width: float
    max_width: float
    """Zero until it is activated, as for a Franka Hand that isn't homed."""
    is_grasped: bool


class Robotiq:
    def __init__(self, port: str) -> None:
        from pyrobotiqgripper import RobotiqGripper

        self._bus = threading.Lock()
        try:
            self._device = RobotiqGripper(com_port=port)
        except Exception as error:  # pymodbus's errors and the library's own have no common base
            raise CarryOnError(
                f"No Robotiq gripper answers at {port} ({error}). Check its 24 V, the port's name, and that "
                "you are in the group dialout."
            ) from error
        self._ready = _is_ready(self._read())

    @property
    def state(self) -> RobotiqState:
        status = self._status()
        width = float(np.interp(status["gPO"], (_OPEN_AT, _SHUT_AT), (STROKE, 0)))
        return RobotiqState(width, STROKE * self._ready, status["gOBJ"] == _HOLDING)

    def activate(self) -> None:
        """The fingers open and close fully."""
        with self._bus:
            self._device.activate(start=False)
            self._ready = True

    def move(self, width: float, speed: float) -> None:
        self._go(width, speed, GRIP_FORCES[0])

    def grasp(self, width: float, speed: float, force: float, epsilon_outer: float) -> bool:
        self._go(width, speed, force)
        return True

    def close(self) -> None:
        """Frees the port. The grip stays."""
        with self._bus:
            self._device.disconnect()

    def _go(self, width: float, speed: float, force: float) -> None:
        position = _count(width, (0, STROKE), (255, 0))
        with self._bus:
            counts = position, _count(speed, _SPEEDS), _count(force, GRIP_FORCES)
            self._device.move(*counts, wait=False, readStatus=False, start=True)
        while (status := self._status())["gPR"] != position or status["gOBJ"] == _MOVING:
            time.sleep(_POLL_S)

    def _status(self) -> dict[str, Any]:
        was_ready, status = self._ready, self._read()
        if was_ready and not _is_ready(status):
            raise CarryOnError(
                f"the Robotiq gripper has lost its activation, with fault code {status['gFLT']:g}"
            )
        return status

    def _read(self) -> dict[str, Any]:
        with self._bus:
            self._device.readStatus(raiseOnFault=False)
            return dict(self._device.status(refreshStatus=False))


def _is_ready(status: dict[str, Any]) -> bool:
    return status["gSTA"] == _ACTIVATED and status["gFLT"] in _HARMLESS_FAULTS


def _count(value: float, span: tuple[float, float], counts: tuple[int, int] = (0, 255)) -> int:
    return round(float(np.interp(value, span, counts)))
