"""vla-eval's protocol: numbered frames, in episodes. Its servers hand a chunk out one action a reply."""

from typing import Any

import numpy as np

from carryon.clients.policy_servers.client import Observation
from carryon.clients.policy_servers.socket_client import SocketClient

_VERSION = 1
_HIGHER_CLOSES = {"binary_close_positive": True, "binary_close_01": True, "binary_close_negative": False}


class VlaEvalClient(SocketClient):
    PORT = 8000
    ARRAY_KEYS = "__ndarray__", "data", "dtype", "shape"

    _number = 0
    _in_episode = False

    async def _greet(self) -> None:
        self._in_episode = False
        hello = await self._answer_to(await self._post("hello", {"protocol_version": _VERSION}))
        if hello["protocol_version"] != _VERSION:
            raise self._failure(f"it speaks version {hello['protocol_version']}, not {_VERSION}.")
        self._check_declared_actions(hello)

    def _check_declared_actions(self, hello: dict[str, Any]) -> None:
        actions, declared = self._preset.actions, dict(hello.get("action_spec", {}))
        formats = {part: spec["format"] for part, spec in declared.items()}
        higher_closes = actions.gripper.closed > actions.gripper.open
        # X-VLA declares deltas, and then asks the benchmark for absolute control.
        absolute = dict(hello.get("observation_params", {})).get("absolute_action")
        position = "absolute_xyz" if absolute else formats.get("position")
        if _HIGHER_CLOSES.get(formats.get("gripper", ""), higher_closes) != higher_closes:
            key, said = "gripper", formats["gripper"]
        elif position == ("delta_xyz" if actions.mode == "absolute" else "absolute_xyz"):
            key, said = "mode", position
        else:
            return
        raise self._contradiction(f"actions.{key}", said)

    async def _ask(self, observation: Observation) -> Any:
        images, states, prompt = observation
        if not (self._in_episode and self._preset.stateful):
            # This empties the server's buffer, which would else go on with the rest of an old chunk.
            if self._in_episode:
                await self._post("episode_end", {})
            await self._post("episode_start", {"task": {"name": next(iter(prompt.values()))}})
            self._in_episode = True
        payload = {"images": images, **states, **prompt, **self._preset.constants}
        first = (await self._answer_to(await self._post("observation", payload)))["actions"]
        if np.ndim(first) != 1:
            return first  # a server without a `chunk_size` sends the chunk whole
        # All are sent before any is read, so the rest of the chunk costs one round trip.
        numbers = [await self._post("observation", payload) for _ in range(self._preset.replies - 1)]
        return [first, *[(await self._answer_to(number))["actions"] for number in numbers]]

    async def _post(self, kind: str, payload: dict[str, Any]) -> int:
        self._number += 1
        # The protocol demands a timestamp, and its servers never read it.
        await self._send({"type": kind, "payload": payload, "seq": self._number, "timestamp": 0.0})
        return self._number

    async def _answer_to(self, number: int) -> dict[str, Any]:
        while True:
            frame = await self._receive()
            if frame["type"] == "error":
                raise self._failure(frame["payload"]["error"])
            if frame["seq"] == number:
                return dict(frame["payload"])
