"""A graph on the plant, which can be broken and started again."""

import contextlib
from pathlib import Path

from carryon.bench.faults import camera_node
from carryon.bench.faults.servers import connect, serving
from carryon.config.settings import Settings
from carryon.graph.launcher import Graph, Swap, running_graph

_HERE = Path(__file__).parent


class Testbed:
    def __init__(self, settings: Settings, folder: Path, stack: contextlib.ExitStack) -> None:
        changes = {"home": folder, "episodes": folder / "episodes", "scene": "household", "clock": "realtime"}
        self.settings = settings.model_copy(update=changes | {"shield": "full", "recovery": True})
        self.schedule, self._folder = folder / "schedule.json", folder
        stack.enter_context(serving("carryon.bench.faults.plant:Plant", folder / "plant"))
        self.plant = connect(folder / "plant")
        self._running = stack.enter_context(contextlib.ExitStack())
        self.graph: Graph
        self.restart()

    def restart(self, serve_policy: bool = False) -> None:
        self._running.close()
        swapped = {
            "franka": Swap(_HERE / "franka_node.py", self._folder / "plant"),
            "camera": camera_node.swap(self.schedule),
        }
        if serve_policy:
            server = serving("carryon.nodes.vla.builtin.policy:BuiltInPolicy", self._folder / "policy")
            self.policy_server = self._running.enter_context(server)
            swapped["vla"] = Swap(_HERE / "vla_node.py", self._folder / "policy")
        self.graph = self._running.enter_context(running_graph(self.settings, swapped=swapped))
