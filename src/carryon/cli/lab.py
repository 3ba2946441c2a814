"""The commands of a day with a real arm. They talk to the graph of `carryon up`."""

from typing import Annotated, Any, Literal

import typer

from carryon.cli.options import (
    Contacts,
    Destination,
    Listen,
    Operator,
    Policy,
    Rig,
    Scene,
    Target,
    Timeout,
    named,
)
from carryon.cli.output import Json, Output
from carryon.cli.task_commands import running_station
from carryon.errors import CarryOnError

app = typer.Typer()

_PANEL = "A day in the lab"
_TRIAL_S = 30.0


@app.command(rich_help_panel=_PANEL)
def arm(operator: Operator = "", as_json: Json = False) -> None:
    """Let the arm take motion. It starts slow, and nothing moves until a task is requested or resumed."""
    _operate("arm", operator)
    Output(as_json).report({"armed": True})


@app.command(rich_help_panel=_PANEL)
def disarm(operator: Operator = "", as_json: Json = False) -> None:
    """Brake, keep the grip, and take no more motion. The arm can then be guided by hand."""
    _operate("disarm", operator)
    Output(as_json).report({"armed": False})


@app.command(rich_help_panel=_PANEL)
def clear(operator: Operator = "", as_json: Json = False) -> None:
    """Clear a reflex, or connect again. The arm that had one stays disarmed."""
    _operate("clear", operator)
    Output(as_json).report({"cleared": True})


@app.command(rich_help_panel=_PANEL)
def home(operator: Operator = "", as_json: Json = False) -> None:
    """Go to the home pose, through the shield."""
    _run_skill("home", "Go home", operator, as_json)


@app.command(rich_help_panel=_PANEL)
def release(
    here: Annotated[bool, typer.Option("--here", help="Open on the spot. Hold the load first.")] = False,
    operator: Operator = "",
    as_json: Json = False,
) -> None:
    """Set the load down where it was taken, and open the hand."""
    _run_skill("open" if here else "release", "Release the load", operator, as_json)


@app.command(rich_help_panel=_PANEL)
def trials(
    name: Annotated[str, typer.Argument(help="Of this run. The same name goes on with it.")],
    instructions: Annotated[
        list[str] | None, typer.Option("--instruction", help="For the policy. Repeat it to take turns.")
    ] = None,
    count: Annotated[
        int | None, typer.Option(min=1, max=10_000, help="For each instruction. Default: 10.")
    ] = None,
    target: Target = "",
    destination: Destination = "",
    contacts: Contacts = None,
    timeout: Timeout = _TRIAL_S,
    summary: Annotated[bool, typer.Option("--summary", help="Only summarise what is saved.")] = False,
    operator: Operator = "",
    as_json: Json = False,
) -> None:
    """Run trials, with a prompt to reset the scene before each, and your label after it."""
    from carryon.cli.trials import run_trials, show_summary
    from carryon.config.settings import load_settings
    from carryon.episodes.trial_log import TrialLog

    log = TrialLog(load_settings().home, name)
    if not summary:
        if not instructions and (target or destination or contacts or timeout != _TRIAL_S):
            raise CarryOnError("--target, --destination, --contact and --timeout go with an --instruction.")
        station = running_station()
        job = {"target": target, "destination": destination, "contacts": contacts or [], "timeout_s": timeout}
        log.plan(instructions or [], count, job, named(operator))
        run_trials(station, log, named(operator), Output(as_json))
    show_summary(log, as_json)


@app.command(rich_help_panel=_PANEL)
def doctor(
    rig: Rig = None,
    scene: Scene = None,
    policy: Policy = None,
    listen: Listen = None,
    timing: Annotated[bool, typer.Option(help="Also time the graph, in shadow mode.")] = True,
    as_json: Json = False,
) -> None:
    """Check libraries, devices, servers, calibration and the loop's timing. Nothing moves."""
    from carryon.cli.doctor import examine, show
    from carryon.config.settings import load_settings

    settings = load_settings(rig=rig, scene=scene, policy=policy, listen=listen)
    raise typer.Exit(0 if show(examine(settings, timing), as_json) else 1)


def _operate(kind: Literal["arm", "disarm", "clear"], operator: str) -> None:
    from carryon.messages.control import ArmCommand

    running_station().operate(ArmCommand(kind=kind, operator=named(operator))).require_accepted()


def _run_skill(mode: Any, text: str, operator: str, as_json: bool) -> None:
    from carryon.cli.tasks import ask_running
    from carryon.clients.station import new_task_id
    from carryon.config.settings import load_settings
    from carryon.messages.planning import Request

    output, request = (
        Output(as_json),
        Request(task_id=new_task_id(), text=text, user=named(operator), mode=mode),
    )
    status = ask_running(load_settings(), request, output)
    output.task(status)
    raise typer.Exit(0 if status.went_well else 1)
