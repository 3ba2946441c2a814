"""Ports: everything in; progress, and each ended task with its episode, out."""

from functools import partial

from carryon.episodes.truth import truth_attributes, truth_row
from carryon.errors import CarryOnError
from carryon.graph.join import Join, Lags, Step
from carryon.graph.ports import GraphStoppedError, Ports, run_node
from carryon.graph.simulation_streams import TRUTH
from carryon.graph.streams import (
    DIRECTIVE,
    FRAMES,
    PROPOSAL,
    RECORDED,
    RECOVERY,
    RELEASE,
    RESULT,
    STATE,
    STATUS,
    SUPERVISION,
)
from carryon.messages.base import Stamped
from carryon.messages.control import Proposal, Release, owners_proposal
from carryon.messages.rig import State
from carryon.nodes.recorder.recorder import Recorder
from carryon.nodes.recorder.rows import gate_row, step_row
from carryon.provenance import provenance
from carryon.settings import Settings


def record(recorder: Recorder, step: Step[State]) -> None:
    state, directive, frames, truth = step.lead, step[DIRECTIVE], step[FRAMES], step[TRUTH]
    if not (directive and directive.task_id and frames and truth and (gate := step[SUPERVISION])):
        return
    proposal = owners_proposal(state.step, directive, step[PROPOSAL], step[RECOVERY]) or Proposal()
    release = step[RELEASE]
    release = release if release and release.step == state.step else Release()
    row = {**step_row(state, frames, directive, proposal, release), **gate_row(gate), **truth_row(truth)}
    recorder.record(directive.task_id, row, {"truth": truth_attributes(truth)})


def listen(ports: Ports, join: Join[State], recorder: Recorder) -> None:
    while True:
        for stream, message in ports.receive():
            if stream is STATUS:
                recorder.hear(message)
            else:
                join.add(stream, message)
        for step in join.ready():
            record(recorder, step)
            recorder.reach(step.lead.trial, step.lead.step)
            if step.lead.step % RECORDED.every == 0:
                ports.send(RECORDED, Stamped(**step.lead.stamp))


def main(settings: Settings) -> None:
    made_by = provenance(settings)
    lags: Lags = dict.fromkeys((FRAMES, TRUTH, DIRECTIVE, SUPERVISION, PROPOSAL, RECOVERY, RELEASE), 0)
    join = Join(STATE, lags, settings.lockstep, every_step=True)
    ports = Ports(*join.streams, STATUS)
    recorder = Recorder(settings.episode_folder, made_by, partial(ports.send, RESULT))
    try:
        listen(ports, join, recorder)
    except (GraphStoppedError, KeyboardInterrupt):
        recorder.commit()
    except OSError as error:
        raise CarryOnError(
            f"Cannot write the episode in {settings.episode_folder}: {error.strerror}."
        ) from error


if __name__ == "__main__":
    run_node("recorder", main)
