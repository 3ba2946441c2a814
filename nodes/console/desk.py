"""What the groups of routes share."""

from dataclasses import dataclass, field

from fastapi import APIRouter, Depends

from carryon.graph.ports import Ports
from carryon.nodes.console.board import Board
from carryon.nodes.console.courier import Courier
from carryon.nodes.console.limits import Rates
from carryon.nodes.console.window import Window
from carryon.rig_config import Rig
from carryon.settings import Settings


@dataclass(frozen=True)
class Desk:
    settings: Settings
    rig: Rig
    names: tuple[str, ...]
    """Of the catalogue's objects."""
    ports: Ports
    board: Board
    courier: Courier
    window: Window
    rates: Rates = field(default_factory=Rates)

    def limited(self, tag: str) -> APIRouter:
        """For routes that count against the rates."""
        return APIRouter(tags=[tag], dependencies=[Depends(self.rates.count)])
