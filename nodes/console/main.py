"""Ports: task status and results in; what clients ask over HTTP out."""

import contextlib
import secrets

from carryon.graph.ports import Ports, run_node
from carryon.graph.streams import LATCH, PULSE, REPLY, RESULT, STATUS
from carryon.nodes.console.api import make_api
from carryon.nodes.console.board import Board
from carryon.nodes.console.courier import Courier
from carryon.nodes.console.server import serving
from carryon.nodes.console.simulation_api import add_simulation_routes
from carryon.settings import Settings


def main(settings: Settings) -> None:
    board, token = Board(settings), secrets.token_urlsafe()
    ports = Ports(STATUS, RESULT, PULSE, REPLY, LATCH)
    courier = Courier(ports)
    api = make_api(board, courier, ports, token)
    add_simulation_routes(api, board, ports)
    with serving(api, token, settings.address_file), contextlib.closing(board):
        while True:
            for stream, message in ports.receive(timeout=1.0):
                if stream is PULSE:
                    board.hear_pulse(message)
                elif stream in (REPLY, LATCH):
                    courier.hear(message)
                else:
                    board.hear_status(message, saved=stream is RESULT)
            board.check_progress()


if __name__ == "__main__":
    run_node("console", main)
