"""Environments of their own, for peers whose pins clash with the project's."""

import contextlib
import fcntl
import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@contextlib.contextmanager
def _alone(folder):
    """Tests that run side by side may want the same environment."""
    folder.parent.mkdir(exist_ok=True)
    with Path(f"{folder}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def environment(name, *requirements, python=sys.executable):
    """The interpreter of an environment with these pip arguments. It is built once, inside the project's."""
    digest = hashlib.sha256(repr(requirements).encode()).hexdigest()[:8]
    folder = Path(sys.prefix) / "peers" / f"{name}-{digest}"
    interpreter, complete = folder / "bin" / "python", folder / "complete"
    with _alone(folder):
        if not complete.exists():
            subprocess.run([python, "-m", "venv", "--clear", folder], check=True)
            subprocess.run(
                [interpreter, "-m", "pip", "install", "--quiet", "--no-compile", *requirements], check=True
            )
            complete.touch()
    return interpreter


def lerobot_python():
    """LeRobot needs Python 3.12. conda-forge has that, and a torch for it without 5 GB of CUDA."""
    if not (micromamba := shutil.which("micromamba")):
        pytest.skip("LeRobot's environment is built with micromamba")
    folder = Path(sys.prefix) / "peers/lerobot-0.7.1-served"
    python, complete = folder / "bin/python", folder / "complete"
    with _alone(folder):
        if not complete.exists():
            shutil.rmtree(folder, ignore_errors=True)
            torch = ["python=3.12", "pip", "pytorch=2.13=cpu_generic*", "torchvision=0.28=cpu*"]
            subprocess.run([micromamba, "create", "-qyp", folder, "-c", "conda-forge", *torch], check=True)
            loader = ["datasets>=4.8,<6", "pandas<3.2", "av==15.*", "draccus==0.11.*", "einops", "jsonlines"]
            server = [
                "eclipse-zenoh==1.10.*",
                "msgpack",
                "gymnasium",
                "opencv-python-headless<4.15",
                "rustypot",
            ]
            common = ["pyserial", "requests", "safetensors", "termcolor"]
            for packages in ([*loader, *server, *common], ["--no-deps", "lerobot==0.7.1"]):
                subprocess.run(
                    [python, "-m", "pip", "install", "--quiet", "--no-compile", *packages], check=True
                )
            complete.touch()
    return python
