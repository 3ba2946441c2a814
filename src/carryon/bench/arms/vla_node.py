"""A scripted pick-and-place for any arm. It sees nothing: it goes in straight lines to places in a file."""

import json
import sys
from pathlib import Path

import numpy as np

from carryon.config.rig import rig_for
from carryon.config.settings import Settings
from carryon.conventions import CLOSED, OPEN, Floats
from carryon.geometry import pointing_down, yaw_of
from carryon.graph.ports import run_node
from carryon.messages.rig import Frames, State
from carryon.nodes.vla.main import main
from carryon.robot.description import Robot
from carryon.world.holding import Holding

_SPEED, _TURN_SPEED, _CHUNK_S = 0.25, 1.2, 0.6
_LAG_S = 0.08


class ScriptedPolicy:
    def __init__(self, script: Path, robot: Robot) -> None:
        self._script, self._gripper = script, robot.gripper

    def reset(self, instruction: str) -> None:
        places = json.loads(self._script.read_text())
        self._pick, self._place = np.array(places["pick"][:3], float), np.array(places["place"])
        self._yaw = (places["pick"][3] + np.pi / 2) % np.pi - np.pi / 2
        opening = pointing_down(self._pick, self._yaw)[:3, 1] * self._gripper.max_width
        self._pick -= self._gripper.drift * opening
        self._height = places["height"]
        self._holding, self._released = Holding(), False

    def act(self, frames: Frames, state: State) -> tuple[Floats, Floats]:
        pose = state.T_base_tool @ self._gripper.T_tool_grip
        here, yaw = pose[:3, 3], yaw_of(pose)
        way, goal_yaw, grip = self._decide(state, here, yaw)
        times = _LAG_S + state.period * np.arange(1, round(_CHUNK_S / state.period) + 1)
        lengths = np.cumsum([0, *np.linalg.norm(np.diff([here, *way], axis=0), axis=1)])
        points = np.array([np.interp(_SPEED * times, lengths, axis) for axis in np.array([here, *way]).T]).T
        yaws = yaw + np.clip(goal_yaw - yaw, -_TURN_SPEED * times, _TURN_SPEED * times)
        poses = np.array([pointing_down(*step) for step in zip(points, yaws, strict=True)])
        return poses @ self._gripper.T_grip_tool, np.full(len(times), grip)

    def _decide(self, state: State, here: Floats, yaw: float) -> tuple[list[Floats], float, float]:
        holds = self._holding.update(state)
        self._released |= holds and bool(np.linalg.norm(here - self._place) < 0.012)
        if self._released:
            is_open = state.gripper_width > 0.9 * self._gripper.max_width
            return [np.append(here[:2], self._height) if is_open else here], yaw, OPEN
        if holds:
            return _over(here, self._place, self._height), yaw, CLOSED
        arrived = np.linalg.norm(here - self._pick) < 0.005 and abs(yaw - self._yaw) < 0.05
        if state.gripper_closed or arrived:
            return [here], yaw, CLOSED
        return _over(here, self._pick, self._height), self._yaw, OPEN


def _over(here: Floats, goal: Floats, height: float) -> list[Floats]:
    """Up, across and down."""
    above = np.append(goal[:2], height)
    if np.linalg.norm((goal - here)[:2]) < 0.02:
        return [np.append(goal[:2], here[2]), goal]
    return [np.append(here[:2], height), above, goal] if here[2] < height - 0.02 else [above, goal]


def _main(settings: Settings) -> None:
    main(settings, ScriptedPolicy(Path(sys.argv[1]), rig_for(settings).description))


if __name__ == "__main__":
    run_node("vla", _main)
