"""Any LeRobot robot with position control, as an arm class. LeRobot runs in a process of its own Python."""

import contextlib
import json
import subprocess
import weakref
from pathlib import Path
from typing import Any

import numpy as np

from carryon.config.arm import LeRobotConfig
from carryon.conventions import Floats
from carryon.errors import CarryOnError
from carryon.robot.description import Robot

_BRIDGE = Path(__file__).with_name("lerobot_bridge.py")


class LeRobotArm:
    """Only `read` waits for an answer, which also tells of any command that has failed."""

    def __init__(self, config: LeRobotConfig, robot: Robot) -> None:
        self._config, self._widths = config, robot.gripper.widths
        self._keys = [f"{motor}.pos" for motor in config.motors or robot.joints]
        self._gripper_key = f"{config.gripper_motor}.pos"
        self._unit = np.pi / 180 if config.unit == "degrees" else 1.0
        self._offsets = np.array(config.offsets or [0.0] * len(robot.joints))
        if not len(self._keys) == len(self._offsets) == len(robot.joints):
            raise CarryOnError(
                f"arm.lerobot: `motors` and `offsets` need {len(robot.joints)} entries, one a joint"
            )
        self._command = [str(config.python), "-P", str(_BRIDGE), json.dumps(config.robot), config.unit]
        self._command += [*self._keys, self._gripper_key]
        self._start()

    def read(self) -> tuple[Floats, float]:
        self._tell("read")
        assert self._process.stdout
        answer = json.loads(self._process.stdout.readline() or '{"error": "its process has ended"}')
        if "error" in answer:
            raise CarryOnError(f"LeRobot: {answer['error']}")
        steps = np.linspace(0, 1, len(self._widths))
        opened, closed = self._config.gripper_open, self._config.gripper_closed
        width = np.interp((answer[self._gripper_key] - closed) / (opened - closed), steps, self._widths)
        return np.array([answer[key] for key in self._keys]) * self._unit - self._offsets, float(width)

    def command(self, joints: Floats, gripper: float) -> None:
        goal = dict(zip(self._keys, ((joints + self._offsets) / self._unit).tolist(), strict=True))
        self._tell(
            goal | {self._gripper_key: self._config.gripper_closed if gripper else self._config.gripper_open}
        )

    def stop(self) -> None:
        self._tell("stop")

    def clear(self) -> None:
        """Connects again."""
        self.close()
        self._start()

    def close(self) -> None:
        self._end()

    def _start(self) -> None:
        pipe = subprocess.PIPE
        try:
            # In a session of its own, Ctrl-C cannot end it before it has stopped the arm.
            self._process = subprocess.Popen(
                self._command, stdin=pipe, stdout=pipe, text=True, start_new_session=True
            )
        except OSError as error:
            raise CarryOnError(
                f"arm.lerobot.python: cannot run {self._config.python}: {error.strerror}"
            ) from error
        self._end = weakref.finalize(self, _end, self._process)

    def _tell(self, message: Any) -> None:
        with contextlib.suppress(BrokenPipeError, ValueError):  # it has ended, and `read` says why
            print(json.dumps(message), file=self._process.stdin, flush=True)


def _end(process: subprocess.Popen[str]) -> None:
    """The end of its input makes the bridge stop the arm and disconnect."""
    with contextlib.suppress(subprocess.TimeoutExpired, BrokenPipeError):
        process.communicate(timeout=2)
    process.kill()
    process.wait()
