"""Objects that live in processes of their own, reached through a Unix socket in a private folder."""

import contextlib
import multiprocessing
from collections.abc import Iterator
from multiprocessing.managers import BaseManager
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import psutil

_KEY = b"carryon"
_served: list[Any] = []


class _Manager(BaseManager):
    pass


def _the_object() -> Any:
    return _served[0]


def _create(class_name: str) -> None:
    _served.append(resolve_name(class_name)())


_Manager.register("the_object", _the_object)


@contextlib.contextmanager
def serving(class_name: str, socket: Path) -> Iterator[psutil.Process]:
    """Serves one instance of `module:Class`, and gives the server's process."""
    socket.unlink(missing_ok=True)
    manager: Any = _Manager(str(socket), _KEY, ctx=multiprocessing.get_context("spawn"))
    manager.start(_create, (class_name,))
    with manager:
        yield psutil.Process(manager._process.pid)


def connect(socket: Path) -> Any:
    manager: Any = _Manager(str(socket), _KEY)
    manager.connect()
    return manager.the_object()
