"""Stands before dora for a node that `fork_server.py` runs: `python -I -S fork_client.py NAME FILE ARGS`."""

import marshal
import os
import signal
import socket
import sys

SOCKET = "fork.socket"
"""In the run's folder, which only its owner can enter."""


def main() -> None:
    connection = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    connection.connect(SOCKET)
    socket.send_fds(connection, [marshal.dumps((sys.argv[1], sys.argv[2:], dict(os.environ)))], [0, 1, 2])
    node = int(connection.recv(32))
    for passed_on in (signal.SIGINT, signal.SIGTERM):
        signal.signal(passed_on, lambda number, _: os.kill(node, number))
    if (code := int(connection.recv(32) or 1)) < 0:  # so that dora names the signal
        if -code != signal.SIGKILL:
            signal.signal(-code, signal.SIG_DFL)
        signal.raise_signal(-code)
    sys.exit(code)


if __name__ == "__main__":
    main()
