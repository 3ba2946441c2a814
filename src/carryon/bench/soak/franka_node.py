"""The arm's node, which notes on the wall clock when each step begins and when its release comes."""

import sys
import time
from pathlib import Path
from typing import Any
from unittest.mock import patch

from carryon.graph.ports import Ports, run_node
from carryon.graph.simulation_streams import TRUTH
from carryon.graph.streams import RELEASE, Stream
from carryon.nodes.franka import main as franka

if __name__ == "__main__":
    send, receive, log = Ports.send, Ports.receive, Path(sys.argv[1]).open("a", buffering=1)  # noqa: SIM115

    def timed_send(ports: Ports, stream: Stream[Any], message: Any) -> None:
        now = time.monotonic()
        send(ports, stream, message)
        if stream is TRUTH:
            print(now, 0, message.trial, message.step, file=log)

    def timed_receive(ports: Ports, timeout: float | None = None) -> list[tuple[Stream[Any], Any]]:
        received, now = receive(ports, timeout), time.monotonic()
        for stream, message in received:
            if stream is RELEASE:
                print(now, 1, message.trial, message.step, file=log)
        return received

    with patch.multiple(Ports, send=timed_send, receive=timed_receive):
        run_node("franka", franka.main)
