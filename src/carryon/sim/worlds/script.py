"""One script for every task that has goals. It knows where things start, and nothing of obstacles or drops.

It plans its waypoints once. Like a policy it then goes by the arm's present pose, so it carries on from
wherever a shield or a recovery has left the arm.
"""

import copy
from itertools import product, takewhile
from typing import NamedTuple

import mujoco
import numpy as np
from scipy.spatial.transform import Rotation

from .geometry import ArmGeometry, Shapes
from .grasping import (
    DOWN,
    FINGERTIP,
    OPENING,
    about_z,
    cloud,
    grasp_from_above,
    intrusion,
    resting_motion,
    tool_at,
    way_out,
)
from .interface import Floats, Goal, Ids, TaskSetup, WorldError
from .servo import difference, displaced

OPERATIONS = ("open", "closed", "turned")
RELATIONS = ("in", "on", "lifted", *OPERATIONS)
_HOVER, _LIFT, _CLEAR = 0.06, 0.06, 0.03
_PASS, _ARRIVE, _ALIGNED = 0.025, 0.006, 0.003
"""Metres within which a waypoint counts as reached: on the way, to stop at, and just before a grasp."""
_LEVER = 0.08
"""Metres that an error of one radian counts as."""
_GAIN, _TURN_RATE, _GRIP_S, _STALL_S, _WIDE = 0.5, 2.0, 0.7, 0.3, 0.3
_MAX_YAW = 2.4


class Waypoint(NamedTuple):
    pose: Floats
    grip: float
    within: float = _PASS
    dwell: float = 0.0


class Script:
    def __init__(self, geometry: ArmGeometry, setup: TaskSetup, period: float, stride: float) -> None:
        if not setup.goals or any(goal[0] not in RELATIONS for goal in setup.goals):
            raise WorldError(f"There is no script for the task {setup.instruction!r}.")
        self._waypoints, self._carries = _Planner(geometry, setup).plan()
        self._period, self._stride = period, stride
        self._index, self._since = 0, 0.0
        self._nearest = (np.inf, 0.0)

    def resume(self, holding: bool, pose: Floats) -> None:
        """A thing in the hand is the last one that the script went for. It is carried on from where it is."""
        if holding and self._carries:
            first = max((index for index in self._carries if index <= self._index), default=self._carries[0])
            carry = list(takewhile(lambda waypoint: waypoint.grip, self._waypoints[first:]))
            apart = [np.linalg.norm((waypoint.pose - pose)[:2, 3]).round(3) for waypoint in carry]
            self._index = first + int(np.argmin(apart))
        self._nearest = (np.inf, 0.0)

    def path(self, pose: Floats, time: float, steps: int) -> tuple[Floats, Floats]:
        """The next poses and grips, one a step."""
        if (error := _error(pose, self._waypoints[self._index])) < self._nearest[0] - 0.001:
            self._nearest = error, time
        stalled = error < 2 * _PASS and time > self._nearest[1] + _STALL_S
        index, since = self._advanced(self._index, self._since, pose, time, stalled)
        if index != self._index:
            self._index, self._since, self._nearest = index, since, (np.inf, time)
        poses, grips = np.empty((steps, 4, 4)), np.empty(steps)
        for step in range(steps):
            motion = _GAIN * difference(pose, self._waypoints[index].pose)
            longest = np.abs(motion[:3]).max() / self._stride
            motion[:3] /= max(longest, 1)
            motion[3:] /= max(np.linalg.norm(motion[3:]) / (_TURN_RATE * self._period), 1)
            poses[step], grips[step] = (pose := displaced(pose, motion)), self._waypoints[index].grip
            index, since = self._advanced(index, since, pose, time + (step + 1) * self._period, False)
        return poses, grips

    def _advanced(
        self, index: int, since: float, pose: Floats, time: float, stalled: bool
    ) -> tuple[int, float]:
        waypoint = self._waypoints[index]
        done = time >= since + waypoint.dwell and (stalled or _error(pose, waypoint) < waypoint.within)
        return (index + 1, time) if done and index + 1 < len(self._waypoints) else (index, since)


def _error(pose: Floats, waypoint: Waypoint) -> float:
    shift, turn = np.linalg.norm(difference(pose, waypoint.pose).reshape(2, 3), axis=1)
    return float(max(shift, _LEVER * turn))


def _raised(pose: Floats, height: float) -> Floats:
    return tool_at(np.append(pose[:2, 3], max(height, pose[2, 3])), pose[:3, :3])


def _backed(pose: Floats, distance: float) -> Floats:
    return tool_at(pose[:3, 3] - distance * pose[:3, 2], pose[:3, :3])


class _Planner:
    """It moves the things in a copy of the world's state, so that each goal sees the ones before as done."""

    def __init__(self, geometry: ArmGeometry, setup: TaskSetup) -> None:
        self._model, self._goals = geometry.model, setup.goals
        self._shapes = shapes = Shapes(geometry.model, copy.copy(geometry.data))
        known = geometry.others[~np.isin(shapes.thing_of[geometry.others], shapes.things(setup.obstacles))]
        wide = self._model.geom_aabb[known, 3:].max(1) > _WIDE
        self._floors, self._known = known[wide], known[~wide]
        self._start = geometry.tool()
        self._heading = float(np.arctan2(self._start[1, 0], self._start[0, 0]))
        self._waypoints, self._carries = [Waypoint(self._start, 0, np.inf)], list[int]()

    def plan(self) -> tuple[list[Waypoint], list[int]]:
        """Also returns the waypoints at which carrying begins."""
        for goal in self._goals:
            relation, body = goal[0], self._shapes.body(goal[1])
            if relation in OPERATIONS:
                self._operate(body, relation)
            else:
                self._move(body, goal)
        return self._waypoints[1:] or self._waypoints, [index - 1 for index in self._carries]

    def _move(self, body: int, goal: Goal) -> None:
        shapes, data = self._shapes, self._shapes.data
        own, others = cloud(shapes, shapes.geoms(body)), self._others(shapes.geoms(body))
        low, high = own.min(0), own.max(0)
        if goal[0] == "on" and high[2] - low[2] < 0.025 and (high - low)[:2].min() > OPENING:
            self._drag(body, own, self._spots(goal)[0])
            return
        grasp, shift = grasp_from_above(own, others, data.xipos[body], self._heading)
        self._travel(_raised(grasp, high[2] + _CLEAR), 0, others, 0.0, within=_ALIGNED)
        self._grip(grasp, 1)
        self._carries.append(len(self._waypoints))
        if (aside := way_out(own + shift, others)).any():
            self._waypoints.append(Waypoint(tool_at(grasp[:3, 3] + aside, grasp[:3, :3]), 1, _ARRIVE))
        if goal[0] == "lifted":
            self._waypoints.append(Waypoint(_raised(grasp, grasp[2, 3] + 2 * _LIFT), 1))
            return
        spots, yaw = self._spots(goal), np.arctan2(grasp[1, 0], grasp[0, 0]) - self._heading
        yaws = np.radians(np.arange(-180, 181, 15))
        yaws = yaws[np.abs(yaws + (yaw + np.pi) % (2 * np.pi) - np.pi) < _MAX_YAW]
        origin = data.xpos[body] + shift
        motion = resting_motion(own + shift, grasp, origin, others, self._floor(spots[0]), spots, yaws)
        release = motion @ grasp
        release[2, 3] += 0.003
        self._travel(
            _raised(release, release[2, 3] + _CLEAR), 1, others, grasp[2, 3] - low[2], within=_ARRIVE
        )
        self._grip(release, 0)
        self._waypoints.append(Waypoint(_raised(release, release[2, 3] + _HOVER), 0))
        joint = data.joint(int(self._model.body_jntadr[body]))
        turn = Rotation.from_matrix(motion[:3, :3] @ data.xmat[body].reshape(3, 3))
        joint.qpos = [*(motion[:3, :3] @ origin + motion[:3, 3]), *np.roll(turn.as_quat(), 1)]
        mujoco.mj_kinematics(self._model, data)

    def _drag(self, body: int, own: Floats, spot: Floats) -> None:
        """A thing too flat and wide to grip is pressed on, and slid."""
        middle = self._shapes.data.xpos[body]
        top = own[np.linalg.norm((own - middle)[:, :2], axis=1) < 0.02, 2].max()
        others, spot_pressed = (
            self._others(self._shapes.geoms(body)),
            np.append(middle[:2], top + FINGERTIP - 0.024),
        )
        turns = [about_z(self._heading + yaw) @ DOWN for yaw in (0, np.pi / 2)]
        turn = min(
            turns, key=lambda turn: intrusion(tool_at(np.add(spot_pressed, (0, 0, _HOVER)), turn), others)
        )
        press = tool_at(spot_pressed, turn)
        self._travel(_raised(press, top + _HOVER), 1, others, 0.0)
        way = np.append((spot - middle)[:2], 0)
        way *= 1 + 0.07 / np.linalg.norm(way)  # the fingers slip as far as the rim
        ends = np.linspace(press[:3, 3], press[:3, 3] + way, 12)
        self._waypoints += [Waypoint(tool_at(end, press[:3, :3]), 1, 0.06, 0.15) for end in ends]

    def _operate(self, body: int, relation: str) -> None:
        """A joint is closed at its limit nearest zero. A handle is what sticks out most."""
        model, data, shapes = self._model, self._shapes.data, self._shapes
        joint = next((model.body_jntadr[b] for b in shapes.below(body) if model.body_jntnum[b]), None)
        if joint is None:
            raise WorldError(f"The body {model.body(body).name!r} has no joint to move.")
        (shut, far), now = sorted(model.jnt_range[joint], key=abs), data.qpos[model.jnt_qposadr[joint]]
        change = {"open": far - now, "closed": shut - now, "turned": np.sign(far) * 1.0}[relation]
        geoms, axis, anchor = shapes.geoms(model.jnt_bodyid[joint]), data.xaxis[joint], data.xanchor[joint]
        own, others = cloud(shapes, geoms), self._others(geoms)
        slides = model.jnt_type[joint] == int(mujoco.mjtJoint.mjJNT_SLIDE)
        if relation == "turned":
            grasp, _ = grasp_from_above(own, others, np.append(anchor[:2], own[:, 2].mean()), self._heading)
        else:
            outward = np.sign(far) * (axis if slides else np.cross(axis, own.mean(0) - anchor))
            grasp = self._at_handle(
                own, others, outward / float(np.linalg.norm(outward)), relation == "closed"
            )
        pushes = float(relation == "closed")
        self._travel(_backed(grasp, _HOVER), pushes, np.vstack([own, others]), 0.0, within=0.012)
        if pushes:
            self._waypoints.append(Waypoint(grasp, 1))
        else:
            self._grip(grasp, 1)
        for share in (1.1,) if slides else (0.25, 0.5, 0.75, 1.0):
            turn = Rotation.from_rotvec(axis * change * share * (not slides)).as_matrix()
            end = tool_at(anchor - turn @ anchor + axis * change * share * slides, turn) @ grasp
            self._waypoints.append(Waypoint(end, 1, 0.012))
        self._waypoints += [Waypoint(end, 0, np.inf, _GRIP_S / 2), Waypoint(_backed(end, 0.04), 0)]
        data.qpos[model.jnt_qposadr[joint]] += change
        mujoco.mj_kinematics(model, data)

    def _at_handle(self, own: Floats, others: Floats, outward: Floats, pushes: bool) -> Floats:
        """The hand is tilted from pointing down by as little as lets it reach the handle."""
        reach = own @ outward
        handle = own[reach > reach.max() - 0.014]
        middle, along = handle.mean(0), np.cross(outward, (0, 0, 1))
        upright = np.ptp(handle[:, 2]) > np.ptp(handle @ along)
        points, found = np.vstack([own, others]), []
        points = points[np.linalg.norm(points - middle, axis=1) < 0.3]
        for tilt in np.radians([45] if pushes else [0, 30, 50, 65, 80, 90]):
            z = -np.sin(tilt) * outward - np.array([0, 0, np.cos(tilt)])
            y = along if pushes or upright else np.cross(z, along)
            turns = [np.column_stack([np.cross(side * y, z), side * y, z]) for side in (1, -1)]
            turn = max(turns, key=lambda turn: np.trace(turn.T @ self._start[:3, :3]))
            pose = tool_at(middle + 0.015 * outward * pushes, turn)
            found.append((intrusion(pose, points) + tilt, pose))
        return min(found, key=lambda option: option[0])[1]

    def _spots(self, goal: Goal) -> Floats:
        """Where a thing may go, the best first. Things that share a region keep to their own sides of it."""
        model, data = self._model, self._shapes.data
        if (site := mujoco.mj_name2id(model, mujoco.mjtObj.mjOBJ_SITE, goal[2])) < 0:
            low, high = self._shapes.boxes(self._shapes.geoms(self._shapes.body(goal[2])))
            return np.array([(low.min(0) + high.max(0)) / 2])
        half = np.abs(data.site_xmat[site].reshape(3, 3)) @ model.site_size[site] * (1, 1, 0)
        sharing = [other for other in self._goals if other[2:] == goal[2:]]
        first = (0.6 * (2 * sharing.index(goal) - 1) * (len(sharing) == 2), 0, 0)
        steps = np.linspace(-0.6, 0.6, 5)
        return np.array(data.site_xpos[site] + half * [first, *product(steps, steps, [0])])

    def _travel(self, end: Floats, grip: float, others: Floats, below: float, within: float = _PASS) -> None:
        """Up, across and down, over the things on the way. A load hangs `below` the tool."""
        start = self._waypoints[-1].pose
        way = (end - start)[:2, 3]
        shares = ((others[:, :2] - start[:2, 3]) @ way / max(float(way @ way), 1e-9)).clip(0, 1)
        apart = np.linalg.norm(others[:, :2] - start[:2, 3] - np.outer(shares, way), axis=1)
        height = others[apart < 0.09, 2].max(initial=-np.inf) + below + _CLEAR
        height = (
            max(height + _PASS, start[2, 3] + _LIFT) if below else height
        )  # corners are cut, and loads sag
        if start[2, 3] < height:
            self._waypoints.append(Waypoint(_raised(start, height), self._waypoints[-1].grip))
        if end[2, 3] < height - _CLEAR:
            self._waypoints.append(Waypoint(_raised(end, height), grip))
        self._waypoints.append(Waypoint(end, grip, within))

    def _grip(self, pose: Floats, grip: float) -> None:
        self._waypoints += [Waypoint(pose, 1 - grip, _ARRIVE), Waypoint(pose, grip, np.inf, _GRIP_S)]

    def _others(self, own: Ids) -> Floats:
        return cloud(self._shapes, np.setdiff1d(self._known, own))

    def _floor(self, spot: Floats) -> float:
        """The height of the wide surface, such as a table, under a spot."""
        low, high = self._shapes.boxes(self._floors)
        under = (
            (low[:, :2] < spot[:2]).all(1) & (high[:, :2] > spot[:2]).all(1) & (high[:, 2] < spot[2] + 0.05)
        )
        return float(high[under, 2].max(initial=spot[2] - 0.3))
