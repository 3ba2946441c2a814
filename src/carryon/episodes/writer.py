"""Appends rows to an episode, so that whatever was committed opens after a kill."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import zarr
from numpy.typing import NDArray
from zarr.codecs import BloscCodec

from carryon.episodes.digest import Digests
from carryon.episodes.format import CHUNK_STEPS, VERSION

Row = Mapping[str, NDArray[Any]]


class EpisodeWriter:
    """Arrays are written first, and then the count of steps, which is one atomic rename."""

    def __init__(self, path: Path, attributes: Mapping[str, Any]) -> None:
        self.path = path
        # Made under another name, so that a kill leaves no folder that doesn't open.
        draft = path.with_name(f".{path.name}")
        attributes = {"format": VERSION, "steps": 0, "complete": False, **attributes}
        zarr.create_group(draft, attributes=attributes, overwrite=True)
        draft.rename(path)
        self._group = zarr.open_group(path, mode="r+")
        self._arrays: dict[str, zarr.Array[Any]] = {}
        self._steps = 0
        self.digests = Digests()

    def describe(self, group: str, attributes: Mapping[str, Any]) -> None:
        self._group.require_group(group).update_attributes(dict(attributes))

    def commit(self, rows: Sequence[Row], attributes: Mapping[str, Any]) -> None:
        """Appends rows, which all have the same keys and shapes, and updates the root's attributes."""
        for key in rows[0] if rows else ():
            values = np.stack([row[key] for row in rows])
            if key not in self._arrays:
                self._arrays[key] = self._group.create_array(
                    key,
                    shape=(0, *values.shape[1:]),
                    chunks=(CHUNK_STEPS, *(max(size, 1) for size in values.shape[1:])),
                    dtype=values.dtype,
                    compressors=BloscCodec(cname="lz4", clevel=5, shuffle="shuffle"),
                    config={"write_empty_chunks": True},  # saves comparing every pixel with the fill value
                )
            self._arrays[key].append(values)
            self.digests.add(key, values)
        self._steps += len(rows)
        self._group.update_attributes({**attributes, "steps": self._steps, "sha256": self.digests.by_array})
