"""Encodes the built-in action head's input, and decodes its output into tool poses."""

from typing import NamedTuple

import numpy as np

from carryon.clients.vision.encoding import ITEMS, VESSELS
from carryon.conventions import PERIOD_S, Floats, Floats32
from carryon.geometry import pointing_down

HORIZON = 12
MAX_STEP, MAX_TURN = 0.33 * PERIOD_S, 1.8 * PERIOD_S
"""The units of an action, which is (x, y, z, yaw, close) for each step: four changes and a logit."""


class HeadInput(NamedTuple):
    """The arm, and the task as perceived. Every field has a leading dimension N."""

    tool: Floats
    """(N, 3): where the tool will come to rest."""
    yaw: Floats
    """Not wrapped: it follows the wrist joint."""
    width: Floats
    closed: Floats
    grasping: Floats
    found: Floats
    """One if the target and the destination have both been seen."""
    target: Floats
    """(N, 3): the grasp point."""
    height: Floats
    """Of the grasp point above the target's underside."""
    heading: Floats
    """(N, 2): cosine and sine of twice the heading of its long side."""
    destination: Floats
    """(N, 2)"""
    item: Floats
    """(N, items): the target's name, one-hot."""
    vessel: Floats
    """(N, vessels): the destination's name, one-hot."""


def one_hot(name: str) -> Floats:
    names = ITEMS.names if name in ITEMS.names else VESSELS.names
    return np.array([[name == other for other in names]], np.float64)


def grasp_turn(situation: HeadInput) -> Floats:
    """The turn that lines the fingers up with the target. Of the two, it favours the wrist's mid-range."""
    middle = 0.7 + np.arctan2(situation.target[:, 1], situation.target[:, 0]) / 2
    preferred = (situation.yaw + 2 * middle) / 3
    heading = np.arctan2(situation.heading[:, 1], situation.heading[:, 0]) / 2
    goal = preferred + (heading - preferred + np.pi / 2) % np.pi - np.pi / 2
    turn: Floats = np.where(np.hypot(*situation.heading.T) > 0.4, goal - situation.yaw, 0)
    return turn


def features(situation: HeadInput) -> Floats32:
    """Offsets from the gripper, each at a coarse, a middle and a fine scale."""
    s = situation
    to_target, to_destination = s.target - s.tool, s.destination - s.target[:, :2]
    distances = np.hypot(*to_target[:, :2].T), np.hypot(*to_destination.T)
    underside = s.target[:, 2] - s.height
    offsets = np.column_stack([to_target, to_destination, *distances, underside, 0.05 * grasp_turn(s)])
    task = np.column_stack([4 * offsets, np.tanh(20 * offsets), np.tanh(80 * offsets), s.item, s.vessel])
    arm = [4 * (s.tool - (0.45, 0, 0.2)), s.yaw / 2, 25 * s.width - 1, np.tanh(150 * s.width)]
    return np.column_stack([task * s.found[:, None], *arm, s.closed, s.grasping, s.found]).astype(np.float32)


def to_chunk(situation: HeadInput, actions: Floats) -> tuple[Floats, Floats]:
    """The poses and gripper commands for one situation's (HORIZON, 5) actions, within the action bounds."""
    steps = actions[:, :3] / np.maximum(np.linalg.norm(actions[:, :3], axis=1, keepdims=True), 1)
    positions = situation.tool + MAX_STEP * steps.cumsum(0)
    yaws = situation.yaw + MAX_TURN * actions[:, 3].clip(-1, 1).cumsum()
    return np.array(list(map(pointing_down, positions, yaws))), (actions[:, 4] > 0).astype(np.float64)
