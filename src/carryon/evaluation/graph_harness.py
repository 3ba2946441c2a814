"""The whole harness: the product's own nodes in the dora graph, in lock-step.

One node stands for the arm, the cameras and the policy, and relays to this process, so that they are the
very ones that `bare` uses.
"""

import contextlib
import json
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from multiprocessing.connection import Listener
from pathlib import Path
from typing import Any

from carryon.clients.station import StationLostError, new_task_id
from carryon.config.rig import rig_for
from carryon.config.settings import Settings
from carryon.evaluation.harness import WorldPorts
from carryon.evaluation.relay_node import INPUTS
from carryon.evaluation.rollout import OVERTIME_S, Rollout
from carryon.evaluation.scene import SceneSession
from carryon.graph.launcher import Graph, Swap, running_graph
from carryon.graph.streams import RECORDED
from carryon.messages.base import Stamped
from carryon.messages.control import Directive, Release
from carryon.messages.planning import Request, TaskStep
from carryon.messages.simulation import Reset
from carryon.messages.tasks import Status
from carryon.nodes.segmenter.public import sight
from carryon.nodes.vla.public import SteadyGrip
from carryon.skills.reflection.cases import STORED_FAILURE

_RELAY = "franka"
_SETTLING_S, _LONGEST_S = 1.0, 600.0

Outputs = list[tuple[str, Any]]


@contextlib.contextmanager
def graph_harness(settings: Settings, first: Rollout) -> Iterator["GraphHarness"]:
    """Episodes are recorded only if the settings name a folder for them."""
    relayed = ["camera", "vla", *["segmenter"] * (not isinstance(first.world, SceneSession))]
    relayed += ["recorder"] * (not settings.episodes)
    folder = settings.home
    (folder / "first state").write_bytes(pickle.dumps(first.senses.state()))
    swapped = {_RELAY: Swap(Path(__file__).with_name("relay_node.py"), folder)}
    with (
        Listener(str(folder / "socket"), "AF_UNIX") as listener,
        ThreadPoolExecutor(1) as client,
        running_graph(settings, swapped=swapped, rewire=partial(_rewire, relayed=relayed)) as graph,
        listener.accept() as connection,
    ):
        yield GraphHarness(graph, connection, client, settings)


def _rewire(dataflow: dict[str, Any], relayed: list[str]) -> None:
    """The relay takes over the outputs of the `relayed` nodes."""
    nodes = {node["id"]: node for node in dataflow["nodes"]}
    relay = nodes[_RELAY]
    relay["inputs"] = {stream.name: f"{source}/{stream.name}" for stream, source in INPUTS.items()}
    relay["shared_memory_pool_size"] = nodes["camera"]["shared_memory_pool_size"]
    for name in relayed:
        relay["outputs"] += nodes.pop(name)["outputs"]
    for node in nodes.values():
        for name, wire in node["inputs"].items():
            wire = wire if isinstance(wire, dict) else {"source": wire}
            source, _, output = wire["source"].partition("/")
            if source in relayed:
                node["inputs"][name] = wire | {"source": f"{_RELAY}/{output}"}
    dataflow["nodes"] = list(nodes.values())


class GraphHarness:
    def __init__(self, graph: Graph, connection: Any, client: ThreadPoolExecutor, settings: Settings) -> None:
        self._graph, self._connection, self._client, self._settings = graph, connection, client, settings
        self._robot, self._trial = rig_for(settings).description.check(), -1

    def play(self, rollout: Rollout) -> dict[str, Any]:
        """Returns what the executive has to add to the sample."""
        self._rollout, self._trial, self._grip = rollout, -1, SteadyGrip()
        station, told = self._graph.station, rollout.briefing
        reset = self._client.submit(station.reset, "{}", 0)
        self._serve_until(reset, reset.done)
        steps = tuple(
            TaskStep(relation=goal, target=one, destination=two) for goal, one, two in told["goals"]
        )
        contacts = {*told["contacts"], *(() if steps else (told["target"], told["destination"]))} - {""}
        timeout_s = min(rollout.steps_allowed * rollout.period + OVERTIME_S + 1, _LONGEST_S)
        job = {"text": told["instruction"], "contacts": tuple(sorted(contacts)), "steps": steps}
        request = Request(task_id=new_task_id(), mode="instruction", timeout_s=timeout_s, **job)
        task = self._client.submit(self._graph.serve, request)
        self._serve_until(task, lambda: rollout.over or task.done())
        if not task.done():
            station.cancel(request.task_id)
            self._serve_until(task, task.done)
        status, self._trial, ended = task.result(), -1, rollout.senses.step
        if not (rollout.over or rollout.success):
            rollout.reason = status.reason or rollout.reason
            rollout.rest(_SETTLING_S)
        if status.episode and rollout.stored_failure and not self._world.scene:
            Path(status.episode, STORED_FAILURE).write_text(json.dumps(rollout.stored_failure))
        # The judge speaks of the end. A bottle that met the check and then slid off has not been placed.
        judged, truth = (
            status.state == "succeeded",
            rollout.last_success > ended - _SETTLING_S / rollout.period,
        )
        opinion = {"judged": judged, "judge_agrees": judged == truth, "false_success": judged and not truth}
        return {"recoveries": status.recoveries} | (opinion if steps else {})

    def _serve_until(self, call: Future[Any], done: Callable[[], bool]) -> None:
        heard, patience = time.monotonic(), self._settings.stall_timeout_s
        while not done():
            if call.done():
                call.result()
            if self._connection.poll(0.02):
                with _graph_may_be_lost():
                    messages = self._connection.recv()
                outputs = self._answer(*messages)
                with _graph_may_be_lost():
                    self._connection.send(outputs)
                heard = time.monotonic()
            if time.monotonic() - heard > patience:
                raise StationLostError(f"The graph made no progress for {patience:g} s.")
        if call.done():
            call.result()

    def _answer(self, message: Reset | Status | Directive | Release, *others: Directive) -> Outputs:
        if isinstance(message, Reset):
            self._trial, self._world = message.trial, WorldPorts(self._rollout, self._robot, message.trial)
            return self._publish(0)
        if isinstance(message, Status):
            return [("result", message)] if message.ended and not self._settings.episodes else []
        if message.trial != self._trial:
            return []
        if isinstance(message, Directive):
            return [("proposal", self._grip.filter(self._world.propose(message), self._world.state))]
        self._world.execute(message, *others)
        return self._publish(message.step + 1)

    def _publish(self, step: int) -> Outputs:
        (world := self._world).measure(step)
        outputs: Outputs = [("state", world.state), ("frames", world.frames), ("truth", world.truth)]
        if world.masks:
            outputs += [("masks", world.masks), ("sightings", sight(world.frames, world.masks))]
        if step % RECORDED.every == 0 and not self._settings.episodes:
            outputs.append(("recorded", Stamped(**world.state.stamp)))
        return outputs


@contextlib.contextmanager
def _graph_may_be_lost() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError) as error:
        raise StationLostError("A node has gone.") from error
