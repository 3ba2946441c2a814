"""CarryOn: a harness round a frozen vision-language-action policy."""

import os
from importlib import import_module
from typing import Any

__all__ = ["Camera", "Shield", "delta_between", "poses_from_deltas"]
_HOMES = {
    "Camera": "nodes.shield.standalone",
    "Shield": "nodes.shield.standalone",
    "ShieldWrapper": "nodes.shield.gym_wrapper",
    "delta_between": "robot.deltas",
    "poses_from_deltas": "robot.deltas",
}

# Both libraries report to their makers by default, and read these when they are first imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


def __getattr__(name: str) -> Any:
    # Loaded on first use: every process of the graph imports this package, and few need numba.
    if name in _HOMES:
        return getattr(import_module(f"carryon.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
