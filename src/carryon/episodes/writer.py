"""Appends rows to an episode, so that whatever was committed opens after a kill.

It writes Zarr format 2 itself. Appending through the library costs a millisecond for each array, which
for forty arrays made the recorder the dearest node of the graph.
"""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numcodecs import Blosc, blosc
from numpy.typing import NDArray

from carryon.episodes.format import COMMIT_STEPS, VERSION

Row = Mapping[str, NDArray[Any]]

_CODEC = Blosc(cname="lz4", clevel=5, shuffle=Blosc.SHUFFLE)
_IMAGE_BYTES = 4096
"""A larger row is a chunk of its own, compressed straight from shared memory."""
blosc.use_threads = False


class _Array:
    def __init__(self, folder: Path, first: NDArray[Any]) -> None:
        folder.mkdir()
        self.digest = hashlib.sha256()
        self._folder, self._rows = folder, 0
        self._chunk = np.zeros(
            (1 if first.nbytes > _IMAGE_BYTES else COMMIT_STEPS, *first.shape), first.dtype
        )

    def append(self, row: NDArray[Any]) -> None:
        if (row.shape, row.dtype) != (self._chunk.shape[1:], self._chunk.dtype):
            raise ValueError(f"{self._folder} changed its shape or type during the episode.")
        self._rows += 1
        if len(self._chunk) == 1:
            self._write(np.ascontiguousarray(row)[None], 1)
            return
        self._chunk[(self._rows - 1) % COMMIT_STEPS] = row
        if self._rows % COMMIT_STEPS == 0:
            self._write(self._chunk, COMMIT_STEPS)

    def commit(self) -> None:
        """Only the last commit may leave a chunk part full."""
        if rest := self._rows % len(self._chunk):
            self._write(self._chunk, rest)
        description = {
            "zarr_format": 2,
            "shape": [self._rows, *self._chunk.shape[1:]],
            "chunks": [max(size, 1) for size in self._chunk.shape],
            "dtype": self._chunk.dtype.str,
            "compressor": _CODEC.get_config(),
            "fill_value": None,
            "filters": None,
            "order": "C",
        }
        if (path := self._folder / ".zarray").exists():
            # It only grows, and one small write cannot be cut short. A rename would wait for the disk.
            with path.open("r+b", buffering=0) as file:
                file.write(json.dumps(description).encode())
        else:
            _replace(path, description)

    def _write(self, chunk: NDArray[Any], rows: int) -> None:
        if chunk.size:
            self.digest.update(chunk[:rows].view(np.uint8).data)
            name = str((self._rows - 1) // len(chunk)) + ".0" * (chunk.ndim - 1)
            (self._folder / name).write_bytes(_CODEC.encode(chunk))


class EpisodeWriter:
    """Chunks are written first, then the arrays' lengths, and last the count of steps."""

    def __init__(self, path: Path, attributes: Mapping[str, Any]) -> None:
        self.path, self.steps = path, 0
        self._attributes = {"format": VERSION, "steps": 0, "complete": False, **attributes}
        self._arrays: dict[str, _Array] = {}
        self._described: dict[str, str] = {}
        # Made under another name, so that a kill leaves no folder that doesn't open.
        draft = path.with_name(f".{path.name}")
        _make_group(draft, self._attributes)
        draft.rename(path)

    @property
    def digests(self) -> dict[str, str]:
        """Of each array's committed values, in C order, and of the groups' attribute files."""
        return self._described | {key: array.digest.hexdigest() for key, array in self._arrays.items()}

    def describe(self, group: str, attributes: Mapping[str, Any]) -> None:
        _make_group(self.path / group, attributes)
        key = f"{group}/.zattrs"
        self._described[key] = hashlib.sha256((self.path / key).read_bytes()).hexdigest()

    def append(self, row: Row) -> None:
        """Every row has the same keys, each a name or `group/name`."""
        for key, value in row.items():
            if key not in self._arrays:
                if not (group := (self.path / key).parent).exists():
                    _make_group(group, {})
                self._arrays[key] = _Array(self.path / key, value)
            self._arrays[key].append(value)
        self.steps += 1

    def commit(self, attributes: Mapping[str, Any]) -> None:
        """Call it after every `COMMIT_STEPS` rows, and at the end."""
        for array in self._arrays.values():
            array.commit()
        _replace(
            self.path / ".zattrs",
            {**self._attributes, **attributes, "steps": self.steps, "sha256": self.digests},
        )


def _make_group(folder: Path, attributes: Mapping[str, Any]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    _replace(folder / ".zattrs", attributes)
    _replace(folder / ".zgroup", {"zarr_format": 2})


def _replace(path: Path, content: Mapping[str, Any]) -> None:
    draft = path.with_name(".draft")
    draft.write_text(json.dumps(content))
    draft.replace(path)
