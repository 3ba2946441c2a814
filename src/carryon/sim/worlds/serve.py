"""Serves one world to the process that started it: `python -m worlds.serve DESCRIPTOR`."""

import sys
import traceback
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any

from .interface import WorldError
from .session import Session


def serve(connection: Any) -> None:
    """The first call names the world's class. Each later one is a method of `Session` with its arguments."""
    session = None
    while True:
        name, arguments = connection.recv()
        try:
            if session is None:
                module, kind = name.split(":")
                session, answer = (
                    Session(getattr(import_module(f".{module}", __package__), kind)(*arguments)),
                    None,
                )
            else:
                answer = getattr(session, name)(*arguments)
            connection.send(("", answer))
        except WorldError as error:
            connection.send((str(error), None))
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            connection.send(
                (f"The world raised {error!r:.300}, at line {place.lineno} of {place.filename}.", None)
            )


if __name__ == "__main__":
    serve(Connection(int(sys.argv[1])))
