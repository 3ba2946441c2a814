"""The camera's node, on LIBERO: its agent view and its wrist camera."""

import sys
from pathlib import Path

from carryon.bench.libero.link import Link
from carryon.graph.join import Join
from carryon.graph.ports import Ports, run_node
from carryon.graph.simulation_streams import TRUTH
from carryon.graph.streams import FRAMES
from carryon.messages.rig import Frame, Frames


def main(socket: Path) -> None:
    link, join = Link(socket), Join(TRUTH, {}, lockstep=True)
    ports = Ports(*join.streams)
    for step in ports.steps(join):
        external, wrist = (Frame(**fields, captured=step.lead.time) for fields in link.call("capture"))
        ports.send(FRAMES, Frames(**step.lead.stamp, external=external, wrist=wrist))


if __name__ == "__main__":
    run_node("camera", lambda settings: main(Path(sys.argv[1])))
