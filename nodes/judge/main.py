"""Ports: state, the directive, the objects in view, the shield's last word and frames in; a verdict out."""

from carryon.config.rig import rig_for
from carryon.config.settings import Settings
from carryon.graph.join import Join, Lags
from carryon.graph.ports import Ports, run_node
from carryon.graph.streams import DIRECTIVE, FRAMES, PERCEPTION_LAG, RELEASE, SIGHTINGS, STATE, VERDICT
from carryon.messages.control import Directive
from carryon.nodes.judge.geometric import GeometricJudge
from carryon.world.things import sightings_for

LAGS: Lags = {DIRECTIVE: 0, RELEASE: 1, SIGHTINGS: PERCEPTION_LAG}


def main(settings: Settings) -> None:
    rig, quick, slow = rig_for(settings), GeometricJudge(), None
    if rig.judge.backend == "vlm" and rig.vlm:
        from carryon.clients.vlm import connect
        from carryon.nodes.judge.vlm_judge import VlmJudge

        slow = VlmJudge(connect(rig.vlm), rig.judge.every_s, settings.lockstep)
    join = Join(STATE, {**LAGS, FRAMES: 1} if slow else LAGS, settings.lockstep)
    ports = Ports(*join.streams)
    for step in ports.steps(join):
        state, directive = step.lead, step[DIRECTIVE] or Directive()
        verdict = quick.step(
            state, directive, sightings_for(directive, step[SIGHTINGS], state), step[RELEASE]
        )
        if slow:
            verdict = slow.step(verdict, quick.released, state, directive, step[FRAMES])
        ports.send(VERDICT, verdict)


if __name__ == "__main__":
    run_node("judge", main)
