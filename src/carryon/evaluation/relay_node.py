"""Stands in the graph for a node whose work is done where the world and the policy are: see `harness.py`."""

import pickle
import sys
from multiprocessing.connection import Client
from pathlib import Path
from typing import Any

from carryon.graph import streams
from carryon.graph.join import Join, Lags
from carryon.graph.ports import Ports, run_node
from carryon.graph.simulation_streams import RESET, TRUTH
from carryon.graph.streams import DIRECTIVE, PULSE, RELEASE, STATE, Stream
from carryon.messages.base import Stamped

JOINS: dict[str, tuple[Stream[Any], Lags]] = {
    "camera": (TRUTH, {}),
    "segmenter": (TRUTH, {}),
    "vla": (STATE, {DIRECTIVE: 0}),
    "franka": (RELEASE, {DIRECTIVE: 0}),
    "executive": (STATE, {}),
}
_OUTPUTS = {s.name: s for s in (TRUTH, *vars(streams).values()) if isinstance(s, Stream)}


def main(name: str, folder: Path) -> None:
    (lead, lags), connection = JOINS[name], Client(str(folder / "socket"), "AF_UNIX")
    join = Join(lead, lags, lockstep=True)
    ports = Ports(*join.streams, RESET)

    def relay(*messages: Any) -> None:
        connection.send((name, *messages))
        for output, message in connection.recv():
            ports.send(_OUTPUTS[output], message)

    if name == "franka":  # the graph counts as started once a state has gone round
        ports.send(STATE, pickle.loads((folder / "first state").read_bytes()))
    while True:
        for stream, message in ports.receive():
            if stream is RESET:
                relay(message)
                continue
            join.add(stream, message)
            if name == "executive" and message.step == 0:
                ports.send(PULSE, Stamped(**message.stamp))
        for step in join.ready():
            relay(step.lead, *(step[stream] for stream in lags))


if __name__ == "__main__":
    own = Path(sys.argv[1])
    run_node(own.name, lambda settings: main(own.name, own.parent))
