"""A shield fitted to one rig, and what the executive and the arm must know beside its verdict."""

from dataclasses import replace

from carryon.config.rig import Rig
from carryon.messages.control import Directive, Proposal, Release
from carryon.messages.perception import Masks
from carryon.messages.rig import Frames, State

from .inputs import frames_fault
from .map.guard_zones import GuardZones
from .map.mounts import CameraMounts
from .proposers.full import FullShield
from .proposers.watchful import Watchful
from .variants import make_shield


class Warden:
    """Make one for each trial."""

    def __init__(self, variant: str, rig: Rig, shadow: bool) -> None:
        self.shield, self._mounts = make_shield(variant, rig, shadow), CameraMounts()
        self._zones = GuardZones(rig)

    def look(self, frames: Frames | None, masks: Masks | None, state: State, directive: Directive) -> None:
        if isinstance(self.shield, Watchful):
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
            shielded=isinstance(self.shield, FullShield),
        )
        if frames is None:
            return release
        return replace(
            release,
            captured=frames.captured,
            intruded=self._zones.intruded(frames, state),
            live=frames.live and not frames_fault(frames, state, self._mounts.fixed(frames, state)),
            camera_fault=frames.fault,
        )
