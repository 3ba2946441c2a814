"""The state, phase and events that a replay shows beside each step's picture."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from carryon.conventions import Floats
from carryon.episodes.listing import summarise
from carryon.episodes.reader import Episode
from carryon.errors import CarryOnError
from carryon.robot.kinematics import link_poses

COLOURS = {
    "policy": "#4c9aff",
    "vla": "#4c9aff",
    "recovery": "#3ecf8e",
    "operator": "#f78fb3",
    "shield": "#ffc53d",
    "planner": "#4fd1e0",
    "judge": "#b794f6",
    "collision": "#ff5252",
    "nobody": "#3a4250",
}


class Story:
    """A tick counts steps from the episode's first, so that episodes can be shown side by side."""

    def __init__(self, episode: Episode) -> None:
        if episode.steps == 0:
            raise CarryOnError(f"{episode.path} has no steps: its recording broke off at once.")
        episode.verify()
        self.episode, self.summary = episode, summarise(episode.path)
        steps = episode["step"]
        self.ticks: NDArray[np.int64] = steps - steps[0]
        self.first_step, self.length = int(steps[0]), int(self.ticks[-1]) + 1
        self.events = status.events if (status := episode.status) else ()
        self.time, self.owner, self.skill = episode["time"], episode["owner"], episode["skill"]
        self.phase, self.action = episode["gate/phase"], episode["released/action"]
        self.intervened = ~np.isin(self.action, ("idle", "pass", "slow"))
        self.collided = episode["truth/collided"] if "truth" in episode else np.zeros(episode.steps, bool)

    def row_at(self, tick: int) -> int:
        """The last that was recorded by then."""
        return int(np.searchsorted(self.ticks, tick, side="right")) - 1

    def paths(self, row: int) -> tuple[Floats, Floats]:
        """The tool's positions, (N, 3), as the owner proposed them and as the shield released them."""
        poses, joints = (chunks[row] for chunks in self._chunks)
        chain = self.episode.chain
        released = [link_poses(chain, point)[-1, :3, 3] for point in joints if np.isfinite(point).all()]
        proposed = poses[:, :3, 3]
        return proposed[np.isfinite(proposed).all(axis=1)], np.reshape(released, (-1, 3))

    def blocker(self, row: int) -> Floats:
        """The points, (N, 3), of what the shield gave as its reason. Earlier versions recorded none."""
        if "released/blocker" not in self.episode:
            return np.empty((0, 3))
        points = self.episode.row("released/blocker", row)
        return np.asarray(points[np.isfinite(points).all(axis=1)], np.float64)

    @cached_property
    def _chunks(self) -> tuple[Floats, Floats]:
        return self.episode["proposed/poses"], self.episode["released/joints"]
