"""Earlier observations, for a checkpoint that is shown several moments at once."""

from copy import deepcopy

import numpy as np

from carryon.clients.policy_servers.client import Observation
from carryon.config.preset import Preset
from carryon.messages.rig import State

_SLACK_S = 1.0
"""For a call that starts some steps after the one that it is for."""


class History:
    """Before an episode's first moment it repeats that moment, as the projects' own clients do."""

    def __init__(self, preset: Preset) -> None:
        self._steps, self._rate_hz = preset.history, preset.actions.rate_hz
        self.span_s = -min((0, *self._steps.images, *self._steps.states)) / self._rate_hz
        self._kept: list[tuple[State, Observation]] = []
        """Replaced whole, as another thread reads it."""
        self._began: float | None = None

    def restart(self) -> None:
        self._began = None

    def add(self, observation: Observation, state: State) -> None:
        oldest = state.time - self.span_s - _SLACK_S
        kept = [
            (then, seen) for then, seen in self._kept if then.trial == state.trial and then.time >= oldest
        ]
        self._kept = [*kept, deepcopy((state, observation))]  # a view would pin the camera's shared memory

    def stacked(self, now: Observation, state: State) -> Observation:
        began = self._began = state.time if self._began is None else self._began
        moments = {then.time: seen for then, seen in self._kept if began <= then.time < state.time}
        moments[state.time] = now

        def at(step: int) -> Observation:
            return moments[min(moments, key=lambda time: abs(time - state.time - step / self._rate_hz))]

        if steps := self._steps.images:
            now = now._replace(
                images={key: np.stack([at(s).images[key] for s in steps]) for key in now.images}
            )
        if steps := self._steps.states:
            now = now._replace(
                states={key: np.stack([at(s).states[key] for s in steps]) for key in now.states}
            )
        return now
