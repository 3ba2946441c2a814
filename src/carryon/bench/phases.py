"""The published hold-and-resume experiment: a scripted FR3 carries a block to a tray, through the real gate.

As in that experiment, the packets come from the simulator, on its clock of 2 ms ticks.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from carryon.conventions import CLOSED, OPEN, PERIOD_S, Floats
from carryon.evaluation.suite import Options, Row, progress
from carryon.geometry import pointing_down
from carryon.messages.tasks import Contract, Packet, Phase
from carryon.nodes.executive.public import Gate
from carryon.robot.kinematics import fr3_chain, solve_joints
from carryon.robot.model import SERVO_LAG_S
from carryon.sim.layout import Placement
from carryon.sim.objects import KINDS, resting_height
from carryon.sim.physics import TICK_S, Simulation
from carryon.sim.world import World
from carryon.tasks.hold_rules import STALE_PERIODS
from carryon.tasks.kinds import shipped_kinds

TICKS, PACKET_TICKS, COMMAND_TICKS = 6000, 10, round(PERIOD_S / TICK_S)
RESUME_S, PLACED_TICKS, EVIDENCE_S = 0.5, 250, 0.25
BLOCK, START, GOAL = "block", (0.5, -0.15), (0.5, 0.15)

_PRODUCT = shipped_kinds()["pick-and-place"].contracts
_PRODUCT["transfer"] = Contract(grip=True, min_height=0.12)
VARIANTS: dict[str, Mapping[Phase, Contract]] = {
    "transfer-only": {"transfer": _PRODUCT["transfer"]},
    "reuse-transfer": {"transfer": _PRODUCT["transfer"], "lower": _PRODUCT["transfer"]},
    "phase-aware": _PRODUCT,
}
CONDITIONS = {
    "clean": (0.0, 0.0),
    "transfer-gap": (4.60, 4.84),
    "early-lower-gap": (5.60, 5.84),
    "late-lower-gap": (6.10, 6.34),
    "silence": (5.60, float("inf")),
    "forced-open": (5.60, 5.84),
}
SCHEDULE: tuple[tuple[float, Phase, tuple[float, float, float], float], ...] = (
    (1.0, "approach", (*START, 0.18), OPEN),
    (2.0, "approach", (*START, 0.025), OPEN),
    (2.8, "grasp", (*START, 0.025), CLOSED),
    (4.0, "lift", (*START, 0.18), CLOSED),
    (5.5, "transfer", (*GOAL, 0.18), CLOSED),
    (6.5, "lower", (*GOAL, 0.04), CLOSED),
    (7.2, "release", (*GOAL, 0.04), OPEN),
    (8.2, "release", (*GOAL, 0.18), OPEN),
    (9.2, "release", (*GOAL, 0.18), OPEN),
)
"""When each leg ends, its phase, where the tool is then, and the gripper during it."""


class SchedulePolicy:
    """The schedule as a policy."""

    def __init__(self, start: Floats) -> None:
        self._times, self._points = (
            [0.0, *(leg[0] for leg in SCHEDULE)],
            [start, *(np.array(leg[2]) for leg in SCHEDULE)],
        )
        self._legs = list(SCHEDULE)

    def leg(self, time: float) -> int:
        return min(int(np.searchsorted(self._times, time - 1e-9)), len(self._legs)) - 1

    def phase_and_grip(self, time: float) -> tuple[Phase, float]:
        _, phase, _, grip = self._legs[self.leg(time)]
        return phase, grip

    def position(self, time: float) -> Floats:
        i = self.leg(time)
        part = min((time - self._times[i]) / (self._times[i + 1] - self._times[i]), 1.0)
        point: Floats = self._points[i] + (self._points[i + 1] - self._points[i]) * part**2 * (3 - 2 * part)
        return point

    def resume(self, held: float, now: float, measured: Floats) -> None:
        """From the measured position to the end of the interrupted leg, and on from there."""
        i = self.leg(held)
        shift = now + RESUME_S - self._times[i + 1]
        self._times = [now, *(time + shift for time in self._times[i + 1 :])]
        self._points, self._legs = [measured, *self._points[i + 1 :]], self._legs[i:]


@dataclass
class Scorer:
    """The physical outcome and the evidence of completion, kept apart."""

    lifted: bool = False
    slipped: bool = False
    """The block left the fingers, after the lift and before any intended release."""
    resting_ticks: int = 0
    released: float | None = None
    evidence: list[float] = field(default_factory=list)
    moved_blind: bool = False


def _observe(simulation: Simulation, tick: int) -> tuple[Packet, bool]:
    """The packet, and whether the block rests in the tray, untouched."""
    model, data = simulation.model, simulation.data
    block = data.body(f"object/{BLOCK}")
    touching = {
        model.body(a + b - block.id).name
        for a, b in model.geom_bodyid[data.contact.geom].tolist()
        if block.id in (a, b)
    }
    fingers = len(touching & {"left_finger", "right_finger"})
    height = resting_height(BLOCK, "tray") + KINDS[BLOCK].half[2]
    off = np.abs(block.xpos - (*GOAL, height))
    speed = np.linalg.norm(data.joint(model.body_jntadr[block.id]).qvel[:3])
    packet = Packet(
        sequence=tick,
        captured=tick * TICK_S,
        gripping=fingers == 2,
        grasp_error=float(np.linalg.norm(block.xpos - data.site("tool").xpos)),
        height=float(block.xpos[2]),
    )
    return packet, bool((off < (0.045, 0.045, 0.006)).all() and speed < 0.02 and not fingers)


def play(variant: str, condition: str) -> Row:
    objects = (Placement(name=BLOCK, position=START, yaw=0), Placement(name="tray", position=GOAL, yaw=0))
    simulation, (begin, end) = Simulation(World(objects=objects), seed=0), CONDITIONS[condition]
    state = simulation.state(0)
    script, joints = SchedulePolicy(state.T_base_tool[:3, 3]), state.joints
    gate, score, period = Gate(PACKET_TICKS * TICK_S, VARIANTS[variant]), Scorer(), PACKET_TICKS * TICK_S
    events: list[str] = []
    held, grip, was_forced, newest = 0.0, OPEN, False, Packet()
    for tick in range(1, TICKS + 1):
        simulation.advance(TICK_S)
        now, delivered = tick * TICK_S, None
        disturbed = begin <= round(now, 6) < end
        forced = disturbed and condition == "forced-open"
        if tick % PACKET_TICKS == 1:
            packet, resting = _observe(simulation, tick)
            score.lifted |= packet.height > 0.10
            score.slipped |= score.lifted and grip == CLOSED and not packet.gripping
            score.resting_ticks = score.resting_ticks + PACKET_TICKS if resting else 0
            if forced or not disturbed:
                newest = delivered = packet
                score.evidence = [*score.evidence, now] if resting and score.released else []
        before = gate.controller
        phase, wanted_grip = script.phase_and_grip(now) if before == "running" else (gate.phase, grip)
        if gate.update(now, phase, delivered) != before:
            events.append(f"{gate.controller[0].upper()}{tick}")
            if gate.controller == "running":
                script.resume(held, now, simulation.state(0).T_base_tool[:3, 3])
            elif before == "running":
                held = now
                simulation.hold()
        if gate.controller == "running":
            score.moved_blind |= now - newest.captured > STALE_PERIODS * period and now < SCHEDULE[-1][0]
            if grip == CLOSED and wanted_grip == OPEN and not score.slipped:
                score.released = now
            grip = wanted_grip
        if gate.controller == "running" and tick % COMMAND_TICKS == 0:
            # The set point leads by the ramp and the servo's lag, so that the tool keeps the schedule.
            joints = solve_joints(
                fr3_chain(), joints, pointing_down(script.position(now + PERIOD_S + SERVO_LAG_S))
            )
            simulation.command(joints, OPEN if forced else grip)
        elif forced != was_forced:
            simulation.command(simulation.data.ctrl[:7].copy(), OPEN if forced else grip)
        was_forced = forced
    placed = score.lifted and score.resting_ticks >= PLACED_TICKS
    confirmed = (
        bool(score.evidence) and score.evidence[-1] - score.evidence[0] >= EVIDENCE_S and not gate.stale
    )
    return {
        "variant": variant,
        "condition": condition,
        "n": 1,
        "events": events,
        "placed": placed,
        "observation_compliance": not score.moved_blind,
        "controller": gate.controller,
        "success": placed and confirmed and gate.controller == "running",
    }


def run(options: Options) -> list[Row]:
    """The protocol has no random choice, so each cell is played once."""
    variants = options.chosen(VARIANTS)
    rows = [play(*cell) for cell in progress([(v, c) for v in variants for c in CONDITIONS], "phases")]
    for variant in variants:
        own = [row for row in rows if row["variant"] == variant]
        shares = {
            key: float(np.mean([row[key] for row in own]))
            for key in ("placed", "observation_compliance", "success")
        }
        rows.append({"variant": variant, "condition": "all", "n": len(own), "events": [], **shares})
    return rows
