"""Ports: state, the directive, sightings, frames, the last proposal and release in; a verdict out."""

from carryon.config.rig import rig_for
from carryon.config.settings import Settings
from carryon.graph.join import Join, Lags
from carryon.graph.ports import Ports, run_node
from carryon.graph.streams import (
    DIRECTIVE,
    FRAMES,
    PERCEPTION_LAG,
    PROPOSAL,
    RELEASE,
    SIGHTINGS,
    STATE,
    VERDICT,
)
from carryon.messages.control import Directive
from carryon.nodes.judge.geometric import GeometricJudge
from carryon.world.things import sightings_for

LAGS: Lags = {DIRECTIVE: 0, PROPOSAL: 1, RELEASE: 1, SIGHTINGS: PERCEPTION_LAG, FRAMES: PERCEPTION_LAG}


def main(settings: Settings) -> None:
    rig, quick, slow = rig_for(settings), GeometricJudge(), None
    if rig.judge.backend == "vlm" and rig.vlm:
        from carryon.clients.vlm import connect
        from carryon.nodes.judge.vlm_judge import VlmJudge

        slow = VlmJudge(connect(rig.vlm), rig.judge.every_s, settings.lockstep)
    join = Join(STATE, LAGS, settings.lockstep)
    ports = Ports(*join.streams)
    for step in ports.steps(join):
        state, directive = step.lead, step[DIRECTIVE] or Directive()
        sightings = sightings_for(directive, step[SIGHTINGS], state)
        verdict = quick.step(state, directive, sightings, step[RELEASE], step[FRAMES], step[PROPOSAL])
        if slow:
            verdict = slow.step(verdict, quick.released, state, directive, step[FRAMES])
        ports.send(VERDICT, verdict)


if __name__ == "__main__":
    run_node("judge", main)
