"""Serves the API on loopback, and says where."""

import contextlib
import json
import socket
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path

import uvicorn
from fastapi import FastAPI


@contextlib.contextmanager
def serving(api: FastAPI, token: str, address_file: Path) -> Iterator[None]:
    """The address file holds the token, so only its owner may read it."""
    # asyncio turns Nagle's delay off only on sockets that name their protocol.
    listener = socket.socket(proto=socket.IPPROTO_TCP)
    listener.bind(("127.0.0.1", 0))
    listener.listen()
    # An idle connection must outlast the client's five seconds, or a call can meet it closing.
    server = uvicorn.Server(uvicorn.Config(api, log_level="warning", ws="none", timeout_keep_alive=60))
    threading.Thread(target=server.run, args=([listener],), daemon=True).start()
    address_file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=address_file.parent, delete=False) as draft:
        json.dump({"url": f"http://127.0.0.1:{listener.getsockname()[1]}", "token": token}, draft)
    Path(draft.name).replace(address_file)
    try:
        yield
    finally:
        address_file.unlink(missing_ok=True)
