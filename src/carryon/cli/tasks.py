"""The work behind the commands that start a graph or talk to one."""

import contextlib
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import typer

from carryon.cli.options import named
from carryon.cli.output import Output, say
from carryon.clients.embeddings import fetch_embedding_model
from carryon.clients.station import Station, StationLostError, new_task_id
from carryon.config.rig import rig_for
from carryon.config.settings import Settings
from carryon.errors import CarryOnError
from carryon.graph.launcher import Graph, running_graph
from carryon.messages.control import ArmCommand
from carryon.messages.planning import Request
from carryon.messages.tasks import Status
from carryon.sim.world import load_world
from carryon.world.catalogue import load_catalogue

DEMO_SCENE = "lunch-interrupted"
DEMO_STORY = ("I'm a vegetarian.", "Serve me food")
_ARMING_PATIENCE_S = 15
"""The cameras count as live only once they have been checked for a bump."""


@contextlib.contextmanager
def _started(settings: Settings, private: bool = True) -> Iterator[Graph]:
    # A bad scene or rig is reported at once, not after eleven processes have started.
    load_catalogue(settings.scene)
    if _is_simulated(settings):
        load_world(settings.scene, settings.seed)
    fetch_embedding_model(say)
    if private:  # no operator can reach it
        settings = settings.model_copy(update={"operator_timeout_s": 0.0})
    else:
        with contextlib.suppress(StationLostError):
            running = Station.from_address_file(settings.address_file)
            raise CarryOnError(
                f"A graph is already running at {running.url}. Stop it, or set another CARRYON_HOME."
            )
    with running_graph(settings, private, say=say) as graph:
        if not private:
            say(f"The graph is running. Its console is at {graph.station.page_url}")
        yield graph


def _is_simulated(settings: Settings) -> bool:
    return rig_for(settings).arm.backend == "mujoco"


def run_once(
    settings: Settings, request: Request, output: Output, clock: str | None = None, arm: bool = False
) -> Status:
    """With a real arm the graph is open to an operator, who must be able to stop it."""
    simulated = _is_simulated(settings)
    can_wait = simulated and not rig_for(settings).cameras.free_running
    settings = settings.model_copy(update={"clock": clock or ("lockstep" if can_wait else "realtime")})
    with _started(settings, private=simulated) as graph:
        if simulated:
            return graph.serve(request, output.narrate)
        if request.mode != "plan":
            _arm_at_start(graph.station, settings, arm, ask=True)
        return _serve_or_cancel(graph.station, request, output)


def play_demo(settings: Settings, output: Output) -> Status:
    """Two conversations with one graph, in a home that is thrown away. The episodes are kept."""
    with tempfile.TemporaryDirectory(prefix="carryon-demo-") as home:
        changes = {"scene": DEMO_SCENE, "episodes": settings.episode_folder}
        with _started(settings.model_copy(update=changes | {"home": Path(home)})) as graph:
            for number, text in enumerate(DEMO_STORY, 1):
                output.heading(f"Conversation {number}")
                status = graph.serve(Request(task_id=new_task_id(), text=text, user="guest"), output.narrate)
    return status


def keep_running(settings: Settings, arm: bool = False) -> None:
    with _started(settings, private=False) as graph:
        _arm_at_start(graph.station, settings, arm, ask=False)
        say('Try: carryon ask "Serve me food". Ctrl-C stops the graph.')
        while True:
            time.sleep(0.5)
            graph.station.check()


def _arm_at_start(station: Station, settings: Settings, arm_now: bool, ask: bool) -> None:
    """Arms a real robot on `--arm`, or else on a yes at the terminal if `ask`."""
    from carryon.nodes.franka.public import STARTING

    config = rig_for(settings).arm
    if not config.real or settings.shadow:
        return
    if not (arm_now or ask):
        say("The arm is not armed. With the stop button in reach: carryon arm")
        return
    place = f" at {config.address}" if config.address else ""
    question = f"The arm{place} will move. Is its space clear, and the stop button in reach?"
    if not (arm_now or (sys.stdin.isatty() and typer.confirm(question, err=True))):
        raise CarryOnError("The arm was not armed, so nothing moved. Confirm at a terminal, or give --arm.")
    command = ArmCommand(kind="arm", operator=named(os.environ.get("CARRYON_OPERATOR", "")))
    for _ in range(_ARMING_PATIENCE_S):
        if (reply := station.operate(command)).reason not in STARTING:
            break
        time.sleep(1.0)
    reply.require_accepted()
    say("Armed.")


def ask_running(settings: Settings, request: Request, output: Output) -> Status:
    with contextlib.closing(Station.from_address_file(settings.address_file)) as station:
        return _serve_or_cancel(station, request, output)


def _serve_or_cancel(station: Station, request: Request, output: Output) -> Status:
    """Ctrl-C cancels the task, and waits until the arm is at rest."""
    try:
        return station.serve(request, output.narrate)
    except KeyboardInterrupt:
        station.cancel(request.task_id)
        return station.follow(request.task_id)
