"""Maps a ROS 2 action's goal, feedback, cancel and result onto a task's lifecycle."""

import contextlib
import time
from dataclasses import asdict, dataclass, field
from typing import Any
from uuid import UUID

import pyarrow as pa

from carryon.clients.station import Station, StationLostError
from carryon.errors import CarryOnError
from carryon.messages.planning import Request
from carryon.messages.tasks import Status

from .bridge import Bridge, stamp

_STATUS_CODES = {"executing": 2, "canceling": 3, "succeeded": 4, "canceled": 5, "aborted": 6}
"""Of action_msgs/GoalStatus."""
_WAIT_S = 0.001
_RESULT_KEPT_S = 60.0


@dataclass
class _Goal:
    task_id: str
    accepted: dict[str, Any] = field(default_factory=stamp)
    status: str = "executing"
    result: dict[str, Any] | None = None
    expires: float = float("inf")


class TaskServer:
    """The bridge accepts every goal, so one that the graph refuses ends at once as aborted."""

    def __init__(self, bridge: Bridge, station: Station) -> None:
        name = f"{bridge.namespace}/task"
        self._station, self._goals = station, dict[str, _Goal]()
        self._server = bridge.action_server(name, "carryon_interfaces/Task")
        # ROS 2's clients count a server as ready only if its status is transient-local. The bridge gives
        # all of an action's channels one QoS, and its services must be volatile, so this publishes it again.
        self._publish = bridge.publisher(
            f"{name}/_action/status", "action_msgs/GoalStatusArray", latched=True
        )

    def poll(self) -> None:
        before = {uuid: goal.status for uuid, goal in self._goals.items()}
        if taken := self._server.take_goal(_WAIT_S):
            self._start(taken[0], taken[1][0].as_py())
        for uuid in self._server.take_cancel(_WAIT_S) or ():
            if (goal := self._goals.get(uuid)) and not goal.result:
                goal.status = "canceling"
                self._station.cancel(goal.task_id)
        for uuid, goal in self._goals.items():
            if not goal.result:
                self._follow(uuid, goal)
        if any(goal.status != before.get(uuid) for uuid, goal in self._goals.items()):
            self._publish({"status_list": [_goal_status(uuid, goal) for uuid, goal in self._goals.items()]})
        for uuid, goal in list(self._goals.items()):
            if goal.result and (self._delivered(uuid, goal) or time.monotonic() > goal.expires):
                del self._goals[uuid]

    def _start(self, uuid: str, wish: dict[str, Any]) -> None:
        request = Request(
            task_id=wish["task_id"] or uuid,
            text=wish["text"],
            user=wish["user"] or Request.user,
            mode="instruction" if wish["instruction"] else "run",
        )
        self._goals[uuid] = goal = _Goal(request.task_id)
        try:
            self._station.submit(request)
        except StationLostError:
            raise
        except CarryOnError as error:
            _end(goal, Status(request=request, state="rejected", reason=str(error)), code="refused")

    def _follow(self, uuid: str, goal: _Goal) -> None:
        status = self._station.status(goal.task_id)
        if status.ended:
            _end(goal, status, status.code)
        elif goal.status == "executing":  # the bridge sends none after a cancel
            told = {key: getattr(status, key) for key in ("state", "phase", "reason", "operator_id")}
            self._server.send_feedback(
                uuid, pa.array([{"task_id": goal.task_id} | told | asdict(status.signals)])
            )

    def _delivered(self, uuid: str, goal: _Goal) -> bool:
        with contextlib.suppress(RuntimeError):  # the bridge's time-out: the client hasn't asked for it yet
            self._server.send_result(uuid, pa.array([goal.result]), goal.status, _WAIT_S)
            return True
        return False


def _end(goal: _Goal, status: Status, code: str) -> None:
    """In ROS 2 only a goal's own client cancels it. An operator's cancel is an abort."""
    canceled = goal.status == "canceling" and status.state == "canceled"
    goal.status = "canceled" if canceled else "succeeded" if status.went_well else "aborted"
    told = {key: getattr(status, key) for key in ("state", "reason", "reply", "retry", "episode")}
    goal.result, goal.expires = (
        {"task_id": goal.task_id, "code": code} | told,
        time.monotonic() + _RESULT_KEPT_S,
    )


def _goal_status(uuid: str, goal: _Goal) -> dict[str, Any]:
    goal_id = {"uuid": pa.scalar(list(UUID(uuid).bytes), pa.list_(pa.uint8()))}
    code = pa.scalar(_STATUS_CODES[goal.status], pa.int8())
    return {"goal_info": {"goal_id": goal_id, "stamp": goal.accepted}, "status": code}
