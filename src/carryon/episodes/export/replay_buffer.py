"""diffusion_policy's ReplayBuffer: `data/<key>` joined along time, and `meta/episode_ends`, in Zarr 2."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import zarr
from numcodecs import Blosc
from numpy.typing import NDArray

from carryon.episodes.export.demonstrations import Demonstration

_CODEC = Blosc(cname="zstd", clevel=1, shuffle=Blosc.BITSHUFFLE)
_PICTURES_AT_ONCE, _CHUNK_ROWS = 32, 4096


def write_replay_buffer(
    folder: Path,
    demonstrations: Iterable[Demonstration],
    names: Mapping[str, Sequence[str]],
    sizes: Mapping[str, tuple[int, int]],
    rate: float,
) -> None:
    attributes: dict[str, Any] = {"names": {key: list(value) for key, value in names.items()}, "fps": rate}
    root = zarr.open_group(folder, mode="w", zarr_format=2, attributes=attributes)
    data, meta = root.create_group("data"), root.create_group("meta")
    cameras = {
        camera: _create(data, f"{camera}_rgb", np.empty((0, height, width, 3), np.uint8), 1)
        for camera, (width, height) in sizes.items()
    }
    written = []
    for demonstration in demonstrations:
        written.append(demonstration)
        for camera, array in cameras.items():
            pictures = demonstration.pictures(camera, sizes[camera])
            while batch := list(islice(pictures, _PICTURES_AT_ONCE)):
                array.append(np.stack(batch))
    for key in written[0].columns:
        _create(data, key, np.concatenate([d.columns[key] for d in written]), _CHUNK_ROWS)
    _create(meta, "episode_ends", np.cumsum([len(d.rows) for d in written], dtype=np.int64), _CHUNK_ROWS)
    _create(meta, "instructions", np.array([d.instruction for d in written]), _CHUNK_ROWS)


def _create(group: zarr.Group, key: str, values: NDArray[Any], chunk_rows: int) -> "zarr.Array[Any]":
    chunks = (chunk_rows, *values.shape[1:])
    return group.create_array(key, data=values, chunks=chunks, compressors=_CODEC)
