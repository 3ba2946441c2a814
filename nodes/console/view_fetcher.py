"""Fetches views from the shield: one at a time, and only for someone who is waiting."""

import contextlib
import queue
import time

from carryon.conventions import PERIOD_S
from carryon.graph.ports import Ports
from carryon.graph.view_streams import WATCH
from carryon.messages.view import View, ViewRequest

_REST_S = 1.2 * PERIOD_S
"""So the shield is asked at every second step at most, however many watch."""
_PATIENCE_S = 0.5


class ViewFetcher:
    def __init__(self, ports: Ports) -> None:
        self._ports, self._due = ports, 0.0
        self._inbox: queue.SimpleQueue[View] = queue.SimpleQueue()

    def hear(self, view: View) -> None:
        self._inbox.put(view)

    def fetch(self) -> View | None:
        """A view made after this call, or None if none comes in time."""
        time.sleep(max(self._due - time.monotonic(), 0))
        while not self._inbox.empty():
            self._inbox.get()
        self._ports.send(WATCH, ViewRequest())
        with contextlib.suppress(queue.Empty):
            view = self._inbox.get(timeout=_PATIENCE_S)
            self._due = time.monotonic() + _REST_S
            return view
        return None
