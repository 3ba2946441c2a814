"""Keeps a gripper command that flickers from dropping the load."""

from dataclasses import replace

import numpy as np

from carryon.conventions import CLOSED, OPEN
from carryon.messages.control import Proposal
from carryon.messages.rig import State

STEADY_S = 0.1
"""A hand that has been closed for longer than this opens only after the policy has asked for so long."""


class SteadyGrip:
    def __init__(self) -> None:
        self._was_open = self._asked_to_close = 0.0

    def filter(self, proposal: Proposal, state: State) -> Proposal:
        """Takes every step's proposal. Its later entries count too, as the arm may run on them."""
        steady, closes = STEADY_S + state.period / 2, proposal.gripper > 0.5
        if not state.gripper_closed or state.time < self._was_open:
            self._was_open = state.time
        if not len(closes) or closes[0] or state.time < self._asked_to_close:
            self._asked_to_close = state.time
        times = state.time + state.period * np.arange(len(closes))
        if state.time - self._was_open < steady:
            # An open hand needs no delay: it ignores only a command that the chunk itself takes back at once.
            soon = times < state.time + steady
            taken_back = not state.gripper_closed and len(closes) > 1 and not closes[1:][soon[:-1]].any()
            return (
                replace(proposal, gripper=np.append(OPEN, proposal.gripper[1:])) if taken_back else proposal
            )
        last_closed = np.maximum.accumulate(np.where(closes, times, self._asked_to_close))
        kept = ~closes & (times - last_closed < steady)
        return replace(proposal, gripper=np.where(kept, CLOSED, proposal.gripper))
