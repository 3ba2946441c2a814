"""The arm's node, on LIBERO, in lock-step."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from carryon.bench.libero.arm import LiberoArm
from carryon.bench.libero.link import LiberoLink
from carryon.graph.ports import Ports, run_node
from carryon.graph.simulation_streams import RESET, TRUTH
from carryon.graph.streams import DIRECTIVE, RELEASE, STATE
from carryon.nodes.franka.public import PathFollower

_TOP_SPEEDS: dict[str, Any] = {"joint_speed_limit": 1.25}
"""A policy keeps the speeds that it has in LIBERO."""
_SURE_SPEEDS: dict[str, Any] = {"speed_limit": 0.2, "joint_speed_limit": 0.9}
"""At which LIBERO's controller keeps to any path."""


def play(ports: Ports, arm: LiberoArm, trial: int) -> int:
    """Returns the next trial's number. The benchmark has set its scene up by then."""
    follower, step, limits = PathFollower(arm), 0, _TOP_SPEEDS
    while True:
        ports.send(TRUTH, arm.truth(step))
        ports.send(STATE, replace(follower.measure(step), **limits))
        while not follower.has_answers(step):
            for stream, message in ports.receive():
                if stream is RESET:
                    return int(message.trial)
                if message.trial == trial:
                    follower.take(message)
                    if stream is DIRECTIVE:
                        limits = _SURE_SPEEDS if message.skill else _TOP_SPEEDS
        follower.drive()
        arm.advance()
        step += 1


def main(socket: Path) -> None:
    link, ports, trial = LiberoLink(socket), Ports(RELEASE, DIRECTIVE, RESET), 0
    while True:
        trial = play(ports, LiberoArm(link, trial), trial)


if __name__ == "__main__":
    run_node("franka", lambda settings: main(Path(sys.argv[1])))
