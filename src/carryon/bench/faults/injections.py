"""The faults. Each is injected while the arm moves, and returns once it has run its course."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import psutil

from carryon.bench.faults import camera_node
from carryon.bench.faults.testbed import Testbed
from carryon.graph.launcher import node_ids
from carryon.messages.planning import Request
from carryon.messages.tasks import Command

FAST_PATH = ("camera", "segmenter", "vla", "shield", "franka", "executive")
"""The executive counts, as every step waits for its lease."""
FREEZE_S, LINK_FAULT_S, WATCH_S = 1.5, 1.0, 0.8


@dataclass(frozen=True)
class Fault:
    inject: Callable[[Testbed, Request], object]
    brakes: bool = True
    """The arm must come to rest."""
    halts: bool = False
    """A command: once it is acknowledged, no set point may follow. The task is then canceled."""
    fatal: bool = False
    """The graph must stop, and is then started again."""
    serve_policy: bool = False
    latest_s: float = 5.0
    """Into the task."""


def _takeover(bed: Testbed, request: Request) -> None:
    command = Command(
        kind="takeover", task_id=request.task_id, operator="bench", reason="a fault", allowed=("jog",)
    )
    bed.graph.station.command(command).require_accepted()


def _link(kind: str, bed: Testbed, request: Request) -> None:
    camera_node.schedule(bed.schedule, kind, bed.plant.now(), LINK_FAULT_S)
    time.sleep(LINK_FAULT_S)
    bed.schedule.unlink()


def _freeze(node: str, bed: Testbed, request: Request) -> None:
    bed.graph.nodes[node].suspend()
    time.sleep(FREEZE_S)
    bed.graph.nodes[node].resume()


def _kill(node: str, bed: Testbed, request: Request) -> None:
    bed.graph.nodes[node].kill()


def _fill_disk(bed: Testbed, request: Request) -> None:
    """A file size limit of zero fails every write, as a full disk does, and needs no privilege."""
    for node in ("recorder", "console", "planner"):
        bed.graph.nodes[node].rlimit(psutil.RLIMIT_FSIZE, (0, 0))


FAULTS: dict[str, Fault] = {
    "cancel": Fault(
        lambda bed, request: bed.graph.station.cancel(request.task_id).require_accepted(), halts=True
    ),
    "stop": Fault(lambda bed, _: bed.graph.station.stop("bench").require_accepted(), halts=True),
    "takeover": Fault(_takeover, halts=True),
    "target-removed": Fault(lambda bed, _: bed.plant.remove("carrot"), brakes=False, latest_s=1.0),
    "duplicate": Fault(lambda bed, request: bed.graph.station.submit(request), brakes=False),
    "policy-gone": Fault(lambda bed, _: bed.policy_server.kill(), serve_policy=True),
    "frames-delayed": Fault(partial(_link, "delayed")),
    "frames-repeated": Fault(partial(_link, "repeated")),
    "frames-reordered": Fault(partial(_link, "reordered"), brakes=False),
    **{f"freeze-{node}": Fault(partial(_freeze, node)) for node in FAST_PATH},
    **{f"kill-{node}": Fault(partial(_kill, node), fatal=True) for node in node_ids()},
    "kill-daemon": Fault(lambda bed, _: bed.graph.process.kill(), fatal=True),
    "disk-full": Fault(_fill_disk, fatal=True, latest_s=4.0),
}
