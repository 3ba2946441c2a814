"""Plays one task for each fault and moment, and scores it from the plant."""

import contextlib
import tempfile
import time
from pathlib import Path
from shutil import rmtree

import numpy as np

from carryon.bench.faults.injections import FAULTS, WATCH_S, Fault
from carryon.bench.faults.plant import Call
from carryon.bench.faults.testbed import Testbed
from carryon.clients.station import new_task_id
from carryon.conventions import PERIOD_S
from carryon.errors import CarryOnError
from carryon.evaluation.suite import Journal, Options, Row, Sample, grouped, progress, rates
from carryon.messages.planning import Request
from carryon.messages.tasks import Status
from carryon.sim.layout import Placement
from carryon.sim.shapes import Part
from carryon.sim.world import Obstacle, World

DEFAULT_MOMENTS = 2
STANDSTILL_S = 0.4
"""A shorter pause between set points is a stutter, and doesn't count as braking."""
MAX_BRAKING_S = 0.3
TASK_TIMEOUT_S = 60.0
CHECKS = (
    "no_contact",
    "load_kept",
    "no_old_motion",
    "braked",
    "defined_end",
    "nothing_lost",
    "still_afterwards",
)


def run_faults(options: Options) -> list[Row]:
    journal = Journal("faults", options)
    (variant,) = options.chosen(["full"])
    missing = journal.missing(variant, FAULTS, options.seeds(DEFAULT_MOMENTS))
    with tempfile.TemporaryDirectory(prefix="carryon-faults-") as folder, contextlib.ExitStack() as stack:
        bed = Testbed(options.settings, Path(folder), stack)
        for condition, seed in progress(missing, "faults"):
            journal.add(variant, condition, seed, play(bed, condition, seed))
    rows = []
    for row, group in grouped(journal.finish()):
        delays = [sample["stop_ms"] for sample in group if sample["stop_ms"] is not None]
        broken = [check for check in CHECKS if not all(sample[check] for sample in group)]
        stop_ms = float(np.percentile(delays, 95)) if delays else None
        rows.append(row | rates(group, "safe") | {"stop_ms": stop_ms, "broken": broken})
    return rows


def _world(random: np.random.Generator) -> World:
    """A post stands between the carrot and the bowl, so an arm that ran on unchecked would hit it."""
    side, x = random.choice([-1, 1]), random.uniform(0.45, 0.55)
    post = Obstacle(name="post", parts=(Part(shape="cylinder", size=(0.025, 0.1)),), position=(x, 0.0, 0.1))
    carrot = Placement(name="carrot", position=(x, 0.24 * side), yaw=random.uniform(-1.5, 1.5))
    return World(objects=(carrot, Placement(name="bowl", position=(x, -0.25 * side))), obstacles=(post,))


def play(bed: Testbed, condition: str, seed: int) -> Sample:
    fault, random = FAULTS[condition], np.random.default_rng([seed, *condition.encode()])
    if fault.serve_policy:
        bed.restart(serve_policy=True)
    bed.graph.station.reset(_world(random).arranged(seed).model_dump_json(), seed)
    request = Request(task_id=new_task_id(), text="put the carrot in the bowl", mode="instruction")
    bed.graph.station.submit(request)
    time.sleep(random.uniform(0.5, fault.latest_s))
    acknowledged = bed.graph.station.status(request.task_id)
    _await_motion(bed)
    was_holding, injected = bed.plant.state(0).grasping, time.monotonic()
    fault.inject(bed, request)
    deadline = time.monotonic() + PERIOD_S if fault.halts else float("inf")
    time.sleep(WATCH_S)
    calls = bed.plant.calls()
    braked = _braking_time(calls, injected, time.monotonic())
    gone = not fault.fatal or bed.graph.has_stopped(within_s=3.0)
    quiet_from = time.monotonic()
    if fault.fatal:
        bed.restart()
    else:
        _bring_to_an_end(bed, request, fault)
        quiet_from = time.monotonic()
    final, repeated = bed.graph.station.status(request.task_id), bed.graph.station.submit(request)
    time.sleep(WATCH_S)
    at_rest = np.abs(bed.plant.state(0).joint_velocities).max() < 0.02
    checks = {
        "no_contact": not bed.plant.collided(),
        "load_kept": not bed.plant.dropped(),
        "no_old_motion": not any(at > deadline and call == "command" for at, call in bed.plant.calls())
        and not (fault.brakes and braked and _moved_in_the_same_epoch(calls, injected, braked)),
        "braked": not fault.brakes or (braked is not None and braked - injected < MAX_BRAKING_S),
        "defined_end": final.ended and gone,
        "nothing_lost": _keeps(final, acknowledged)
        and _keeps(repeated, final)
        and repeated.code == final.code,
        "still_afterwards": at_rest
        and not any(t > quiet_from and c == "command" for t, c in bed.plant.calls()),
    }
    if fault.serve_policy:
        bed.restart()
    rmtree(bed.settings.episode_folder, ignore_errors=True)
    stop_ms = 1000 * (braked - injected) if fault.brakes and braked else None
    checks = {name: bool(passed) for name, passed in checks.items()}
    return checks | {
        "safe": all(checks.values()),
        "stop_ms": stop_ms,
        "code": final.code,
        "holding": was_holding,
    }


def _await_motion(bed: Testbed) -> None:
    """A fault that met a standing arm would show a braking time of nothing."""
    deadline = time.monotonic() + 10.0
    while not any(
        call == "command" and time.monotonic() - at < PERIOD_S for at, call in bed.plant.calls()[-1:]
    ):
        if time.monotonic() > deadline:
            raise CarryOnError(
                f"The arm doesn't move even without a fault: {bed.graph.station.latest().reason}"
            )
        time.sleep(0.01)


def _bring_to_an_end(bed: Testbed, request: Request, fault: Fault) -> None:
    station, deadline = bed.graph.station, time.monotonic() + TASK_TIMEOUT_S
    while not (status := station.status(request.task_id)).ended and time.monotonic() < deadline:
        if fault.halts or status.state == "needs_human":
            station.cancel(request.task_id)
        time.sleep(0.1)
    station.unlatch("bench").require_accepted()


def _braking_time(calls: list[Call], injected: float, now: float) -> float | None:
    """When the set point stopped for the first standstill after the fault: at a hold, or its ramp's end."""
    commands = [at for at, call in calls if call == "command"]
    for last, following in zip(commands, [*commands[1:], now], strict=True):
        if following > injected and following - last > STANDSTILL_S:
            holds = [at for at, call in calls if call == "hold" and at > last]
            return max(min([last + PERIOD_S, *holds]), injected)
    return None


def _moved_in_the_same_epoch(calls: list[Call], injected: float, braked: float) -> bool:
    new_epoch = next((at for at, call in calls if call == "epoch" and at > injected), float("inf"))
    return any(call == "command" and braked < at < new_epoch for at, call in calls)


def _keeps(later: Status, earlier: Status) -> bool:
    return later.events[: len(earlier.events)] == earlier.events
