"""Sends a command again until it is answered, since dora may lose a message in a burst."""

import itertools
import queue
import threading
from dataclasses import replace
from typing import Any

from carryon.graph.ports import Ports
from carryon.graph.streams import Stream
from carryon.messages.tasks import Reply

_REPEAT_S, _PATIENCE_S = 0.1, 2.0


class Resender:
    def __init__(self, ports: Ports) -> None:
        self._ports, self._numbers = ports, itertools.count()
        # Each stream has its own queue, so a stop never waits behind a command.
        self._turns: dict[Stream[Any], threading.Lock] = {}
        self._awaited: dict[int, queue.SimpleQueue[Reply]] = {}

    def hear(self, reply: Reply) -> None:
        if inbox := self._awaited.get(reply.number):
            inbox.put(reply)

    def deliver(self, stream: Stream[Any], message: Any, patience_s: float = _PATIENCE_S) -> Reply:
        """The message has a field `number`, by which its reply is known."""
        with self._turns.setdefault(stream, threading.Lock()):
            number = next(self._numbers)
            inbox = self._awaited[number] = queue.SimpleQueue()
            try:
                for _ in range(round(patience_s / _REPEAT_S)):
                    self._ports.send(stream, replace(message, number=number))
                    try:
                        return inbox.get(timeout=_REPEAT_S)
                    except queue.Empty:
                        continue
                return Reply(number=number, code="timeout", reason="No answer came. It may yet take effect.")
            finally:
                del self._awaited[number]
