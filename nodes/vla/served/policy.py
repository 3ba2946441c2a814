"""A policy behind a server, as a preset describes it."""

from carryon.clients.policy_servers.client import Client
from carryon.clients.policy_servers.openpi import OpenPiClient
from carryon.clients.policy_servers.openvla_oft import OpenVlaOftClient
from carryon.clients.policy_servers.starvla import StarVlaClient
from carryon.clients.policy_servers.vla_eval import VlaEvalClient
from carryon.config.preset import Preset
from carryon.messages.rig import Frames, State

from ..chunks import Chunk
from .actions import to_chunk
from .observations import observe

_CLIENTS: dict[str, type[Client]] = {
    "openpi": OpenPiClient,
    "starvla": StarVlaClient,
    "openvla-oft": OpenVlaOftClient,
    "vla-eval": VlaEvalClient,
}


class ServedPolicy:
    def __init__(self, preset: Preset, url: str | None, timeout_s: float, api_key: str = "") -> None:
        self.preset, self.timeout_s = preset, timeout_s
        self.client = _CLIENTS[preset.protocol](preset, url, api_key)
        self._instruction = ""

    def reset(self, instruction: str) -> None:
        """A new connection is a new episode to the server, which may also have closed the idle one."""
        self.client.disconnect()
        self._instruction = instruction

    def act(self, frames: Frames, state: State) -> Chunk:
        observation = observe(self.preset, self._instruction, frames, state)
        return to_chunk(self.preset, self.client.infer(observation, self.timeout_s), state)
