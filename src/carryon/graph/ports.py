"""A node's typed connection to dora."""

import contextlib
import gc
import os
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import parse_qsl

from dora import Node

from carryon.config.settings import INHERITED, Settings, load_settings
from carryon.errors import CarryOnError
from carryon.graph.join import Join, Lead, Step
from carryon.graph.streams import Message, Stream
from carryon.graph.transport import configure_transport
from carryon.messages import codec

_PRECEDENCE, _DEFERENCE = -10, 10


class GraphStoppedError(Exception):
    """The graph was stopped or has lost a node. Every node then leaves, which stops the arm."""


class Ports:
    """Opening blocks until every node has opened its own, so load models first."""

    def __init__(self, *inputs: Stream[Any]) -> None:
        self._inputs = {stream.name: stream for stream in inputs}
        self._exclusive = threading.Lock()
        settings = load_settings()
        configure_transport(one_machine=not settings.listen)
        gc.freeze()  # a full collection of all that was imported would stall a step
        _leave_note(settings, f"{os.getpid()}.connects", "")
        self._node: Any = Node()

    def send(self, stream: Stream[Message], message: Message) -> None:
        with self._exclusive:
            self._node.send_output(stream.name, codec.encode(message))

    def receive(self, timeout: float | None = None) -> list[tuple[Stream[Any], Any]]:
        """Waits for a message, then takes all that have come. Empty after a time-out."""
        first = self._node.next(timeout)
        if first is None:
            raise GraphStoppedError
        events = [first]
        with self._exclusive:  # dora refuses `try_recv` while another thread sends
            while (event := self._node.try_recv()) is not None:
                events.append(event)
        received = []
        for event in events:
            if event["type"] == "INPUT":
                if stream := self._inputs.get(event["id"]):  # the others are for the node's other back ends
                    # A stream of dicts is another project's, whose events are passed on as they are.
                    message = event if stream.kind is dict else codec.decode(stream.kind, event["value"])
                    received.append((stream, message))
            elif not (event["type"] == "ERROR" and "timed out" in event["error"]):
                print("Leaving after", event["type"], event.get("id", ""), event.get("error", ""), flush=True)
                raise GraphStoppedError
        return received

    def steps(self, join: Join[Lead]) -> Iterator[Step[Lead]]:
        """Each step of a node whose inputs all belong to `join`."""
        while True:
            for stream, message in self.receive():
                join.add(stream, message)
            yield from join.ready()


def run_node(name: str, main: Callable[[Settings], None]) -> None:
    """Runs a node until the graph stops. If it crashes, it leaves the launcher one line that says why."""
    for key, value in parse_qsl(os.environ.get(INHERITED, "")):
        os.environ.setdefault(key, value)
    settings, exit_code = load_settings(), 0
    try:
        _leave_note(settings, f"{name}.pid", str(os.getpid()))
        main(settings)
    except (GraphStoppedError, KeyboardInterrupt):
        pass
    except Exception as error:
        traceback.print_exc()
        reason = str(error) if isinstance(error, CarryOnError) else f"The {name} node crashed: {error!r}"
        with contextlib.suppress(OSError):  # a full disk may be the very reason
            _leave_note(settings, f"{name}.crash", reason)
        exit_code = 1
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(exit_code)  # a model's or a server's threads must not keep a stopped node alive


def take_precedence(settings: Settings) -> None:
    """For a node of the fast path whose work is bounded. Threads that start later inherit it."""
    if not settings.lockstep:
        with contextlib.suppress(PermissionError):
            os.nice(_PRECEDENCE)


def give_precedence(settings: Settings) -> None:
    """For a node whose answer is due only some steps later: it then fills the gaps that the others leave."""
    if settings.lockstep:
        os.nice(_DEFERENCE)


def _leave_note(settings: Settings, file_name: str, text: str) -> None:
    if settings.run_folder:
        (settings.run_folder / file_name).write_text(text, encoding="utf-8")
