"""openpi's protocol: the server greets with its metadata, and answers a flat map with `actions`."""

from typing import Any

from carryon.clients.policy_servers.client import Observation
from carryon.clients.policy_servers.socket_client import SocketClient


class OpenPiClient(SocketClient):
    PORT = 8000
    ARRAY_KEYS = b"__ndarray__", b"data", b"dtype", b"shape"

    async def _greet(self) -> None:
        await self._receive()

    async def _ask(self, observation: Observation) -> Any:
        images, states, prompt = observation
        await self._send({**images, **states, **prompt, **self._preset.constants})
        return (await self._receive())["actions"]
