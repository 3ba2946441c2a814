"""A script in place of a VLA. It is told where the target and the basket start, and sees no picture.

It knows nothing of obstacles, and carries on to the basket with an empty hand. Like a VLA it goes by the
arm's present state, so it takes over wherever the shield or recovery has left the arm.
"""

import sys
from pathlib import Path

import numpy as np

from carryon.bench.libero.link import LiberoLink
from carryon.conventions import CLOSED, OPEN, PERIOD_S, Floats
from carryon.geometry import pointing_down, yaw_of
from carryon.graph.ports import run_node
from carryon.messages.rig import Frames, State
from carryon.nodes.vla.main import main

_STEPS, _STRIDE, _TURN = 10, 0.22 * PERIOD_S, 1.0 * PERIOD_S
_GRASP_DEPTH, _LOWEST = 0.025, 0.008
_HOVER, _LIFT, _OVER_THE_RIM = 0.04, 0.06, 0.035
_NEAR_THE_BASKET = 0.16
"""The load has climbed, at 45°, to above the rim by the time that it is this near the basket's middle."""
_ARRIVED = 0.008


class ScriptedPolicy:
    def __init__(self, link: LiberoLink) -> None:
        self._link = link

    def reset(self, instruction: str) -> None:
        told = self._link.call("briefing")
        target, basket = np.array(told["target_box"]), np.array(told["destination_box"])
        self._top, self._rim = target[1, 2], basket[1, 2]
        self._grasp = np.array([*target.mean(0)[:2], max(self._top - _GRASP_DEPTH, _LOWEST)])
        self._release = np.array([*basket.mean(0)[:2], max(self._rim + 0.005, self._grasp[2] + _HOVER)])

    def act(self, frames: Frames, state: State) -> tuple[Floats, Floats]:
        position, yaw = state.T_base_tool[:3, 3], yaw_of(state.T_base_tool)
        # The grip changes only once the hand has truly arrived, and the hand waits for the fingers.
        if state.gripper_closed:
            arrived = np.linalg.norm(position - self._release) < 2 * _ARRIVED
            grip, waiting = OPEN if arrived else CLOSED, not state.grasping and state.gripper_width > 0.005
        else:
            arrived = np.linalg.norm(position - self._grasp) < _ARRIVED
            grip, waiting = CLOSED if arrived else OPEN, state.gripper_width < 0.07
        poses = []
        for _ in range(_STEPS):
            if arrived or not waiting:
                way = (self._carry if state.gripper_closed else self._reach)(position) - position
                position = position + way * _STRIDE / max(float(np.linalg.norm(way)), _STRIDE)
                yaw -= np.clip(yaw, -_TURN, _TURN)
            poses.append(pointing_down(position, yaw))
        return np.array(poses), np.full(_STEPS, grip)

    def _reach(self, position: Floats) -> Floats:
        if _apart(position, self._release) < 0.08:  # it has let go
            return np.array([*self._release[:2], self._release[2] + 0.1])
        if (apart := _apart(position, self._grasp)) < _ARRIVED + 0.2 * max(position[2] - self._top, 0):
            return self._grasp
        return np.array([*self._grasp[:2], self._top + _HOVER + min(apart, 0.1)])

    def _carry(self, position: Floats) -> Floats:
        if (apart := _apart(position, self._release)) < 3 * _ARRIVED:
            return self._release
        climb = self._rim + _OVER_THE_RIM - max(apart - 0.03 - _NEAR_THE_BASKET, 0)
        height = self._grasp[2] + max(climb, _LIFT)
        ahead = 0.0 if position[2] < height - 0.04 else min(0.03 / apart, 1.0)
        return np.array([*(position + ahead * (self._release - position))[:2], height])


def _apart(a: Floats, b: Floats) -> float:
    return float(np.linalg.norm((a - b)[:2]))


if __name__ == "__main__":
    run_node("vla", lambda settings: main(settings, ScriptedPolicy(LiberoLink(Path(sys.argv[1])))))
