"""Drives the product as a user does: through its command, or through a running graph's API."""

import json
import subprocess
import sys
import time
from pathlib import Path

import psutil

from carryon.clients.station import new_task_id
from carryon.messages.planning import Request

BIN = Path(sys.executable).parent
CHECKOUT = Path(__file__).parents[2]


def carryon(*arguments, **options):
    return subprocess.run(
        [BIN / "carryon", *map(str, arguments)], capture_output=True, text=True, timeout=300, **options
    )


def answer(*arguments, exit_code=0):
    done = carryon(*arguments, "--json")
    assert done.returncode == exit_code, done.stdout + done.stderr
    return json.loads(done.stdout)


def instruction(text="put the carrot in the bowl"):
    return Request(task_id=new_task_id(), text=text, mode="instruction")


def until(look, timeout_s=120):
    """The first true thing that `look` returns."""
    deadline = time.monotonic() + timeout_s
    while not (found := look()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)
    return found


def alive(processes):
    def is_alive(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return [process for process in processes if is_alive(process)]
