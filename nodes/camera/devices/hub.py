"""Pictures from one of dora-hub's camera nodes: flat arrays, described by their metadata."""

import io
import time
from collections import deque
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from carryon.config.cameras import CamerasConfig
from carryon.conventions import Bytes
from carryon.errors import CarryOnError, unknown_choice
from carryon.graph.camera_wiring import HUB_OUTPUTS

from .pictures import KEPT, Picture

_RAW = {"rgb8": 1, "bgr8": -1}
"""The order of each encoding's channels."""
_PACKED = ("jpeg", "jpg", "jpe", "bmp", "webp", "png")


class _Message(NamedTuple):
    values: Any
    metadata: dict[str, Any]
    stamp: float
    """When it was sent, on the wall clock."""
    sent: float
    """The same on the host's monotonic clock."""


class HubCamera:
    def __init__(self, name: str, config: CamerasConfig) -> None:
        node = config.by_name[name].node
        assert node
        self._name, self._node, self._period = name, node, 1 / config.fps
        self.inputs: dict[str, deque[_Message]] = {f"{name}_{o}": deque(maxlen=KEPT) for o in HUB_OUTPUTS}
        self._last: Picture | None = None

    def hear(self, stream: str, event: dict[str, Any]) -> None:
        given = event["metadata"]["timestamp"]  # dora's own is a date; dora-pyrealsense's is in nanoseconds
        stamp = given / 1e9 if isinstance(given, int) else given.timestamp()
        sent = time.monotonic() - max(time.time() - stamp, 0)
        self.inputs[stream].append(_Message(event["value"], event["metadata"], stamp, sent))

    def newest(self, before: float) -> Picture | None:
        """A node sends the image and then its depth. Only the pair that is used gets decoded."""
        images, depths = self.inputs.values()
        for depth in reversed(depths):
            image = next((i for i in reversed(images) if 0 <= depth.stamp - i.stamp < self._period / 2), None)
            if image and (captured := image.sent - self._node.latency_s) <= before:
                if not self._last or captured > self._last.captured:
                    self._last = self._decode(image, depth, captured)
                break
        return self._last

    def _decode(self, image: _Message, depth: _Message, captured: float) -> Picture:
        facts, counts = depth.metadata, depth.values.to_numpy()
        try:
            # The hub calls the principal point `resolution`, and dora-ios-lidar the focal lengths `focal`.
            (fx, fy), (cx, cy) = facts.get("focal") or facts["focal_length"], facts["resolution"]
            shape = (facts["height"], facts["width"])
            if counts.dtype != np.uint16:
                raise ValueError(f"its depth is {counts.dtype}, not mono16")
            rgb, metres = _colour(image, shape), counts.reshape(shape) * np.float32(self._node.depth_unit)
        except KeyError as error:
            raise CarryOnError(f"The {self._name} camera's node sends no {error} in its metadata.") from error
        except (ValueError, OSError) as error:
            raise CarryOnError(f"The {self._name} camera's node sends unusable pictures: {error}") from error
        return Picture(rgb, metres, np.array([[fx, 0, cx], [0, fy, cy], [0, 0, 1]], float), captured)


def _colour(image: _Message, shape: tuple[int, int]) -> Bytes:
    encoding, values = image.metadata["encoding"], image.values.to_numpy()
    if encoding in _RAW:
        return np.array(values.reshape(*shape, 3)[..., :: _RAW[encoding]])
    if encoding not in _PACKED:
        raise ValueError(unknown_choice("encoding", encoding, [*_RAW, *_PACKED]))
    # dora-pyrealsense hands RGB to an encoder that expects BGR.
    return np.asarray(Image.open(io.BytesIO(values)).convert("RGB")).reshape(*shape, 3)[..., ::-1].copy()
