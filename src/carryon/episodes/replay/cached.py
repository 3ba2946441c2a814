"""An episode's replay for a process that must stay responsive, such as the console's."""

import os
import subprocess
import sys
import threading
from pathlib import Path
from typing import NamedTuple

from carryon.episodes.folders import replay_path
from carryon.episodes.reader import Episode
from carryon.errors import CarryOnError

_ONE_AT_A_TIME = threading.Lock()


class CachedReplay(NamedTuple):
    video: Path
    start_time: float
    """The rig's time in the first frame. An event is shown `event.time - start_time` seconds in."""


def cached_replay(path: Path) -> CachedReplay:
    """The MP4 beside the episode. Unless that is up to date, a process of the lowest priority draws it."""
    episode, video = Episode(path), replay_path(path.resolve())
    with _ONE_AT_A_TIME:
        changed = max(part.stat().st_mtime for part in path.rglob("*"))
        if not video.is_file() or video.stat().st_mtime < changed:
            command = [sys.executable, "-P", "-m", "carryon.episodes.replay", os.fspath(path.absolute())]
            drawn = subprocess.run(command, capture_output=True, text=True, errors="replace")
            if drawn.returncode:
                raise CarryOnError(drawn.stderr.strip().rpartition("\n")[2] or "The replay was not drawn.")
    return CachedReplay(video, float(episode.row("time", 0)))
