"""Appends rows to an episode, so that whatever was committed opens after a kill.

It writes Zarr format 2 itself. Appending through the library costs a millisecond for each array, which
for forty arrays made the recorder the dearest node of the graph.
"""

import hashlib
import json
import operator
import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numcodecs import Blosc, blosc
from numpy.typing import NDArray

from carryon.config.storage import OWNER_FILE, OWNER_FOLDER, private_opener
from carryon.episodes.format import VERSION
from carryon.episodes.jpeg import Jpeg

Row = Mapping[str, NDArray[Any]]
Runner = Callable[[Callable[[], None]], None]
"""Runs a write. Each is safe to repeat, so after making room it may be run again."""

_CODEC = Blosc(cname="zstd", clevel=1, shuffle=Blosc.BITSHUFFLE)
_IMAGE_BYTES = 4096
_CHUNK_ROWS = 100
blosc.use_threads = False


class _Array:
    """An image is a compressed chunk of its own. Smaller rows share raw chunks, which are filled in place:
    committed bytes are thus never written again, and a commit may come after any row."""

    def __init__(self, folder: Path, first: NDArray[Any], run: Runner, lossy: bool) -> None:
        run(partial(folder.mkdir, OWNER_FOLDER, exist_ok=True))
        self._run, self._lossy, self._codec = run, lossy, Jpeg() if lossy else _CODEC
        self.digest = hashlib.sha256()
        self._folder, self._shape, self._dtype = str(folder), first.shape, first.dtype
        self._is_image, self._row_bytes = (
            lossy or (first.ndim > 1 and first.nbytes > _IMAGE_BYTES),
            first.nbytes,
        )
        self._rows, self._pending = 0, bytearray()
        self._description = {
            "zarr_format": 2,
            "chunks": [1 if self._is_image else _CHUNK_ROWS, *(max(size, 1) for size in first.shape)],
            "dtype": first.dtype.str,
            "compressor": self._codec.get_config() if self._is_image else None,
            "fill_value": None,
            "filters": None,
            "order": "C",
        }
        run(partial(_replace, folder / ".zarray", self._described()))

    def append(self, row: NDArray[Any]) -> None:
        if (row.shape, row.dtype) != (self._shape, self._dtype):
            raise ValueError(f"{self._folder} changed its shape or type during the episode.")
        self._rows += 1
        if self._is_image:
            image = np.ascontiguousarray(row)
            content = self._codec.encode(image)
            # JPEG's decoders may differ by a count, so there the digest is of the files.
            self.digest.update(content if self._lossy else image.view(np.uint8).data)
            self._run(partial(_write_at, self._chunk_file(self._rows - 1), content))
        else:
            self._pending += row.tobytes()
            if self._rows % _CHUNK_ROWS == 0:
                self._flush()

    def commit(self) -> None:
        self._flush()
        # It only grows, and one small write cannot be cut short. A rename would wait for the disk.
        self._run(partial(_write_at, f"{self._folder}/.zarray", json.dumps(self._described()).encode()))

    def _flush(self) -> None:
        if pending := bytes(self._pending):
            self._pending.clear()
            self.digest.update(pending)
            chunk, first = divmod(self._rows - len(pending) // self._row_bytes, _CHUNK_ROWS)
            size = 0 if first else _CHUNK_ROWS * self._row_bytes
            # Most text is empty, and zeros that aren't written take no room.
            if (content := pending.rstrip(b"\0")) or size:
                self._run(partial(_write_at, self._chunk_file(chunk), content, first * self._row_bytes, size))

    def _chunk_file(self, chunk: int) -> str:
        return f"{self._folder}/{chunk}{'.0' * len(self._shape)}"

    def _described(self) -> dict[str, Any]:
        return self._description | {"shape": [self._rows, *self._shape]}


class EpisodeWriter:
    """Chunks are written first, then the arrays' lengths, and last the count of steps."""

    def __init__(
        self, path: Path, attributes: Mapping[str, Any], run: Runner = operator.call, lossy: bool = False
    ) -> None:
        """With `lossy`, colour is stored as JPEG."""
        self.path, self.steps, self._run, self._lossy = path, 0, run, lossy
        self._attributes = {"format": VERSION, "steps": 0, "complete": False, **attributes}
        self._arrays: dict[str, _Array] = {}
        self._described: dict[str, str] = {}
        # Made under another name, so that a kill leaves no folder that doesn't open.
        draft = path.with_name(f".{path.name}")
        run(partial(_make_group, draft, self._attributes))
        run(partial(os.rename, draft, path))

    @property
    def digests(self) -> dict[str, str]:
        """Of each array's committed values, in C order, and of the groups' attribute files."""
        return self._described | {key: array.digest.hexdigest() for key, array in self._arrays.items()}

    def describe(self, group: str, attributes: Mapping[str, Any]) -> None:
        self._run(partial(_make_group, self.path / group, attributes))
        key = f"{group}/.zattrs"
        self._described[key] = hashlib.sha256((self.path / key).read_bytes()).hexdigest()

    def append(self, row: Row) -> None:
        """Every row has the same keys, each a name or `group/name`. Only pictures may cease for good."""
        for key, value in row.items():
            if key not in self._arrays:
                if not (group := (self.path / key).parent).exists():
                    self._run(partial(_make_group, group, {}))
                self._arrays[key] = _Array(
                    self.path / key, value, self._run, self._lossy and key.endswith("/rgb")
                )
            self._arrays[key].append(value)
        self.steps += 1

    def commit(self, attributes: Mapping[str, Any]) -> None:
        for array in self._arrays.values():
            array.commit()
        described = {**self._attributes, **attributes, "steps": self.steps, "sha256": self.digests}
        self._run(partial(_replace, self.path / ".zattrs", described))


def _make_group(folder: Path, attributes: Mapping[str, Any]) -> None:
    folder.mkdir(OWNER_FOLDER, parents=True, exist_ok=True)
    _replace(folder / ".zattrs", attributes)
    _replace(folder / ".zgroup", {"zarr_format": 2})


def _write_at(file: str, content: bytes, offset: int = 0, size: int = 0) -> None:
    """Leaves the rest of the file as it is. A new one is given `size` bytes of zeros first."""
    descriptor, rest = os.open(file, os.O_WRONLY | os.O_CREAT, OWNER_FILE), memoryview(content)
    try:
        if size:
            os.ftruncate(descriptor, size)
        while rest:
            rest = rest[os.pwrite(descriptor, rest, offset + len(content) - len(rest)) :]
    finally:
        os.close(descriptor)


def _replace(path: Path, content: Mapping[str, Any]) -> None:
    replace_file(path, json.dumps(content).encode(), sync=False)


def replace_file(path: Path, content: bytes, sync: bool = True) -> None:
    """Writes to a draft and renames it. A draft that a kill left in that folder is thereby overwritten."""
    draft = path.with_name(".draft")
    with open(draft, "wb", opener=private_opener) as file:
        file.write(content)
        if sync:
            file.flush()
            os.fsync(file.fileno())
    draft.replace(path)
