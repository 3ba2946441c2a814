"""An arm of your own is a class with three methods. This one is a stand-in, whose joints follow at once.

carryon up --rig examples/rig_my_arm.yml
"""

import time

import numpy as np

from carryon.conventions import Floats
from carryon.robot.description import load_robot


class MyArm:
    simulated = True
    """Lets it be armed with simulated cameras. Delete this line for an arm that can really move."""

    def __init__(self, robot: str = "fr3") -> None:
        """Connect here, and move nothing. The rig's `arm.options` are the keyword arguments."""
        description = load_robot(robot)
        self._widest = description.gripper.max_width
        self._now = self._goal = np.append(description.home, self._widest)
        self._speeds, self._read_at = np.append(description.speeds, 0.1), time.monotonic()

    def read(self) -> tuple[Floats, float]:
        """The joint angles in radians, and the width between the fingers in metres."""
        most, self._read_at = self._speeds * (time.monotonic() - self._read_at), time.monotonic()
        self._now = self._now + np.clip(self._goal - self._now, -most, most)
        return self._now[:-1], float(self._now[-1])

    def command(self, joints: Floats, gripper: float) -> None:
        """Be at `joints` in one period, and stay there if no other command comes. 1 closes. Don't wait."""
        self._goal = np.append(joints, 0.0 if gripper else self._widest)

    def stop(self) -> None:
        """Brake, and keep the grip."""
        self._goal = np.append(self._now[:-1], self._goal[-1])
