"""What the groups of routes share."""

from dataclasses import dataclass, field

from fastapi import APIRouter, Depends

from carryon.config.rig import Rig
from carryon.config.settings import Settings
from carryon.graph.ports import Ports

from ..resender import Resender
from ..task_board import TaskBoard
from ..view_fetcher import ViewFetcher
from .limits import Rates


@dataclass(frozen=True)
class ApiContext:
    settings: Settings
    rig: Rig
    names: tuple[str, ...]
    """Of the catalogue's objects."""
    ports: Ports
    board: TaskBoard
    resender: Resender
    view_fetcher: ViewFetcher
    rates: Rates = field(default_factory=Rates)

    def limited(self, tag: str) -> APIRouter:
        """For routes that count against the rates."""
        return APIRouter(tags=[tag], dependencies=[Depends(self.rates.count)])
