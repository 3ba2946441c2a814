"""Starts and stops dora's own processes."""

import contextlib
import ctypes
import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from carryon.config.settings import DATAFLOW, load_settings
from carryon.config.storage import make_private, private_folder, private_opener
from carryon.episodes.folders import CRASH_LOG

_STOP_TIMEOUT_S = 5.0
_PR_SET_PDEATHSIG = 1
_DORA = "import sys, dora_cli; sys.argv[0] = 'dora'; sys.exit(dora_cli.py_main())"


@contextlib.contextmanager
def run_folder() -> Iterator[Path]:
    """dora writes its logs beside the dataflow, which must therefore not be in the installed package."""
    with TemporaryDirectory(prefix="carryon-") as name:
        (Path(name) / "nodes").symlink_to(DATAFLOW.parent / "nodes")
        yield Path(name)


def dora(
    arguments: Sequence[str], folder: Path, variables: Mapping[str, str], batch: bool = False, forked: int = 0
) -> psutil.Popen:
    """A dora command that ends with this process. With `batch` only throughput counts, not latency.

    `forked` is how many of its nodes come from a fork server.
    """
    server = [sys.executable, "-u", "-m", "carryon.graph.fork_server", str(forked)] if forked else []
    environment = os.environ | dict(variables)
    environment["DORA_ZENOH_MULTICAST"] = "off"
    # dora takes the first Python on the path, whether or not this environment is activated.
    environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    environment["VIRTUAL_ENV"] = sys.prefix
    prctl = ctypes.CDLL(None).prctl

    def prepare_child() -> None:
        prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
        if batch:  # a waking node need not preempt a working one
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))

    with (folder / "dora.log").open("ab") as log:
        return psutil.Popen(
            [*server, sys.executable, "-c", _DORA, *arguments],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=subprocess.STDOUT,
            start_new_session=True,  # Ctrl-C reaches only this process, which then stops the graph in order
            preexec_fn=prepare_child,
        )


def nodes_in(folder: Path) -> dict[str, psutil.Process]:
    """The nodes that have left their process ids there, and still exist."""
    nodes = {}
    for path in folder.glob("*.pid"):
        with contextlib.suppress(psutil.NoSuchProcess, ValueError):
            nodes[path.stem] = psutil.Process(int(path.read_text()))
    return nodes


def stop(process: psutil.Popen, nodes: Mapping[str, psutil.Process]) -> None:
    """Asks first, so that the recorder can finish its episode. The nodes may have outlived dora."""
    family = {process, *nodes.values()}
    try:
        with contextlib.suppress(psutil.NoSuchProcess):
            family.update(process.children(recursive=True))
            process.send_signal(signal.SIGINT)
        all_exit(family, _STOP_TIMEOUT_S if nodes else 0)
    finally:
        for member in family:
            with contextlib.suppress(psutil.NoSuchProcess):
                member.kill()
        all_exit(family, _STOP_TIMEOUT_S)
        process.wait()


def all_exit(processes: Collection[psutil.Process], within_s: float) -> bool:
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


def why_it_stopped(folder: Path, symptom: str) -> str:
    """The first crash's reason, or else the node that dora saw die. The log is kept, if it can be."""
    log = (folder / "dora.log").read_text(encoding="utf-8", errors="replace")
    crashes = sorted(folder.glob("*.crash"), key=lambda path: path.stat().st_mtime_ns)
    died = re.search(r"Node `(\w+)` failed: ([^\n]*)", log)
    causes = [crash.read_text(encoding="utf-8") for crash in crashes]
    causes.append(f"The {died[1]} node died ({died[2].strip()})." if died else symptom)
    cause = next(filter(None, causes), symptom)  # on a full disk a crash's note is empty
    kept = load_settings().home / CRASH_LOG  # the user's: a demo's or a benchmark's own is about to go
    try:
        private_folder(kept.parent)
        make_private(kept)
        with open(kept, "w", encoding="utf-8", opener=private_opener) as file:
            file.write(log)
    except OSError:
        return cause
    return f"{cause} (Log: {kept})"
