"""The arm's node, on LIBERO, in lock-step."""

import sys
from pathlib import Path

from carryon.bench.libero.arm import LiberoArm
from carryon.bench.libero.link import Link
from carryon.graph.ports import Ports, run_node
from carryon.graph.simulation_streams import RESET, TRUTH
from carryon.graph.streams import DIRECTIVE, RELEASE, STATE
from carryon.nodes.franka.path_follower import PathFollower


def play(ports: Ports, arm: LiberoArm, trial: int) -> int:
    """Returns the next trial's number. The benchmark has set its scene up by then."""
    follower, step = PathFollower(arm), 0
    while True:
        ports.send(TRUTH, arm.truth(step))
        ports.send(STATE, follower.measure(step))
        while not follower.has_answers(step):
            for stream, message in ports.receive():
                if stream is RESET:
                    return int(message.trial)
                if message.trial == trial:
                    follower.take(message)
        follower.drive()
        arm.advance()
        step += 1


def main(socket: Path) -> None:
    link, ports, trial = Link(socket), Ports(RELEASE, DIRECTIVE, RESET), 0
    while True:
        trial = play(ports, LiberoArm(link, trial), trial)


if __name__ == "__main__":
    run_node("franka", lambda settings: main(Path(sys.argv[1])))
