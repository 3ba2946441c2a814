"""`carryon doctor`: every check of a rig's set-up, each failure with its fix."""

import json
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path
from pkgutil import resolve_name

import numpy as np
from PIL import Image
from pydantic import BaseModel, Field
from rich.console import Console
from rich.text import Text

from carryon.cli.output import say
from carryon.clients.station import Station, StationLostError, new_task_id
from carryon.clients.vlm import connect
from carryon.clients.vlm.base import BadAnswerError
from carryon.config.findings import Finding
from carryon.config.rig import Rig, VlmConfig, rig_for, secret
from carryon.config.settings import Settings
from carryon.conventions import PERIOD_S, Floats, lease_s
from carryon.episodes.reader import Episode
from carryon.errors import CarryOnError
from carryon.graph.launcher import running_graph
from carryon.graph.locked_memory import can_share_memory
from carryon.graph.machines import REMOTE_NODES
from carryon.messages.planning import Request
from carryon.nodes.vla.public import INSTRUCTION
from carryon.world.catalogue import load_catalogue

_PROBED = {"franka": "arm", "camera": "cameras", "vla": "policy", "segmenter": "segmenter", "ros2": "ROS 2"}
_MIN_FREE_GB = 5
_TIMING_S, _WARM_UP_STEPS = 4.0, 10
_MAX_LATE = 0.05


def examine(settings: Settings, timing: bool) -> Iterator[Finding]:
    try:
        rig, names = rig_for(settings), load_catalogue(settings.scene).names
    except CarryOnError as error:
        yield Finding("configuration", False, str(error), "docs/configuration.md has every key.")
        return
    yield Finding("configuration", True, f"{settings.rig or 'the default rig'}, with {len(names)} objects")
    checks: dict[str, Callable[[], Iterable[Finding]]] = {"storage": partial(_storage, settings)}
    checks["shared memory"] = _shared_memory
    if _is_running(settings):
        yield Finding("graph", False, "one is running, and holds the devices", "Stop it, and try again.")
        return
    for node, subject in _PROBED.items():
        if not (settings.listen and node in REMOTE_NODES):  # the loop tries those, on their own machine
            checks[subject] = partial(_probe, node, rig, settings)
    checks["servers"] = partial(_servers, rig)
    healthy = True
    for subject, check in checks.items():
        for finding in _attempted(subject, check):
            healthy &= finding.ok
            yield finding
    if timing and healthy:
        yield from _attempted("loop", partial(_loop, settings))
    elif timing:
        yield Finding("loop", False, "not timed", "Fix the failures above first.")


def show(findings: Iterable[Finding], as_json: bool) -> bool:
    """Prints each as it comes, and says whether all is well."""
    console, shown = Console(stderr=as_json, soft_wrap=True, highlight=False), []
    for finding in findings:
        shown.append(finding)
        mark = ("ok    ", "green") if finding.ok else ("FAIL  ", "bold red")
        console.print(Text.assemble(mark, (f"{finding.subject:<20}", "bold"), " ", finding.detail))
        if finding.fix:
            console.print(Text(f"{'':27}{finding.fix}", "yellow"))
    passed = all(finding.ok for finding in shown)
    if as_json:
        print(json.dumps({"passed": passed, "findings": [asdict(finding) for finding in shown]}))
    return passed


def _attempted(subject: str, check: Callable[[], Iterable[Finding]]) -> Iterator[Finding]:
    try:
        yield from check()
    except (CarryOnError, OSError) as error:
        yield Finding(subject, False, str(error))


def _probe(node: str, rig: Rig, settings: Settings) -> Iterator[Finding]:
    yield from resolve_name(f"carryon.nodes.{node}.probe:probe")(rig, settings)


def _is_running(settings: Settings) -> bool:
    try:
        Station.from_address_file(settings.address_file).close()
    except StationLostError:
        return False
    return True


def _storage(settings: Settings) -> Iterator[Finding]:
    for subject, folder in (("home", settings.home), ("episodes", settings.episode_folder)):
        existing = next(path for path in (folder.absolute(), *folder.absolute().parents) if path.exists())
        free_gb, variable = shutil.disk_usage(existing).free / 1e9, f"CARRYON_{subject.upper()}"
        if not (existing.is_dir() and os.access(existing, os.W_OK)):
            yield Finding(
                subject, False, f"{existing} is no folder that you may write to", f"Set {variable}."
            )
        else:
            roomy = free_gb >= _MIN_FREE_GB
            fix = "" if roomy else f"Make room, or set {variable}: on a full disk pictures are lost."
            yield Finding(subject, roomy, f"{folder}, {free_gb:.0f} GB free", fix)


def _shared_memory() -> Iterator[Finding]:
    if can_share_memory():
        yield Finding("shared memory", True, "pictures cross between nodes without a copy")
    else:
        advice = "For less delay, set this user's memlock to unlimited in /etc/security/limits.conf."
        yield Finding("shared memory", True, "too little may be locked, so pictures are copied", advice)


def _servers(rig: Rig) -> Iterator[Finding]:
    """The policy's server has its own probe. A tool is not called, as that may do something."""
    if rig.vlm:
        yield _vlm(rig.vlm)
    for name, endpoint in rig.endpoints.items():
        token = secret(endpoint.token_env)
        if endpoint.kind == "station":
            try:
                Station(endpoint.url, token, timeout_s=5.0).check()
            except CarryOnError as error:
                yield Finding(name, False, str(error), "Start its graph, and check the URL and the token.")
            else:
                yield Finding(name, True, f"the station at {endpoint.url} answers")


class _Colour(BaseModel):
    colour: str = Field(max_length=20)


def _vlm(config: VlmConfig) -> Finding:
    """One real question, with a picture and a schema, as the planner and the judge ask theirs."""
    try:
        vlm, started = connect(config), time.perf_counter()
        answer = vlm.ask("Name the picture's colour.", {}, _Colour, [Image.new("RGB", (224, 224), "red")])
    except BadAnswerError as error:
        return Finding("vlm", False, str(error), "Use a model and a server that follow a JSON schema.")
    except CarryOnError as error:
        fix = "Start the server, and check vlm.url, vlm.model and the key."
        return Finding("vlm", False, str(error), fix if config.url else "")
    detail = f"{config.model} calls a red picture {answer.colour!r}, in {time.perf_counter() - started:.1f} s"
    return Finding("vlm", True, detail, "" if "red" in answer.colour.lower() else "Does it take pictures?")


def _loop(settings: Settings) -> Iterator[Finding]:
    """Runs a task for a few seconds in shadow mode, and reads the times off its episode."""
    request = Request(task_id=new_task_id(), text=INSTRUCTION, mode="instruction", timeout_s=_TIMING_S)
    with tempfile.TemporaryDirectory(prefix="carryon-doctor-") as folder:
        changes = {"shadow": True, "clock": "realtime", "operator_timeout_s": _TIMING_S}
        with running_graph(
            settings.model_copy(update=changes | {"episodes": Path(folder)}), say=say
        ) as graph:
            status = graph.serve(request)
        episode = Episode(status.episode)
        if episode.steps < 2 * _WARM_UP_STEPS:
            raise CarryOnError(f"The shadow task ended too soon to be timed. {status.reason}")
        answers, proposed = episode["state/answer_s"][_WARM_UP_STEPS:], episode["released/proposed"].any()
    yield timing_finding(answers, rig_for(settings).period)
    if not proposed:
        advice = "The loop was timed without the policy's load. Try your own task with --shadow."
        yield Finding("shadow task", True, f"nothing was proposed: {status.reason}", advice)


def timing_finding(answers: Floats, period: float = PERIOD_S) -> Finding:
    """An answer later than a period lets the arm run on an older path, and later than the lease, stutter."""
    late, (median, worst) = np.mean(answers >= period), np.percentile(answers, (50, 100))
    detail = (
        f"state to release takes {1000 * median:.0f} ms, at worst {1000 * worst:.0f}; {late:.0%} are late"
    )
    if late <= _MAX_LATE and worst < lease_s(period):
        return Finding("loop", True, detail)
    fix = "Close other programs, lower cameras.size, or run the models on another machine (carryon join)."
    return Finding("loop", False, detail, fix)
