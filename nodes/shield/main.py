"""Ports: frames, masks, state, the directive and both proposers in; released motion, and views, out."""

from carryon.config.rig import rig_for
from carryon.config.settings import Settings
from carryon.graph.join import Join, Lags
from carryon.graph.ports import Ports, raise_priority, run_node
from carryon.graph.streams import DIRECTIVE, FRAMES, MASKS, PERCEPTION_LAG, PROPOSAL, RECOVERY, RELEASE, STATE
from carryon.graph.view_streams import VIEW, WATCH
from carryon.messages.control import Directive
from carryon.messages.recovery import owners_proposal
from carryon.nodes.shield.viewing import Viewer
from carryon.nodes.shield.warden import Warden
from carryon.world.things import masks_for

SIGHT: Lags = {FRAMES: 0, DIRECTIVE: 0, MASKS: PERCEPTION_LAG}
LAGS: Lags = {**SIGHT, PROPOSAL: 0, RECOVERY: 0}


def main(settings: Settings) -> None:
    raise_priority(settings)
    rig = rig_for(settings)
    warden, trial, answered = Warden(settings.shield, rig, settings.shadow), 0, -1
    join, sight = Join(STATE, LAGS, settings.lockstep), Join(STATE, SIGHT, settings.lockstep)
    ports, viewer = Ports(*join.streams, WATCH), Viewer(rig.description.chain, settings.lockstep)
    while True:
        for stream, message in ports.receive():
            viewer.hear(message)
            if stream is not WATCH:
                join.add(stream, message)
            if stream in sight.streams:
                sight.add(stream, message)
        for step in join.ready():
            state, directive = step.lead, step[DIRECTIVE] or Directive()
            if state.trial != trial:
                warden, trial = Warden(settings.shield, rig, settings.shadow), state.trial
            proposal = owners_proposal(state.step, directive, step[PROPOSAL], step[RECOVERY])
            release = warden.step(step[FRAMES], masks_for(directive, step[MASKS]), state, directive, proposal)
            ports.send(RELEASE, release)
            viewer.released(proposal, release)
            answered = state.step
        for step in sight.ready():  # the map is brought up to date while the policy thinks
            if step.lead.trial == trial and step.lead.step > answered:
                directive = step[DIRECTIVE] or Directive()
                warden.look(step[FRAMES], masks_for(directive, step[MASKS]), step.lead, directive)
        if view := viewer.view(warden.shield):
            ports.send(VIEW, view)


if __name__ == "__main__":
    run_node("shield", main)
