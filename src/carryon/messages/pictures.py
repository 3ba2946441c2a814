"""Turns `Frames` into one flat Arrow array for each picture, with dora-hub's metadata, and back."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

import numpy as np
import pyarrow as pa

from carryon.messages.rig import OVERVIEWS, Frame, Frames

IMAGE, DEPTH = "_image", "_depth"
"""A camera's streams are its name with these endings."""
ENCODINGS = {IMAGE: "rgb8", DEPTH: "32FC1"}
"""32FC1 is the name that ROS and OpenCV give to one float32 a pixel. Depth is in metres."""
METADATA = {
    "width": "In pixels, like `height`. Rows come first, from the top",
    "encoding": "`rgb8`: three uint8 a pixel. `32FC1`: one float32, in metres along z; 0 or NaN is a hole",
    "focal_length": "fx and fy, in pixels",
    "resolution": "The principal point, cx and cy. The name is dora-hub's",
    "T_base_camera": "The camera's pose: 16 numbers, row by row",
    "captured": "When the picture was taken, on the clock of `time`",
    "camera": "The camera's place in the rig's list, from 0",
    "trial": "With `step` and `time`: the step that the picture belongs to",
    "live": "All cameras are real ones",
    "fault": "Why the pictures cannot be trusted, or empty",
}

_UNFINISHED_STEPS = 40


def is_picture_stream(name: str) -> bool:
    return name.endswith((IMAGE, DEPTH))


def encode_frames(frames: Frames) -> Iterator[tuple[str, pa.Array, dict[str, Any]]]:
    """Each stream's name, array and metadata. Depth goes first, as the shield waits for it."""
    step: dict[str, Any] = {"trial": int(frames.trial), "step": int(frames.step), "time": float(frames.time)}
    step |= {"live": bool(frames.live), "fault": frames.fault}
    cameras = {**frames.cameras, **frames.overviews}
    for ending, dtype in ((DEPTH, np.float32), (IMAGE, np.uint8)):
        for index, (name, frame) in enumerate(cameras.items()):
            if not (pixels := frame.depth if ending == DEPTH else frame.rgb).size:
                continue
            (fx, _, cx), (_, fy, cy), _ = frame.intrinsics.astype(float).tolist()
            metadata = {
                "width": pixels.shape[1],
                "height": pixels.shape[0],
                "encoding": ENCODINGS[ending],
                "focal_length": [fx, fy],
                "resolution": [cx, cy],
                "T_base_camera": frame.T_base_camera.astype(float).ravel().tolist(),
                "captured": float(frame.captured),
                "camera": index,
            }
            yield (
                name + ending,
                pa.array(np.asarray(pixels, dtype).ravel(), from_pandas=False),
                step | metadata,
            )


class FrameAssembler:
    """Puts together the `Frames` of a step, once each of a node's picture streams has delivered it."""

    def __init__(self, streams: Collection[str]) -> None:
        self._streams = frozenset(streams)
        self._steps: dict[tuple[int, int], dict[str, tuple[pa.Array, Mapping[str, Any]]]] = {}

    def add(self, stream: str, array: pa.Array, metadata: Mapping[str, Any]) -> Frames | None:
        key = metadata["trial"], metadata["step"]
        pictures = self._steps.setdefault(key, {})
        pictures[stream] = array, metadata
        if pictures.keys() != self._streams:
            if len(self._steps) > _UNFINISHED_STEPS:
                del self._steps[min(self._steps)]
            return None
        # An older step that is still unfinished has lost a picture, and would pin the camera's memory.
        self._steps = {other: waiting for other, waiting in self._steps.items() if other > key}
        fields: dict[str, dict[str, Any]] = {}
        for name, picture in sorted(pictures.items(), key=lambda item: item[1][1]["camera"]):
            fields.setdefault(name.rpartition("_")[0], {}).update(_frame_fields(name, *picture))
        shared = {key: metadata[key] for key in ("trial", "step", "time", "live", "fault")}
        cameras = {name: Frame(**frame) for name, frame in fields.items()}
        overviews = {name: cameras.pop(name) for name in OVERVIEWS if name in cameras}
        return Frames(cameras=cameras, overviews=overviews, **shared)


def _frame_fields(stream: str, array: pa.Array, metadata: Mapping[str, Any]) -> dict[str, Any]:
    ending = DEPTH if stream.endswith(DEPTH) else IMAGE
    if metadata["encoding"] != ENCODINGS[ending] or array.type != (
        pa.float32() if ending == DEPTH else pa.uint8()
    ):
        raise ValueError(
            f"{stream} must be {ENCODINGS[ending]}, but is {metadata['encoding']} in {array.type}."
        )
    pixels, shape = array.to_numpy(), (metadata["height"], metadata["width"])
    (fx, fy), (cx, cy) = metadata["focal_length"], metadata["resolution"]
    return {
        **({"depth": pixels.reshape(shape)} if ending == DEPTH else {"rgb": pixels.reshape(*shape, 3)}),
        "intrinsics": np.array([[fx, 0, cx], [0, fy, cy], [0, 0, 1]], float),
        "T_base_camera": np.array(metadata["T_base_camera"], float).reshape(4, 4),
        "captured": metadata["captured"],
    }
