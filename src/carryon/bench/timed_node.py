"""One of the graph's nodes, which notes on the wall clock when each message comes or goes.

Its argument is the log, which is named after the node. A line has the time, the stream and the message's key.
"""

import sys
import time
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest.mock import patch

from carryon.graph.ports import Ports, run_node
from carryon.graph.streams import Stream


def read_times(log: Path) -> dict[str, dict[str, float]]:
    """By stream and key, when each message was first seen. The last line may be cut short."""
    times: dict[str, dict[str, float]] = {}
    for moment, stream, key in map(str.split, log.read_text().split("\n")[:-1]):
        times.setdefault(stream, {}).setdefault(key, float(moment))
    return times


if __name__ == "__main__":
    send, receive, log = Ports.send, Ports.receive, Path(sys.argv[1]).open("a", buffering=1)  # noqa: SIM115

    def note(now: float, stream: Stream[Any], message: Any) -> None:
        if stream.name in ("truth", "state", "release", "command"):
            key = message.number if stream.name == "command" else f"{message.trial}:{message.step}"
            print(now, stream.name, key, file=log)

    def timed_send(ports: Ports, stream: Stream[Any], message: Any) -> None:
        now = time.monotonic()
        send(ports, stream, message)
        note(now, stream, message)

    def timed_receive(ports: Ports, timeout: float | None = None) -> list[tuple[Stream[Any], Any]]:
        received, now = receive(ports, timeout), time.monotonic()
        for stream, message in received:
            note(now, stream, message)
        return received

    with patch.multiple(Ports, send=timed_send, receive=timed_receive):
        run_node(name := Path(sys.argv[1]).name, import_module(f"carryon.nodes.{name}.main").main)
