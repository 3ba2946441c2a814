"""Imports what the nodes share once, and forks each from there. That halves the time of a graph's start.

    python -m carryon.graph.fork_server COUNT DORA_COMMAND...

dora starts `fork_client.py` in place of each of COUNT nodes. The client hands over its environment and its
output, passes signals on, and ends as the node does. The server is a child of dora.
"""

import contextlib
import ctypes
import fcntl
import gc
import marshal
import os
import runpy
import signal
import socket
import sys
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from carryon.graph.fork_client import SOCKET

_NUMERIC_NODES = ("camera", "segmenter", "vla", "shield", "franka")
_PR_SET_PDEATHSIG, _PR_SET_NAME = 1, 15


class Client(NamedTuple):
    connection: socket.socket
    descriptors: list[int]
    name: str
    command: list[str]
    environment: dict[str, str]


def serve(listener: socket.socket, count: int) -> None:
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    gc.disable()  # imports make little garbage, and a collection would unshare the pages
    with contextlib.suppress(Exception):  # the node that needs it then says what is wrong
        _load_common()
    with listener:
        clients = [_accept(listener) for _ in range(count)]
    # The other nodes load their own parts meanwhile.
    running = {_fork(client, clients): client for client in clients if client.name not in _NUMERIC_NODES}
    with contextlib.suppress(Exception):
        _load_numerics()
    running |= {_fork(client, clients): client for client in clients if client.name in _NUMERIC_NODES}
    while running:
        pid, status = os.wait()
        with running.pop(pid).connection as connection, contextlib.suppress(OSError):
            connection.send(b"%d" % os.waitstatus_to_exitcode(status))


def _load_common() -> None:
    import_module("carryon.config.rig")
    import_module("carryon.graph.ports")
    import_module("carryon.memory.foods").known_foods()


def _load_numerics() -> None:
    """MuJoCo, SciPy and numba, whose first kernel is by far the dearest. None of them starts a thread."""
    from carryon.config.rig import rig_for
    from carryon.config.settings import load_settings

    import_module("scipy.ndimage")
    import_module("scipy.spatial")
    rig_for(load_settings()).description.check()


def _accept(listener: socket.socket) -> Client:
    connection, _ = listener.accept()
    message, descriptors, *_ = socket.recv_fds(connection, 1 << 20, 3)
    return Client(connection, descriptors, *marshal.loads(message))


def _fork(client: Client, everyone: list[Client]) -> int:
    gc.freeze()
    if pid := os.fork():
        while client.descriptors:
            os.close(client.descriptors.pop())
        return pid
    for standard, descriptor in enumerate(client.descriptors):
        os.dup2(descriptor, standard)
    for each in everyone:
        for descriptor in each.descriptors:
            os.close(descriptor)
        if each is not client:
            each.connection.close()
    # If dora kills the client, the connection closes, and SIGIO ends the node.
    fcntl.fcntl(client.connection, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(client.connection, fcntl.F_SETFL, os.O_ASYNC)
    client.connection.send(b"%d" % os.getpid())
    ctypes.CDLL(None).prctl(_PR_SET_NAME, client.name.encode())
    os.environ.update(client.environment)
    sys.argv, sys.path[0] = client.command, str(Path(client.command[0]).resolve().parent)
    gc.enable()
    runpy.run_path(client.command[0], run_name="__main__")
    sys.exit()


if __name__ == "__main__":
    server = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    server.bind(SOCKET)
    server.listen()
    if os.fork():
        os.execv(sys.argv[2], sys.argv[2:])
    serve(server, int(sys.argv[1]))
