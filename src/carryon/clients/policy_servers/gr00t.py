"""GR00T's protocol, from N1.6 on: msgpack over ZeroMQ's request and reply, with nested, batched arrays."""

import io
from typing import Any
from urllib.parse import urlsplit

import msgpack
import numpy as np
import zmq
import zmq.asyncio

from carryon.clients.policy_servers.client import MAX_REPLY_BYTES, Client, Observation


class Gr00tClient(Client):
    SCHEMES = ("tcp",)
    PORT = 5555

    _socket: zmq.asyncio.Socket | None = None
    _as_npy = False
    """N1.6 sends arrays as .npy files, and later versions in msgpack-numpy's layout."""

    async def _exchange(self, observation: Observation) -> Any:
        if self._socket is None:
            await self._connect()
        images, states, prompt = observation
        history = self._preset.history
        nested = {
            "video": {key: _batched(rgb, history.images) for key, rgb in images.items()},
            "state": {key: _batched(state, history.states).astype("f4") for key, state in states.items()},
            "language": {key: [[text]] for key, text in prompt.items()},
        }
        actions, _ = await self._call(
            "get_action", observation=nested, options=self._preset.constants or None
        )
        return np.concatenate([actions[key][0] for key in self._preset.actions.keys], axis=1)

    async def _connect(self) -> None:
        self._socket = zmq.asyncio.Context.instance().socket(zmq.REQ)
        self._socket.maxmsgsize, self._socket.linger, self._socket.ipv6 = MAX_REPLY_BYTES, 0, "[" in self.url
        parts = urlsplit(self.url)
        self._socket.connect(f"tcp://{parts.netloc}" + ("" if parts.port else f":{self.PORT}"))
        configs = await self._call("get_modality_config")
        self._as_npy = "__ModalityConfig_class__" in configs["video"]
        self._check_modalities({name: config["as_json"] for name, config in configs.items()})
        await self._call("reset", options=None)

    def _check_modalities(self, wanted: dict[str, Any]) -> None:
        if isinstance(wanted["video"], str):
            raise self._failure("it is of GR00T N1.5 or older, whose observations are laid out otherwise.")
        preset = self._preset
        for modality, name, keys, steps in (
            ("video", "images", preset.images, preset.history.images),
            ("state", "states", preset.states, preset.history.states),
        ):
            if set(keys) != set(wanted[modality]["modality_keys"]):
                raise self._contradiction(name, wanted[modality]["modality_keys"])
            if list(steps or [0]) != wanted[modality]["delta_indices"]:
                raise self._contradiction(f"history.{name}", wanted[modality]["delta_indices"])
        if preset.prompt not in wanted["language"]["modality_keys"]:
            raise self._contradiction("prompt", wanted["language"]["modality_keys"])
        if not set(preset.actions.keys) <= set(wanted["action"]["modality_keys"]):
            raise self._contradiction("actions.keys", wanted["action"]["modality_keys"])

    async def _call(self, endpoint: str, **data: Any) -> Any:
        assert self._socket is not None
        request = {"endpoint": endpoint, "data": data, "api_token": self._api_key or None}
        await self._socket.send(msgpack.packb(request, default=self._pack_array))
        reply = msgpack.unpackb(await self._socket.recv(), object_hook=_unpack_array)
        if isinstance(reply, dict) and "error" in reply:
            raise self._failure(reply["error"])
        return reply

    async def _disconnect(self) -> None:
        if socket := self._socket:
            self._socket = None
            socket.close()

    def _pack_array(self, array: np.ndarray) -> dict[Any, Any]:
        if self._as_npy:
            np.save(file := io.BytesIO(), array)
            return {"__ndarray_class__": True, "as_npy": file.getvalue()}
        kind = {b"nd": True, b"type": array.dtype.str, b"kind": b""}
        return kind | {b"shape": array.shape, b"data": array.tobytes()}


def _batched(array: np.ndarray, history: tuple[int, ...]) -> np.ndarray:
    """With axes for the batch and for time."""
    return array[None] if history else array[None, None]


def _unpack_array(content: dict[Any, Any]) -> Any:
    """Both layouts can hold pickles, which these calls refuse."""
    if "__ndarray_class__" in content:
        return np.load(io.BytesIO(content["as_npy"]), allow_pickle=False)
    if content.get(b"nd"):
        return np.frombuffer(content[b"data"], content[b"type"]).reshape(content[b"shape"])
    return content
