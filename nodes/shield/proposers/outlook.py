"""One step, as the proposers see it, and their way to the verifier."""

import numpy as np
from numba import njit

from carryon.config.rig import Control
from carryon.conventions import Floats, Floats32
from carryon.messages.control import Release, ShieldAction
from carryon.robot.body import place_parts, travels
from carryon.robot.description import Robot
from carryon.robot.kinematics import link_poses
from carryon.world.margins import CREEP, DEPTH, WIDE

from ..verifier.clearance import SIGHT, Scene, eased, part_slack, sweep
from ..verifier.limits import allowed_share
from ..verifier.margins import (
    BYSTANDER,
    CREEPING,
    FREE,
    IN_TOUCH,
    ITSELF,
    KEEP_OUT,
    LIMIT,
    MOVING,
    TOUCHABLE,
    UNRECOGNISED,
    is_hand,
)
from ..verifier.verifier import Breach, Situation, Verifier
from .following import LOWEST, Chunk, step_toward

_CREEP_SHARE = 0.9
"""Of the creep's limit, so that an arm which catches up with its set points stays under it."""
_PACES = 4
"""Speeds that are tried, from the one asked for down to a creep."""


class Outlook:
    def __init__(
        self, robot: Robot, scene: Scene, situation: Situation, table: float, control: Control
    ) -> None:
        self.verifier, self.control = Verifier(robot, scene, situation), control
        self.scene, self.chain = self.verifier.scene._replace(until=scene.until), scene.chain
        self.state, self.start, self.speed = situation.state, situation.start, situation.speed_limit
        self.tool: Floats = link_poses(self.chain, self.start)[-1]
        self.floor = max(table + robot.gripper.fingertips - DEPTH / 5, LOWEST)
        """The lowest that the tool is sent: noise lifts the table a little."""
        self.firm: Floats32 = self.verifier.margins[:1]
        """The margins that hold at any speed."""
        self.wary = self.margins_for([UNRECOGNISED, KEEP_OUT])

    def chase(self, chunk: Chunk) -> Floats:
        """The next set points for a chunk as it was proposed."""
        return chunk.set_points(self.chain, self.start, self.speed, self.floor, self.verifier.steps)

    def toward(self, goal: Floats, speed: float, acceleration: float) -> Floats:
        """Two set points toward some joints. The acceleration is bounded, so that the load stays put."""
        chain, path = self.chain, [self.start - self.verifier.situation.stride, self.start]
        for _ in range(2):
            coasting, wanted = (
                2 * path[-1] - path[-2],
                step_toward(chain, path[-1], goal, min(speed, self.speed)),
            )
            eased = step_toward(chain, coasting, wanted, acceleration * chain.period)
            path.append(step_toward(chain, path[-1], eased, self.speed))
        return np.array(path[2:])

    def is_clear(self, start: Floats, end: Floats, room: float = 0.0) -> bool:
        """At a creep. The line keeps some `room`, unless the arm has less now."""
        margins = self.firm
        if room:
            margins = eased(
                self.scene, self.verifier.here, self.verifier.table[:1] + room, self.verifier.situation.press
            )
        return bool(sweep(self.scene, margins, start, end, 0.0)[0] < 0)

    @property
    def threatened(self) -> bool:
        return bool((self.scene.obstacles.kinds == MOVING).any())

    def is_by_touchable(self) -> bool:
        """Whether the hand may be touching something of the task's."""
        touchable = (self.scene.obstacles.kinds == TOUCHABLE) | (self.scene.obstacles.kinds == IN_TOUCH)
        margins = np.where(touchable & is_hand(self.scene.body)[:, None], 0, FREE).astype(np.float32)
        return bool(nearest(self.scene, self.start, margins, WIDE)[0] < WIDE / 2 + DEPTH)

    def is_firm(self, breach: Breach) -> bool:
        """Whether it would stand at a creep too."""
        return breach.kind == ITSELF or (
            breach.part >= 0 and self.firm[0, breach.part, breach.obstacle] > FREE
        )

    def slack_of(self, breach: Breach) -> float:
        """Between its part and the nearest obstacle, now."""
        if breach.part < 0:
            return 0.0
        own = self.firm[0, breach.part]
        return float(
            part_slack(self.scene, self.verifier.here, breach.part, own, SIGHT, False, own.copy())[0]
        )

    def margins_for(self, kinds: list[int], margin: float | None = None) -> Floats32:
        """(parts, obstacles), for some kinds alone, and not eased. `margin` replaces those that there are."""
        table = np.full_like(self.verifier.table[CREEPING], FREE)
        table[:, kinds] = self.verifier.table[CREEPING][:, kinds]
        if margin is not None:
            table[table > FREE] = margin
        return np.ascontiguousarray(table[:, self.scene.obstacles.kinds], np.float32)

    def submit(
        self, joints: Floats, gripper: Floats, action: ShieldAction, reason: str = "", slower: bool = True
    ) -> Release | Breach:
        """At the fastest pace that the verifier passes. Else the last reason that it gave."""
        verifier, way = self.verifier, joints - self.start
        paces = [allowed_share(self.chain, self.start, joints[0], verifier.situation.stride, self.speed)]
        if slower:
            fastest = travels(self.scene.body, verifier.place(self.start), verifier.place(joints[0])).max()
            creep = min(_CREEP_SHARE * CREEP * self.chain.period / max(fastest, 1e-9), paces[0])
            if action == "steer":  # the error of a new kind of motion is yet to be measured
                gap = nearest(self.scene, self.start, self.margins_for([BYSTANDER], 0.0), SIGHT)[0]
                paces = [np.clip(gap / max(fastest, 1e-9), creep, paces[0])]
            paces = (
                [*(paces[0] * (creep / paces[0]) ** np.linspace(0, 1, _PACES))] if creep < paces[0] else paces
            )
            paces.append(creep / 2)
        fallback = None
        for pace in paces:
            release, breach = verifier.release(self.start + pace * way, gripper, action, reason)
            # A pace that is too fast for the next step as well would end in a jolt.
            if release and not (
                breach and len(release.joints) == 1 and breach.part >= 0 and not self.is_firm(breach)
            ):
                return release
            fallback = release or fallback
        return (fallback if slower else None) or breach or Breach(LIMIT)


@njit(cache=True)
def nearest(scene: Scene, joints: Floats, margins: Floats32, sight: float) -> tuple[float, int, int]:
    """The least slack, with its part and obstacle; or `sight` and -1 twice."""
    poses, found = place_parts(scene.chain, scene.body, joints, scene.width), (sight, -1, -1)
    slacks = np.empty(margins.shape[1], np.float32)
    for part in range(len(poses) - 1, -1, -1):
        slack, obstacle = part_slack(scene, poses, part, margins[part], found[0], False, slacks)
        if obstacle >= 0 and slack < found[0] - 1e-6:
            found = slack, part, obstacle
    return found
