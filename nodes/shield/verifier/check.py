"""The verdict on a joint path, for one step. Nothing is released that has not come through here."""

from math import ceil
from typing import NamedTuple

import numpy as np

from carryon.conventions import Floats, lease_s
from carryon.messages.rig import State
from carryon.robot.body import FINGER, place_parts
from carryon.robot.description import Robot
from carryon.robot.kinematics import link_poses

from . import contacts
from .chunk import ProposedPath
from .clearance import ObstacleScene, least_slack, slacks, sweep
from .limits import LOWEST, follow_poses
from .response import Response

HORIZON_S = 1.2
"""The arm keeps out of wherever a moving obstacle will be within this time."""
_GRAZE = 0.0004
"""The fingertips may be sent this far below the measured table."""
_TOUCHABLE = [contacts.RESTING, contacts.TARGET, contacts.DESTINATION]
_PLAY, _DEEPEST = 0.002, -0.012


class PathVerdict(NamedTuple):
    steps: int
    """How many set points are clear."""
    kind: int
    """Of the obstacle that stops the next one."""


class Check:
    def __init__(
        self,
        robot: Robot,
        scene: ObstacleScene,
        state: State,
        start: Floats,
        speed: float,
        response: Response,
        horizon: float = HORIZON_S,
    ) -> None:
        self.state, self.start, self.speed, self.horizon, self._response = (
            state,
            start,
            speed,
            horizon,
            response,
        )
        self.strict, self._robot = scene, robot
        self.ahead = ceil(lease_s(state.period) / state.period - 1e-6)
        """The arm runs at most this many steps of one release."""
        self._own_gap = robot.self_collision.distance(start) - 1e-4
        self.tool: Floats = link_poses(scene.chain, start)[-1]
        self.floor = max(scene.obstacles.support + robot.gripper.fingertips - _GRAZE, LOWEST)
        here = place_parts(scene.chain, scene.body, np.array(state.joints), scene.width)
        self.slacks: Floats = slacks(scene, here, horizon)
        """(parts, kinds), where the arm is now."""
        self.scene = scene._replace(margins=_eased(scene.margins, self.slacks))
        """Each margin that is already cut shrinks to the present distance: the arm may only leave."""

    @property
    def clearance(self) -> float:
        """The distance to the nearest hazard, as far as it is measured."""
        distances = (self.slacks + self.strict.margins)[:, contacts.HAZARDS]
        return float(distances[np.isfinite(distances)].min())

    def follow(self, poses: Floats, swing: float = 0.0) -> Floats:
        """Set points for tool poses, within the limits. `swing` draws the elbow to one side."""
        chain = self.scene.chain
        path: Floats = follow_poses(
            chain._replace(posture=chain.posture + swing), self.start, poses, self.speed, self.floor
        )
        return path

    def chase(self, chunk: ProposedPath) -> Floats:
        """Set points for a chunk as it was proposed, within the limits."""
        return chunk.set_points(self.scene.chain, self.start, self.speed, self.floor)

    def is_clear(self, *joints: Floats, room: float = 0.0) -> bool:
        """Whether the lines through these joint positions keep some slack. For planning only."""
        return bool(sweep(self.scene, np.array(joints), self.horizon, room)[0] == len(joints) - 1)

    def fingers_can_travel(self, joints: Floats, closing: bool) -> bool:
        """Whether they touch no hazard on their way shut, or fully open."""
        margins = np.full_like(self.scene.margins, -np.inf)
        margins[np.ix_(self.scene.body.roles == FINGER, contacts.HAZARDS)] = 0.0
        scene = self.scene._replace(margins=margins)
        widths = np.linspace(scene.width, 0.0 if closing else self._robot.gripper.max_width, 7)[1:]
        return all(
            least_slack(scene, place_parts(scene.chain, scene.body, joints, w), 0.0, 0.0) >= 0 for w in widths
        )

    def verdict(self, set_points: Floats, scene: ObstacleScene | None = None) -> PathVerdict:
        """Sweeps the commanded path, the path that the arm is predicted to take, and its way to a stop."""
        scene = scene or self.scene
        predicted, rests = self._response.predict(self.state, self.start, set_points)
        steps, kind = sweep(scene, np.vstack([predicted[0], set_points]), self.horizon, 0.0)
        fewer, other = sweep(scene, predicted[: steps + 1], self.horizon, 0.0)
        if fewer < steps:
            steps, kind = fewer, other
        for step in range(1, steps + 1):
            if self._robot.self_collision.distance(set_points[step - 1]) < self._own_gap:
                return PathVerdict(step - 1, contacts.ITSELF)
            # Later steps are checked again before their turn, unless messages stop.
            if step <= self.ahead or step == steps:
                clear, other = sweep(scene, np.array([predicted[step], rests[step]]), self.horizon, 0.0)
                if not clear:
                    return PathVerdict(step - 1, other)
        return PathVerdict(steps, kind)


def _eased(margins: Floats, slack: Floats) -> Floats:
    cut = np.minimum(slack - 1e-5, 0)
    # Sliding along a thing that is already touched, as a lid leaves its pot, is never quite parallel to it.
    touching = cut[:, _TOUCHABLE]
    cut[:, _TOUCHABLE] -= _PLAY * ((touching < 0) & (touching > _DEEPEST))
    eased: Floats = margins + cut
    return eased
