"""Delivers what must arrive. dora may lose a message in a burst, so each is repeated until it is answered."""

import itertools
import queue
import threading
from dataclasses import replace
from typing import Any

from carryon.graph.ports import Ports
from carryon.graph.streams import COMMAND, STOP, Stream
from carryon.messages.control import Stop
from carryon.messages.tasks import Command, Reply

_REPEAT_S, _REPEATS = 0.1, 20


class Courier:
    def __init__(self, ports: Ports) -> None:
        self._ports, self._numbers = ports, itertools.count()
        # A stop never queues behind a command.
        self._turns: dict[Stream[Any], threading.Lock] = {COMMAND: threading.Lock(), STOP: threading.Lock()}
        self._awaited: dict[int, queue.SimpleQueue[Reply]] = {}

    def hear(self, reply: Reply) -> None:
        if inbox := self._awaited.get(reply.number):
            inbox.put(reply)

    def deliver(self, message: Command | Stop) -> Reply:
        stream: Stream[Any] = STOP if isinstance(message, Stop) else COMMAND
        with self._turns[stream]:
            number = next(self._numbers)
            inbox = self._awaited[number] = queue.SimpleQueue()
            try:
                for _ in range(_REPEATS):
                    self._ports.send(stream, replace(message, number=number))
                    try:
                        return inbox.get(timeout=_REPEAT_S)
                    except queue.Empty:
                        continue
                return Reply(number=number, code="timeout", reason="No answer came. It may yet take effect.")
            finally:
                del self._awaited[number]
