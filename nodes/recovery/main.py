"""Ports: state, the directive and the objects in view in; the skill's progress and its proposal out."""

from carryon.graph.join import Join
from carryon.graph.ports import Ports, run_node
from carryon.graph.streams import DIRECTIVE, PERCEPTION_LAG, RECOVERY, SIGHTINGS, STATE
from carryon.messages.control import Directive
from carryon.nodes.recovery.runner import SkillRunner
from carryon.settings import Settings


def main(settings: Settings) -> None:
    runner = SkillRunner()
    join = Join(STATE, {DIRECTIVE: 0, SIGHTINGS: PERCEPTION_LAG}, settings.lockstep)
    ports = Ports(*join.streams)
    for step in ports.steps(join):
        if report := runner.step(step.lead, step[DIRECTIVE] or Directive(), step[SIGHTINGS]):
            ports.send(RECOVERY, report)


if __name__ == "__main__":
    run_node("recovery", main)
