"""Reference pictures, which travel as base64."""

import base64
import binascii
import io
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, ImageStat

from carryon.errors import CarryOnError

MAX_PICTURES = 8
"""In one request."""
MAX_BYTES = 20_000_000
MAX_PIXELS = 64_000_000
LONGEST_SIDE = 512
FORMATS = ("PNG", "JPEG", "WEBP")
_PALE = 170


def open_picture(content: bytes, name: str = "A reference picture") -> Image.Image:
    """The picture upright, in RGB, and no larger than a model needs."""
    try:
        with Image.open(io.BytesIO(content), formats=FORMATS) as image:
            if len(content) > MAX_BYTES or image.width * image.height > MAX_PIXELS:
                raise CarryOnError(f"{name} has over {MAX_BYTES:,} bytes or {MAX_PIXELS:,} pixels.")
            picture = _eight_bit(image) if image.mode.startswith("I") else image
            picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            return _opaque(ImageOps.exif_transpose(picture).convert("RGBA"))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise CarryOnError(f"{name} is not a readable PNG, JPEG or WebP file.") from error


def _eight_bit(image: Image.Image) -> Image.Image:
    """Scales 16-bit grey, which Pillow's own conversion would clip to white."""
    counts = np.asarray(ImageOps.exif_transpose(image))
    visible = counts != image.info.get("transparency", -1)
    return Image.fromarray(np.dstack([(counts >> 8).astype(np.uint8), visible * np.uint8(255)]))


def _opaque(image: Image.Image) -> Image.Image:
    """What is transparent becomes a plain background, unlike the object."""
    shade = ImageStat.Stat(image.convert("L"), image.getchannel("A")).median[0]
    background = Image.new("RGBA", image.size, "black" if shade > _PALE else "white")
    return Image.alpha_composite(background, image).convert("RGB")


def picture_bytes(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "JPEG", quality=92)
    return buffer.getvalue()


def load_picture(path: Path) -> Image.Image:
    try:
        with path.open("rb") as file:
            return open_picture(file.read(MAX_BYTES + 1), str(path))
    except OSError as error:
        raise CarryOnError(f"Cannot read {path}: {error.strerror}.") from error


def encode_picture(image: Image.Image) -> str:
    return base64.b64encode(picture_bytes(image)).decode()


def read_picture(path: Path) -> str:
    """A file as an entry of `Request.images`."""
    return encode_picture(load_picture(path))


def decode_picture(text: str) -> Image.Image:
    try:
        return open_picture(base64.b64decode(text.encode(), validate=True))
    except binascii.Error as error:
        raise CarryOnError("A reference picture is not valid base64.") from error
