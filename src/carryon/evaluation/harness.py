"""Plays episodes through the dora graph, in lock-step.

The shield, and for `full` the executive, the judge and recovery, are the product's own nodes. The arm, the
cameras and the policy are relayed to this process, so that they are the very ones that `bare` uses.
"""

import contextlib
import json
import pickle
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing.connection import Listener, wait
from pathlib import Path
from shutil import rmtree
from typing import Any

import numpy as np

from carryon.clients.station import StationLostError, new_task_id
from carryon.config.rig import rig_for
from carryon.config.settings import Settings, load_settings
from carryon.conventions import PERIOD_S, lease_s
from carryon.evaluation.relay_node import JOINS
from carryon.evaluation.rollout import Rollout
from carryon.evaluation.scene import SceneSession
from carryon.graph.launcher import Graph, Swap, running_graph
from carryon.graph.streams import MASKS
from carryon.messages.control import Directive, Release
from carryon.messages.perception import Masks
from carryon.messages.planning import Request
from carryon.messages.rig import Frame, Frames, State
from carryon.messages.simulation import Reset, Truth
from carryon.nodes.segmenter.public import sight

SHIELDS = {
    "shield": "full",
    "full": "full",
    "prefix": "prefix",
    "barrier": "carryon.bench.safety.barrier:BarrierShield",
}
_SUPERVISORS = ("judge", "planner", "recovery", "recorder")
_SETTLING_S, _LONGEST_S = 1.0, 600.0

Outputs = list[tuple[str, Any]]


def graph_key(harness: str, rollout: Rollout) -> tuple[str, ...]:
    """Episodes with the same key can share a graph."""
    if isinstance(rollout.world, SceneSession):
        return (harness,)
    return harness, rollout.world.robot()[0], *(rollout.briefing["names"] if harness == "full" else ())


@contextlib.contextmanager
def running_harness(name: str, settings: Settings, first: Rollout) -> Iterator["Harness"]:
    in_scene, supervised = isinstance(first.world, SceneSession), name == "full"
    relayed = ["camera", "vla", "franka", *["segmenter"] * (not in_scene), *["executive"] * (not supervised)]
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="carryon-eval-")))
        changes = {
            "home": folder,
            "episodes": settings.episodes or folder,
            "clock": "lockstep",
            "shadow": False,
        }
        changes |= {"arm": "mujoco", "cameras": "mujoco", "operator_timeout_s": 0.0, "recovery": True}
        changes |= {"shield": SHIELDS[name]} | ({} if in_scene else _describe_world(first, folder))
        settings = load_settings(**settings.model_dump() | changes)
        robot = rig_for(settings).description.check()
        (folder / "first state").write_bytes(pickle.dumps(first.senses.state()))
        listener = stack.enter_context(Listener(str(folder / "socket"), "AF_UNIX", backlog=len(relayed)))
        swapped = {node: Swap(Path(__file__).with_name("relay_node.py"), folder / node) for node in relayed}
        rewire = partial(_rewire, relayed=relayed, dropped=() if supervised else _SUPERVISORS)
        client = stack.enter_context(ThreadPoolExecutor(1))
        graph = stack.enter_context(running_graph(settings, swapped=swapped, rewire=rewire))
        connections = [stack.enter_context(listener.accept()) for _ in relayed]
        yield Harness(graph, connections, client, settings, robot, supervised)


def _describe_world(rollout: Rollout, folder: Path) -> dict[str, Any]:
    """The files of an outside world's arm, rig and catalogue."""
    model, keys = rollout.world.robot()
    catalogue = {"objects": [{"name": name} for name in rollout.briefing["names"] or ["nothing"]]}
    files = {
        "arm.xml": model,
        "arm.yml": json.dumps(keys),
        "rig.yml": json.dumps({"rate_hz": 1 / rollout.period}),
        "scene.yml": json.dumps({"catalogue": catalogue, "world": {}}),
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    own = {"robot": "arm.xml", "rig": "rig.yml", "scene": "scene.yml"}
    return {key: str(folder / name) for key, name in own.items()} | {"segmenter": "simulator"}


def _rewire(dataflow: dict[str, Any], relayed: list[str], dropped: tuple[str, ...]) -> None:
    dataflow["nodes"] = [node for node in dataflow["nodes"] if node["id"] not in dropped]
    for node in dataflow["nodes"]:
        sources = {name: s["source"] if isinstance(s, dict) else s for name, s in node["inputs"].items()}
        kept = {name for name, source in sources.items() if source.partition("/")[0] not in dropped}
        if node["id"] in relayed:
            lead, lags = JOINS[node["id"]]
            kept &= {lead.name, *(stream.name for stream in lags), "reset"}
        node["inputs"] = {name: source for name, source in node["inputs"].items() if name in kept}


class Harness:
    """The world stands still until somebody has the arm, so an episode starts as it does bare."""

    def __init__(
        self,
        graph: Graph,
        connections: list[Any],
        client: ThreadPoolExecutor,
        settings: Settings,
        robot: Any,
        supervised: bool,
    ) -> None:
        self._graph, self._connections, self._client = graph, connections, client
        self._settings, self._robot, self._supervised = settings, robot, supervised
        self._trial = -1

    def play(self, rollout: Rollout) -> dict[str, Any]:
        """Returns what the executive has to add to the sample."""
        self._rollout, self._trial, self._started = rollout, -1, False
        self._scene = rollout.world if isinstance(rollout.world, SceneSession) else None
        station, told = self._graph.station, rollout.briefing
        reset = self._client.submit(station.reset, "{}", 0)
        if not self._supervised:
            self._serve_until(reset, lambda: rollout.over and reset.done())
            return {}
        self._serve_until(reset, reset.done)
        places = told["one_goal"] and told["destination"]  # else the task is more than one pick-and-place
        roles = {key: told[key] if places else "" for key in ("target", "destination")}
        contacts = sorted({*told["contacts"], *(told[key] for key in roles if told[key] and not roles[key])})
        timeout_s = min(rollout.steps_allowed * rollout.period + 1, _LONGEST_S)
        job = {"text": told["instruction"], "contacts": tuple(contacts), "timeout_s": timeout_s, **roles}
        request = Request(task_id=new_task_id(), mode="instruction", **job)
        task = self._client.submit(self._graph.serve, request)
        self._serve_until(task, lambda: rollout.over or task.done())
        if not task.done():
            station.cancel(request.task_id)
            self._serve_until(task, task.done)
        status, self._trial = task.result(), -1
        if not rollout.over:
            rollout.reason = status.reason or rollout.reason
            rollout.rest(_SETTLING_S)
        if status.episode and not self._settings.episodes:
            rmtree(status.episode)
        return {"recoveries": status.recoveries}

    def _serve_until(self, call: Future[Any], done: Any) -> None:
        heard = time.monotonic()
        while not done():
            if call.done():
                call.result()
            for connection in wait(self._connections, timeout=0.05):
                assert not isinstance(connection, int)
                self._answer(connection)
                heard = time.monotonic()
            if time.monotonic() - heard > self._settings.stall_timeout_s:
                raise StationLostError(
                    f"The graph made no progress for {self._settings.stall_timeout_s:g} s."
                )
        if call.done():
            call.result()

    def _answer(self, connection: Any) -> None:
        with _graph_may_be_lost():
            node, lead, *others = connection.recv()
        if isinstance(lead, Reset):
            self._trial, self._seen = lead.trial, dict[int, tuple[Frames, Masks | None]]()
            outputs = self._publish(0)
        else:
            outputs = getattr(self, f"_{node}")(lead, *others) if lead.trial == self._trial else []
        with _graph_may_be_lost():
            connection.send(outputs)

    def _camera(self, tick: Truth) -> Outputs:
        return [("frames", self._seen[tick.step][0])]

    def _segmenter(self, tick: Truth) -> Outputs:
        if tick.step % MASKS.every:
            return []
        frames, masks = self._seen[tick.step]
        assert masks is not None
        return [("masks", masks), ("sightings", sight(frames, masks))]

    def _executive(self, state: State) -> Outputs:
        """The shield alone: the policy has the arm from the first step on which there are masks."""
        terms = {
            "expires": state.time + lease_s(state.period),
            "speed_limit": self._rollout.briefing["speed"],
        }
        directive = self._rollout.lease(**state.stamp, **terms)
        return [("directive", directive if state.step >= MASKS.every else replace(directive, owner="nobody"))]

    def _vla(self, state: State, directive: Directive) -> Outputs:
        return [("proposal", replace(self._rollout.propose(directive), **state.stamp, epoch=directive.epoch))]

    def _franka(self, release: Release, directive: Directive) -> Outputs:
        rollout = self._rollout
        self._started |= directive.owner != "nobody"
        if self._started and not rollout.over:
            moves = directive.permits(release.epoch, release.time) and len(release.joints)
            pose = self._robot.tool_pose(release.joints[0]) if moves else None
            rollout.execute(release, directive, pose, own_numbers=not self._scene)
        return self._publish(release.step + 1) if self._supervised or not rollout.over else []

    def _publish(self, step: int) -> Outputs:
        rollout = self._rollout
        stamp: dict[str, Any] = {"trial": self._trial, "step": step, "time": round(step * rollout.period, 9)}
        state = replace(rollout.senses.state(), **stamp)
        if rollout.over or not self._started:
            state = replace(state, joint_velocities=0 * state.joint_velocities, tool_velocity=np.zeros(6))
        self._seen = {then: seen for then, seen in self._seen.items() if then > step - 4 * MASKS.every}
        if self._scene:
            truth, frames = replace(self._scene.env.truths[-1], **stamp), rollout.senses.frames()
            cameras = {name: replace(frame, captured=state.time) for name, frame in frames.cameras.items()}
            self._seen[step] = Frames(**stamp, cameras=cameras), None
            return [("truth", truth), ("state", state)]
        self._seen[step] = self._look(stamp)
        # The world's own controller chooses the joints, so each path starts from where they are.
        state = replace(state, holding=True, gripper_width=self._robot.gripper.width(rollout.world.fingers()))
        tick = Truth(
            **stamp, world="", seed=0, qpos=np.empty(0), obstacle_poses=np.empty((0, 7)), collisions=()
        )
        return [("truth", tick), ("state", state)]

    def _look(self, stamp: dict[str, Any]) -> tuple[Frames, Masks | None]:
        """The cameras of an outside world run at 20 Hz, however fast its arm does."""
        step = stamp["step"]
        if step % MASKS.every and step % max(round(PERIOD_S / self._rollout.period), 1):
            return replace(self._seen[step - 1][0], **stamp), None
        views, names = self._rollout.world.depth_views(), tuple(self._rollout.briefing["names"])
        cameras = {name: Frame(**frame, captured=stamp["time"]) for name, (frame, _) in views.items()}
        return Frames(**stamp, cameras=cameras), Masks(
            **stamp, names=names, views=tuple(m for _, m in views.values())
        )


@contextlib.contextmanager
def _graph_may_be_lost() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError) as error:
        raise StationLostError("A node has gone.") from error
