"""LeRobot 0.7's protocol: msgpack envelopes over Zenoh, in a session that one client holds at a time."""

import asyncio
import contextlib
import json
import math
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

import msgpack
import numpy as np

from carryon.clients.policy_servers.client import Client, Observation
from carryon.errors import CarryOnError

try:
    import zenoh
except ImportError as error:
    raise CarryOnError('LeRobot\'s policy server needs an extra: pip install ".[lerobot]"') from error

_DEPLOYMENTS = "lerobot/inference/v1/deployments"
_MARKER = "__lerobot_type__"
_QUERY_TIMEOUT_S = 600.0
"""Beyond any deadline of `infer`, which is the one that counts."""
_CLOSE_TIMEOUT_S, _RETRY_S = 1.0, 0.1


class LeRobotClient(Client):
    """The URL's path names the deployment. Without one, the server must have only one."""

    SCHEMES = ("tcp",)
    PORT = 7447

    _zenoh: zenoh.Session | None = None
    _instance_id = _session_id = _session_key = ""
    _sequence = 0

    async def _exchange(self, observation: Observation) -> Any:
        try:
            if self._zenoh is None:
                await self._connect(observation)
            return await self._ask(observation)
        except zenoh.ZError as error:
            raise ConnectionError(str(error).partition(" at /")[0]) from error  # less Rust's source line

    async def _connect(self, observation: Observation) -> None:
        parts, config = urlsplit(self.url), zenoh.Config()
        settings = {
            "mode": "client",
            "connect/endpoints": [f"tcp/{parts.netloc}" + ("" if parts.port else f":{self.PORT}")],
            "scouting/multicast/enabled": False,
            "transport/shared_memory/enabled": False,
        }
        for key, value in settings.items():
            config.insert_json5(key, json.dumps(value))
        self._zenoh = await asyncio.to_thread(zenoh.open, config)
        replies = await self._query(f"{_DEPLOYMENTS}/{parts.path.strip('/') or '*'}/describe", "describe", {})
        if len(replies) > 1:
            names = ", ".join(sorted(reply["body"]["deployment"] for reply in replies))
            raise self._failure(f"several deployments answer ({names}). End the URL with /NAME.")
        self._deployment = self._body(replies[0])
        self._check_capabilities(observation)
        await self._open_session()

    def _check_capabilities(self, observation: Observation) -> None:
        offered, given = self._deployment["capabilities"], observation.images | observation.states
        shapes = {feature["name"]: tuple(feature["shape"]) for feature in offered["features"]}
        if shapes != {key: array.shape for key, array in given.items()}:
            raise self._contradiction("images and states", shapes)
        if not math.isclose(
            rate := 1 / offered["action_interval"], self._preset.actions.rate_hz, rel_tol=1e-3
        ):
            raise self._contradiction("actions.rate_hz", f"{rate:g}")

    async def _open_session(self) -> None:
        assert self._zenoh is not None
        deployment, self._instance_id = self._deployment, self._deployment["instance_id"]
        instance = f"{_DEPLOYMENTS}/{deployment['deployment']}/instances/{self._instance_id}"
        terms = {
            key: deployment["capabilities"][key] for key in ("features", "action_feature", "action_interval")
        }
        terms |= {"semantics": deployment["semantics"], "mode": "chunk", "encoding": "raw"}
        while _is_releasing((reply := (await self._query(f"{instance}/open", "open", terms))[0])["body"]):
            await asyncio.sleep(_RETRY_S)
        self._body(reply)
        self._session_id = reply["session_id"]
        self._session_key = key = f"{instance}/sessions/{self._session_id}"
        self._replies: asyncio.Queue[bytes] = asyncio.Queue()
        replies = self._replies

        def hear(sample: zenoh.Sample) -> None:
            self._loop.call_soon_threadsafe(replies.put_nowait, sample.payload.to_bytes())

        # The server waits for both subscribers, and drops a session whose token is gone.
        for topic in ("act", "language/result"):
            self._zenoh.declare_subscriber(f"{key}/{topic}", hear)
        self._token = self._zenoh.liveliness().declare_token(f"{key}/alive")
        self._body((await self._query(f"{key}/control", "control", {"operation": "reset"}))[0])

    async def _ask(self, observation: Observation) -> Any:
        assert self._zenoh is not None
        given, self._sequence = observation.images | observation.states, self._sequence + 1
        features = self._deployment["capabilities"]["features"]
        body = {
            "sequence": self._sequence,
            "artifact_identity": self._deployment["artifact_identity"],
            "observation_id": str(self._sequence),
            "capture_time": 0.0,  # the server only echoes it
            "task": next(iter(observation.prompt.values())),
            "task_version": 0,
            "features": {f["name"]: given[f["name"]].astype(f["dtype"], copy=False) for f in features},
            "delay": 0,
        }
        # By default Zenoh drops a large message on a slow link.
        envelope, block = self._envelope("observation", body), zenoh.CongestionControl.BLOCK
        await asyncio.to_thread(
            self._zenoh.put, f"{self._session_key}/obs", envelope, congestion_control=block
        )
        return self._body(_unpack(await self._replies.get()))["canonical_actions"]

    async def _query(
        self, key: str, kind: str, body: dict[str, Any], timeout_s: float = _QUERY_TIMEOUT_S
    ) -> Any:
        assert self._zenoh is not None
        every = zenoh.ConsolidationMode.NONE
        pending = self._zenoh.get(
            key,
            payload=self._envelope(kind, body),
            timeout=timeout_s,
            consolidation=every,
            target=zenoh.QueryTarget.ALL,
        )
        replies = await asyncio.to_thread(
            lambda: [reply.ok.payload.to_bytes() for reply in pending if reply.ok]
        )
        if not replies:
            raise ConnectionError(f"nothing serves {key}")
        return [_unpack(reply) for reply in replies]

    def _envelope(self, kind: str, body: dict[str, Any]) -> bytes:
        identity = {
            "instance_id": self._instance_id,
            "session_id": self._session_id,
            "request_id": uuid4().hex,
        }
        message = {"version": 1, "message_type": kind, "generation": 0, "body": body} | identity
        return bytes(msgpack.packb(message, default=_pack_array))

    def _body(self, reply: dict[str, Any]) -> Any:
        if reply["message_type"] == "error":
            raise self._failure(reply["body"]["message"])
        return reply["body"]

    async def _disconnect(self) -> None:
        if (session := self._zenoh) is None:
            return
        with contextlib.suppress(OSError, ValueError, zenoh.ZError):
            if self._session_id:  # or else the server would keep it for its idle time-out
                await self._query(
                    f"{self._session_key}/control", "control", {"operation": "close"}, _CLOSE_TIMEOUT_S
                )
        self._zenoh, self._instance_id, self._session_id = None, "", ""
        with contextlib.suppress(zenoh.ZError):
            await asyncio.to_thread(session.close)


def _is_releasing(body: dict[str, Any]) -> bool:
    """The last client has left, and the server will soon take another."""
    return body.get("code") == "busy" and body.get("details", {}).get("admission_blocker") != "active_session"


def _pack_array(array: np.ndarray) -> dict[str, Any]:
    layout = {"dtype": array.dtype.name, "shape": array.shape, "endianness": "little"}
    return {_MARKER: "tensor", "data": array.tobytes()} | layout


def _unpack(payload: bytes) -> Any:
    def array(content: dict[str, Any]) -> Any:
        if _MARKER not in content:
            return content
        return np.frombuffer(content["data"], content["dtype"]).reshape(content["shape"])

    return msgpack.unpackb(payload, object_hook=array)
