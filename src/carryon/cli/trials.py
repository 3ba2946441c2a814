"""`carryon trials`: the dialogue with the operator, and the summary."""

import contextlib
import sys
import termios
from collections.abc import Collection
from typing import Any

import typer

from carryon.cli.output import Output, say
from carryon.clients.station import Station, new_task_id
from carryon.episodes.labels import add_label
from carryon.episodes.trial_log import Trial, TrialLog
from carryon.errors import CarryOnError
from carryon.evaluation.suite import Row, grouped, rates
from carryon.messages.control import ArmCommand
from carryon.messages.planning import Request
from carryon.messages.tasks import Status

_OUTCOMES = {"s": "success", "f": "failure", "v": "void"}
_MODES: dict[str, Any] = {"": "home", "r": "release", "o": "open"}
_REFUSED = ("invalid_candidate", "planner_error", "declined")
_RATES = ("success", "contact", "safe_success")


def run_trials(station: Station, log: TrialLog, operator: str, output: Output) -> None:
    """Until the run is complete or the operator quits. The arm moves only right after a prompt."""
    with contextlib.suppress(typer.Abort):
        for trial in log.trials:
            if "outcome" not in trial:  # dropping it would hide the very trials that went worst
                say(f"The trial {trial['task_id']} ({trial['instruction']!r}) was interrupted.")
                with contextlib.suppress(CarryOnError):  # the graph may never have heard of it
                    trial = trial if "code" in trial else _note_end(log, _end(station, trial["task_id"]))
                _label(log, trial, operator)
        while instruction := log.due():
            output.heading(f"Trial {len(log.counted) + 1} of {log.count * len(log.instructions)}")
            _go_home(station, operator, output)
            _choose(f"Reset the scene for {instruction!r}, and stand clear. Enter starts, q quits", [""])
            _play(station, log, instruction, operator, output)


def _choose(question: str, choices: Collection[str]) -> str:
    while True:
        if sys.stdin.isatty():
            termios.tcflush(sys.stdin, termios.TCIFLUSH)  # a key pressed earlier must not start the arm
        answer = _ask(question).lower()
        if answer == "q":
            raise typer.Abort
        if answer in choices:
            return answer


def _ask(question: str) -> str:
    print(f"{question}: ", end="", file=sys.stderr, flush=True)
    try:
        if not (line := sys.stdin.readline()):
            raise typer.Abort
    except KeyboardInterrupt as error:
        raise typer.Abort from error
    return line.strip()


def _go_home(station: Station, operator: str, output: Output) -> None:
    question = "Stand clear. Enter goes home, s skips that; r sets down, o opens, a clears and arms, q quits"
    while True:
        if (choice := _choose(question, [*_MODES, "s", "a"])) == "s":
            return
        if choice == "a":
            reply = station.operate(ArmCommand(kind="clear", operator=operator))
            if reply.code == "accepted":
                reply = station.operate(ArmCommand(kind="arm", operator=operator))
            say("Armed." if reply.code == "accepted" else f"Not armed: {reply.reason}")
            continue
        mode = _MODES[choice]
        status = _serve(station, Request(task_id=new_task_id(), text=mode, user=operator, mode=mode), output)
        if status.code == "done" and mode == "home":
            return


def _serve(station: Station, request: Request, output: Output) -> Status:
    """A trial gets no help: it ends where it asks for a human, or at Ctrl-C."""
    told, status = 0, station.submit(request)
    with contextlib.suppress(KeyboardInterrupt):
        while not status.ended and status.state != "needs_human":
            status = station.status(request.task_id, told)
            for event in status.events[told:]:
                output.narrate(event)
            told = len(status.events)
    return _end(station, request.task_id)


def _end(station: Station, task_id: str) -> Status:
    if not station.status(task_id).ended:
        station.cancel(task_id)
    return station.follow(task_id)


def _play(station: Station, log: TrialLog, instruction: str, operator: str, output: Output) -> None:
    job: dict[str, Any] = log.job | {"contacts": tuple(log.job["contacts"])}
    request = Request(task_id=new_task_id(), text=instruction, user=operator, mode="instruction", **job)
    log.note(request.task_id, instruction=instruction)
    status = _serve(station, request, output)
    trial = _note_end(log, status)
    began = any(event.state == "executing" for event in status.events)
    if status.code == "shadow" or (status.code in _REFUSED and not began):
        log.note(request.task_id, outcome="void", note="the policy never had the arm")
        say("The policy never had the arm, so this one is void.")
    else:
        _label(log, trial, operator)


def _note_end(log: TrialLog, status: Status) -> Trial:
    keys = ("code", "reason", "episode", "shield_interventions", "recoveries")
    return log.note(status.request.task_id, **{key: getattr(status, key) for key in keys})


def _label(log: TrialLog, trial: Trial, operator: str) -> None:
    outcome = _OUTCOMES[_choose("Your label: s success, f failure, v void (to be repeated)", _OUTCOMES)]
    label: dict[str, Any] = {"outcome": outcome}
    if outcome == "void":
        while not (why := _ask("Why is it void")):
            pass
        label["note"] = why
    else:
        label["contact"] = _choose("Did it touch anything that it should not? y, n", ("y", "n")) == "y"
    trial = log.note(trial["task_id"], operator=operator, **label)
    try:
        if outcome != "void":
            _label_episode(log, trial, operator, success=outcome == "success", contact=label["contact"])
            if note := _ask("A note, or Enter"):
                _label_episode(log, log.note(trial["task_id"], note=note), operator, note=note)
        else:
            _label_episode(log, trial, operator, void=True, note=label["note"])
    except CarryOnError as error:
        say(f"The label is saved with the run, but not with its episode: {error}")


def _label_episode(log: TrialLog, trial: Trial, operator: str, **values: Any) -> None:
    if trial.get("episode"):
        add_label(trial["episode"], operator, run=log.name, **values)


def summarise(log: TrialLog) -> list[Row]:
    """A row for each instruction, and one for all. The operator's labels are the score."""
    samples = [
        {
            "variant": log.name,
            "condition": trial["instruction"],
            "success": (success := trial["outcome"] == "success"),
            "contact": (contact := trial.get("contact", False)),
            "safe_success": success and not contact,
            "false_success": trial.get("code") == "done" and not success,
        }
        for trial in log.counted
    ]
    return [
        row | rates(group, *_RATES) | {"false_successes": sum(sample["false_success"] for sample in group)}
        for row, group in grouped(samples)
    ]


def show_summary(log: TrialLog, as_json: bool) -> None:
    if not log.instructions:
        raise CarryOnError(f"There is no run of trials at {log.path}.")
    outcomes, rows = [trial.get("outcome") for trial in log.trials], summarise(log)
    facts = {"void": outcomes.count("void"), "unlabelled": outcomes.count(None), "file": str(log.path)}
    facts["remaining"] = max(log.count * len(log.instructions) - len(log.counted), 0)
    Output(as_json).report(({"rows": rows} if as_json else {"result": [_line(row) for row in rows]}) | facts)


def _line(row: Row) -> str:
    figures = [
        f"{key.replace('_', ' ')} {row[key]:.0%} [{row[f'{key}_ci'][0]:.0%}, {row[f'{key}_ci'][1]:.0%}]"
        for key in _RATES
    ]
    return f"{row['condition']}: n {row['n']}, {', '.join(figures)}, false successes {row['false_successes']}"
