"""Plays cases on a Ray cluster. The results are those of one machine."""

import contextlib
import os
import socket
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from typing import Any

from carryon.errors import CarryOnError
from carryon.evaluation.plan import EvalPlan
from carryon.evaluation.rollout import Case
from carryon.evaluation.suite import Sample
from carryon.evaluation.workers import Filmed, Worker

_CONNECT_S, _CLOSE_S = 5.0, 30.0


class _Actor:
    _worker: Worker | None = None

    def open(self, plan: EvalPlan, folder: Path, versions: dict[str, Any]) -> None:
        with contextlib.suppress(OSError):  # it is needed only for relative paths
            os.chdir(folder)
        self._worker = Worker(plan)
        own = self._worker.versions()
        # A patch release of Python is Ray's to judge.
        if differing := [key for key in versions if own[key] != versions[key] and key != "python"]:
            raise CarryOnError(
                f"The node {socket.gethostname()} differs from this machine in: {', '.join(differing)}. "
                "Give every node the same CarryOn, packages and files."
            )

    def play(self, case: Case, filmed: Filmed) -> tuple[Case, Sample]:
        assert self._worker
        return self._worker.play(case, filmed)

    def close(self) -> None:
        if self._worker:
            self._worker.close()


def on_cluster(
    address: str, plan: EvalPlan, versions: dict[str, Any], cases: Sequence[Case], filmed: Filmed, jobs: int
) -> Generator[tuple[Case, Sample], None, None]:
    """An actor gets a case only once it runs, so those for which the cluster has no room hold nothing up."""
    with _connected(address) as ray:
        kind, waiting = ray.remote(num_cpus=1, scheduling_strategy="SPREAD")(_Actor), list(reversed(cases))
        actors, opened, left = [kind.remote() for _ in cases[:jobs]], set[Any](), len(cases)
        calls = {actor.open.remote(plan, Path.cwd(), versions): actor for actor in actors}
        try:
            while left:
                [call], _ = ray.wait(list(calls))
                opened.add(actor := calls.pop(call))
                if played := ray.get(call):
                    left -= 1
                    yield played
                if waiting:
                    calls[actor.play.remote(waiting.pop(), filmed)] = actor
        except ray.exceptions.RayError as error:
            if isinstance(cause := getattr(error, "cause", None), CarryOnError):
                raise CarryOnError(str(cause)) from error
            last = str(error).strip().rpartition("\n")[2]
            raise CarryOnError(
                f"A worker has failed. The same command resumes the run. Ray: {last}"
            ) from error
        finally:
            closing = [actor.close.remote() for actor in opened]
            ray.wait(closing, num_returns=len(closing), timeout=_CLOSE_S)


@contextlib.contextmanager
def _connected(address: str) -> Iterator[Any]:
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    try:
        import ray
    except ImportError as error:
        raise CarryOnError('A Ray cluster needs an extra: pip install ".[ray]"') from error
    host, _, port = address.rpartition(":")
    if address != "auto" and not (host and port.isdecimal() and int(port) < 2**16):
        raise CarryOnError(f"--ray takes the head node's HOST:PORT, or auto, and not {address!r}.")
    try:
        if host:  # Ray would go on trying for minutes
            socket.create_connection((host, int(port)), _CONNECT_S).close()
        ray.init(address, logging_level="ERROR")
    except (OSError, RuntimeError) as error:
        raise CarryOnError(f"The Ray cluster at {address} cannot be joined: {error}") from error
    try:
        yield ray
    finally:
        ray.shutdown()
