"""The HTTP API, which the page, the command line and other stations use."""

from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from carryon.errors import CarryOnError

from ..task_board import BusyError
from .context import ApiContext
from .simulation import simulation_routes
from .steering import steering_routes
from .tasks import task_routes

PAGE = Path(__file__).parents[1] / "page"


def make_api(context: ApiContext) -> FastAPI:
    api = FastAPI(
        title="CarryOn",
        version=version("carryon-dora"),
        docs_url=None,  # FastAPI's own pages load scripts from outside
        redoc_url=None,
    )

    @api.get("/health", tags=["Tasks"])
    async def health() -> None:
        """Succeeds once the graph runs."""
        if not context.board.running:
            raise HTTPException(503, "The graph is starting.")

    for routes in (task_routes, steering_routes, simulation_routes):
        api.include_router(routes(context))
    if not context.settings.private:
        _add_page(api, context)

    @api.exception_handler(CarryOnError)
    async def explain(_: Request, error: CarryOnError) -> Response:
        return _problem(str(error), 409 if isinstance(error, BusyError) else 400)

    @api.exception_handler(RequestValidationError)
    async def name_the_fields(_: Request, error: RequestValidationError) -> Response:
        """FastAPI's own answer repeats the input, which may be huge, or no valid JSON."""
        problems = [f"{'.'.join(map(str, e['loc']))}: {e['msg']}"[:300] for e in error.errors()[:5]]
        return _problem("; ".join(problems), 422)

    return api


def _problem(detail: str, code: int) -> Response:
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, code)


def _add_page(api: FastAPI, context: ApiContext) -> None:
    """A graph that serves one command starts sooner without all this."""
    from .documentation import document
    from .history import history_routes
    from .memory import memory_routes
    from .pictures import picture_routes
    from .skills import skill_routes
    from .views import view_routes

    for routes in (picture_routes, view_routes, history_routes, memory_routes, skill_routes):
        api.include_router(routes(context))
    document(api)
    api.mount("/page", StaticFiles(directory=PAGE))
    api.get("/", include_in_schema=False)(lambda: FileResponse(PAGE / "index.html"))
    api.get("/docs", include_in_schema=False)(lambda: FileResponse(PAGE / "reference.html"))
