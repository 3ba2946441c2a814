"""Ports: the arm's state in. ROS 2 goals reach the graph through the console, like any client's requests."""

import contextlib
import time

from carryon.clients.station import Station, StationLostError
from carryon.config.rig import rig_for
from carryon.config.settings import Settings
from carryon.graph.ports import Ports, run_node
from carryon.graph.streams import STATE
from carryon.nodes.ros2.action_server import TaskServer
from carryon.nodes.ros2.bridge import Bridge
from carryon.nodes.ros2.reports import Reporter

_POLL_S = 0.05


def main(settings: Settings) -> None:
    rig = rig_for(settings)
    assert rig.ros2
    bridge = Bridge(rig.ros2)
    reporter, server = Reporter(bridge, rig.description.joints), None
    ports, due = Ports(STATE), 0.0
    while True:
        for _, state in ports.receive(_POLL_S)[-1:]:
            reporter.hear(state)
        if time.monotonic() < due:
            continue
        due = time.monotonic() + _POLL_S
        reporter.diagnose()
        if server:
            server.poll()
        else:  # the action appears only once the graph can serve it
            with contextlib.suppress(StationLostError):
                server = TaskServer(bridge, Station.from_address_file(settings.address_file))


if __name__ == "__main__":
    run_node("ros2", main)
