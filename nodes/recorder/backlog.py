"""Queues the recorder's writes on a thread, so that a slow disk does not delay the graph."""

import os
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

MAX_BYTES = 512 << 20
"""Of pictures that wait for the disk: six seconds of two 640 x 480 cameras."""
_NICENESS = 5


class Backlog:
    """Runs jobs in order. In real time a thread does, which yields to the other nodes; else the caller."""

    def __init__(self, threaded: bool) -> None:
        self._worker = ThreadPoolExecutor(1, initializer=_yield_to_others) if threaded else None
        self._jobs: deque[tuple[Future[None], int]] = deque()
        self._bytes, self._sound = 0, True

    @property
    def full(self) -> bool:
        return self._bytes >= MAX_BYTES

    def run(self, job: Callable[[], None], holds_bytes: int = 0) -> None:
        """Raises the error of an earlier job that has failed."""
        if self._worker is None:
            job()
            return
        while self._jobs and self._jobs[0][0].done():
            self._settle_oldest()
        self._jobs.append((self._worker.submit(self._attempt, job), holds_bytes))
        self._bytes += holds_bytes

    def finish(self) -> None:
        while self._jobs:
            self._settle_oldest()

    def _attempt(self, job: Callable[[], None]) -> None:
        """Nothing runs after a failure, which may have left a row half written."""
        if self._sound:
            self._sound = False
            job()
            self._sound = True

    def _settle_oldest(self) -> None:
        future, size = self._jobs.popleft()
        self._bytes -= size
        future.result()


def _yield_to_others() -> None:
    thread = threading.get_native_id()
    os.setpriority(os.PRIO_PROCESS, thread, os.getpriority(os.PRIO_PROCESS, thread) + _NICENESS)
