"""Ports: frames, masks, state, the directive and both proposers in; released motion out."""

from carryon.graph.join import Join, Lags
from carryon.graph.ports import Ports, run_node
from carryon.graph.streams import DIRECTIVE, FRAMES, MASKS, PERCEPTION_LAG, PROPOSAL, RECOVERY, RELEASE, STATE
from carryon.messages.control import Directive
from carryon.nodes.shield.variants import make_shield
from carryon.settings import Settings


def main(settings: Settings) -> None:
    shield, trial = make_shield(settings.shield), 0
    lags: Lags = {FRAMES: 0, DIRECTIVE: 0, PROPOSAL: 0, RECOVERY: 0, MASKS: PERCEPTION_LAG}
    join = Join(STATE, lags, settings.lockstep)
    ports = Ports(*join.streams)
    for step in ports.steps(join):
        state, directive, recovery = step.lead, step[DIRECTIVE] or Directive(), step[RECOVERY]
        if state.trial != trial:
            shield, trial = make_shield(settings.shield), state.trial
        proposal = recovery.proposal if recovery and directive.owner == "recovery" else step[PROPOSAL]
        ports.send(RELEASE, shield.step(step[FRAMES], step[MASKS], state, directive, proposal))


if __name__ == "__main__":
    run_node("shield", main)
