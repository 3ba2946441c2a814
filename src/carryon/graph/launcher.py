"""Starts the graph for the length of a `with` block, and leaves no process behind."""

import contextlib
import ctypes
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import psutil

from carryon.clients.station import Station, StationLostError
from carryon.errors import CarryOnError
from carryon.settings import DATAFLOW, Settings

_START_TIMEOUT_S = 300.0
_STOP_TIMEOUT_S = 5.0
_PR_SET_PDEATHSIG = 1
_DORA = "import sys, dora_cli; sys.argv[0] = 'dora'; sys.exit(dora_cli.py_main())"


@dataclass(frozen=True)
class Graph:
    station: Station
    process: psutil.Popen

    def memory_bytes(self) -> int:
        """The resident memory of dora and all nodes, with each shared page counted once."""
        return sum(p.memory_full_info().pss for p in [self.process, *self.process.children(recursive=True)])


@contextlib.contextmanager
def running_graph(settings: Settings, private: bool = True) -> Iterator[Graph]:
    """The graph of `dataflow.yml`, ready for a request. `carryon ask` reaches one that isn't private."""
    with tempfile.TemporaryDirectory(prefix="carryon-") as name:
        folder = Path(name)
        changes = {"run_folder": folder, "private": private, "episodes": settings.episode_folder}
        settings = settings.model_copy(update=changes)
        process = _spawn(settings, folder)
        try:
            with contextlib.closing(_connect(settings.address_file, process)) as station:
                yield Graph(station, process)
        except StationLostError as error:
            _stop(process)
            raise CarryOnError(_why_it_stopped(folder, settings.home)) from error
        finally:
            _stop(process)


def _spawn(settings: Settings, folder: Path) -> psutil.Popen:
    # dora writes its logs beside the dataflow, which must not be in the installed package.
    shutil.copy(DATAFLOW, folder)
    (folder / "nodes").symlink_to(DATAFLOW.parent / "nodes")
    environment = os.environ | settings.as_environment()
    environment["DORA_ZENOH_MULTICAST"] = "off"
    # dora takes the first Python on the path, whether or not this environment is activated.
    environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    environment["VIRTUAL_ENV"] = sys.prefix
    prctl = ctypes.CDLL(None).prctl
    with (folder / "dora.log").open("wb") as log:
        return psutil.Popen(
            [sys.executable, "-c", _DORA, "run", DATAFLOW.name],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=subprocess.STDOUT,
            start_new_session=True,  # Ctrl-C reaches only this process, which then stops the graph in order
            preexec_fn=lambda: prctl(_PR_SET_PDEATHSIG, signal.SIGTERM),
        )


def _connect(address_file: Path, process: psutil.Popen) -> Station:
    deadline = time.monotonic() + _START_TIMEOUT_S
    while process.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(StationLostError):
            return Station.from_address_file(address_file)
        time.sleep(0.05)
    raise StationLostError("The graph did not start.")


def _stop(process: psutil.Popen) -> None:
    if process.poll() is not None:
        return
    family = [process, *process.children(recursive=True)]
    try:
        process.send_signal(signal.SIGINT)
        with contextlib.suppress(psutil.TimeoutExpired):
            process.wait(_STOP_TIMEOUT_S)
    finally:
        for member in family:
            with contextlib.suppress(psutil.NoSuchProcess):
                member.kill()
        process.wait()


def _why_it_stopped(folder: Path, home: Path) -> str:
    """The first crash's reason, or else the node that dora saw die. The log is kept in `home`."""
    home.mkdir(parents=True, exist_ok=True)
    log = Path(shutil.copy(folder / "dora.log", home / "last-crash.log"))
    if crashes := sorted(folder.glob("*.crash"), key=lambda path: path.stat().st_mtime_ns):
        return f"{crashes[0].read_text(encoding='utf-8')} (Log: {log})"
    died = re.search(r"Node `(\w+)` failed: ([^\n]*)", log.read_text(encoding="utf-8", errors="replace"))
    cause = f"The {died[1]} node died ({died[2].strip()})" if died else "The graph stopped unexpectedly"
    return f"{cause}. (Log: {log})"
