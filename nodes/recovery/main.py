"""Ports: state, the directive, frames and sightings in; the skill's progress and its proposal out."""

import sys
from importlib import import_module

from carryon.config.rig import rig_for
from carryon.config.settings import Settings
from carryon.graph.join import Join
from carryon.graph.ports import Ports, run_node
from carryon.graph.streams import DIRECTIVE, FRAMES, PERCEPTION_LAG, RECOVERY, SIGHTINGS, STATE
from carryon.messages.control import Directive
from carryon.nodes.recovery.runner import SkillRunner
from carryon.skills.library import Library
from carryon.world.things import sightings_for


def main(settings: Settings) -> None:
    runner = SkillRunner(Library(settings.home).current, rig_for(settings), settings.lockstep)
    if not settings.lockstep:
        for module in ("scipy.cluster.hierarchy", "scipy.ndimage"):
            import_module(module)  # the first recovery would stall on it
        sys.setswitchinterval(0.001)  # so that a step is answered at once while the skill thinks
    join = Join(STATE, {DIRECTIVE: 0, FRAMES: PERCEPTION_LAG, SIGHTINGS: PERCEPTION_LAG}, settings.lockstep)
    ports = Ports(*join.streams)
    for step in ports.steps(join):
        state, directive = step.lead, step[DIRECTIVE] or Directive()
        if report := runner.step(
            state, directive, sightings_for(directive, step[SIGHTINGS], state), step[FRAMES]
        ):
            ports.send(RECOVERY, report)


if __name__ == "__main__":
    run_node("recovery", main)
