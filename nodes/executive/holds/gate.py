"""The phase-aware gate: running, hold or aborted, kept apart from the phase of the work."""

from collections.abc import Mapping

from carryon.messages.tasks import Contract, Controller, Packet, Phase
from carryon.tasks import hold_rules as rules


class Gate:
    """A phase without a contract is not watched."""

    def __init__(self, period: float, contracts: Mapping[Phase, Contract]) -> None:
        self.controller: Controller = "running"
        self.phase: Phase = "approach"
        """During a hold, the phase that was interrupted."""
        self.stale = False
        """Whether the newest packet was too old at the last update."""
        self._period, self.contracts = period, contracts
        self._newest = Packet()
        self._resumes = 0
        self._held_at = 0.0
        self._bad_since: float | None = None
        self._good_since: float | None = None

    @property
    def contract(self) -> Contract:
        return self.contracts.get(self.phase, Contract())

    @property
    def broken(self) -> bool:
        """The newest packet is fresh, and doesn't meet the contract."""
        return not self.stale and self._bad_since is not None

    def update(self, now: float, phase: Phase, packet: Packet | None) -> Controller:
        if self.controller == "running" and phase != self.phase:
            self.phase, self._bad_since = phase, None
        # Packets come first: with a steady delay, the one before is always just about to expire.
        if packet and packet.sequence > self._newest.sequence and packet.captured > self._newest.captured:
            self._take(packet)
        self.stale = self._lasted(now - self._newest.captured, rules.STALE_PERIODS)
        if self.stale:
            self._good_since = None
        if self.controller == "hold":
            self._try_to_resume(now)
        elif self.controller == "running" and self.phase in self.contracts and (self.stale or self._is_bad()):
            self.controller = "hold" if self._resumes < rules.MAX_RESUMES else "aborted"
            self._held_at, self._good_since = now, None
        return self.controller

    def _take(self, packet: Packet) -> None:
        gap, self._newest = packet.captured - self._newest.captured, packet
        if not self.contract.met_by(packet):
            self._good_since = None
            self._bad_since = packet.captured if self._bad_since is None else self._bad_since
            return
        self._bad_since = None
        if self._good_since is None or self._lasted(gap, rules.MAX_EVIDENCE_GAP_PERIODS):
            self._good_since = packet.captured if packet.captured > self._held_at else None

    def _is_bad(self) -> bool:
        return self._spans(self._bad_since, rules.BAD_PERIODS)

    def _try_to_resume(self, now: float) -> None:
        held = now - self._held_at
        if self._lasted(held, rules.DEADLINE_PERIODS):
            self.controller = "aborted"
        elif self._lasted(held, rules.MIN_HOLD_PERIODS) and self._spans(
            self._good_since, rules.EVIDENCE_PERIODS
        ):
            self.controller = "running"
            self._resumes += 1

    def _spans(self, since: float | None, periods: float) -> bool:
        return since is not None and self._lasted(self._newest.captured - since, periods)

    def _lasted(self, duration: float, periods: float) -> bool:
        return rules.lasted(duration, periods, self._period)
