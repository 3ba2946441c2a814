"""The features that need a graph: its start, each node's step, planning and memory."""

import time
from collections.abc import Iterator
from functools import partial

import httpx

from carryon.bench.planning.world import TABLE, Home
from carryon.bench.stopwatch import Timed, command, timed
from carryon.clients.station import new_task_id
from carryon.config.settings import Settings
from carryon.evaluation.closed_loop import Trial, play
from carryon.graph.launcher import Graph, running_graph
from carryon.memory.database import Database
from carryon.memory.entries import Change, Fact
from carryon.memory.users import UserMemory
from carryon.messages.planning import Request
from carryon.nodes.planner.public import PlannerService
from carryon.sim.scenarios import nominal_world

_REQUEST, _USER = "Serve me food", "ada"
_EPISODES = 3


def steps(settings: Settings, seed: int, scale: int) -> Iterator[Timed]:
    """Processor time a step, in lock-step. The larger input has ten times the pixels."""
    width, height = (256, 256) if scale == 1 else (960, 680)
    (rig := settings.home / "rig.yml").write_text(f"cameras: {{size: [{width}, {height}]}}")
    size, started = f"{width}x{height} pixels", time.perf_counter()
    with running_graph(settings.model_copy(update={"rig": rig, "scene": "household"})) as graph:
        yield Timed("python", "start the graph", size, 1e3 * (time.perf_counter() - started))
        play(graph, Trial(*nominal_world(seed)), seed)
        before = _processor_times(graph)
        played = [play(graph, Trial(*nominal_world(s)), s) for s in range(seed + 1, seed + 1 + _EPISODES)]
        count = sum(episode.steps for episode, _ in played)
        for node, seconds in sorted(_processor_times(graph).items()):
            yield Timed("node", node, size, 1e3 * (seconds - before[node]) / count)


def planning(settings: Settings, seed: int, scale: int) -> Iterator[Timed]:
    memory, size = UserMemory(Database(settings.home), _USER), f"{1000 * scale:,} entries"
    facts = (Fact("place", f"item {seed + n}", f"shelf {n % 97}") for n in range(1000 * scale))
    memory.apply(map(Change, facts), "filler", "edited")
    planner, home = PlannerService(settings), Home(dict.fromkeys(("carrot", "steak", "bowl"), TABLE))
    yield timed("python", "plan", size, partial(home.say, planner, _REQUEST, _USER, mode="plan"))
    yield timed("python", "list memory", size, memory.entries)
    yield timed("cli", "plan", size, partial(command, settings, "plan", _REQUEST, "--user", _USER))
    yield timed("cli", "list memory", size, partial(command, settings, "memory", "list", "--user", _USER))
    with running_graph(settings, private=False) as graph:
        token = {"Authorization": f"Bearer {graph.station.page_url.partition('#token=')[2]}"}
        with httpx.Client(base_url=graph.station.url, headers=token, trust_env=False) as client:
            yield timed("http", "plan", size, partial(_plan, graph))
            yield timed(
                "http", "list memory", size, lambda: client.get(f"/memory?user={_USER}").raise_for_status()
            )
        yield timed("cli", "task status", size, partial(command, settings, "task", "status"))


def _plan(graph: Graph) -> None:
    graph.serve(Request(task_id=new_task_id(), text=_REQUEST, user=_USER, mode="plan"))


def _processor_times(graph: Graph) -> dict[str, float]:
    return {name: sum(node.cpu_times()[:2]) for name, node in (graph.nodes | {"dora": graph.process}).items()}
