"""A shield fitted to one rig, and what the executive and the arm must know beside its verdict."""

from dataclasses import replace

from carryon.config.rig import Rig
from carryon.messages.control import Directive, Proposal, Release
from carryon.messages.perception import Masks
from carryon.messages.rig import Frames, State

from .inputs import frames_fault
from .map.guard_zones import GuardZones
from .shield import FullShield
from .variants import make_shield


class Warden:
    """Make one for each trial."""

    def __init__(self, variant: str, rig: Rig, shadow: bool) -> None:
        self.shield, self._zones = make_shield(variant, rig, shadow), GuardZones(rig)

    def look(self, frames: Frames | None, masks: Masks | None, state: State, directive: Directive) -> None:
        if isinstance(self.shield, FullShield):
            self.shield.look(frames, masks, state, directive)

    def step(
        self,
        frames: Frames | None,
        masks: Masks | None,
        state: State,
        directive: Directive,
        proposal: Proposal | None,
    ) -> Release:
        release = self.shield.step(frames, masks, state, directive, proposal)
        release = replace(
            release,
            proposed=proposal is not None and len(proposal.poses) > 0,
            reason=(proposal and proposal.reason) or release.reason,
            shielded=type(self.shield) is FullShield,
        )
        if frames is None:
            return release
        fault = self.shield.fault if isinstance(self.shield, FullShield) else frames_fault(frames, state, ())
        return replace(
            release,
            captured=frames.captured,
            intruded=self._zones.intruded(frames, state),
            live=frames.live and not fault,
            camera_fault=frames.fault,
        )
