"""Pictures into a video file, through the ffmpeg that imageio-ffmpeg ships."""

import contextlib
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

import imageio_ffmpeg

from carryon.conventions import Bytes
from carryon.errors import CarryOnError

GIF = ("-vf", "split[a][b];[a]palettegen[palette];[b][palette]paletteuse=dither=none", "-f", "gif")


def mp4(quality: int, *more: str) -> tuple[str, ...]:
    """H.264 as every browser plays it. A lower `quality` (ffmpeg's CRF) is a better one."""
    fixed = "-c:v libx264 -preset veryfast -pix_fmt yuv420p -movflags +faststart -f mp4"
    return *fixed.split(), "-crf", str(quality), *more


def encode(pictures: Iterable[Bytes], file: Path, rate: float, options: Sequence[str]) -> None:
    first = next(rest := iter(pictures))
    source = f"-v error -f rawvideo -pix_fmt rgb24 -s {first.shape[1]}x{first.shape[0]} -r {rate:g} -i -"
    command = [imageio_ffmpeg.get_ffmpeg_exe(), *source.split(), *options, "-y", f"file:{file}"]
    with tempfile.TemporaryFile() as log:
        with (
            contextlib.suppress(BrokenPipeError),
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=log, stderr=log) as ffmpeg,
        ):
            assert ffmpeg.stdin is not None
            for picture in chain([first], rest):
                ffmpeg.stdin.write(picture.tobytes())
        if ffmpeg.wait():
            log.seek(0)
            raise CarryOnError(f"Cannot write {file.name}: {log.read(500).decode(errors='replace').strip()}")
