"""msgpack over a websocket, on which openpi, StarVLA and vla-eval all build."""

import re
from abc import abstractmethod
from typing import Any, ClassVar

import msgpack
import numpy as np
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from carryon.clients.policy_servers.client import MAX_REPLY_BYTES, Client, Observation

_TRACEBACK_FRAMES = re.compile(r"^(?:Traceback .*|\s.*)$", re.MULTILINE)


class SocketClient(Client):
    SCHEMES = "ws", "wss"
    ARRAY_KEYS: ClassVar[tuple[str, ...] | tuple[bytes, ...]]
    """Of an array's map: its marker, data, type and shape."""

    _socket: ClientConnection | None = None

    @abstractmethod
    async def _greet(self) -> None: ...

    @abstractmethod
    async def _ask(self, observation: Observation) -> Any: ...

    async def _exchange(self, observation: Observation) -> Any:
        try:
            if self._socket is None:
                self._socket = await connect(
                    self.url,
                    additional_headers=self._headers,
                    compression=None,
                    max_size=MAX_REPLY_BYTES,
                    max_queue=None,
                    open_timeout=None,
                    ping_interval=None,  # a server that is inferring answers no ping
                    proxy=None,
                )
                await self._greet()
            return await self._ask(observation)
        except WebSocketException as error:
            raise ConnectionError(str(error)) from error

    async def _disconnect(self) -> None:
        if socket := self._socket:
            self._socket = None
            socket.transport.abort()  # a closing handshake would wait for a server that hangs
            await socket.wait_closed()

    async def _send(self, message: dict[str, Any]) -> None:
        assert self._socket is not None
        await self._socket.send(msgpack.packb(message, default=self._pack_array))

    async def _receive(self) -> dict[Any, Any]:
        assert self._socket is not None
        if isinstance(frame := await self._socket.recv(), str):
            raise self._failure(_TRACEBACK_FRAMES.sub("", frame).strip() or frame)
        message = msgpack.unpackb(frame, object_hook=self._unpack_array, strict_map_key=False)
        if not isinstance(message, dict):
            raise TypeError("the reply is not a map")
        return message

    def _pack_array(self, array: np.ndarray) -> dict[Any, Any]:
        return dict(zip(self.ARRAY_KEYS, (True, array.tobytes(), array.dtype.str, array.shape), strict=True))

    def _unpack_array(self, content: dict[Any, Any]) -> Any:
        marker, data, dtype, shape = self.ARRAY_KEYS
        if marker not in content:
            return content
        return np.frombuffer(content[data], content[dtype]).reshape(content[shape])
