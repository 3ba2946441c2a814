"""Ports: task status, results and the shield's views in; what clients ask over HTTP out."""

import contextlib

from carryon.catalogue import load_catalogue
from carryon.graph.ports import Ports, run_node
from carryon.graph.streams import LATCH, PULSE, REPLY, RESULT, STATUS
from carryon.graph.view_streams import VIEW
from carryon.nodes.console.api import make_api
from carryon.nodes.console.board import Board
from carryon.nodes.console.courier import Courier
from carryon.nodes.console.desk import Desk
from carryon.nodes.console.server import choose_token, listen, serving
from carryon.nodes.console.window import Window
from carryon.rig_config import rig_for
from carryon.settings import Settings


def main(settings: Settings) -> None:
    board, rig, listener = Board(settings), rig_for(settings), listen(settings)
    names, token = load_catalogue(settings.scene).names, choose_token(settings)
    ports = Ports(STATUS, RESULT, PULSE, REPLY, LATCH, VIEW)
    courier, window = Courier(ports), Window(ports)
    api = make_api(Desk(settings, rig, names, ports, board, courier, window))
    with serving(api, listener, token, settings), contextlib.closing(board):
        while True:
            for stream, message in ports.receive(timeout=1.0):
                if stream is PULSE:
                    board.hear_pulse(message)
                elif stream in (REPLY, LATCH):
                    courier.hear(message)
                elif stream is VIEW:
                    window.hear(message)
                else:
                    board.hear_status(message, saved=stream is RESULT)
            board.check_progress()


if __name__ == "__main__":
    run_node("console", main)
