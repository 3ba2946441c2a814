"""A policy behind a server, as a preset describes it."""

import contextlib
from collections.abc import Callable, Mapping
from pkgutil import resolve_name
from typing import Any

from carryon.clients.policy_servers.client import Client, Observation
from carryon.config.preset import Preset
from carryon.errors import CarryOnError
from carryon.messages.rig import Frames, State
from carryon.robot.model import MAX_WIDTH

from ..chunks import Chunk
from .actions import to_chunk
from .history import History
from .observations import observe

_CLIENTS = {
    "openpi": "openpi:OpenPiClient",
    "starvla": "starvla:StarVlaClient",
    "openvla-oft": "openvla_oft:OpenVlaOftClient",
    "vla-eval": "vla_eval:VlaEvalClient",
    "gr00t": "gr00t:Gr00tClient",
    "lerobot": "lerobot:LeRobotClient",
}
"""By name, so that only the chosen transport is loaded."""


class ServedPolicy:
    def __init__(
        self,
        preset: Preset,
        url: str | None,
        timeout_s: float,
        api_key: str = "",
        max_width: float = MAX_WIDTH,
    ) -> None:
        """`max_width` is how far the gripper opens."""
        self.preset, self.timeout_s, self._max_width = preset, timeout_s, max_width
        kind = resolve_name(f"carryon.clients.policy_servers.{_CLIENTS[preset.protocol]}")
        self.client: Client = kind(preset, url, api_key)
        self._instruction, self._history = "", History(preset)
        self.own_quantities: Callable[[], Mapping[str, Any]] = dict
        """Those that a simulated benchmark gives itself, in place of what the preset's `frame` would."""

    @property
    def has_history(self) -> bool:
        return self._history.span_s > 0

    def reset(self, instruction: str) -> None:
        """A new connection is a new episode to the server, which may also have closed the idle one."""
        self.client.disconnect()
        self._history.restart()
        self._instruction = instruction

    def watch(self, frames: Frames, state: State) -> None:
        """Keeps this step for the history. It may run beside `act`."""
        if self.has_history:
            with contextlib.suppress(CarryOnError):  # `act` reports it
                self._history.add(self._observe("", frames, state), state)

    def act(self, frames: Frames, state: State) -> Chunk:
        return to_chunk(self.preset, self.reply(frames, state), state)

    def reply(self, frames: Frames, state: State) -> Any:
        """The server's own numbers."""
        now = self._observe(self._instruction, frames, state)
        return self.client.infer(self._history.stacked(now, state), self.timeout_s)

    def _observe(self, instruction: str, frames: Frames, state: State) -> Observation:
        return observe(self.preset, instruction, frames, state, self._max_width, self.own_quantities())
