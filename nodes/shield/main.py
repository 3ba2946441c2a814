"""Ports: frames, masks, state, the directive and both proposers in; released motion out."""

from dataclasses import replace

from carryon.graph.join import Join, Lags
from carryon.graph.ports import Ports, run_node
from carryon.graph.streams import DIRECTIVE, FRAMES, MASKS, PERCEPTION_LAG, PROPOSAL, RECOVERY, RELEASE, STATE
from carryon.messages.control import Directive
from carryon.messages.recovery import owners_proposal
from carryon.nodes.shield.guard_zones import GuardZones
from carryon.nodes.shield.variants import make_shield
from carryon.rig_config import load_rig
from carryon.settings import Settings

LAGS: Lags = {FRAMES: 0, DIRECTIVE: 0, PROPOSAL: 0, RECOVERY: 0, MASKS: PERCEPTION_LAG}


def main(settings: Settings) -> None:
    shield, trial = make_shield(settings.shield), 0
    zones = GuardZones(load_rig(settings.rig).guard_zones)
    join = Join(STATE, LAGS, settings.lockstep)
    ports = Ports(*join.streams)
    for step in ports.steps(join):
        state, frames, directive = step.lead, step[FRAMES], step[DIRECTIVE] or Directive()
        if state.trial != trial:
            shield, trial = make_shield(settings.shield), state.trial
        frames = frames and replace(frames, time=frames.captured)  # a hung driver renumbers old pictures
        proposal = owners_proposal(state.step, directive, step[PROPOSAL], step[RECOVERY])
        release = replace(
            shield.step(frames, step[MASKS], state, directive, proposal),
            proposed=proposal is not None and len(proposal.poses) > 0,
        )
        if proposal and proposal.reason:
            release = replace(release, reason=proposal.reason)
        if frames:
            release = replace(
                release, captured=frames.captured, intruded=zones.intruded(frames.external, state)
            )
        ports.send(RELEASE, release)


if __name__ == "__main__":
    run_node("shield", main)
