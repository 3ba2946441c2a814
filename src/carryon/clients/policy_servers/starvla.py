"""StarVLA's protocol: openpi's greeting and arrays, round a batch of examples."""

from typing import Any

from carryon.clients.policy_servers.client import Observation
from carryon.clients.policy_servers.openpi import OpenPiClient
from carryon.errors import CarryOnError


class StarVlaClient(OpenPiClient):
    PORT = 10093

    async def _ask(self, observation: Observation) -> Any:
        states = {key: values[None] for key, values in observation.states.items()}  # a history of one
        example = {"image": list(observation.images.values()), **states, **observation.prompt}
        await self._send({"examples": [example], **self._preset.constants})
        reply = await self._receive()
        if not reply["ok"]:
            raise self._failure(reply["error"]["message"])
        if "actions" not in reply["data"] and "normalized_actions" in reply["data"]:
            raise CarryOnError(
                f"{self._name} returns normalised actions, which have no unit. "
                "Update StarVLA: its newer server undoes the normalisation."
            )
        (chunk,) = reply["data"]["actions"]
        return chunk
