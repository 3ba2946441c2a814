"""Plays cases: in this process or in several. The results are the same."""

import contextlib
import multiprocessing
import os
import sys
import tempfile
from collections.abc import Callable, Generator, Sequence
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

from carryon.episodes.provenance import provenance
from carryon.episodes.replay.encoder import encode, mp4
from carryon.errors import CarryOnError
from carryon.evaluation.pilots import LoadedPolicy
from carryon.evaluation.plan import EvalPlan
from carryon.evaluation.rollout import Case, Rollout
from carryon.evaluation.suite import Sample
from carryon.evaluation.worlds import open_world
from carryon.sim.worlds import WorldError

Filmed = set[tuple[str, ...]] | None
"""The policy, harness, disturbance and kind of each failure that has its replay. None asks for no replays."""
_REPLAY_S, _QUALITY = 8, 28


class Worker:
    """It keeps its world, its policy and its harness for as long as the cases allow."""

    def __init__(self, plan: EvalPlan) -> None:
        self._plan, self._stack, self._harness_stack = plan, contextlib.ExitStack(), contextlib.ExitStack()
        with contextlib.ExitStack() as opening:
            self._world = opening.enter_context(open_world(plan.world, plan.settings))
            self.description = self._world.describe()
            self._stack.enter_context(opening.pop_all())
        self._stack.enter_context(self._harness_stack)
        self._policy: tuple[str, LoadedPolicy] | None = None
        self._harness: tuple[tuple[str, ...], Callable[[Rollout], Sample]] | None = None

    def versions(self) -> dict[str, Any]:
        """Of all that plays."""
        own = {"world": self.description["versions"], "files": self._plan.files()}
        return dict(provenance(self._plan.settings)["versions"]) | own

    def close(self) -> None:
        self._stack.close()

    def play(self, case: Case, filmed: Filmed) -> tuple[Case, Sample]:
        plan = self._plan
        if not self._policy or self._policy[0] != case.policy:
            self._policy = (
                case.policy,
                LoadedPolicy(plan.rig_with(case.policy), plan.world.kind == "scene"),
            )
        try:
            rollout = Rollout(self._world, self._policy[1], case, self.description["period"], plan.late)
            if plan.harnesses != ("bare",):  # not only once the bare episodes have all been played
                self._world.require_harness()
            more = {}
            if case.harness == "bare":
                rollout.play_bare()
            else:
                more = self._play_harnessed(case.harness, rollout)
        except WorldError as error:
            raise CarryOnError(str(error)) from error
        sample = rollout.sample() | more
        if filmed is not None and sample["failure"] and (*case[:3], sample["failure"]) not in filmed:
            sample["video"] = self._replay()
        return case, sample

    def _play_harnessed(self, name: str, rollout: Rollout) -> Sample:
        from carryon.evaluation.harness import harness_key

        with contextlib.ExitStack() as stack:  # after an error it stops a graph, which then names the cause
            stack.enter_context(self._harness_stack)
            key = harness_key(name, rollout)
            if not self._harness or self._harness[0] != key:
                self._harness_stack.close()
                self._harness = key, self._open_harness(name, rollout)
            more = self._harness[1](rollout)
            stack.pop_all()
        return more

    def _open_harness(self, name: str, first: Rollout) -> Callable[[Rollout], Sample]:
        from carryon.evaluation.graph_harness import graph_harness
        from carryon.evaluation.harness import ShieldHarness, harness_settings

        folder = Path(self._harness_stack.enter_context(tempfile.TemporaryDirectory(prefix="carryon-eval-")))
        settings = harness_settings(name, self._plan.settings, first, folder)
        if name == "full":
            return self._harness_stack.enter_context(graph_harness(settings, first)).play
        return ShieldHarness(settings, first).play

    def _replay(self) -> bytes:
        pictures, rate = self._world.film()
        if not pictures:
            return b""
        with tempfile.TemporaryDirectory() as folder:
            encode(
                pictures,
                file := Path(folder, "replay.mp4"),
                max(rate, len(pictures) / _REPLAY_S),
                mp4(_QUALITY),
            )
            return file.read_bytes()


def in_processes(
    plan: EvalPlan, cases: Sequence[Case], filmed: Filmed, jobs: int
) -> Generator[tuple[Case, Sample], None, None]:
    """`filmed` is read anew for each case. A worker ends when its pipe closes, as after a kill."""
    context, waiting, busy = multiprocessing.get_context("spawn"), list(reversed(cases)), list[Any]()
    with contextlib.ExitStack() as stack:
        for _ in range(min(jobs, len(cases))):
            ours, theirs = context.Pipe()
            process = context.Process(target=_work, args=(plan, theirs))
            process.start()
            stack.callback(process.join)
            busy.append(stack.enter_context(ours))
            theirs.close()
            ours.send((waiting.pop(), filmed))
        while busy:
            ready: list[Any] = wait(busy)
            for connection in ready:
                try:
                    answer = connection.recv()
                except (EOFError, OSError) as error:
                    raise CarryOnError("A worker has died. The same command resumes the run.") from error
                if isinstance(answer, CarryOnError):
                    raise answer
                yield answer
                if waiting:
                    connection.send((waiting.pop(), filmed))
                else:
                    busy.remove(connection)
                    connection.close()


def _work(plan: EvalPlan, connection: Any) -> None:
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a policy's prints must not reach the JSON
    with contextlib.suppress(EOFError, ConnectionError, KeyboardInterrupt):
        try:
            with contextlib.closing(Worker(plan)) as worker:
                while True:
                    connection.send(worker.play(*connection.recv()))
        except CarryOnError as error:
            connection.send(CarryOnError(str(error)))
