"""Looks after the folders that records are kept in: who may read them, and what lies beside an episode."""

import contextlib
import os
import shutil
from pathlib import Path
from typing import TYPE_CHECKING

from carryon.config.storage import MB, make_private, require_room
from carryon.episodes.format import is_picture

if TYPE_CHECKING:
    from carryon.config.settings import Settings

CRASH_LOG = "last-crash.log"
MIN_HOME_BYTES = 1 * MB
"""Enough for the audit log of one task."""


def prepare_folders(settings: "Settings") -> None:
    """Refuses a home that cannot be written, and closes what earlier versions left open to other accounts.

    A folder of episodes may be shared with other data, so each episode is closed, and not the folder.
    """
    home, folder = settings.home, settings.episode_folder
    require_room(home, MIN_HOME_BYTES, "CARRYON_HOME")
    for path in (home, home / CRASH_LOG, *home.glob("trials/*.jsonl")):
        make_private(path)
    for episode in folder.glob("*.zarr"):
        with contextlib.suppress(OSError):
            if episode.stat().st_mode & 0o077 and (episode / "step").is_dir():
                _make_episode_private(episode)


def _make_episode_private(episode: Path) -> None:
    for replay in replays_of(episode):
        make_private(replay)
    for parent, subfolders, files in os.walk(episode):
        for name in (*subfolders, *files):
            make_private(Path(parent, name))
        subfolders[:] = [name for name in subfolders if not is_picture(f"{parent}/{name}")]
    make_private(episode)


def replay_path(episode: Path, others: int = 0) -> Path:
    """Where a replay goes by default. `others` is the number of episodes shown beside this one."""
    return episode.with_name(episode.stem + f"-and-{others}-more" * bool(others) + ".mp4")


def replays_of(episode: Path) -> list[Path]:
    """Those beside the episode that may show it. One of several episodes is named only after the first."""
    own = [episode.with_suffix(suffix) for suffix in (".mp4", ".gif", ".rrd")]
    return [*filter(Path.is_file, own), *episode.parent.glob("*-and-[0-9]*-more.mp4")]


def delete_episode(episode: Path) -> None:
    """With its default replay. The task stays in the audit log."""
    episode = episode.absolute()
    replay_path(episode).unlink(missing_ok=True)
    if episode.is_symlink():
        episode.unlink()
    else:
        shutil.rmtree(episode)


def size_on_disk(folder: Path | str) -> int:
    with os.scandir(folder) as entries:
        return sum(
            512 * entry.stat(follow_symlinks=False).st_blocks
            + (size_on_disk(entry.path) if entry.is_dir(follow_symlinks=False) else 0)
            for entry in entries
        )
