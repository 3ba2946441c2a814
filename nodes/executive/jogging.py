"""An operator's jog: when it ends, and why if it falls short."""

from dataclasses import dataclass

import numpy as np

from carryon.conventions import Floats
from carryon.messages.control import Release
from carryon.messages.recovery import RecoveryReport
from carryon.messages.rig import State

PROGRESS, STALLED_S = 0.0005, 1.0
"""A jog has stalled if the tool moves less than this far in this time."""


@dataclass
class Jog:
    start: Floats
    length: float
    """Infinite for a held jog."""
    until: float
    """When a held jog's lease runs out."""
    progress: State
    """The last state in which the tool had moved."""
    obstacle: str = ""
    """Why the shield last intervened."""

    def end(
        self, state: State, release: Release | None, report: RecoveryReport | None, blind: bool
    ) -> str | None:
        """None while the jog goes on, "" once it has arrived, or else why it fell short."""
        tool = state.T_base_tool[:3, 3]
        if np.linalg.norm(tool - self.progress.T_base_tool[:3, 3]) > PROGRESS:
            self.progress = state
        if release and release.intervened:
            self.obstacle = release.reason
        moved = float(np.linalg.norm(tool - self.start))
        stalled = state.time - self.progress.time > STALLED_S
        if (release and release.action in ("wait", "retreat", "blocked")) or (stalled and self.obstacle):
            cause = f"The shield stopped the jog: {self.obstacle}."
        elif blind:
            cause = "The pictures have ceased."
        elif state.time > self.until:
            cause = "The jog's connection was lost."
        elif report and report.status == "failed":
            cause = f"The jog failed: {report.detail}."
        elif report and report.status == "done":
            if moved >= self.length / 2:
                return ""
            cause = "The step is too small for the arm."
        elif stalled:
            cause = "The arm does not follow: it may be at the end of its reach."
        else:
            return None
        asked = f" of {1000 * self.length:.0f}" if np.isfinite(self.length) else ""
        return f"{cause} It moved {1000 * moved:.0f}{asked} mm."
