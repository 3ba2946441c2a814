"""Where the hand can let a load go, in or on its destination."""

from collections.abc import Sequence

import numpy as np

from carryon.conventions import Floats
from carryon.geometry import transformed
from carryon.world.relations import centre

from ..object_view import Surroundings
from .clearance import NAMED, ROOMY, cheapest_clear, clearances

_SHIFTS = np.array([(x, y) for x in range(-3, 4) for y in range(-3, 4) if x * x + y * y < 10]) / 3
_SPREAD = 0.3
"""The load's middle stays within this share of the destination's width from the destination's middle."""
_TURNS, _DROPS = np.radians(np.arange(-180, 180, 20)), np.array([0.004, 0.02, 0.04, 0.07, 0.1])
_PITCHES, _CELL = np.radians([0, 25, -25, 50, -50]), 0.008


def best_release(
    around: Surroundings, destination: Floats, load: Floats, held: Floats, failed: Sequence[Floats] = ()
) -> Floats | None:
    """The lowest and most central pose that is clear. `load` is in the grip frame, whose pose is `held`.

    The load may turn, and dip one end, as a long thing must to get into a narrow basket.
    """
    from scipy.spatial.transform import Rotation

    arm, middle = around.arm, centre(transformed(load, held))
    turns, pitches = (angles.ravel() for angles in np.meshgrid(_TURNS, _PITCHES))
    motions = Rotation.from_rotvec(np.outer(turns, (0, 0, 1))) * Rotation.from_rotvec(
        np.outer(pitches, held[:3, 1])
    )
    hanging = (transformed(load[::2], held) - middle) @ motions.as_matrix().swapaxes(1, 2)
    spots = centre(destination)[:2] + _SPREAD * np.ptp(destination[:, :2], axis=0).min() * _SHIFTS
    ground = np.vstack([destination, around.obstacles[around.margins <= NAMED]])
    # How high the load's middle is when the first of its points meets something.
    rests = (_heights(ground, hanging[..., :2] + spots[:, None, None]) - hanging[..., 2]).max(2)
    spot, motion, drop = (a.ravel() for a in np.meshgrid(range(len(spots)), range(len(turns)), _DROPS))
    poses, heights = np.tile(np.eye(4), (len(spot), 1, 1)), rests[spot, motion] + drop
    poses[:, :3, :3], poses[:, :2, 3], poses[:, 2, 3] = motions.as_matrix()[motion], spots[spot], heights
    poses = poses @ (held - np.pad(middle[:, None], ((0, 1), (3, 0))))
    wrist = arm.turn_to(np.arctan2(poses[:, 0, 1], -poses[:, 1, 1]), poses[:, :3, 3])
    costs = 2 * np.linalg.norm(_SHIFTS[spot], axis=1) + 30 * heights - 15 * drop
    costs += (0.2 * np.abs(turns) + 1.5 * np.abs(pitches))[motion]
    low, high = load.min(0), load.max(0)
    box = np.array([[*(low + high)[:2] / 2, *(high - low)[:2] / 2, high[2]]])
    unknown = around.unknown

    def measure(some: Floats) -> Floats:
        # The hand may touch the destination, and the load anything that is recognised.
        touching = clearances(some, arm.open_hand, destination, np.full(len(destination), -ROOMY))
        hand = np.minimum(around.clearances(some, arm.open_hand), touching)
        return np.minimum(hand, clearances(some, box, unknown, np.full(len(unknown), -ROOMY)))

    choice = cheapest_clear(arm, poses, np.where(np.abs(wrist) < 2.2, costs, np.inf), measure, failed)
    return poses[choice.number] if choice else None


def _heights(ground: Floats, places: Floats) -> Floats:
    """Of the highest point at each of (..., 2) places. Where none was seen, that of the lowest of all."""
    corner = places.reshape(-1, 2).min(0)
    asked, cells = (np.floor((xy - corner) / _CELL).astype(int) for xy in (places, ground[:, :2]))
    grid = np.full(asked.reshape(-1, 2).max(0) + 1, ground[:, 2].min())
    inside = ((cells >= 0) & (cells < grid.shape)).all(1)
    np.maximum.at(grid, tuple(cells[inside].T), ground[inside, 2])
    return np.asarray(grid[asked[..., 0], asked[..., 1]])
