"""The commands and their options."""

import json
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from carryon.cli import calibrate, episodes, evaluation, init, lab, memory, skills, task_commands
from carryon.cli.options import (
    ArmNow,
    Clock,
    Contacts,
    Conversation,
    Destination,
    Images,
    Instruction,
    Listen,
    Policy,
    Rig,
    Scene,
    Seed,
    Shadow,
    Shield,
    Target,
    Text,
    Timeout,
    User,
)
from carryon.cli.output import Json, Output, say
from carryon.errors import CarryOnError

if TYPE_CHECKING:
    from carryon.messages.planning import Request
    from carryon.messages.tasks import Status

app = typer.Typer(
    help="Plans for, shields, judges and recovers a frozen vision-language-action policy.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.add_typer(task_commands.app, name="task")
app.add_typer(memory.app, name="memory")
for area in (init, evaluation, skills, episodes, lab, calibrate):
    app.add_typer(area.app)


@app.command()
def demo(seed: Seed = None, listen: Listen = None, as_json: Json = False) -> None:
    """Play the story of the paper's Figure 1, in a throw-away home."""
    from carryon.cli.tasks import play_demo
    from carryon.config.settings import load_settings

    output = Output(as_json)
    _finish(play_demo(load_settings(seed=seed, clock="lockstep", listen=listen), output), output, video=True)


@app.command()
def run(
    text: Annotated[str | None, typer.Argument(help="What the user says.")] = None,
    instruction: Instruction = None,
    target: Target = "",
    destination: Destination = "",
    contacts: Contacts = None,
    timeout: Timeout = 30.0,
    user: User = "default",
    scene: Scene = None,
    seed: Seed = None,
    rig: Rig = None,
    conversation: Conversation = "",
    images: Images = None,
    clock: Clock = None,
    shield: Shield = None,
    policy: Policy = None,
    shadow: Shadow = False,
    arm: ArmNow = False,
    listen: Listen = None,
    video: Annotated[bool, typer.Option("--video", help="Draw an MP4 beside the episode.")] = False,
    as_json: Json = False,
) -> None:
    """Start the graph, serve one request, and stop."""
    from carryon.cli.tasks import run_once
    from carryon.config.settings import load_settings

    job = _job(text, instruction, target, destination, contacts, timeout)
    request, output = _request(images, user=user, conversation=conversation, **job), Output(as_json)
    settings = load_settings(
        scene=scene, seed=seed, rig=rig, shield=shield, policy=policy, shadow=shadow or None, listen=listen
    )
    _finish(run_once(settings, request, output, clock, arm), output, video)


@app.command()
def plan(
    text: Text,
    user: User = "default",
    scene: Scene = None,
    seed: Seed = None,
    rig: Rig = None,
    conversation: Conversation = "",
    images: Images = None,
    as_json: Json = False,
) -> None:
    """Look, plan and update memory. Nothing moves."""
    from carryon.cli.planning import needs_graph, plan_alone
    from carryon.config.settings import load_settings

    settings, output = load_settings(scene=scene, seed=seed, rig=rig), Output(as_json)
    request = _request(images, text=text, user=user, conversation=conversation, mode="plan")
    if needs_graph(settings):
        from carryon.cli.tasks import run_once

        _finish(run_once(settings, request, output), output)
    else:
        _finish(plan_alone(settings, request, output), output)


@app.command()
def up(
    scene: Scene = None,
    seed: Seed = None,
    rig: Rig = None,
    clock: Clock = "realtime",
    shield: Shield = None,
    policy: Policy = None,
    shadow: Shadow = False,
    arm: ArmNow = False,
    listen: Listen = None,
) -> None:
    """Start the graph and the operator's console, and keep them running."""
    from carryon.cli.tasks import keep_running
    from carryon.config.settings import load_settings

    chosen = {"clock": clock, "shield": shield, "policy": policy, "shadow": shadow or None}
    keep_running(load_settings(scene=scene, seed=seed, rig=rig, listen=listen, **chosen), arm)


@app.command()
def join(
    robot: Annotated[str, typer.Argument(help="The ADDRESS:PORT that the robot's machine printed.")],
    scene: Scene = None,
    rig: Rig = None,
    policy: Policy = None,
) -> None:
    """Run the policy and the segmenter here, for a graph that was started with --listen."""
    from carryon.config.settings import load_settings
    from carryon.graph.machines import serve_models

    serve_models(robot, load_settings(scene=scene, rig=rig, policy=policy))


@app.command()
def ask(
    text: Annotated[str | None, typer.Argument(help="What the user says.")] = None,
    instruction: Instruction = None,
    target: Target = "",
    destination: Destination = "",
    contacts: Contacts = None,
    timeout: Timeout = 30.0,
    user: User = "default",
    conversation: Conversation = "",
    images: Images = None,
    as_json: Json = False,
) -> None:
    """Send a request to the running graph. Ctrl-C cancels it."""
    from carryon.cli.tasks import ask_running
    from carryon.config.settings import load_settings

    job = _job(text, instruction, target, destination, contacts, timeout)
    request, output = _request(images, user=user, conversation=conversation, **job), Output(as_json)
    _finish(ask_running(load_settings(), request, output), output)


@app.command()
def audit(
    episode: Path,
    against: Annotated[Path | None, typer.Option(help="Another variant's episode on the same seed.")] = None,
    as_json: Json = False,
) -> None:
    """Recompute an episode's outcome, holds and budgets, and check that its data are whole."""
    from carryon.config.settings import load_settings
    from carryon.episodes.audit import audit as check

    report = check(episodes.located(episode), load_settings().home, against and episodes.located(against))
    Output(as_json).report(report.facts | {"passed": not report.problems, "problems": report.problems})
    raise typer.Exit(1 if report.problems else 0)


def _job(
    text: str | None,
    instruction: str | None,
    target: str,
    destination: str,
    contacts: list[str] | None,
    timeout: float,
) -> dict[str, Any]:
    """The fields of a request that say what to do."""
    if (text is None) == (instruction is None):
        raise CarryOnError("Give either a request or --instruction.")
    if instruction is None:
        if target or destination or contacts:
            raise CarryOnError("--target, --destination and --contact go with --instruction.")
        return {"text": text}
    names = {"target": target, "destination": destination, "contacts": tuple(contacts or ())}
    return {"text": instruction, "mode": "instruction", "timeout_s": timeout, **names}


def _request(images: list[Path] | None, **fields: Any) -> "Request":
    from carryon.clients.pictures import read_picture
    from carryon.clients.station import new_task_id
    from carryon.memory.user_names import checked_user
    from carryon.messages.planning import Request

    checked_user(fields["user"])
    return Request(task_id=new_task_id(), images=tuple(map(read_picture, images or ())), **fields)


def _finish(status: "Status", output: Output, video: bool = False) -> None:
    if video:
        from carryon.episodes.replay.output import write_replay

        say("Drawing the video…")
        output.task(status, video=str(write_replay([Path(status.episode)])))
    else:
        output.task(status)
    raise typer.Exit(0 if status.went_well else 1)


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:  # a lost terminal cancels, unless under nohup
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    try:
        app()
    except (CarryOnError, OSError) as error:
        say(f"Error: {error}")
        if "--json" in sys.argv:
            print(json.dumps({"error": str(error)}))
        sys.exit(1)
