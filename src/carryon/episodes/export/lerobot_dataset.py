"""A LeRobot data set of version 3.0, written without LeRobot, whose Python and pins are its own.

Each demonstration has one Parquet file and one video for each camera.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from carryon.conventions import Bytes
from carryon.episodes.export.demonstrations import Demonstration
from carryon.episodes.export.statistics import Statistics, of_colours, of_values
from carryon.episodes.replay.encoder import encode, mp4
from carryon.errors import CarryOnError

_FILES_A_CHUNK = 1000
_FILE = "chunk-{chunk_index:03d}/file-{file_index:03d}"
_DATA, _VIDEO = f"data/{_FILE}.parquet", f"videos/{{video_key}}/{_FILE}.mp4"
_ENCODING = mp4(18, "-g", "2", "-bf", "0")
"""A key frame for every second picture, since training reads at random."""
_RENAMED = {"state": "observation.state"}
# pandas, through which LeRobot reads the tasks, learns from this that their text is the index.
_TASKS_FOR_PANDAS = {
    "index_columns": ["task"],
    "column_indexes": [],
    "columns": [
        {"name": name, "field_name": name, "pandas_type": kind, "numpy_type": dtype, "metadata": None}
        for name, kind, dtype in (("task_index", "int64", "int64"), ("task", "unicode", "object"))
    ],
}

Columns = dict[str, NDArray[Any]]


def write_lerobot(
    folder: Path,
    demonstrations: Iterable[Demonstration],
    names: Mapping[str, Sequence[str]],
    sizes: Mapping[str, tuple[int, int]],
    rate: float,
) -> None:
    if any(side % 2 for size in sizes.values() for side in size):
        raise CarryOnError("Videos need an even width and height. Choose them with --size.")
    tasks: dict[str, int] = {}
    tables, episodes, frames = list[Columns](), [], 0
    colours = {camera: np.zeros((3, 256), np.int64) for camera in sizes}
    for index, demonstration in enumerate(demonstrations):
        length, task = len(demonstration.rows), tasks.setdefault(demonstration.instruction, len(tasks))
        place = dict(zip(("chunk_index", "file_index"), divmod(index, _FILES_A_CHUNK), strict=True))
        tables.append(columns := _columns(demonstration, index, frames, task, rate))
        _write_table(folder / _DATA.format(**place), pa.table({k: _arrow(v) for k, v in columns.items()}))
        statistics = {key: of_values(values) for key, values in columns.items()}
        episode = {"episode_index": index, "tasks": [demonstration.instruction], "length": length}
        episode |= {"dataset_from_index": frames, "dataset_to_index": frames + length}
        episode |= _under("data", place) | _under("meta/episodes", dict.fromkeys(place, 0))
        for camera, size in sizes.items():
            key, counts = _video_key(camera), np.zeros((3, 256), np.int64)
            video = _made_room(folder / _VIDEO.format(video_key=key, **place))
            encode(_counted(demonstration.pictures(camera, size), counts), video, rate, _ENCODING)
            episode |= _under(
                f"videos/{key}", {**place, "from_timestamp": 0.0, "to_timestamp": length / rate}
            )
            statistics[key] = of_colours(counts, length)
            colours[camera] += counts
        for key, values in statistics.items():
            episode |= _under(f"stats/{key}", values)
        episodes.append(episode)
        frames += length
    _write_table(folder / "meta/episodes/chunk-000/file-000.parquet", pa.Table.from_pylist(episodes))
    listed = pa.table({"task_index": list(tasks.values()), "task": list(tasks)})
    _write_table(
        folder / "meta/tasks.parquet",
        listed.replace_schema_metadata({"pandas": json.dumps(_TASKS_FOR_PANDAS)}),
    )
    overall: dict[str, Statistics] = {
        key: of_values(np.concatenate([t[key] for t in tables])) for key in tables[0]
    }
    overall |= {_video_key(camera): of_colours(counts, frames) for camera, counts in colours.items()}
    (folder / "meta/stats.json").write_text(json.dumps(overall))
    info = {
        "codebase_version": "v3.0",
        "robot_type": "franka" if (robot := demonstration.episode.robot) == "fr3" else robot,
        "fps": rate,
        "total_episodes": len(episodes),
        "total_frames": frames,
        "total_tasks": len(tasks),
        "splits": {"train": f"0:{len(episodes)}"},
        "chunks_size": _FILES_A_CHUNK,
        "data_files_size_in_mb": 100,
        "video_files_size_in_mb": 200,
        "data_path": _DATA,
        "video_path": _VIDEO,
        "features": _features(tables[0], names, sizes, rate),
    }
    (folder / "meta/info.json").write_text(json.dumps(info, indent=1))


def _columns(demonstration: Demonstration, index: int, first_frame: int, task: int, rate: float) -> Columns:
    frames = np.arange(len(demonstration.rows), dtype=np.int64)
    return {_RENAMED.get(key, key): values for key, values in demonstration.columns.items()} | {
        "timestamp": (frames / rate).astype(np.float32),
        "frame_index": frames,
        "episode_index": np.full_like(frames, index),
        "index": first_frame + frames,
        "task_index": np.full_like(frames, task),
    }


def _features(
    columns: Columns, names: Mapping[str, Sequence[str]], sizes: Mapping[str, tuple[int, int]], rate: float
) -> dict[str, Any]:
    named = {_RENAMED.get(key, key): value for key, value in names.items()}
    features: dict[str, Any] = {
        key: {"dtype": values.dtype.name, "shape": values.shape[1:] or [1], "names": named.get(key)}
        for key, values in columns.items()
    }
    for camera, (width, height) in sizes.items():
        video = {
            "height": height,
            "width": width,
            "codec": "h264",
            "pix_fmt": "yuv420p",
            "fps": rate,
            "channels": 3,
        }
        features[_video_key(camera)] = {
            "dtype": "video",
            "shape": [height, width, 3],
            "names": ["height", "width", "channels"],
            "info": {f"video.{k}": v for k, v in video.items()} | {"has_audio": False, "is_depth_map": False},
        }
    return features


def _counted(pictures: Iterable[Bytes], counts: NDArray[np.int64]) -> Iterator[Bytes]:
    """Adds a sixteenth of each picture's pixels to a histogram for each channel."""
    for picture in pictures:
        counts += [np.bincount(picture[::4, ::4, channel].ravel(), minlength=256) for channel in range(3)]
        yield picture


def _video_key(camera: str) -> str:
    return f"observation.images.{camera}"


def _under(prefix: str, values: Mapping[str, Any]) -> dict[str, Any]:
    return {f"{prefix}/{key}": value for key, value in values.items()}


def _arrow(values: NDArray[Any]) -> pa.Array:
    return (
        pa.FixedSizeListArray.from_arrays(values.ravel(), values.shape[1])
        if values.ndim > 1
        else pa.array(values)
    )


def _write_table(file: Path, table: pa.Table) -> None:
    pq.write_table(table, _made_room(file))


def _made_room(file: Path) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    return file
