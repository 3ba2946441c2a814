"""The routes that show the rig."""

import asyncio
from dataclasses import dataclass

from fastapi import APIRouter, Response
from pydantic import TypeAdapter

from carryon.messages.tasks import Status
from carryon.nodes.console.desk import Desk
from carryon.nodes.console.drawing import Scene, draw
from carryon.rig_config.workspace import Zone


@dataclass(frozen=True)
class Setup:
    objects: tuple[str, ...]
    real: bool
    shadow: bool
    lockstep: bool
    shield: str
    keep_out: tuple[Zone, ...]
    guard_zones: tuple[Zone, ...]


@dataclass(frozen=True)
class Overview:
    revision: int
    task: Status | None
    scene: Scene | None


_OVERVIEW = TypeAdapter(Overview)


def view_routes(desk: Desk) -> APIRouter:
    routes, settings, rig = desk.limited("Watching"), desk.settings, desk.rig
    coming: asyncio.Future[Scene | None] | None = None

    def next_scene() -> Scene | None:
        if (view := desk.window.fetch()) is None:
            return None
        # While the lock-step clock stands still, only the arm's reply tells of a stop.
        return draw(view, desk.board.latched if settings.lockstep else view.state.stopped)

    @routes.get("/rig")
    async def setup() -> Setup:
        """How this graph is set up."""
        return Setup(
            objects=desk.names,
            real=rig.arm.real,
            shadow=settings.shadow,
            lockstep=settings.lockstep,
            shield=settings.shield,
            keep_out=rig.keep_out,
            guard_zones=rig.guard_zones,
        )

    @routes.get("/view", response_model=Overview)
    async def view(known_revision: int | None = None) -> Response:
        """Waits for the next pictures, and gives them with the arm, the paths and the obstacles.

        `scene` is null if the shield doesn't answer in half a second. `task` is the latest task's status,
        and is null if there is none, or if `revision` is still `known_revision`.
        """
        nonlocal coming
        if coming is None or coming.done():
            coming = asyncio.ensure_future(asyncio.to_thread(next_scene))
        scene = await asyncio.shield(coming)
        revision = desk.board.revision  # read first: a newer status is then merely sent twice
        overview = Overview(revision, None if revision == known_revision else desk.board.latest, scene)
        return Response(_OVERVIEW.dump_json(overview), media_type="application/json")

    return routes
