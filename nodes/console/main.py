"""Ports: task status, results and the shield's views in; what clients ask over HTTP out."""

import contextlib

from carryon.config.rig import rig_for
from carryon.config.settings import Settings
from carryon.graph.ports import Ports, run_node
from carryon.graph.streams import LATCH, PULSE, REPLY, RESULT, STATUS
from carryon.graph.view_streams import VIEW
from carryon.nodes.console.api.app import make_api
from carryon.nodes.console.api.context import ApiContext
from carryon.nodes.console.resender import Resender
from carryon.nodes.console.server import choose_token, listen, serving
from carryon.nodes.console.task_board import TaskBoard
from carryon.nodes.console.view_fetcher import ViewFetcher
from carryon.world.catalogue import load_catalogue


def main(settings: Settings) -> None:
    board, rig, listener = TaskBoard(settings), rig_for(settings), listen(settings)
    names, token = load_catalogue(settings.scene).names, choose_token(settings)
    ports = Ports(STATUS, RESULT, PULSE, REPLY, LATCH, VIEW)
    resender, view_fetcher = Resender(ports), ViewFetcher(ports)
    api = make_api(ApiContext(settings, rig, names, ports, board, resender, view_fetcher))
    with serving(api, listener, token, settings), contextlib.closing(board):
        while True:
            for stream, message in ports.receive(timeout=board.check_interval_s):
                if stream is PULSE:
                    board.hear_pulse(message)
                elif stream in (REPLY, LATCH):
                    resender.hear(message)
                elif stream is VIEW:
                    view_fetcher.hear(message)
                else:
                    board.hear_status(message, saved=stream is RESULT)
            board.check_progress()


if __name__ == "__main__":
    run_node("console", main)
