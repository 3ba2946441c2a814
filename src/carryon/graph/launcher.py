"""Starts the graph for the length of a `with` block, and leaves no process behind."""

import contextlib
import shlex
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import psutil
import yaml

from carryon.clients.station import Station, StationLostError
from carryon.config.rig import rig_for
from carryon.config.ros2 import ROS2_NODE
from carryon.config.settings import DATAFLOW, Settings
from carryon.config.yaml_files import read_yaml
from carryon.episodes.folders import prepare_folders
from carryon.errors import CarryOnError
from carryon.graph import fork_client
from carryon.graph.camera_wiring import wire_cameras
from carryon.graph.machines import deploy, robots_daemon
from carryon.graph.processes import all_exit, dora, nodes_in, run_folder, stop, why_it_stopped
from carryon.messages.pictures import IMAGE
from carryon.messages.planning import Request
from carryon.messages.tasks import Event, Status

_START_TIMEOUT_S = 300.0
_CONNECT_TIMEOUT_S, _STARTS = 20.0, 3
"""Once the last node has loaded, connecting takes a second. On rare starts dora's transport deadlocks."""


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
        return all_exit(self.nodes.values(), within_s)


def node_ids() -> list[str]:
    return [node["id"] for node in read_yaml(DATAFLOW)["nodes"]]


@contextlib.contextmanager
def running_graph(
    settings: Settings,
    private: bool = True,
    swapped: Mapping[str, Swap] | None = None,
    say: Callable[[str], None] = print,
    rewire: Callable[[dict[str, Any]], None] = lambda dataflow: None,
) -> Iterator[Graph]:
    """The graph of `dataflow.yml`, ready for a request. `carryon ask` reaches one that isn't private."""
    prepare_folders(settings)
    with run_folder() as folder, contextlib.ExitStack() as stack:
        changes = {"run_folder": folder, "private": private, "episodes": settings.episode_folder}
        settings = settings.model_copy(update=changes)
        rewire(dataflow := dataflow_for(settings, swapped or {}))
        # A real arm's nodes stay dora's own children, with nothing between them.
        forked = 0 if settings.listen or rig_for(settings).arm.real else _fork_own_nodes(dataflow)
        (folder / DATAFLOW.name).write_text(yaml.safe_dump(dataflow))
        if settings.listen:
            process = stack.enter_context(robots_daemon(settings, folder, say))
        else:
            process = _run(settings, folder, dataflow, forked)
        nodes: dict[str, psutil.Process] = {}
        try:
            starts = 1
            while not (station := _connect(settings.address_file, process, folder, len(dataflow["nodes"]))):
                if starts == _STARTS:
                    raise _not_started(folder)
                stop(process, {})  # no node runs until all are connected, so nothing has moved
                process, starts = _run(settings, folder, dataflow, forked), starts + 1
            with contextlib.closing(station):
                nodes |= nodes_in(folder)
                yield Graph(station, process, nodes)
        except StationLostError as error:
            stop(process, nodes)
            raise CarryOnError(why_it_stopped(folder, str(error))) from error
        finally:
            stop(process, nodes)


def dataflow_for(settings: Settings, swapped: Mapping[str, Swap]) -> dict[str, Any]:
    dataflow: dict[str, Any] = read_yaml(DATAFLOW)
    nodes, rig = {node["id"]: node for node in dataflow["nodes"]}, rig_for(settings)
    for name, swap in swapped.items():
        nodes[name] |= {"path": str(swap.path), "args": shlex.quote(str(swap.argument))}
    # A node ignores the pictures that it doesn't need, but every delivery costs time.
    needs_colour = {
        "judge": rig.judge.backend == "vlm",
        "planner": rig.planner.backend == "vlm",
        "recovery": rig.vlm is not None,
        "shield": not (settings.private and settings.lockstep),  # it shows them on the operator's page
    }
    for name in (name for name, needed in needs_colour.items() if not needed):
        nodes[name]["inputs"] = {k: v for k, v in nodes[name]["inputs"].items() if not k.endswith(IMAGE)}
    if rig.segmenter.backend != "simulator":
        del nodes["segmenter"]["inputs"]["truth"]
    rig.arm.require_clock(settings.clock)
    rig.cameras.require_clock(settings.clock)
    wire_cameras(dataflow, rig.cameras)
    if rig.ros2 and not settings.private:
        dataflow["nodes"].append(dict(ROS2_NODE))
    if settings.nodes:
        dataflow["nodes"] += _own_nodes(settings.nodes.absolute())
    if settings.listen:
        deploy(dataflow, settings)
    return dataflow


def _own_nodes(file: Path) -> list[dict[str, Any]]:
    nodes = read_yaml(file)
    if not (
        isinstance(nodes, list) and all(isinstance(n, dict) and {"id", "path"} <= n.keys() for n in nodes)
    ):
        raise CarryOnError(f"{file} must hold a list of dora nodes, each with an `id` and a `path`.")
    beside = [file.parent / str(node["path"]) for node in nodes]
    # dora looks for any other path among the installed programs.
    return [
        node | {"path": str(path)} if path.exists() else node
        for node, path in zip(nodes, beside, strict=True)
    ]


def _fork_own_nodes(dataflow: dict[str, Any]) -> int:
    """Has those of `dataflow.yml` come from the fork server, and returns how many they are."""
    names = node_ids()
    own = [node for node in dataflow["nodes"] if node["id"] in names]
    for node in own:
        client = shlex.join([sys.executable, "-I", "-S", fork_client.__file__, node["id"], node["path"]])
        node |= {"path": "/usr/bin/env", "args": f"{client} {node.get('args', '')}"}
    return len(own)


def _run(settings: Settings, folder: Path, dataflow: dict[str, Any], forked: int) -> psutil.Popen:
    for pattern in ("*.connects", "dora.log", fork_client.SOCKET):
        for leftover in folder.glob(pattern):
            leftover.unlink()
    # Libraries read these as they load, which for a forked node is before dora gives it any.
    early = {key: str(value) for key, value in dataflow["env"].items() if not key.startswith("DORA_")}
    return dora(["run", DATAFLOW.name], folder, early | settings.as_environment(), settings.lockstep, forked)


def _connect(address_file: Path, process: psutil.Popen, folder: Path, size: int) -> Station | None:
    """None if all of the graph's nodes are loaded on this machine, and dora doesn't connect them."""
    deadline = time.monotonic() + _START_TIMEOUT_S
    while process.poll() is None and not any(folder.glob("*.crash")) and time.monotonic() < deadline:
        with contextlib.suppress(StationLostError):
            return Station.from_address_file(address_file)
        loaded = [note.stat().st_mtime for note in folder.glob("*.connects")]
        if len(loaded) == size and time.time() > max(loaded) + _CONNECT_TIMEOUT_S:
            return None
        time.sleep(0.02)
    raise _not_started(folder)


def _not_started(folder: Path) -> StationLostError:
    log = (folder / "dora.log").read_text(encoding="utf-8", errors="replace")
    late = sorted(name for name in nodes_in(folder) if f" {name}: daemon node is ready" not in log)
    return StationLostError("The graph did not start." + f" Not ready: {', '.join(late)}." * bool(late))
