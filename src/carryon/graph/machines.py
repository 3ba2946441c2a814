"""The graph on two machines: the models on one, and all that touches the arm on the robot's."""

import contextlib
import os
import socket
import time
from collections.abc import Callable, Iterator
from ipaddress import IPv4Address
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import psutil

from carryon.config.settings import DATAFLOW, INHERITED, Settings
from carryon.errors import CarryOnError
from carryon.graph.processes import dora, nodes_in, run_folder, stop, why_it_stopped

REMOTE_NODES = ("vla", "segmenter")
_DAEMONS_FOLDER = "/proc/self/cwd"  # each machine makes its own, whose name the other cannot know
_JOIN_TIMEOUT_S, _LINK_TIMEOUT_S = 600.0, 20.0
# Nodes take their time from messages. dora's own stamps would be refused from a clock half a second ahead.
_ANY_CLOCK = {"UHLC_MAX_DELTA_MS": str(10**12)}


def deploy(dataflow: dict[str, Any], settings: Settings) -> None:
    """The other machine's nodes get this one's settings, unless it has its own."""
    own = ("CARRYON_HOME", "CARRYON_EPISODES", "CARRYON_RUN_FOLDER")
    shared = urlencode({key: value for key, value in settings.as_environment().items() if key not in own})
    for node in dataflow["nodes"]:
        remote = node["id"] in REMOTE_NODES
        node["deploy"] = {"machine": "models" if remote else "robot", "working_dir": _DAEMONS_FOLDER}
        if remote:
            node["env"] = node.get("env", {}) | {INHERITED: shared}


@contextlib.contextmanager
def robots_daemon(settings: Settings, folder: Path, say: Callable[[str], None]) -> Iterator[psutil.Popen]:
    """Starts the dataflow in `folder` once the other machine has joined."""
    address = str(settings.listen)
    port = str(_free_port(address))
    variables = settings.as_environment() | _ANY_CLOCK | _coordinator_at(address, port)
    command = ["coordinator", "--interface", address, "--store", "memory", "--auth"]
    with contextlib.ExitStack() as stack:
        # The coordinator would otherwise overwrite the token of the user's own dora.
        coordinator = dora(command, folder, variables | {"XDG_CONFIG_HOME": str(folder)})
        stack.callback(stop, coordinator, {})
        token = folder / ".dora-token"
        _wait_for(lambda: token.exists() and token.read_text().endswith("\n"), coordinator, folder)
        variables["DORA_AUTH_TOKEN"] = token.read_text().strip()
        daemon = _daemon("robot", folder, variables, ["--zenoh-listen", address], settings.lockstep)
        stack.callback(stop, daemon, {})
        invitation = f"DORA_AUTH_TOKEN={variables['DORA_AUTH_TOKEN']} carryon join {address}:{port}"
        say(f"On the models' machine, run: {invitation}")
        _wait_for(lambda: _both_joined(folder, variables), daemon, folder)
        if dora(["start", DATAFLOW.name, "--detach"], folder, variables).wait():
            raise CarryOnError(why_it_stopped(folder, "The graph did not start."))
        yield daemon


def serve_models(robot: str, settings: Settings) -> None:
    """Runs the models' daemon until the robot's graph ends, or cannot be reached."""
    address, _, port = robot.partition(":")
    try:
        if not _answers(str(IPv4Address(address)), port):
            raise CarryOnError(f"Nothing answers at {robot}. Start the robot's machine first, with --listen.")
    except (ValueError, OverflowError) as error:
        raise CarryOnError(f"{robot!r} is not the ADDRESS:PORT that the robot's machine printed.") from error
    if not os.environ.get("DORA_AUTH_TOKEN"):
        raise CarryOnError("Set DORA_AUTH_TOKEN to the token that the robot's machine printed.")
    with run_folder() as folder:
        given = {f"CARRYON_{key.upper()}" for key in (*settings.model_fields_set, "run_folder")}
        own = settings.model_copy(update={"run_folder": folder}).as_environment()
        variables = {key: own[key] for key in given & own.keys()} | _ANY_CLOCK
        daemon = _daemon("models", folder, variables | _coordinator_at(address, port), [], batch=False)
        nodes: dict[str, psutil.Process] = {}
        try:
            while daemon.poll() is None and not any(folder.glob("*.crash")) and _answers(address, port):
                nodes |= nodes_in(folder)
                time.sleep(1.0)
        finally:
            stop(daemon, nodes)
        if not nodes or any(folder.glob("*.crash")):
            raise CarryOnError(why_it_stopped(folder, "No node ran here. Is the token right?"))


def _answers(address: str, port: str) -> bool:
    with socket.socket() as probe:
        probe.settimeout(_LINK_TIMEOUT_S)
        return probe.connect_ex((address, int(port))) == 0


def _coordinator_at(address: str, port: str) -> dict[str, str]:
    return {"DORA_COORDINATOR_ADDR": address, "DORA_COORDINATOR_PORT": port}


def _daemon(name: str, folder: Path, variables: dict[str, str], more: list[str], batch: bool) -> psutil.Popen:
    command = ["daemon", "--machine-id", name, "--local-listen-port", "0", "--zenoh-no-multicast", *more]
    return dora(command, folder, variables, batch)


def _both_joined(folder: Path, variables: dict[str, str]) -> bool:
    dora(["cluster", "status"], folder, variables).wait()
    log = (folder / "dora.log").read_text(errors="replace")
    return "models-" in log and "robot-" in log


def _free_port(address: str) -> int:
    try:
        with socket.create_server((address, 0)) as server:
            return int(server.getsockname()[1])
    except OSError as error:
        raise CarryOnError(f"Cannot listen at {address}: {error.strerror}. Is it this machine's?") from error


def _wait_for(ready: Callable[[], bool], process: psutil.Popen, folder: Path) -> None:
    deadline = time.monotonic() + _JOIN_TIMEOUT_S
    while not ready():
        if process.poll() is not None or time.monotonic() > deadline:
            raise CarryOnError(why_it_stopped(folder, "The other machine has not joined."))
        time.sleep(0.5)
