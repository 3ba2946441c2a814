"""The constants of the episode format. It imports nothing heavy, so that listing starts at once."""

import hashlib
import json
from pathlib import Path
from typing import Any, Literal

from carryon.errors import CarryOnError

Pictures = Literal["compact", "lossless", "first"]

VERSION = 1
DEPTH_UNIT = 0.0005
"""Metres per count of the uint16 depth images. Zero is a hole."""
HORIZON = 16
"""Chunks of actions are cut, or padded with NaN, to this length."""
RESERVED_NAMES = frozenset(
    {"state", "frames", "gate", "proposed", "released", "recovery", "verdict", "truth", "step", "time"}
    | {"subtask", "attempt", "epoch", "owner", "skill", "jog_to", "expires", "instruction", "contacts"}
    | {"target", "destination", "target_id", "destination_id", "speed_limit", "grip_force"}
    | {"masks", "steps", "step_in_hand"}
)
"""The groups and arrays at the root. Each camera has a group there too, so it cannot take these names."""


def is_picture(key: str) -> bool:
    return key.endswith(("/rgb", "/depth", "/mask"))


def episode_path(folder: Path, task_id: str) -> Path:
    return folder / f"{task_id}.zarr"


def overall_digest(by_array: dict[str, str]) -> str:
    return hashlib.sha256(json.dumps(by_array, sort_keys=True).encode()).hexdigest()


def read_attributes(path: Path) -> dict[str, Any]:
    """The root attributes of the episode at `path`."""
    try:
        attributes = json.loads((path / ".zattrs").read_bytes())
    except (FileNotFoundError, NotADirectoryError) as error:
        raise CarryOnError(f"{path} is not an episode.") from error
    except (ValueError, RecursionError) as error:
        raise CarryOnError(f"{path} is damaged: its attributes are not JSON.") from error
    if not isinstance(attributes, dict) or not {"format", "steps", "complete"} <= attributes.keys():
        raise CarryOnError(f"{path} is not an episode.")
    if attributes["format"] != VERSION:
        raise CarryOnError(f"{path} has format {attributes['format']}; this version reads {VERSION}.")
    counts = attributes["steps"], attributes.get("picture_steps", 0)
    if not (
        all(type(n) is int and n >= 0 for n in counts) and isinstance(attributes.get("sha256", {}), dict)
    ):
        raise CarryOnError(f"{path} is damaged: its attributes are not as the format has them.")
    return attributes
