"""Stands in for a hand-guided arm: it reports the joints of the shot in the file that it is given."""

import sys
import time
from dataclasses import replace
from pathlib import Path

from carryon.graph.ports import Ports, run_node
from carryon.graph.streams import STATE
from carryon.world.calibration.listener import read_shot

sys.path.append(str(Path(__file__).parents[2]))


def main(settings):
    from support import made_up

    ports, began = Ports(), time.monotonic()
    for step in range(10**6):
        ports.receive(max(began + 0.05 * step - time.monotonic(), 1e-3))
        state = replace(made_up.state(step), time=time.monotonic() - began)
        ports.send(STATE, replace(state, joints=read_shot(Path(sys.argv[1])).joints))


run_node("franka", main)
