"""Opens a recorded episode, finished or not."""

from pathlib import Path
from typing import Any

import numpy as np
import zarr
from numpy.typing import NDArray
from pydantic import TypeAdapter

from carryon.conventions import Floats32
from carryon.episodes.format import DEPTH_UNIT, read_attributes
from carryon.episodes.labels import read_labels
from carryon.errors import CarryOnError
from carryon.messages.tasks import Status

_STATUS = TypeAdapter(Status)


class DamagedError(CarryOnError):
    """A part of an episode is missing or unreadable."""


class Episode:
    """`episode["state/joints"]` is that array, with one row a step."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self.attributes = read_attributes(self.path)
        try:
            self.group = zarr.open_group(self.path, mode="r", zarr_format=2)
        except FileNotFoundError as error:
            raise CarryOnError(f"{path} is not an episode.") from error
        self.steps: int = self.attributes["steps"]
        self.complete: bool = self.attributes["complete"]
        self._arrays: dict[str, zarr.Array[Any]] = {}

    @property
    def status(self) -> Status | None:
        """The task as last recorded. None if the recording broke off before the first word of it."""
        recorded = self.attributes.get("status")
        try:
            return _STATUS.validate_python(recorded) if recorded else None
        except ValueError as error:
            raise DamagedError(f"{self.path} is damaged: its status is not as the format has it.") from error

    @property
    def labels(self) -> dict[str, Any]:
        return read_labels(self.path)

    def __contains__(self, key: str) -> bool:
        """An episode from a real rig has no `truth`, and one from an earlier version fewer arrays."""
        return (self.path / key).is_dir()

    def __getitem__(self, key: str) -> NDArray[Any]:
        return self.rows(key, 0, self.steps)

    def rows(self, key: str, start: int, stop: int) -> NDArray[Any]:
        if self.steps == 0:
            return np.empty(0)
        # After a kill, an array may be longer than what was committed.
        array, stop = self._array(key), min(stop, self.steps)
        # Zarr would fill a missing chunk with zeros, which pass for data.
        for chunk in range(start // array.chunks[0], -(-stop // array.chunks[0])) if array.size else ():
            if not (self.path / key / f"{chunk}{'.0' * (array.ndim - 1)}").exists():
                raise DamagedError(f"{self.path} is damaged: a part of {key} is missing.")
        try:
            return np.asarray(array[start:stop])
        except (RuntimeError, ValueError) as error:
            raise DamagedError(f"{self.path} is damaged: {key} is unreadable.") from error

    def row(self, key: str, step: int) -> NDArray[Any]:
        index = range(self.steps)[step]
        return np.asarray(self.rows(key, index, index + 1)[0])

    def depth(self, camera: str, step: int) -> Floats32:
        """One depth image, in metres."""
        return np.asarray(self.row(f"{camera}/depth", step) * DEPTH_UNIT, np.float32)

    def _array(self, key: str) -> "zarr.Array[Any]":
        if key not in self._arrays:
            try:
                array = self.group.get(key)
            except (TypeError, ValueError) as error:
                raise DamagedError(f"{self.path} is damaged: {key} is unreadable.") from error
            if not isinstance(array, zarr.Array):
                if key in self.attributes.get("sha256", ()):
                    raise DamagedError(f"{self.path} is damaged: {key} is missing.")
                raise KeyError(key)
            self._arrays[key] = array
        return self._arrays[key]
