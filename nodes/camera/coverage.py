"""Which part of the arm's workspace is in no fixed depth camera's field of view. Shadows are left out."""

from collections.abc import Iterable

import numpy as np

from carryon.config.findings import Finding
from carryon.config.rig import Rig
from carryon.conventions import Floats
from carryon.messages.rig import Frame
from carryon.robot.kinematics import Chain, link_poses
from carryon.world.margins import CREEP

_CELL, _POSTURES, _NAMED = 0.05, 50_000, 3
_SIDES = ("ahead of", "left of", "behind", "right of")


def coverage(rig: Rig, fixed: Iterable[Frame]) -> Finding:
    """Of each frame, only the depth image's size, the intrinsics and the pose count."""
    cells = _workspace(rig.description.chain)
    unseen = np.ones(len(cells), bool)
    for frame in (frame for frame in fixed if frame.depth.size):
        pose, (height, width) = frame.T_base_camera, frame.depth.shape
        u, v, depth = frame.intrinsics @ ((cells - pose[:3, 3]) @ pose[:3, :3]).T
        unseen &= ~((u > 0) & (u < width * depth) & (v > 0) & (v < height * depth))
    for zone in (*rig.clear, *rig.keep_out):
        unseen &= ~((cells >= zone.low) & (cells <= zone.high)).all(1)
    if not unseen.any():
        return Finding("coverage", True, "all of the arm's workspace is in view or declared")
    sides = np.round(np.arctan2(cells[:, 1], cells[:, 0]) / (np.pi / 2)).astype(int) % 4
    regions = 2 * sides + (cells[:, 2] > cells[:, 2].max() / 2)
    counts, places = np.bincount(regions[unseen]), []
    for region in np.argsort(-counts)[: min(_NAMED, np.count_nonzero(counts))]:
        own = cells[unseen & (regions == region)]
        spans = map("{} {:.2f} to {:.2f}".format, "xyz", own.min(0) - _CELL / 2, own.max(0) + _CELL / 2)
        where = f"{('low', 'high')[region % 2]} {_SIDES[region // 2]} the base"
        places.append(f"{_percent(len(own) / len(cells))} {where} ({', '.join(spans)} m)")
    detail = f"{_percent(unseen.mean())} of the arm's workspace is in no fixed depth camera's view"
    advice = f"The arm creeps there at {CREEP:g} m/s, unless you add a camera or declare the space `clear`."
    return Finding("coverage", True, f"{detail}. The most: {'; '.join(places)}", advice)


def _percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.01 else "under 1%"


def _workspace(chain: Chain) -> Floats:
    """The middles of the cells that a link passes through, with the tool in bounds and the table at z = 0."""
    low, high = chain.limits.T
    postures = np.random.default_rng(0).uniform(low, high, (_POSTURES, len(low)))
    links, space = np.array([link_poses(chain, joints)[1:, :3, 3] for joints in postures]), chain.workspace
    x, y, z = links[:, -1].T
    allowed = (np.hypot(x, y) <= space.reach) & (x >= -space.rear) & (z <= space.ceiling)
    links = links[allowed & (links[..., 2] >= 0).all(1)]
    indices = np.floor(np.linspace(links[:, :-1], links[:, 1:], 4).reshape(-1, 3) / _CELL).astype(int)
    filled = np.zeros(np.ptp(indices, axis=0) + 1, bool)
    filled[tuple((indices - indices.min(0)).T)] = True
    return np.asarray((np.argwhere(filled) + indices.min(0) + 0.5) * _CELL)
