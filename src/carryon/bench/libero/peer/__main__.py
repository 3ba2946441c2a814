"""Serves LIBERO-Object on a Unix socket. A call is a method's name and its arguments."""

import os
import sys
import traceback
from multiprocessing.connection import Listener, wait
from queue import SimpleQueue
from threading import Thread
from typing import Any

from libero.libero import benchmark
from mujoco.egl import GLContext

from .task import LiberoTask


class Suite:
    """Holds one task at a time, and passes on the calls that it doesn't know."""

    def __init__(self, smooth: bool) -> None:
        self._suite, self._smooth = benchmark.get_benchmark_dict()["libero_object"](), smooth
        self._task = LiberoTask(self._suite, 0, smooth)
        self._task.begin("nominal", 0)
        self._trial = 0

    def __getattr__(self, name: str) -> Any:
        return getattr(self._task, name)

    def begin(self, number: int, condition: str, start: int) -> None:
        self._trial = -1
        if self._task.number != number:
            self._task.close()
            self._task = LiberoTask(self._suite, number, self._smooth)
        self._task.begin(condition, start)

    def attach(self, trial: int) -> Any:
        """Gives the arm to one of the graph's trials, so that a last step of the one before moves nothing."""
        self._trial = trial
        return self._task.state()

    def step(self, trial: int, action: Any, posture: Any) -> Any:
        if trial == self._trial:
            self._task.step(action, posture)
        return self._task.state()

    def references(self) -> dict[str, list[Any]]:
        """Pictures of each of the suite's objects."""
        tasks = range(self._suite.n_tasks)
        pictures: dict[str, list[Any]] = {}
        for number in tasks:
            if not any(f"the {name} and" in self._suite.get_task(number).language for name in pictures):
                self.begin(number, "nominal", 0)
                pictures |= {name: self._task.portraits(name) for name in self._task.bodies.keys() - pictures}
        return pictures


def serve(address: str, smooth: bool) -> None:
    context = GLContext(0, 0)
    context.make_current()
    suite, listener = Suite(smooth), Listener(address, "AF_UNIX", backlog=8)
    # Only this thread may draw, so another accepts the callers.
    arrivals: SimpleQueue[Any] = SimpleQueue()
    Thread(target=_accept, args=(listener, arrivals), daemon=True).start()
    callers: list[Any] = []
    while True:
        while not arrivals.empty():
            callers.append(arrivals.get())
        ready: list[Any] = wait([sys.stdin.fileno(), *callers], timeout=0.2)
        if sys.stdin.fileno() in ready:  # the benchmark has gone
            os._exit(0)
        for caller in ready:
            try:
                caller.send(_answer(suite, *caller.recv()))
            except (EOFError, ConnectionError):
                callers.remove(caller)


def _accept(listener: Listener, arrivals: "SimpleQueue[Any]") -> None:
    while True:
        arrivals.put(listener.accept())


def _answer(suite: Suite, method: str, *arguments: Any) -> tuple[str, Any]:
    try:
        return "", getattr(suite, method)(*arguments)
    except Exception as error:
        traceback.print_exc()
        return repr(error), None


if __name__ == "__main__":
    serve(sys.argv[1], smooth=sys.argv[2] == "smooth")
