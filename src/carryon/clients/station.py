"""The client of a running graph's HTTP API."""

import dataclasses
import json
import secrets
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import quote

import httpx
from pydantic import TypeAdapter

from carryon.errors import CarryOnError
from carryon.messages.control import ArmCommand
from carryon.messages.planning import Request
from carryon.messages.tasks import Command, Event, Reply, Status
from carryon.messages.view import Meddle

_STATUS = TypeAdapter(Status)
_TRIES, _BACK_OFF_S = 100, 0.05
"""For a call that is refused as one too many, and so has done nothing."""


class StationLostError(CarryOnError):
    """The graph isn't running, or no longer answers."""


def new_task_id() -> str:
    """Unique, and sorts by time."""
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}"


def _route(task_id: str) -> str:
    return f"/tasks/{quote(task_id, safe='')}"


class Station:
    """One graph, and so one arm."""

    def __init__(self, url: str, token: str, timeout_s: float = 60.0) -> None:
        self.url = url
        self.page_url = f"{url}/#token={quote(token, safe='')}"
        """The operator's page. A browser never sends the part after `#`."""
        # A proxy from the environment would be handed the token.
        self._http = httpx.Client(
            base_url=url,
            headers={"Authorization": f"Bearer {token}", "Content-Type": "application/json"},
            timeout=timeout_s,
            trust_env=False,
        )

    @classmethod
    def from_address_file(cls, path: Path) -> "Station":
        """The graph that left its address there, if it still answers."""
        try:
            address = json.loads(path.read_bytes())
            station = cls(address["url"], address["token"])
            station.check()
        except (FileNotFoundError, CarryOnError) as error:
            raise StationLostError(
                "No graph is running yet. `carryon up` starts one, and says when it is."
            ) from error
        return station

    def close(self) -> None:
        self._http.close()

    def check(self) -> None:
        """Raises unless the graph answers."""
        self._call("GET", "/health")

    def submit(self, request: Request) -> Status:
        """Starts a task. An id that the graph has seen returns that task and starts nothing."""
        return _STATUS.validate_python(self._call("POST", "/tasks", dataclasses.asdict(request)))

    def status(self, task_id: str, known_events: int | None = None) -> Status:
        """With `known_events`, waits up to a second for more events than that, or for the end."""
        query = {} if known_events is None else {"known_events": known_events}
        return _STATUS.validate_python(self._call("GET", _route(task_id), query=query))

    def latest(self) -> Status:
        """The open task, or else the last one."""
        return _STATUS.validate_python(self._call("GET", "/latest"))

    def command(self, command: Command) -> Reply:
        return Reply(**self._call("POST", f"{_route(command.task_id)}/commands", dataclasses.asdict(command)))

    def cancel(self, task_id: str) -> Reply:
        return self.command(Command(kind="cancel", task_id=task_id))

    def stop(self, operator: str = "") -> Reply:
        return Reply(**self._call("POST", "/stop", {"operator": operator}))

    def unlatch(self, operator: str) -> Reply:
        return Reply(**self._call("POST", "/unlatch", {"operator": operator}))

    def operate(self, command: ArmCommand) -> Reply:
        """Arms or disarms a real arm, or clears its reflex."""
        return Reply(**self._call("POST", "/arm", dataclasses.asdict(command)))

    def serve(self, request: Request, on_event: Callable[[Event], None] = lambda event: None) -> Status:
        """Starts a task and follows it to its end."""
        self.submit(request)
        return self.follow(request.task_id, on_event)

    def follow(self, task_id: str, on_event: Callable[[Event], None] = lambda event: None) -> Status:
        told = 0
        while True:
            status = self.status(task_id, told)
            for event in status.events[told:]:
                on_event(event)
            told = len(status.events)
            if status.ended:
                return status

    def reset(self, world: str, seed: int) -> None:
        """Replaces the simulated world by one given as JSON."""
        self._call("POST", "/simulation/reset", {"world": json.loads(world), "seed": seed})

    def meddle(self, order: Meddle) -> Reply:
        return Reply(**self._call("POST", "/simulation/meddle", dataclasses.asdict(order)))

    def view(self) -> dict[str, Any] | None:
        """The arm, the pictures, the paths and the obstacles of the next step, if the shield answers."""
        scene: dict[str, Any] | None = self._call("GET", "/view")["scene"]
        return scene

    def _call(self, method: str, path: str, body: Any = None, query: dict[str, int] | None = None) -> Any:
        content = None if body is None else json.dumps(body)
        try:
            for _ in range(_TRIES):
                response = self._http.request(method, path, content=content, params=query)
                if response.status_code != httpx.codes.TOO_MANY_REQUESTS:
                    break
                time.sleep(_BACK_OFF_S)
        except httpx.TransportError as error:
            raise StationLostError(f"The graph at {self.url} doesn't answer: {error}") from error
        if response.is_error:
            is_json = response.headers.get("content-type") == "application/json"
            detail = str(response.json().get("detail")) if is_json else response.text
            raise (StationLostError if response.is_server_error else CarryOnError)(detail)
        return response.json()
