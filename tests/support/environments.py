"""Environments of their own, for peers whose pins clash with the project's."""

import hashlib
import subprocess
import sys
from pathlib import Path


def environment(name, *requirements, python=sys.executable):
    """The interpreter of an environment with these pip arguments. It is built once, inside the project's."""
    digest = hashlib.sha256(repr(requirements).encode()).hexdigest()[:8]
    folder = Path(sys.prefix) / "peers" / f"{name}-{digest}"
    interpreter, complete = folder / "bin" / "python", folder / "complete"
    if not complete.exists():
        subprocess.run([python, "-m", "venv", "--clear", folder], check=True)
        subprocess.run(
            [interpreter, "-m", "pip", "install", "--quiet", "--no-compile", *requirements], check=True
        )
        complete.touch()
    return interpreter
