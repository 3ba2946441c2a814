"""The executive's node, which notes when each command, state and release reaches it."""

import sys
import time
from pathlib import Path
from typing import Any
from unittest.mock import patch

from carryon.graph.ports import Ports, run_node
from carryon.graph.streams import COMMAND, RELEASE, STATE, Stream
from carryon.nodes.executive import main as executive

if __name__ == "__main__":
    receive, arrivals = Ports.receive, Path(sys.argv[1]).open("a", buffering=1)  # noqa: SIM115

    def timed(ports: Ports, timeout: float | None = None) -> list[tuple[Stream[Any], Any]]:
        received, now = receive(ports, timeout), time.monotonic()
        for stream, message in received:
            if stream in (COMMAND, STATE, RELEASE):
                print(now, stream.name, message.number if stream is COMMAND else message.step, file=arrivals)
        return received

    with patch.object(Ports, "receive", timed):
        run_node("executive", executive.main)
