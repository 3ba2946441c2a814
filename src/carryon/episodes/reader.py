"""Opens a recorded episode, finished or not."""

import json
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numcodecs import blosc
from numpy.typing import NDArray
from pydantic import BaseModel, Field, NonNegativeInt, PositiveInt, TypeAdapter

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
        if not (self.path / ".zgroup").is_file():
            raise CarryOnError(f"{path} is not an episode.")
        self.steps: int = self.attributes["steps"]
        self.complete: bool = self.attributes["complete"]
        self._arrays: dict[str, _StoredArray] = {}

    def attributes_of(self, group: str) -> Any:
        try:
            return json.loads((self.path / group / ".zattrs").read_bytes())
        except (OSError, ValueError) as error:
            raise DamagedError(
                f"{self.path} is damaged: the attributes of {group} are unreadable."
            ) from error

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
        try:
            return self._array(key).read(start, min(stop, self.steps))  # after a kill, it may hold more
        except FileNotFoundError as error:
            raise DamagedError(f"{self.path} is damaged: a part of {key} is missing.") from error
        except (RuntimeError, TypeError, ValueError) as error:
            raise DamagedError(f"{self.path} is damaged: {key} is unreadable.") from error

    def row(self, key: str, step: int) -> NDArray[Any]:
        index = range(self.steps)[step]
        return np.asarray(self.rows(key, index, index + 1)[0])

    def depth(self, camera: str, step: int) -> Floats32:
        """One depth image, in metres."""
        return np.asarray(self.row(f"{camera}/depth", step) * DEPTH_UNIT, np.float32)

    def _array(self, key: str) -> "_StoredArray":
        if key not in self._arrays:
            if not (self.path / key / ".zarray").is_file():
                if key in self.attributes.get("sha256", ()):
                    raise DamagedError(f"{self.path} is damaged: {key} is missing.")
                raise KeyError(key)
            self._arrays[key] = _StoredArray(self.path / key)
        return self._arrays[key]


class _Layout(BaseModel):
    """A `.zarray` as the recorder writes it."""

    shape: tuple[NonNegativeInt, ...] = Field(min_length=1)
    chunks: tuple[PositiveInt, ...] = Field(min_length=1)
    dtype: str
    compressor: dict[str, Any] | None
    filters: None
    order: Literal["C"]


class _StoredArray:
    """Zarr itself takes a millisecond for a chunk, and fills a missing one with zeros that pass for data."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._layout = folder, _Layout.model_validate_json((folder / ".zarray").read_bytes())

    def read(self, start: int, stop: int) -> NDArray[Any]:
        (length, *shape), size = self._layout.shape, self._layout.chunks[0]
        stop = min(stop, length)
        if start >= stop or 0 in shape:
            return np.empty((max(stop - start, 0), *shape), self._layout.dtype)
        chunks = [self._chunk(number) for number in range(start // size, -(-stop // size))]
        return np.concatenate(chunks)[start % size :][: stop - start]

    def _chunk(self, number: int) -> NDArray[Any]:
        layout = self._layout
        content = (self._folder / f"{number}{'.0' * (len(layout.shape) - 1)}").read_bytes()
        values = np.frombuffer(blosc.decompress(content) if layout.compressor else content, layout.dtype)
        return values.reshape(layout.chunks[0], *layout.shape[1:])
