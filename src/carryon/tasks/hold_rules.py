"""When the arm holds and when it may resume. The executive enforces this, and the audit checks it.

Durations are in periods of the observation stream, as in the published protocol: see `period_at`.
"""

from carryon.conventions import PERIOD_S

STALE_PERIODS = 3
BAD_PERIODS = 2
"""The span of bad captures that causes a hold."""
EVIDENCE_PERIODS = 5
MAX_EVIDENCE_GAP_PERIODS = 1.5
"""One period, and room for a camera's jitter."""
MIN_HOLD_PERIODS = 20
DEADLINE_PERIODS = 40
MAX_RESUMES = 2


def period_at(step_s: float) -> float:
    """A graph that is faster than the default keeps the rules' durations: its cameras are no quicker."""
    return max(step_s, PERIOD_S)


def lasted(duration: float, periods: float, period: float) -> bool:
    """Whether `duration` has reached so many periods, despite rounding."""
    return duration >= periods * period - 1e-6
