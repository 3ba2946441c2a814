"""When the arm holds and when it may resume. The executive enforces this, and the audit checks it.

Durations are in periods of the observation stream, as in the published protocol: see `period_at`.
"""

from dataclasses import dataclass

from carryon.conventions import PERIOD_S
from carryon.messages.tasks import Packet, Phase

STALE_PERIODS = 3
BAD_PERIODS = 2
"""The span of bad captures that causes a hold."""
EVIDENCE_PERIODS = 5
MAX_EVIDENCE_GAP_PERIODS = 1.5
"""One period, and room for a camera's jitter."""
MIN_HOLD_PERIODS = 20
DEADLINE_PERIODS = 40
MAX_RESUMES = 2
MAX_GRASP_ERROR = 0.05


@dataclass(frozen=True)
class Contract:
    """What a packet must show in one phase, besides being fresh."""

    grip: bool = False
    min_height: float = float("-inf")

    def met_by(self, packet: Packet) -> bool:
        held = packet.gripping and packet.grasp_error < MAX_GRASP_ERROR
        return (held or not self.grip) and packet.height > self.min_height


def contracts(transfer_height: float = 0.02) -> dict[Phase, Contract]:
    """Lowering has no least height, as it is meant to go low.

    A learned policy chooses its own height, so by default a transfer must only not drag on the table.
    """
    return {
        "approach": Contract(),
        "grasp": Contract(),
        "lift": Contract(grip=True),
        "transfer": Contract(grip=True, min_height=transfer_height),
        "lower": Contract(grip=True),
        "release": Contract(),
    }


def period_at(step_s: float) -> float:
    """A graph that is faster than the default keeps the rules' durations: its cameras are no quicker."""
    return max(step_s, PERIOD_S)


def lasted(duration: float, periods: float, period: float) -> bool:
    """Whether `duration` has reached so many periods, despite rounding."""
    return duration >= periods * period - 1e-6
