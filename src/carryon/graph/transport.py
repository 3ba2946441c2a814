"""Overrides some of the settings that dora gives zenoh, its transport."""

import json
import os
from typing import Any

from carryon.graph.locked_memory import can_share_memory

# dora drops a message if its link's queue stays full. By default that is two messages for one
# millisecond, which three sends in a row overrun on a busy machine.
_QUEUE = {"size": {"real_time": 16}, "congestion_control": {"drop": {"wait_before_drop": 20_000}}}
# dora puts large messages in shared memory itself. This second pool would cost 16 MB a node.
_SHARED_MEMORY = {"transport_optimization": {"enabled": False}}


def configure_transport(one_machine: bool) -> None:
    """For this process, before it connects."""
    overlay: dict[str, Any] = {
        "transport": {"link": {"tx": {"queue": _QUEUE}}, "shared_memory": _SHARED_MEMORY}
    }
    if one_machine:
        # There dora dials each link itself. Dialling rumoured peers too can deadlock: zenoh's issue 2581.
        overlay["scouting"] = {"gossip": {"autoconnect": {"peer": []}}}
        # A link that isn't up 0.5 s after the last node has loaded stays on dora's slow path.
        overlay["connect"] = {"retry": {"period_init_ms": 100, "period_max_ms": 100}}
    if "ZENOH_CONFIG" not in os.environ:  # dora refuses both at once, and ignores either in a dataflow
        file = os.memfd_create("zenoh")
        os.write(file, json.dumps(overlay).encode())
        os.environ.setdefault("DORA_ZENOH_CONFIG_OVERLAY", f"/proc/self/fd/{file}")
    if not can_share_memory():
        os.environ["DORA_ZERO_COPY_THRESHOLD"] = str(2**40)  # pictures are then copied
