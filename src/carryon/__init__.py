"""CarryOn: a harness round a frozen vision-language-action policy."""

from importlib import import_module
from typing import Any

__all__ = ["Camera", "Shield"]


def __getattr__(name: str) -> Any:
    # Loaded on first use: every process of the graph imports this package, and few need numba.
    if name in __all__:
        return getattr(import_module("carryon.nodes.shield.standalone"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
