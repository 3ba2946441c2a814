"""Writes a replay to a file of the kind that its name asks for."""

from collections.abc import Sequence
from pathlib import Path

from carryon.atomic_files import atomic_output
from carryon.config.storage import make_private
from carryon.episodes.folders import replay_path
from carryon.episodes.format import read_attributes
from carryon.episodes.reader import Episode
from carryon.episodes.replay.rerun_file import write_recording
from carryon.episodes.replay.video import View, write_video
from carryon.errors import CarryOnError


def write_replay(
    paths: Sequence[Path],
    output: Path | None = None,
    view: View | None = None,
    speed: float = 1.0,
    overwrite: bool = False,
) -> Path:
    """Without `output` it is an MP4 beside the first episode, which takes the place of the last such."""
    episodes = [Episode(path) for path in paths]
    file = output or replay_path(paths[0].resolve(), len(paths) - 1)
    if (kind := file.suffix.lower()) not in (".mp4", ".gif", ".rrd"):
        raise CarryOnError(f"{file} must end in .mp4, .gif or .rrd (a Rerun recording).")
    with atomic_output(file, overwrite or output is None) as draft:
        if kind == ".rrd":
            write_recording(episodes, draft)
        else:
            write_video(episodes, draft, view, speed)
        make_private(draft)
        for episode in episodes:  # an erasure meanwhile would have missed this file
            if episode.complete and read_attributes(episode.path) != episode.attributes:
                raise CarryOnError(f"{episode.path} changed while it was drawn. Try again.")
    return file
