"""Starts a real server of the OpenAI protocol on loopback."""

import contextlib
import socket
import subprocess
import time

import httpx


@contextlib.contextmanager
def model_server(*command):
    """The server's URL, once it is healthy. The command must take --host and --port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([*command, "--host", "127.0.0.1", "--port", str(port)]) as process:
        try:
            while not _answers(f"http://127.0.0.1:{port}/health"):
                assert process.poll() is None
                time.sleep(0.3)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


def _answers(url):
    try:
        return httpx.get(url).is_success
    except httpx.TransportError:
        return False
