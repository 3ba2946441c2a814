"""Runs subtasks on other stations and tools."""

import time
from contextlib import closing, suppress
from threading import Event
from typing import Protocol

import httpx
from pydantic import BaseModel, Field, ValidationError

from carryon.clients.station import Station, new_task_id
from carryon.config.rig import Endpoint, secret
from carryon.errors import CarryOnError
from carryon.messages.planning import Request, Subtask

CALL_TIMEOUT_S = 10.0
LOOK = "What do you see?"
CALLER = "another station"
"""The user's name and memory stay on this station."""


class EndpointResult(BaseModel):
    """What an endpoint reports."""

    objects: list[str] | None = Field(None, max_length=1000)
    text: str = Field("", max_length=4000)


class Runner(Protocol):
    def __call__(self, endpoint: Endpoint, subtask: Subtask, stop: Event) -> EndpointResult:
        """Blocks until the subtask has ended, or soon after `stop` is set. A failure raises."""


def run_over_http(endpoint: Endpoint, subtask: Subtask, stop: Event) -> EndpointResult:
    if endpoint.kind == "tool":
        return _call_tool(endpoint, subtask)
    request = Request(
        task_id=new_task_id(),
        text=subtask.instruction if subtask.target else LOOK,
        user=CALLER,
        mode="instruction" if subtask.target else "plan",
        target=subtask.target,
        destination=subtask.destination,
    )
    deadline = time.monotonic() + endpoint.timeout_s
    with closing(Station(endpoint.url, secret(endpoint.token_env), CALL_TIMEOUT_S)) as station:
        ended = False
        try:
            status = station.submit(request)
            while not (ended := status.ended):
                if stop.is_set() or time.monotonic() > deadline:
                    raise CarryOnError(
                        "Cancelled." if stop.is_set() else f"No result in {endpoint.timeout_s:g} s."
                    )
                status = station.status(request.task_id, len(status.events))
        except ValueError as error:
            raise CarryOnError(f"{endpoint.url} doesn't answer as a CarryOn station does.") from error
        finally:
            if not ended:  # Its arm must not go on with a task that nobody awaits.
                with suppress(CarryOnError, ValueError):
                    station.cancel(request.task_id)
    if status.state != "succeeded":
        raise CarryOnError(status.reason or status.state)
    return EndpointResult(objects=None if subtask.target else list(status.seen))


def _call_tool(endpoint: Endpoint, subtask: Subtask) -> EndpointResult:
    headers = {"Authorization": f"Bearer {secret(endpoint.token_env)}"} if endpoint.token_env else {}
    try:
        body = {"instruction": subtask.instruction}
        response = httpx.post(
            endpoint.url, json=body, headers=headers, timeout=endpoint.timeout_s, trust_env=False
        )
        finding = EndpointResult.model_validate_json(response.raise_for_status().content)
    except httpx.HTTPError as error:
        raise CarryOnError(f"{endpoint.url} failed: {str(error).partition(chr(10))[0]}") from error
    except ValidationError as error:
        raise CarryOnError(f"{endpoint.url} must answer with JSON that has 'objects' or 'text'.") from error
    if endpoint.place and finding.objects is None:
        raise CarryOnError(f"{endpoint.url} has a place, so it must answer with 'objects'.")
    return finding
