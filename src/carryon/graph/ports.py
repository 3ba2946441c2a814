"""A node's typed connection to dora."""

import contextlib
import gc
import os
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Mapping
from typing import Any
from urllib.parse import parse_qsl

from dora import Node

from carryon.config.settings import INHERITED, Settings, load_settings
from carryon.errors import CarryOnError
from carryon.graph.join import Join, Lead, Step
from carryon.graph.streams import FRAMES, Message, Stream
from carryon.graph.trace import TracedMessage, TraceWriter
from carryon.graph.transport import configure_transport
from carryon.messages import codec
from carryon.messages.pictures import FrameAssembler, encode_frames, is_picture_stream
from carryon.messages.rig import Frames

_RAISED_PRIORITY, _LOWERED_PRIORITY = -10, 10
_node_name = ""
"""Of the node that this process runs."""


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
        wired = self._node.node_config()["inputs"] if FRAMES in inputs else ()
        self._picture_streams = set(filter(is_picture_stream, wired))
        self._assembler = FrameAssembler(self._picture_streams)
        self._turn, self._trace = 0, None
        if settings.trace and _node_name:
            self._trace = TraceWriter(settings.trace / f"{_node_name}.trace", settings)

    def send(self, stream: Stream[Message], message: Message) -> None:
        outputs = (
            encode_frames(message)
            if isinstance(message, Frames)
            else [(stream.name, codec.encode(message), {})]
        )
        with self._exclusive:
            for name, array, metadata in outputs:
                self._node.send_output(name, array, metadata)
                if self._trace:
                    self._trace.add(TracedMessage(True, self._turn, name, metadata, array))

    def receive(self, timeout: float | None = None) -> list[tuple[Stream[Any], Any]]:
        """Waits for a message, then takes all that have come. Empty after a time-out."""
        first = self._node.next(timeout)
        if first is None:
            raise GraphStoppedError
        events = [first]
        with self._exclusive:  # dora refuses `try_recv` while another thread sends
            while (event := self._node.try_recv()) is not None:
                events.append(event)
            self._turn += 1
            for event in events:
                if self._trace and event["type"] == "INPUT":
                    self._trace.add(
                        TracedMessage(False, self._turn, event["id"], event["metadata"], event["value"])
                    )
        received = []
        for event in events:
            if event["type"] == "INPUT":
                received += self._decode(event)
            elif not (event["type"] == "ERROR" and "timed out" in event["error"]):
                print("Leaving after", event["type"], event.get("id", ""), event.get("error", ""), flush=True)
                raise GraphStoppedError
        return received

    def steps(
        self, join: Join[Lead], handlers: Mapping[Stream[Any], Callable[[Any], None]] | None = None
    ) -> Iterator[Step[Lead]]:
        """Each step of a node whose inputs belong to `join`, but for those that have a handler."""
        while True:
            for stream, message in self.receive():
                if handlers and stream in handlers:
                    handlers[stream](message)
                else:
                    join.add(stream, message)
            yield from join.ready()

    def _decode(self, event: dict[str, Any]) -> list[tuple[Stream[Any], Any]]:
        name = event["id"]
        if name in self._picture_streams:
            frames = self._assembler.add(name, event["value"], event["metadata"])
            return [(FRAMES, frames)] if frames else []
        if not (stream := self._inputs.get(name)):  # it is for another of the node's back ends
            return []
        # A stream of dicts is another project's, whose events are passed on as they are.
        return [(stream, event if stream.kind is dict else codec.decode(stream.kind, event["value"]))]


def run_node(name: str, main: Callable[[Settings], None]) -> None:
    """Runs a node until the graph stops. If it crashes, it leaves the launcher one line that says why."""
    global _node_name
    _node_name = name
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


def raise_priority(settings: Settings) -> None:
    """For a node of the fast path whose work is bounded. Threads that start later inherit it."""
    if not settings.lockstep:
        with contextlib.suppress(PermissionError):
            os.nice(_RAISED_PRIORITY)


def lower_priority(settings: Settings) -> None:
    """For a node whose answer is due only some steps later: it then fills the gaps that the others leave."""
    if settings.lockstep:
        os.nice(_LOWERED_PRIORITY)


def _leave_note(settings: Settings, file_name: str, text: str) -> None:
    if settings.run_folder:
        (settings.run_folder / file_name).write_text(text, encoding="utf-8")
