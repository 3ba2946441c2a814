"""Ports: everything in; progress, and each ended task with its episode, out."""

import contextlib
import signal
from copy import deepcopy
from functools import partial
from typing import Any

import numpy as np

from carryon.config.rig import rig_for
from carryon.config.settings import Settings
from carryon.episodes.provenance import provenance
from carryon.episodes.truth import truth_attributes, truth_row
from carryon.graph.join import Join, Step
from carryon.graph.ports import GraphStoppedError, Ports, lower_priority, run_node
from carryon.graph.simulation_streams import TRUTH
from carryon.graph.streams import (
    DIRECTIVE,
    FRAMES,
    MASKS,
    PROPOSAL,
    RECORDED,
    RECOVERY,
    RELEASE,
    RESULT,
    STATE,
    STATUS,
    SUPERVISION,
    VERDICT,
    Stream,
)
from carryon.messages.base import Stamped
from carryon.messages.control import Proposal, Release, Verdict
from carryon.messages.recovery import RecoveryReport, owners_proposal
from carryon.messages.rig import State
from carryon.nodes.recorder.backlog import Backlog
from carryon.nodes.recorder.recorder import COMMIT_S, Recorder
from carryon.nodes.recorder.rows import step_row

_ANSWERS: tuple[Stream[Any], ...] = (RELEASE, RECOVERY, VERDICT)
"""Recorded only at the very step that they answer."""


def record(recorder: Recorder, step: Step[State], simulated: bool) -> None:
    state, directive, frames, gate = step.lead, step[DIRECTIVE], step[FRAMES], step[SUPERVISION]
    truth = step[TRUTH]
    if not (directive and directive.task_id and frames and gate) or (simulated and not truth):
        return
    release, report, verdict = (
        message if (message := step[stream]) and message.step == state.step else None for stream in _ANSWERS
    )
    proposal = owners_proposal(state.step, directive, step[PROPOSAL], step[RECOVERY])
    others = {
        "": directive,
        "gate/": gate,
        "proposed/": proposal or Proposal(),
        "released/": release or Release(),
        "recovery/": report or RecoveryReport(),
        "verdict/": verdict or Verdict(),
    }
    row = {
        **step_row(state, frames, others, recorder.pictures, step[MASKS]),
        "released/answered": np.array(release is not None),
    }
    if truth and truth.world:  # another simulator's has no world, and is only the cameras' tick
        recorder.record(directive.task_id, {**row, **truth_row(truth)}, {"truth": truth_attributes(truth)})
    else:
        recorder.record(directive.task_id, row, {})


def listen(ports: Ports, join: Join[State], recorder: Recorder, backlog: Backlog, lockstep: bool) -> None:
    simulated = TRUTH in join.streams
    for stream, message in ports.receive(COMMIT_S / 2):
        if stream is STATUS:
            backlog.run(partial(recorder.hear, message))
        else:
            # Pictures that waited in shared memory would use up their sender's pool.
            join.add(stream, deepcopy(message) if stream in (FRAMES, MASKS) and not lockstep else message)
    for step in join.ready():
        if (frames := step[FRAMES]) and not backlog.full:
            size = sum(view.rgb.nbytes + view.depth.nbytes for view in frames.views)
            backlog.run(partial(record, recorder, step, simulated), size)
        backlog.run(partial(recorder.reach, step.lead.trial, step.lead.step))
        if step.lead.step % RECORDED.every == 0:
            ports.send(RECORDED, Stamped(**step.lead.stamp))
    backlog.run(recorder.commit_if_due)


def main(settings: Settings) -> None:
    made_by = provenance(settings)
    truth = (TRUTH,) if rig_for(settings).arm.backend == "mujoco" else ()
    streams: tuple[Stream[Any], ...] = (FRAMES, MASKS, *truth, DIRECTIVE, SUPERVISION, PROPOSAL, *_ANSWERS)
    join = Join(STATE, dict.fromkeys(streams, 0), settings.lockstep, every_step=True)
    lower_priority(settings)
    ports = Ports(*join.streams, STATUS)
    recorder = Recorder(settings.episode_folder, made_by, partial(ports.send, RESULT), settings.pictures)
    backlog = Backlog(threaded=not settings.lockstep)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # it would cut a row in two; dora's own stop follows it
    with contextlib.suppress(GraphStoppedError):
        while True:
            listen(ports, join, recorder, backlog, settings.lockstep)
    backlog.run(recorder.commit)
    backlog.finish()


if __name__ == "__main__":
    run_node("recorder", main)
