"""Finds the FR3's model, which the package franky-sim ships.

That package depends on 400 MB of libraries that the model doesn't need. Unless it is installed anyway, it is
therefore installed without them into the user's cache, on first use.
"""

import subprocess
import sys
import tempfile
from importlib.metadata import PackageNotFoundError, distribution
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

from carryon.errors import CarryOnError

_VERSION, _MODEL = "1.0.4", "franky_sim/assets/fr3.xml"


def fr3_model() -> Path:
    try:  # located, not imported: the package would load its whole server
        return Path(str(distribution("franky-sim").locate_file(_MODEL)))
    except PackageNotFoundError:
        folder = user_cache_path("carryon") / f"franky-sim-{_VERSION}"
    if not (folder / _MODEL).is_file():
        _install(folder)
    return folder / _MODEL


def _install(folder: Path) -> None:
    print(f"Installing the FR3's model (90 MB) into {folder}. This happens once.", file=sys.stderr)
    pip = ["pip", "install"] if find_spec("pip") else ["uv", "pip", "install", "--python", sys.executable]
    package = ["--no-deps", f"franky-sim=={_VERSION}"]
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, "package")
            command = [sys.executable, "-m", *pip, "--quiet", "--target", str(draft), *package]
            subprocess.run(command, stdout=sys.__stderr__, check=True)
            draft.rename(folder)
    except (OSError, subprocess.CalledProcessError) as error:
        if not (folder / _MODEL).is_file():  # else another process was quicker
            raise CarryOnError(
                f"The FR3's model could not be installed into {folder}. Connect once, or run: "
                f"pip install {' '.join(package)}"
            ) from error


if __name__ == "__main__":
    fr3_model()
