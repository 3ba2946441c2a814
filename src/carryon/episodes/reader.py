"""Opens a recorded episode, finished or not."""

from pathlib import Path
from typing import Any

import numpy as np
import zarr
from numpy.typing import NDArray
from pydantic import TypeAdapter

from carryon.conventions import Floats32
from carryon.episodes.format import DEPTH_UNIT, VERSION
from carryon.errors import CarryOnError
from carryon.messages.tasks import Status

_STATUS = TypeAdapter(Status)


class Episode:
    """`episode["state/joints"]` is that array, with one row a step."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        try:
            self.group = zarr.open_group(self.path, mode="r")
        except FileNotFoundError as error:
            raise CarryOnError(f"{path} is not an episode.") from error
        attributes: dict[str, Any] = self.group.attrs.asdict()
        self.attributes = attributes
        if self.attributes.get("format") != VERSION:
            raise CarryOnError(
                f"{path} has format {self.attributes.get('format')}; this version reads {VERSION}."
            )
        self.steps: int = attributes["steps"]
        self.complete: bool = attributes["complete"]

    @property
    def status(self) -> Status | None:
        """The task as last recorded. None if the recording broke off before the first word of it."""
        recorded = self.attributes.get("status")
        return _STATUS.validate_python(recorded) if recorded else None

    def __getitem__(self, key: str) -> NDArray[Any]:
        return self.rows(key, 0, self.steps)

    def rows(self, key: str, start: int, stop: int) -> NDArray[Any]:
        # After a kill, an array may be longer than what was committed.
        return np.asarray(self._array(key)[start : min(stop, self.steps)])

    def depth(self, camera: str, step: int) -> Floats32:
        """One depth image, in metres."""
        counts = np.asarray(self._array(f"{camera}/depth")[range(self.steps)[step]])
        return np.asarray(counts * DEPTH_UNIT, np.float32)

    def _array(self, key: str) -> "zarr.Array[Any]":
        array = self.group[key]
        if not isinstance(array, zarr.Array):
            raise KeyError(key)
        return array
