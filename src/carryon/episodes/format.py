"""What the writer and the reader agree on."""

import hashlib
import json
from pathlib import Path

VERSION = 1
DEPTH_UNIT = 0.0005
"""Metres per count of the uint16 depth images. Zero is a hole."""
COMMIT_STEPS = 20
HORIZON = 16
"""Chunks of actions are cut, or padded with NaN, to this length."""


def episode_path(folder: Path, task_id: str) -> Path:
    return folder / f"{task_id}.zarr"


def overall_digest(by_array: dict[str, str]) -> str:
    return hashlib.sha256(json.dumps(by_array, sort_keys=True).encode()).hexdigest()
