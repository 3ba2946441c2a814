"""Serves the API, by default on loopback, and says where."""

import contextlib
import ipaddress
import json
import os
import re
import secrets
import socket
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path

import uvicorn
from fastapi import FastAPI

from carryon.config.settings import Settings
from carryon.errors import CarryOnError

from .api.access import Access


def choose_token(settings: Settings) -> str:
    """A fixed one is no field of the settings, as those are recorded with each episode."""
    if settings.private or not (token := os.environ.get("CARRYON_CONSOLE_TOKEN")):
        return secrets.token_urlsafe()
    if not re.fullmatch(r"[A-Za-z0-9_-]{16,200}", token):
        raise CarryOnError("CARRYON_CONSOLE_TOKEN must be 16 to 200 letters, digits, '-' and '_'.")
    return token


def listen(settings: Settings) -> socket.socket:
    """A graph that serves one command stays on loopback, and leaves a fixed port to the one that is up."""
    host, port = ("127.0.0.1", 0) if settings.private else (settings.console_host, settings.console_port)
    try:
        # asyncio turns Nagle's delay off only on sockets that name their protocol.
        family, kind, protocol, _, address = socket.getaddrinfo(host, port, proto=socket.IPPROTO_TCP)[0]
        if ipaddress.ip_address(address[0]).is_unspecified:
            raise CarryOnError(f"CARRYON_CONSOLE_HOST must be one address of this machine, and not {host}.")
        listener = socket.socket(family, kind, protocol)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        listener.listen()
    except (OSError, UnicodeError) as error:
        raise CarryOnError(f"The console cannot listen at {host}, port {port}: {error}.") from error
    return listener


@contextlib.contextmanager
def serving(api: FastAPI, listener: socket.socket, token: str, settings: Settings) -> Iterator[None]:
    """The address file holds the token, so only its owner may read it."""
    host, port = listener.getsockname()[:2]
    host = f"[{host}]" if ":" in host else host
    guarded = Access(api, token, (host, settings.console_host, *settings.console_names.split(",")))
    # An idle connection must outlast the client's five seconds, or a call can meet it closing.
    config = uvicorn.Config(guarded, log_level="warning", ws="none", lifespan="off", timeout_keep_alive=60)
    threading.Thread(target=uvicorn.Server(config).run, args=([listener],), daemon=True).start()
    address_file = settings.address_file
    address_file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=address_file.parent, delete=False) as draft:
        json.dump({"url": f"http://{host}:{port}", "token": token}, draft)
    Path(draft.name).replace(address_file)
    try:
        yield
    finally:
        address_file.unlink(missing_ok=True)
