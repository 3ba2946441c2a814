"""A camera that the user's own class reads, on a thread of its own."""

import threading
import time
from collections import deque
from typing import Any

import numpy as np

from carryon.config.cameras import CamerasConfig
from carryon.config.classes import make_object
from carryon.errors import CarryOnError

from .pictures import KEPT, Picture

_RETRY_S = 0.1


class OwnCamera:
    """The class's `read()` waits for a picture, and returns `rgb`, `depth`, `intrinsics` and `captured`."""

    def __init__(self, name: str, config: CamerasConfig) -> None:
        self._name, self._config = name, config.by_name[name]
        self._camera = make_object(
            f"{name} camera", config.backend_of(name), self._config.options, ["read()"]
        )
        self._pictures: deque[Picture] = deque([self._read()], maxlen=KEPT)
        self.received, self._closing = 1, threading.Event()
        threading.Thread(target=self._run, daemon=True).start()

    def newest(self, before: float) -> Picture | None:
        return next((each for each in reversed(self._pictures.copy()) if each.captured <= before), None)

    def close(self) -> None:
        self._closing.set()

    def _run(self) -> None:
        """While reading fails the pictures grow old, and that stops the arm."""
        said = ""
        while not self._closing.is_set():
            try:
                self._pictures.append(self._read())
                self.received += 1
            except CarryOnError as error:
                if said != str(error):
                    print(said := str(error), flush=True)
                self._closing.wait(_RETRY_S)

    def _read(self) -> Picture:
        try:
            return _checked(self._config.depth, *self._camera.read())
        except Exception as error:
            raise CarryOnError(
                f"The {self._name} camera's read() gave no usable picture: {error!r}"
            ) from error


def _checked(wants_depth: bool, rgb: Any, depth: Any, intrinsics: Any, captured: float) -> Picture:
    """The arrays are copied, since camera libraries reuse their buffers."""
    rgb, intrinsics = np.array(rgb), np.array(intrinsics, float)
    if rgb.dtype != np.uint8 or rgb.shape[2:] != (3,):
        raise ValueError(f"rgb must be uint8 of shape (H, W, 3), and is {rgb.dtype} of shape {rgb.shape}")
    depth = np.asarray(depth) if wants_depth else np.empty((0, 0))
    if wants_depth and (depth.dtype.kind != "f" or depth.shape != rgb.shape[:2]):
        raise ValueError(
            f"depth must be metres as floats of shape {rgb.shape[:2]}, or the camera needs `depth: false`"
        )
    if intrinsics.shape != (3, 3):
        raise ValueError("intrinsics must be a 3x3 matrix")
    if not -60 < captured - time.monotonic() <= 0:
        raise ValueError("captured must be a moment ago, on the clock of time.monotonic()")
    return Picture(rgb, depth.astype(np.float32), intrinsics, float(captured))
