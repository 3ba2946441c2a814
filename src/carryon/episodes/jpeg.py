"""A Zarr codec whose chunks are JPEG files. It goes by imagecodecs' name, so that library reads them too."""

import io
from typing import Any

import numpy as np
from numcodecs import register_codec
from numcodecs.abc import Codec
from numcodecs.compat import ndarray_copy
from PIL import Image

QUALITY = 85


class Jpeg(Codec):  # type: ignore[misc]
    codec_id = "imagecodecs_jpeg"

    def __init__(self, level: int | None = QUALITY, **others: Any) -> None:
        """`others` are imagecodecs' further settings, which decoding doesn't need."""
        self.level = level or QUALITY

    def encode(self, buf: Any) -> bytes:
        picture = np.asarray(buf)
        Image.fromarray(picture.reshape(picture.shape[-3:])).save(
            file := io.BytesIO(), "JPEG", quality=self.level
        )
        return file.getvalue()

    def decode(self, buf: Any, out: Any = None) -> Any:
        return ndarray_copy(np.asarray(Image.open(io.BytesIO(buf), formats=["JPEG"])), out)


register_codec(Jpeg)
