"""One step's messages as a row of an episode. A field that a message gains is recorded from then on."""

import dataclasses
import json
from collections.abc import Callable, Mapping
from functools import cache, partial
from operator import attrgetter
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from carryon.conventions import Floats32
from carryon.episodes.format import DEPTH_UNIT, HORIZON, Pictures
from carryon.episodes.writer import Row
from carryon.messages.base import Stamped
from carryon.messages.perception import Masks
from carryon.messages.rig import Frames, State

Convert = Callable[[Any], NDArray[Any]]

_MAX_COUNT = np.iinfo(np.uint16).max
_TEXT, _LIST_OF_MESSAGES = 200, 3000
"""In characters."""
_LENGTHS = {"steps": HORIZON, "points": 64}
"""Of the arrays whose first dimension changes from step to step."""
_SAID_ELSEWHERE = {
    *(field.name for field in dataclasses.fields(Stamped)),
    "cameras",
    "overviews",
    "task_id",
    "proposal",
}


def step_row(
    state: State,
    frames: Frames,
    others: Mapping[str, object],
    pictures: Pictures | None = "lossless",
    masks: Masks | None = None,
) -> Row:
    """`others` are the step's other messages, by the prefix of their arrays."""
    row = {"step": np.array(state.step), "time": np.array(state.time), "frames/step": np.array(frames.step)}
    for prefix, message in {"state/": state, "frames/": frames, **others}.items():
        kind: type = type(message)
        row |= {key: convert(get(message)) for key, get, convert in _columns(kind, prefix)}
    for key in {"proposed/joints", "released/joints"} & row.keys():
        if not row[key].size:  # a hold names no joints
            row[key] = np.full((HORIZON, len(state.joints)), np.nan)
    row["masks/step"] = np.array(masks.step if masks else -1)
    row["masks/names"] = _as_json(masks.names if masks else (), _LIST_OF_MESSAGES)
    views = dict(zip(frames.cameras, masks.views if masks else (), strict=False))
    for camera, frame in frames.cameras.items():
        if pictures and frame.depth.size:
            row[f"{camera}/mask"] = (
                views[camera] if camera in views else np.zeros(frame.depth.shape, np.uint8)
            )
            row[f"{camera}/depth"] = _counts(frame.depth, 2 if pictures == "compact" else 1)
        if pictures:
            row[f"{camera}/rgb"] = frame.rgb
        row[f"{camera}/intrinsics"] = frame.intrinsics
        row[f"{camera}/T_base_camera"] = frame.T_base_camera
        row[f"{camera}/captured"] = np.array(frame.captured)
    return row


@cache
def _columns(kind: type, prefix: str, within: str = "") -> list[tuple[str, Callable[[Any], Any], Convert]]:
    """The field `b` of a nested message `a` becomes `a_b`. Those of the gate's packet keep their names."""
    columns = []
    for name, hint in get_type_hints(kind, include_extras=True).items():
        if name in _SAID_ELSEWHERE:
            continue
        if isinstance(hint, type) and dataclasses.is_dataclass(hint):
            stem = prefix if name == "packet" else f"{prefix}{name}_"
            columns += _columns(hint, stem, f"{within}{name}.")
        else:
            columns.append((prefix + name, attrgetter(within + name), _converter(hint)))
    return columns


def _converter(hint: Any) -> Convert:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        dtype, length = arguments[1].dtype, _LENGTHS.get(arguments[1].shape[0])
        return partial(_padded, dtype=dtype, length=length) if length else partial(np.asarray, dtype=dtype)
    if origin is tuple:
        return partial(_as_json, width=_LIST_OF_MESSAGES if dataclasses.is_dataclass(arguments[0]) else _TEXT)
    if origin is Literal:
        return partial(np.array, dtype=np.array(arguments).dtype)
    return partial(np.array, dtype=f"<U{_TEXT}" if hint is str else hint)


def _as_json(items: tuple[Any, ...], width: int) -> NDArray[Any]:
    """No items are no text. Of a list that doesn't fit the last are kept, so that it stays JSON."""
    while len(text := json.dumps(items, default=dataclasses.asdict) if items else "") > width:
        items = items[1:]
    return np.array(text, f"<U{width}")


def _counts(depth: Floats32, stride: int) -> NDArray[np.uint16]:
    """Rounded to multiples of `stride`. NaN and what is out of range become holes."""
    counts = depth * np.float32(1 / DEPTH_UNIT / stride)
    counts += np.float32(0.5)
    counts[~((counts > 0) & (counts < _MAX_COUNT // stride))] = 0
    return counts.astype(np.uint16) * np.uint16(stride)


def _padded(values: NDArray[Any], dtype: Any, length: int) -> NDArray[Any]:
    padded = np.full((length, *values.shape[1:]), np.nan, dtype)
    padded[: len(values)] = values[:length]
    return padded
