"""Ports: releases, the directive and operators' commands in; state out. The arm is the graph's clock."""

import contextlib
import itertools
import time
from typing import Any

from carryon.config.rig import Rig, rig_for
from carryon.config.settings import Settings
from carryon.graph.ports import Ports, raise_priority, run_node
from carryon.graph.simulation_streams import RESET, TRUTH
from carryon.graph.streams import ARM_COMMAND, DIRECTIVE, LATCH, RELEASE, STATE, STOP, Stream
from carryon.graph.view_streams import MEDDLE
from carryon.messages.tasks import Reply
from carryon.nodes.franka.interlock import Interlock
from carryon.nodes.franka.path_follower import PathFollower
from carryon.nodes.franka.simulated import SimulatedRig
from carryon.sim.meddling import Meddler

INPUTS: tuple[Stream[Any], ...] = (RELEASE, DIRECTIVE, STOP, ARM_COMMAND, MEDDLE)
SLICES = 5
"""In real time the arm is looked after this often a period, so that a command takes effect within it."""
_OVERLOADED_PACE = 0.5
"""Of the simulated world, while the graph is a step behind. They share the cores, as no real arm does."""


def main(settings: Settings) -> None:
    raise_priority(settings)
    rig = rig_for(settings)
    rig.arm.require_clock(settings.clock)
    if rig.arm.real:
        run_real(rig, settings)
    else:
        run_simulated(SimulatedRig(rig, settings), settings.lockstep, may_slow=not rig.cameras.free_running)


def run_real(rig: Rig, settings: Settings) -> None:
    from carryon.nodes.franka.fr3.driver import Fr3
    from carryon.nodes.franka.own_arm import OwnArm
    from carryon.nodes.franka.twin import Twin

    twin = Twin(rig, settings) if rig.cameras.backend == "mujoco" else None
    arm = Fr3(rig.arm, rig.period, rig.description) if rig.arm.backend == "fr3" else OwnArm(rig)
    with contextlib.closing(arm):
        simulated = isinstance(arm, OwnArm) and arm.simulated
        interlock, ports = (
            Interlock(PathFollower(arm, period=rig.period), arm, rig, settings, simulated),
            Ports(*INPUTS),
        )
        due = arm.time
        for step in itertools.count():
            state = interlock.measure(step)
            ports.send(STATE, state)
            if twin:
                ports.send(TRUTH, twin.follow(state))
            due = (
                max(due, state.time - rig.period / SLICES) + rig.period
            )  # a backlog is never replayed at speed
            while (wait_s := due - arm.time) > 0:
                for stream, message in ports.receive(min(max(wait_s, 1e-3), rig.period / SLICES)):
                    if stream is MEDDLE:
                        ports.send(LATCH, Reply(number=message.number, code="refused", reason="A real arm."))
                    else:
                        _hear(ports, interlock, stream, message, trial=0)
                _drive(ports, interlock)


def run_simulated(rig: SimulatedRig, lockstep: bool, may_slow: bool = False) -> None:
    """Cameras that run by the wall clock can't follow a world that slows down."""
    ports, meddler, due = Ports(*INPUTS, RESET), Meddler(), time.monotonic()

    def publish() -> None:
        for stream, message in rig.reports():
            ports.send(stream, message)

    publish()
    try:
        while True:
            for stream, message in ports.receive(None if lockstep else max(due - time.monotonic(), 1e-4)):
                if stream is RESET:
                    rig.reset(message)
                    publish()
                elif stream is MEDDLE:
                    ports.send(LATCH, meddler.answer(message, rig.simulation))
                else:
                    _hear(ports, rig.interlock, stream, message, rig.trial)
            if lockstep and not rig.interlock.follower.has_answers(rig.step):
                continue
            _drive(ports, rig.interlock)
            if lockstep or time.monotonic() >= due:
                # An overloaded machine slows the world down; it never replays a backlog at speed.
                behind = may_slow and not rig.interlock.follower.has_answers(rig.step - 1)
                pace = _OVERLOADED_PACE if behind else 1.0
                due = max(due + rig.period / SLICES / pace, time.monotonic() - rig.period)
                if rig.advance(1 if lockstep else SLICES):
                    publish()
    finally:
        rig.simulation.hold()


def _hear(ports: Ports, interlock: Interlock, stream: Stream[Any], message: Any, trial: int) -> None:
    if stream is ARM_COMMAND:
        interlock.take(message)
        _answer(ports, interlock)
    elif stream is STOP:
        interlock.follower.take(message)
        ports.send(LATCH, Reply(number=message.number, code="accepted"))
    elif message.trial == trial:
        interlock.follower.take(message)


def _drive(ports: Ports, interlock: Interlock) -> None:
    interlock.drive()
    _answer(ports, interlock)


def _answer(ports: Ports, interlock: Interlock) -> None:
    for reply in interlock.replies():
        ports.send(LATCH, reply)


if __name__ == "__main__":
    run_node("franka", main)
