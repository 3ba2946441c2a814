"""The camera's node, on LIBERO: its agent view and its wrist camera."""

import sys
from pathlib import Path

from carryon.bench.libero.link import LiberoLink
from carryon.bench.libero.rig import is_scripted
from carryon.config.settings import Settings
from carryon.graph.join import Join
from carryon.graph.ports import Ports, run_node
from carryon.graph.simulation_streams import TRUTH
from carryon.graph.streams import FRAMES
from carryon.messages.rig import Frame, Frames


def main(settings: Settings, socket: Path) -> None:
    # Without a shield, only the recorder looks at the pictures of a script's run.
    every = 5 if settings.shield == "none" and is_scripted(settings) else 1
    link, join = LiberoLink(socket), Join(TRUTH, {}, lockstep=True)
    ports = Ports(*join.streams)
    for step in ports.steps(join):
        if step.lead.step % every == 0:
            pictures = link.call("capture")
        external, wrist = (Frame(**fields, captured=step.lead.time) for fields in pictures)
        ports.send(FRAMES, Frames(**step.lead.stamp, cameras={"external": external, "wrist": wrist}))


if __name__ == "__main__":
    run_node("camera", lambda settings: main(settings, Path(sys.argv[1])))
