"""Plays a recorded recovery again in simulation, from the moment at which it began, with another skill."""

import tempfile
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from shutil import rmtree
from typing import get_args

import numpy as np

from carryon.config.settings import Settings
from carryon.episodes.reader import Episode
from carryon.episodes.truth import read_truth
from carryon.evaluation.closed_loop import Trial, play
from carryon.graph.launcher import Graph, running_graph
from carryon.sim.scoring import world_of
from carryon.sim.world import Snapshot
from carryon.skills.library import Library, Version
from carryon.skills.reflection.cases import RecoveryCase
from carryon.skills.schema import Shape

POLICY_TIME_S = 20.0
"""For each turn that the policy has the arm. Undisturbed, it needs about five seconds."""


class SimulatedReplays(ExitStack):
    """Within its `with` block it has a graph of its own, which starts with the first replay."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._home = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="carryon-replay-")))
        self._outcomes: dict[object, bool] = {}

    @cached_property
    def _graph(self) -> Graph:
        # Whatever the rig's file says, a replay never reaches a real arm.
        simulated = {"arm": "mujoco", "cameras": "mujoco", "scene": "household", "clock": "lockstep"}
        private = {"home": self._home, "episodes": self._home, "operator_timeout_s": 0.0}
        guarded = {"shield": "full", "judge": "geometric", "recovery": True, "shadow": False}
        return self.enter_context(
            running_graph(self._settings.model_copy(update=simulated | private | guarded))
        )

    def can_replay(self, case: RecoveryCase) -> bool:
        return "truth" in Episode(case.path)

    def passes(self, case: RecoveryCase, version: Version, quickly: bool = False) -> bool:
        """Placed, and without a collision. A replay is deterministic, so none is played twice."""
        key = case.path, *(version.skill(case.target, shape) for shape in ("", *get_args(Shape)))
        if key not in self._outcomes:
            Library(self._home).add((), origin="edit", rules=version.rules)
            episode, sample = play(self._graph, *_trial(case))
            rmtree(episode.path)
            self._outcomes[key] = sample["success"] and not sample["violation"]
        return self._outcomes[key]


def _trial(case: RecoveryCase) -> tuple[Trial, int]:
    """With its seed. The disturbances are over, and obstacles stand where they ended."""
    episode = Episode(case.path)
    row = int(np.argmax((episode["skill"] == "regrasp") & (episode["target"] == case.target)))
    truths = read_truth(episode)
    world = world_of(truths[row].world)
    start = Snapshot(qpos=tuple(truths[row].qpos), gripper_closed=bool(episode["state/gripper_closed"][row]))
    obstacles = tuple(
        obstacle.model_copy(update={"position": tuple(pose[:3].tolist()), "keyframes": ()})
        for obstacle, pose in zip(world.obstacles, truths[-1].obstacle_poses, strict=False)
    )
    world = world.model_copy(update={"start": start, "obstacles": obstacles, "disturbances": ()})
    request = {"mode": "recover", "timeout_s": POLICY_TIME_S}
    return Trial(world, case.target, str(episode["destination"][row]), request), truths[row].seed
