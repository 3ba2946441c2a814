"""Stands in the graph for the nodes whose work is done where the world and the policy are."""

import pickle
import sys
from multiprocessing.connection import Client
from pathlib import Path
from typing import Any

from carryon.graph import streams
from carryon.graph.join import Join
from carryon.graph.ports import Ports, run_node
from carryon.graph.simulation_streams import RESET, TRUTH
from carryon.graph.streams import DIRECTIVE, RELEASE, STATE, STATUS, Stream

INPUTS: dict[Stream[Any], str] = {
    DIRECTIVE: "executive",
    RELEASE: "shield",
    STATUS: "executive",
    RESET: "console",
}
"""Each with the node that sends it."""
_OUTPUTS = {s.name: s for s in (TRUTH, *vars(streams).values()) if isinstance(s, Stream)}


def main(folder: Path) -> None:
    connection = Client(str(folder / "socket"), "AF_UNIX")
    policy, arm = Join(DIRECTIVE, {}, lockstep=True), Join(RELEASE, {DIRECTIVE: 0}, lockstep=True)
    ports = Ports(*INPUTS)

    def relay(*messages: Any) -> None:
        connection.send(messages)
        for output, message in connection.recv():
            ports.send(_OUTPUTS[output], message)

    # The graph counts as started once a state has gone round.
    ports.send(STATE, pickle.loads((folder / "first state").read_bytes()))
    while True:
        for stream, message in ports.receive():
            if stream in (RESET, STATUS):
                relay(message)
            for join in (policy, arm):
                if stream in join.streams:
                    join.add(stream, message)
        for leased in policy.ready():
            relay(leased.lead)
        for released in arm.ready():
            relay(released.lead, released[DIRECTIVE])


if __name__ == "__main__":
    run_node("franka", lambda settings: main(Path(sys.argv[1])))
