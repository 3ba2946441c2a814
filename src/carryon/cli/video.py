"""The work behind `carryon replay` and `--video`."""

from collections.abc import Sequence
from pathlib import Path

from carryon.atomic_files import atomic_output
from carryon.episodes.reader import Episode
from carryon.episodes.replay.rerun_file import write_recording
from carryon.episodes.replay.video import View, write_video
from carryon.errors import CarryOnError


def draw_video(path: Path) -> Path:
    """Writes an MP4 beside the episode."""
    return replay([path])


def replay(
    paths: Sequence[Path],
    output: Path | None = None,
    view: View | None = None,
    speed: float = 1.0,
    overwrite: bool = False,
) -> Path:
    """Without `output` it is an MP4 beside the first episode, which takes the place of the last such."""
    episodes, first = [Episode(path) for path in paths], paths[0].resolve()
    more = f"-and-{len(paths) - 1}-more" if paths[1:] else ""
    file = output or first.with_name(f"{first.stem}{more}.mp4")
    if (kind := file.suffix.lower()) not in (".mp4", ".gif", ".rrd"):
        raise CarryOnError(f"{file} must end in .mp4, .gif or .rrd (a Rerun recording).")
    with atomic_output(file, overwrite or output is None) as draft:
        if kind == ".rrd":
            write_recording(episodes, draft)
        else:
            write_video(episodes, draft, view, speed)
    return file
