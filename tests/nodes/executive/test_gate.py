import pytest

from carryon.bench.phases import play
from carryon.messages.tasks import Packet
from carryon.nodes.executive.holds.gate import Gate
from carryon.tasks.kinds import shipped_kinds

# The protocol's table. "g" is a hold by the grasp check, whose tick depends on the physics.
PUBLISHED = {
    "clean": ("✓", "H3001g A3401", "✓"),
    "transfer-gap": ("H2321 R2521 ✓", "H2321 R2521 H3021g A3421", "H2321 R2521 ✓"),
    "early-lower-gap": ("✓", "H2821 R3021 H3161g A3561", "H2821 R3021 ✓"),
    "late-lower-gap": ("✓", "H3001g A3401", "H3071 R3271 ✓"),
    "silence": ("✓", "H2821 A3221", "H2821 A3221"),
    "forced-open": ("✓", "H2821g A3221 ✓", "H2821g A3221 ✓"),
}


@pytest.mark.parametrize("condition", PUBLISHED)
@pytest.mark.parametrize(
    ("column", "variant"), list(enumerate(["transfer-only", "reuse-transfer", "phase-aware"]))
)
def test_the_published_experiment_is_reproduced(condition, column, variant):
    cell, row = PUBLISHED[condition][column], play(variant, condition)
    shift = 0
    for expected, event in zip(cell.removesuffix("✓").split(), row["events"], strict=True):
        if expected.endswith("g"):
            shift = int(event[1:]) - int(expected[1:-1])
        assert abs(shift) <= 20
        assert event == f"{expected[0]}{int(expected[1:5]) + shift}"
    assert row["placed"] == cell.endswith("✓")
    assert row["success"] == (row["placed"] and condition not in ("silence", "forced-open"))


def changes(period, packet_at, steps=200):
    gate, seen = Gate(period, shipped_kinds()["pick-and-place"].contracts), []
    for step in range(5, steps):
        before = gate.controller
        if (
            gate.update(step * period, "transfer" if before == "running" else "release", packet_at(step))
            != before
        ):
            seen.append((gate.controller, step, gate.phase))
    return seen


def good(step, period, delay=0):
    return Packet(sequence=step, captured=(step - delay) * period, gripping=True, height=0.2)


@pytest.mark.parametrize("period", [0.02, 0.05, 0.2])
def test_thresholds_scale_with_the_period_and_a_steady_delay_still_resumes(period):
    seen = changes(period, lambda step: None if 10 <= step < 15 else good(step, period, delay=2))
    assert seen == [("hold", 10, "transfer"), ("running", 30, "transfer")]


def test_replayed_packets_are_no_evidence():
    seen = changes(0.05, lambda step: good(step, 0.05, delay=max(step - 10, 0)))
    assert [change[:2] for change in seen] == [("hold", 13), ("aborted", 53)]


def test_the_third_hold_exhausts_the_budget():
    seen = changes(0.05, lambda step: None if step % 50 > 45 else good(step, 0.05))
    assert [change[0] for change in seen] == ["hold", "running", "hold", "running", "aborted"]
