"""Ports: state, the directive, the objects in view and the shield's last word in; a verdict out."""

from carryon.graph.join import Join
from carryon.graph.ports import Ports, run_node
from carryon.graph.streams import DIRECTIVE, PERCEPTION_LAG, RELEASE, SIGHTINGS, STATE, VERDICT
from carryon.messages.control import Directive
from carryon.nodes.judge.geometric import GeometricJudge
from carryon.settings import Settings


def main(settings: Settings) -> None:
    judge = GeometricJudge()
    join = Join(STATE, {DIRECTIVE: 0, RELEASE: 1, SIGHTINGS: PERCEPTION_LAG}, settings.lockstep)
    ports = Ports(*join.streams)
    for step in ports.steps(join):
        directive = step[DIRECTIVE] or Directive()
        ports.send(VERDICT, judge.step(step.lead, directive, step[SIGHTINGS], step[RELEASE]))


if __name__ == "__main__":
    run_node("judge", main)
