"""Starts LIBERO in its own environment, and calls it."""

import contextlib
import os
import subprocess
import time
from collections.abc import Iterator
from multiprocessing.connection import Client
from pathlib import Path
from typing import Any

from carryon.errors import CarryOnError

_START_TIMEOUT_S = 600.0
"""LIBERO may download its assets first."""


class LiberoLink:
    def __init__(self, socket: Path) -> None:
        self.socket, self._connection = socket, Client(str(socket), "AF_UNIX")

    def call(self, method: str, *arguments: Any) -> Any:
        """A method of `peer.task.Task`, or of the suite round it."""
        try:
            self._connection.send((method, *arguments))
            error, answer = self._connection.recv()
        except (OSError, EOFError) as lost:
            raise CarryOnError("LIBERO's process has gone.") from lost
        if error:
            raise CarryOnError(f"LIBERO failed in {method}: {error}")
        return answer


@contextlib.contextmanager
def running_libero(environment: Path, folder: Path, smooth: bool) -> Iterator[LiberoLink]:
    """`folder`, which must be the user's alone, takes the socket and the log. LIBERO ends with stdin."""
    python, socket, log = environment.absolute() / "bin" / "python", folder / "socket", folder / "libero.log"
    if not python.is_file():
        raise CarryOnError(f"{environment} is no Python environment: it has no bin/python.")
    defaults = {
        "MUJOCO_GL": "egl",
        "LP_NUM_THREADS": "0",
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
    }
    with (
        log.open("wb") as output,
        subprocess.Popen(
            [python, "-E", "-B", "-m", "peer", socket, "smooth" if smooth else "quick"],
            cwd=Path(__file__).parent,
            env=defaults | os.environ,
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=subprocess.STDOUT,
        ) as process,
    ):
        try:
            yield _connect(socket, process, log)
        finally:
            process.terminate()


def _connect(socket: Path, process: "subprocess.Popen[bytes]", log: Path) -> LiberoLink:
    deadline = time.monotonic() + _START_TIMEOUT_S
    while process.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(FileNotFoundError, ConnectionRefusedError):
            return LiberoLink(socket)
        time.sleep(0.1)
    last = log.read_text(errors="replace").strip().rpartition("\n")[2]
    raise CarryOnError(f"LIBERO did not start (see docs/libero.md). Its last line: {last}")
