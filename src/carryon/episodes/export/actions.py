"""The actions that the arm really followed, and the states that they answer, as docs/episodes.md has them."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from carryon.conventions import Floats, Floats32, lease_s
from carryon.episodes.format import HORIZON
from carryon.episodes.reader import Episode
from carryon.robot.kinematics import Chain, link_poses

Space = Literal["pose", "joints"]

_POSE_NAMES = ("x", "y", "z", "r00", "r01", "r02", "r10", "r11", "r12")


def arm_names(episode: Episode, space: Space) -> tuple[str, ...]:
    """Of the arm's part of a state or an action."""
    if space == "pose":
        return _POSE_NAMES
    return tuple(f"joint_{number + 1}" for number in range(len(episode.row("state/joints", 0))))


class Executed(NamedTuple):
    """One row a step. In a hold the set point and the grip stay those of the last motion."""

    moving: NDArray[np.bool_]
    joints: Floats
    closed: NDArray[np.bool_]


def executed(episode: Episode) -> Executed:
    """Follows the arm's own rules for which set point runs."""
    steps = episode["step"]
    # At a step that the shield didn't answer in time, the arm goes on with its last answer while that lasts.
    source = _last_where(_optional(episode, "released/answered", True))
    age = steps - steps[source]
    fresh = (age * episode.period < lease_s(episode.period)) & (age < HORIZON)
    joints, gripper = (episode[f"released/{key}"][source, age * fresh] for key in ("joints", "gripper"))
    moving = (
        fresh
        & np.isfinite(joints).all(axis=1)
        & np.isfinite(gripper)
        & (episode["owner"] != "nobody")
        & (episode["released/epoch"][source] == episode["epoch"])
        & _optional(episode, "state/armed", True)
        & ~_optional(episode, "state/stopped", False)
        & (_optional(episode, "state/fault", "") == "")
    )
    last = _last_where(moving)
    held = np.where(moving[last, None], joints[last], episode["state/joints"])
    return Executed(moving, held, gripper[last] > 0.5)


def actions(done: Executed, space: Space, chain: Chain) -> Floats32:
    if space == "joints":
        return _joined(done.joints, done.closed)
    return _joined(_flat(np.array([link_poses(chain, joints)[-1] for joints in done.joints])), done.closed)


def states(episode: Episode, space: Space) -> Floats32:
    arm = episode["state/joints"] if space == "joints" else _flat(episode["state/T_base_tool"])
    return _joined(arm, episode["state/gripper_width"])


def _flat(poses: Floats) -> Floats:
    """The position and the rotation's first two rows. A rotation vector would jump: the tool points down."""
    return np.hstack([poses[:, :3, 3], poses[:, :2, :3].reshape(-1, 6)])


def _joined(arm: Floats, gripper: NDArray[np.generic]) -> Floats32:
    return np.column_stack([arm, gripper]).astype(np.float32)


def _last_where(flags: NDArray[np.bool_]) -> NDArray[np.int64]:
    """For each row the last one, up to it, whose flag is set; or else the first."""
    return np.maximum.accumulate(np.where(flags, np.arange(len(flags)), 0))


def _optional(episode: Episode, key: str, default: bool | str) -> NDArray[np.bool_]:
    return episode[key] if key in episode else np.full(episode.steps, default)
