"""The routes that show the rig."""

import asyncio
from dataclasses import dataclass

from fastapi import APIRouter, Response
from pydantic import TypeAdapter

from carryon.clients.pictures import MAX_BYTES, MAX_PICTURES
from carryon.config.workspace import Zone
from carryon.messages.tasks import Status

from ..drawing import Scene, draw
from .context import ApiContext


@dataclass(frozen=True)
class Setup:
    objects: tuple[str, ...]
    real: bool
    shadow: bool
    lockstep: bool
    shield: str
    keep_out: tuple[Zone, ...]
    guard_zones: tuple[Zone, ...]
    max_pictures: int
    max_picture_bytes: int


@dataclass(frozen=True)
class Overview:
    revision: int
    task: Status | None
    scene: Scene | None


_OVERVIEW = TypeAdapter(Overview)


def view_routes(context: ApiContext) -> APIRouter:
    routes, settings, rig = context.limited("Watching"), context.settings, context.rig
    coming: asyncio.Future[Scene | None] | None = None

    def next_scene() -> Scene | None:
        if (view := context.view_fetcher.fetch()) is None:
            return None
        # While the lock-step clock stands still, only the arm's reply tells of a stop.
        return draw(view, context.board.latched if settings.lockstep else view.state.stopped)

    @routes.get("/rig")
    async def setup() -> Setup:
        """How this graph is set up."""
        return Setup(
            objects=context.names,
            real=rig.arm.real,
            shadow=settings.shadow,
            lockstep=settings.lockstep,
            shield=settings.shield,
            keep_out=rig.keep_out,
            guard_zones=rig.guard_zones,
            max_pictures=MAX_PICTURES,
            max_picture_bytes=MAX_BYTES,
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
        revision = context.board.revision  # read first: a newer status is then merely sent twice
        overview = Overview(revision, None if revision == known_revision else context.board.latest, scene)
        return Response(_OVERVIEW.dump_json(overview), media_type="application/json")

    return routes
