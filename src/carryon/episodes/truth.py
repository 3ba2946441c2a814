"""The simulator's truth in an episode. It has a group of its own, for scoring and for replays."""

from typing import TYPE_CHECKING, Any

import numpy as np

from carryon.episodes.writer import Row
from carryon.messages.simulation import Truth

if TYPE_CHECKING:
    from carryon.episodes.reader import Episode


def truth_row(truth: Truth) -> Row:
    return {
        "truth/qpos": truth.qpos,
        "truth/obstacle_poses": truth.obstacle_poses,
        "truth/collided": np.array(bool(truth.collisions)),
    }


def truth_attributes(truth: Truth) -> dict[str, Any]:
    return {"world": truth.world, "seed": truth.seed}


def read_truth(episode: "Episode") -> list[Truth]:
    """One for each step. Which obstacle was hit isn't recorded, only that one was."""
    world = episode.attributes_of("truth")
    keys = ("step", "time", "truth/qpos", "truth/obstacle_poses", "truth/collided")
    return [
        Truth(
            **world,
            step=int(step),
            time=float(time),
            qpos=qpos,
            obstacle_poses=poses,
            collisions=("obstacle",) * bool(hit),
        )
        for step, time, qpos, poses, hit in zip(*(episode[key] for key in keys), strict=True)
    ]
