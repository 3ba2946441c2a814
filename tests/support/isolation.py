"""Runs a file of tests in a network namespace of its own, where nothing can reach past this machine."""

import os
import subprocess
import sys

import pytest

NAMESPACE = ["unshare", "--net", *(["--map-root-user"] if os.geteuid() else [])]
LOOPBACK_UP_THEN_PYTEST = """
import fcntl, socket, struct, sys, pytest
SIOCSIFFLAGS, IFF_UP = 0x8914, 1
fcntl.ioctl(socket.socket(), SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
sys.exit(pytest.main(sys.argv[1:]))
"""


def run_isolated(script):
    if subprocess.run([*NAMESPACE, "true"]).returncode:
        pytest.skip("this machine allows no network namespaces")
    done = subprocess.run(
        [*NAMESPACE, sys.executable, "-c", LOOPBACK_UP_THEN_PYTEST, "-xqs", script], timeout=900
    )
    assert done.returncode == 0
