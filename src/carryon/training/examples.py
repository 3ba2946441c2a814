"""Turns the situations met in rollouts into the action head's training examples."""

import numpy as np

from carryon.conventions import Floats, Floats32
from carryon.nodes.vla.public import HeadInput, features
from carryon.robot.model import MAX_WIDTH
from carryon.training.expert import demonstrate


def label_nearby(situations: HeadInput, seed: int) -> tuple[Floats32, Floats32]:
    """Features and the expert's actions for one random neighbour of each situation.

    The neighbours teach the head to return to the task from wherever the shield or recovery leaves the arm.
    """
    s, random, count = situations, np.random.default_rng([seed, 8]), len(situations.tool)

    def noise(dimensions: int, scales: list[float]) -> Floats:
        return random.normal(0, random.choice(scales, (count, 1)), (count, dimensions))

    def sometimes(share: float, values: Floats | float, otherwise: Floats) -> Floats:
        return np.where(random.uniform(size=count) < share, values, otherwise)

    tool = np.clip(
        s.tool + noise(3, [0, 0.002, 0.005, 0.015, 0.05, 0.15]), (0.1, -0.7, 0.005), (0.85, 0.7, 0.65)
    )
    target = s.target + (tool - s.tool) * s.grasping[:, None] + noise(3, [0, 0, 0.002, 0.006, 0.02])
    elsewhere = random.uniform(size=count) < 0.03
    target[elsewhere] = random.permutation(s.target)[elsewhere]
    nearby = s._replace(
        tool=tool,
        target=target,
        yaw=np.clip(s.yaw + noise(1, [0, 0, 0.03, 0.1, 0.4, 1.5])[:, 0], -3, 4.5),
        height=s.height + noise(1, [0, 0.002, 0.008])[:, 0],
        destination=s.destination + noise(2, [0, 0, 0.003, 0.01, 0.04]),
        width=sometimes(0.08, MAX_WIDTH * random.uniform(-0.15, 1, count).clip(0), s.width),
        closed=sometimes(0.04, 1.0, s.closed),
        found=sometimes(0.04, 0.0, s.found),
    )
    return features(nearby), demonstrate(nearby).astype(np.float32)
