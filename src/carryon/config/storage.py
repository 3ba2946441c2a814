"""Permissions and free space of the folders that hold users' words: the home and the episodes."""

import contextlib
import os
import shutil
import stat
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from carryon.errors import CarryOnError

MB = 1_000_000
OWNER_FILE, OWNER_FOLDER = 0o600, 0o700

Result = TypeVar("Result")


def make_private(path: Path) -> None:
    """Takes all rights from the group and others. What is missing, read-only or not ours stays as it is."""
    with contextlib.suppress(OSError):
        mode = stat.S_IMODE(path.stat().st_mode)
        if mode & 0o077 and not mode & stat.S_ISVTX:  # a sticky folder, such as /tmp, is everyone's
            path.chmod(mode & ~0o077)


def private_folder(folder: Path) -> None:
    """Creates the folder if need be, and closes it to other accounts."""
    folder.mkdir(OWNER_FOLDER, parents=True, exist_ok=True)
    make_private(folder)


def private_opener(path: str, flags: int) -> int:
    """An `opener` for `open`, with which a new file is its owner's alone."""
    return os.open(path, flags, OWNER_FILE)


def free_bytes(folder: Path) -> int:
    return shutil.disk_usage(folder).free


def probe(folder: Path) -> None:
    """Raises `OSError` unless a byte can be written there."""
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        file.write(b"0")


def require_room(folder: Path, size: int, variable: str) -> None:
    """Creates the folder, and refuses unless `size` bytes can be written there. `variable` names it."""
    try:
        folder.mkdir(OWNER_FOLDER, parents=True, exist_ok=True)
        if (free := free_bytes(folder)) >= size or os.statvfs(folder).f_flag & os.ST_RDONLY:
            probe(folder)
    except OSError as error:
        raise CarryOnError(
            f"Cannot write to {folder}: {error.strerror}. Mend that, or set {variable} to another folder."
        ) from error
    if free < size:
        raise CarryOnError(
            f"Too little room on the disk: {folder} has {free / MB:.1f} MB free, and needs {size / MB:g} MB. "
            f"Make room (`carryon episodes --delete` removes episodes), or set {variable} to another disk."
        )


class Reserve:
    """Disk space that is set aside until a write fails. The file has no name, so a kill frees it too."""

    def __init__(self, folder: Path, size: int) -> None:
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        try:
            os.posix_fallocate(self._file.fileno(), 0, size)
        except OSError:
            self.release()

    @property
    def held(self) -> bool:
        return not self._file.closed

    def release(self) -> None:
        self._file.close()

    def covering(self, write: Callable[[], Result]) -> Result:
        """Runs `write`, which must be safe to repeat. If it fails, it gets the reserve and a second try."""
        try:
            return write()
        except (OSError, CarryOnError):
            if not self.held:
                raise
        self.release()
        return write()
