"""The shields that the node can run, by name."""

from pkgutil import resolve_name
from typing import Protocol

from carryon.config.rig import Rig
from carryon.errors import CarryOnError, unknown_choice
from carryon.messages.control import Directive, Proposal, Release
from carryon.messages.perception import Masks
from carryon.messages.rig import Frames, State

VARIANTS = {
    "full": "carryon.nodes.shield.shield:FullShield",
    "prefix": "carryon.nodes.shield.baselines:PrefixShield",
    "none": "carryon.nodes.shield.baselines:Unshielded",
}


class ShieldVariant(Protocol):
    def step(
        self,
        frames: Frames | None,
        masks: Masks | None,
        state: State,
        directive: Directive,
        proposal: Proposal | None,
    ) -> Release:
        """Called every step, idle or not, with the newest message of each kind."""


def make_shield(name: str = "full", rig: Rig | None = None, shadow: bool = False) -> ShieldVariant:
    """A new shield for one trial, with its kernels compiled. `name` may also be `module:Class`."""
    if name not in VARIANTS and ":" not in name:
        raise CarryOnError(unknown_choice("shield", name, VARIANTS))
    try:
        kind = resolve_name(VARIANTS.get(name, name))
    except (ImportError, AttributeError, ValueError) as error:
        raise CarryOnError(f"Cannot load the shield {name!r}: {error}") from error
    shield: ShieldVariant = kind(rig, shadow)
    return shield
