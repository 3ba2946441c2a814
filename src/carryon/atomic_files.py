"""Writes to a temporary place and renames it, so that an interruption leaves no half-written output."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path

from carryon.errors import CarryOnError


@contextlib.contextmanager
def atomic_output(path: Path, overwrite: bool = False) -> Iterator[Path]:
    """Yields a temporary path, which is renamed to `path` if the block raises nothing.

    An empty folder counts as free. `overwrite` is for files: no folder with contents is ever replaced.
    """
    final = path.expanduser().resolve()

    def require_free() -> None:
        if any(final.iterdir()) if final.is_dir() else final.exists() and not overwrite:
            raise CarryOnError(f"{path} already exists. Choose another name, or remove it first.")

    require_free()
    final.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".carryon-draft-", dir=final.parent) as folder:
        draft = Path(folder) / final.name
        yield draft
        require_free()
        draft.replace(final)
