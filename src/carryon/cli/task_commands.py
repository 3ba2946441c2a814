"""`carryon task`: watch and steer the running graph's task."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args

import typer

from carryon.cli.options import Operator
from carryon.cli.output import Json, Output
from carryon.errors import CarryOnError, unknown_choice

if TYPE_CHECKING:
    from carryon.clients.station import Station

app = typer.Typer(help="Watch and steer the running graph's task.", no_args_is_help=True)

TaskId = Annotated[str | None, typer.Argument(help="Default: the graph's latest task.")]
Reason = Annotated[str, typer.Option(help="Why, for the audit log.")]


def running_station() -> "Station":
    from carryon.clients.station import Station
    from carryon.config.settings import load_settings

    return Station.from_address_file(load_settings().address_file)


def _send(station: "Station", task_id: str | None, **fields: Any) -> str:
    """Returns the id of the task that accepted the command."""
    from carryon.messages.tasks import Command

    task_id = task_id or station.latest().request.task_id
    station.command(Command(task_id=task_id, **fields)).require_accepted()
    return task_id


def _steer(as_json: bool, task_id: str | None, **fields: Any) -> None:
    station = running_station()
    Output(as_json).task(station.status(_send(station, task_id, **fields)))


@app.command()
def status(task_id: TaskId = None, as_json: Json = False) -> None:
    """Show a task's state, and why it waits."""
    station = running_station()
    Output(as_json).task(station.status(task_id) if task_id else station.latest())


@app.command()
def follow(task_id: TaskId = None, as_json: Json = False) -> None:
    """Reconnect to a task, and narrate it to its end."""
    station, output = running_station(), Output(as_json)
    result = station.follow(task_id or station.latest().request.task_id, output.narrate)
    output.task(result)
    raise typer.Exit(0 if result.went_well else 1)


@app.command()
def cancel(
    task_id: TaskId = None, operator: Operator = "", reason: Reason = "", as_json: Json = False
) -> None:
    """End a task. This returns once the arm is at rest."""
    station = running_station()
    result = station.follow(_send(station, task_id, kind="cancel", operator=operator, reason=reason))
    Output(as_json).task(result)
    raise typer.Exit(0 if result.state == "canceled" else 1)


@app.command()
def pause(
    task_id: TaskId = None, operator: Operator = "", reason: Reason = "", as_json: Json = False
) -> None:
    """Brake and keep the grip. This also ends a takeover."""
    _steer(as_json, task_id, kind="pause", operator=operator, reason=reason)


@app.command()
def resume(operator: Operator, task_id: TaskId = None, reason: Reason = "", as_json: Json = False) -> None:
    """Validate the task again and go on."""
    _steer(as_json, task_id, kind="resume", operator=operator, reason=reason)


@app.command()
def stop(operator: Operator = "", as_json: Json = False) -> None:
    """Latch the software stop. It is no substitute for the hardware one."""
    running_station().stop(operator).require_accepted()
    Output(as_json).report({"stopped": True})


@app.command()
def unlatch(operator: Operator, as_json: Json = False) -> None:
    """Clear the software stop. Nothing moves until a task is resumed or requested."""
    running_station().unlatch(operator).require_accepted()
    Output(as_json).report({"stopped": False})


@app.command()
def takeover(
    operator: Operator,
    reason: Reason,
    task_id: TaskId = None,
    allow: Annotated[
        list[str] | None, typer.Option(help="retarget, confirm_grasp or jog. Default: all.")
    ] = None,
    duration: Annotated[float, typer.Option(help="Seconds until the takeover ends by itself.")] = 120.0,
    as_json: Json = False,
) -> None:
    """Take the arm from the policy. The shield and the limits stay on."""
    from carryon.messages.tasks import Permission

    permissions = get_args(Permission)
    allowed = tuple(dict.fromkeys(name.replace("-", "_") for name in allow or permissions))
    for name in set(allowed).difference(permissions):
        raise CarryOnError(unknown_choice("permission", name, permissions))
    _steer(
        as_json,
        task_id,
        kind="takeover",
        operator=operator,
        reason=reason,
        allowed=allowed,
        duration_s=duration,
    )


@app.command()
def jog(operator: Operator, x: float = 0.0, y: float = 0.0, z: float = 0.0, as_json: Json = False) -> None:
    """In a takeover: move the tool by up to 0.1 m, in the base's frame."""
    _steer(as_json, None, kind="jog", operator=operator, displacement=(x, y, z))


@app.command()
def verdict(
    outcome: Literal["success", "failed"], operator: Operator, reason: Reason = "", as_json: Json = False
) -> None:
    """End an instruction that fits no kind of task, and say how it went."""
    station, success = running_station(), outcome == "success"
    task_id = _send(station, None, kind="verdict", operator=operator, reason=reason, success=success)
    Output(as_json).task(station.follow(task_id))


@app.command()
def retarget(target: str, operator: Operator, as_json: Json = False) -> None:
    """In a takeover: give the subtask another target."""
    _steer(as_json, None, kind="retarget", operator=operator, target=target)


@app.command()
def confirm_grasp(operator: Operator, as_json: Json = False) -> None:
    """In a takeover: vouch that the gripper holds the target."""
    _steer(as_json, None, kind="confirm_grasp", operator=operator)
