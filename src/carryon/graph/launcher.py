"""Starts the graph for the length of a `with` block, and leaves no process behind."""

import contextlib
import ctypes
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import psutil
import yaml

from carryon.clients.station import Station, StationLostError
from carryon.errors import CarryOnError
from carryon.messages.planning import Request
from carryon.messages.tasks import Event, Status
from carryon.settings import DATAFLOW, Settings
from carryon.yaml_files import read_yaml

_START_TIMEOUT_S = 300.0
_STOP_TIMEOUT_S = 5.0
_PR_SET_PDEATHSIG = 1
_DORA = "import sys, dora_cli; sys.argv[0] = 'dora'; sys.exit(dora_cli.py_main())"


class Swap(NamedTuple):
    """Another program in a node's place, and its one argument."""

    path: Path
    argument: Path


@dataclass(frozen=True)
class Graph:
    station: Station
    process: psutil.Popen
    nodes: dict[str, psutil.Process]

    def serve(self, request: Request, on_event: Callable[[Event], None] = lambda event: None) -> Status:
        """A task that ends because the graph broke is an error, for which the launcher finds the cause."""
        status = self.station.serve(request, on_event)
        if status.code == "connection_lost":
            raise StationLostError(status.reason)
        return status

    def memory_bytes(self) -> int:
        """The resident memory of dora and all nodes, with each shared page counted once."""
        try:
            return sum(process.memory_full_info().pss for process in (self.process, *self.nodes.values()))
        except psutil.NoSuchProcess as error:
            raise StationLostError("A node has gone.") from error

    def has_stopped(self, within_s: float) -> bool:
        return _all_exit(self.nodes.values(), within_s)


def node_ids() -> list[str]:
    return [node["id"] for node in read_yaml(DATAFLOW)["nodes"]]


@contextlib.contextmanager
def running_graph(
    settings: Settings, private: bool = True, swapped: Mapping[str, Swap] | None = None
) -> Iterator[Graph]:
    """The graph of `dataflow.yml`, ready for a request. `carryon ask` reaches one that isn't private."""
    with tempfile.TemporaryDirectory(prefix="carryon-") as name:
        folder = Path(name)
        changes = {"run_folder": folder, "private": private, "episodes": settings.episode_folder}
        settings = settings.model_copy(update=changes)
        _write_dataflow(folder, swapped or {})
        process = _spawn(settings, folder)
        nodes: dict[str, psutil.Process] = {}
        try:
            with contextlib.closing(_connect(settings.address_file, process, folder)) as station:
                nodes |= {path.stem: psutil.Process(int(path.read_text())) for path in folder.glob("*.pid")}
                yield Graph(station, process, nodes)
        except StationLostError as error:
            _stop(process, nodes)
            raise CarryOnError(_why_it_stopped(folder, settings.home, str(error))) from error
        finally:
            _stop(process, nodes)


def _write_dataflow(folder: Path, swapped: Mapping[str, Swap]) -> None:
    """dora writes its logs beside the dataflow, which must therefore not be in the installed package."""
    dataflow = read_yaml(DATAFLOW)
    (folder / "nodes").symlink_to(DATAFLOW.parent / "nodes")
    for node in dataflow["nodes"]:
        if swap := swapped.get(node["id"]):
            node |= {"path": str(swap.path), "args": shlex.quote(str(swap.argument))}
    (folder / DATAFLOW.name).write_text(yaml.safe_dump(dataflow))


def _spawn(settings: Settings, folder: Path) -> psutil.Popen:
    environment = os.environ | settings.as_environment()
    environment["DORA_ZENOH_MULTICAST"] = "off"
    # dora takes the first Python on the path, whether or not this environment is activated.
    environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    environment["VIRTUAL_ENV"] = sys.prefix
    prctl = ctypes.CDLL(None).prctl

    def prepare_child() -> None:
        prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
        if settings.lockstep:  # only throughput counts, so a waking node need not preempt a working one
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))

    with (folder / "dora.log").open("wb") as log:
        return psutil.Popen(
            [sys.executable, "-c", _DORA, "run", DATAFLOW.name],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=subprocess.STDOUT,
            start_new_session=True,  # Ctrl-C reaches only this process, which then stops the graph in order
            preexec_fn=prepare_child,
        )


def _connect(address_file: Path, process: psutil.Popen, folder: Path) -> Station:
    deadline = time.monotonic() + _START_TIMEOUT_S
    while process.poll() is None and not any(folder.glob("*.crash")) and time.monotonic() < deadline:
        with contextlib.suppress(StationLostError):
            return Station.from_address_file(address_file)
        time.sleep(0.05)
    raise StationLostError("The graph did not start.")


def _stop(process: psutil.Popen, nodes: Mapping[str, psutil.Process]) -> None:
    """Asks first, so that the recorder can finish its episode. The nodes may have outlived dora."""
    family = {process, *nodes.values()}
    try:
        with contextlib.suppress(psutil.NoSuchProcess):
            family.update(process.children(recursive=True))
            process.send_signal(signal.SIGINT)
        _all_exit(family, _STOP_TIMEOUT_S if nodes else 0)
    finally:
        for member in family:
            with contextlib.suppress(psutil.NoSuchProcess):
                member.kill()
        _all_exit(family, _STOP_TIMEOUT_S)
        process.wait()


def _all_exit(processes: Collection[psutil.Process], within_s: float) -> bool:
    """psutil's own wait would sit out an orphan that nobody reaps."""
    deadline = time.monotonic() + within_s
    while any(map(_is_alive, processes)):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.01)
    return True


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _why_it_stopped(folder: Path, home: Path, symptom: str) -> str:
    """The first crash's reason, or else the node that dora saw die. The log is kept in `home`."""
    home.mkdir(parents=True, exist_ok=True)
    log = Path(shutil.copy(folder / "dora.log", home / "last-crash.log"))
    if crashes := sorted(folder.glob("*.crash"), key=lambda path: path.stat().st_mtime_ns):
        return f"{crashes[0].read_text(encoding='utf-8')} (Log: {log})"
    died = re.search(r"Node `(\w+)` failed: ([^\n]*)", log.read_text(encoding="utf-8", errors="replace"))
    cause = f"The {died[1]} node died ({died[2].strip()})." if died else symptom
    return f"{cause} (Log: {log})"
