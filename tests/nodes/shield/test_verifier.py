"""Hostile proposals on random arms and maps: a brute-force check finds no breach in what is released."""

from itertools import pairwise

import numpy as np
import pytest
from scipy.spatial import ConvexHull
from support.made_up_arms import SIX, write_arm

from carryon.messages.rig import State
from carryon.nodes.shield.map.blocks import gather
from carryon.nodes.shield.map.depth import grid_for
from carryon.nodes.shield.map.response import roll_out
from carryon.nodes.shield.verifier import margins
from carryon.nodes.shield.verifier.clearance import TOLERANCE, Scene
from carryon.nodes.shield.verifier.verifier import Situation, Verifier
from carryon.robot.body import BASE
from carryon.robot.description import load_robot
from carryon.robot.kinematics import link_poses
from carryon.world.margins import CREEP, MOVING, NARROW, WIDE

WIDTH, RATE, SPEED, PERIOD = 0.04, 40.0, 0.5, 0.05
FIRM = {margins.UNRECOGNISED: WIDE, margins.MOVING: MOVING, margins.BYSTANDER: NARROW}
SOFT = {margins.TOUCHABLE: NARROW, margins.UNKNOWN: margins.UNKNOWN_MARGIN}


class BruteForce:
    """Distances from the links' own vertices and faces, with none of the verifier's shapes or sweeps."""

    def __init__(self, robot):
        self.chain, hulls = robot.chain, [hull for hull in robot.hulls if hull.role != BASE]
        self.frames = [hull.frame for hull in hulls]
        self.hulls = [ConvexHull(hull.vertices + np.multiply(hull.slide, WIDTH)) for hull in hulls]

    def vertices(self, joints):
        poses = link_poses(self.chain, joints)[self.frames]
        return [h.points[h.vertices] @ p[:3, :3].T + p[:3, 3] for h, p in zip(self.hulls, poses, strict=True)]

    def bounds(self, joints, points):
        """(parts, points), twice: a lower and an upper bound on the distance."""
        poses, lower, upper = link_poses(self.chain, joints)[self.frames], [], []
        for hull, pose in zip(self.hulls, poses, strict=True):
            local = (points - pose[:3, 3]) @ pose[:3, :3]
            heights = local @ hull.equations[:, :3].T + hull.equations[:, 3]
            feet = local - heights.max(1)[:, None] * hull.equations[heights.argmax(1), :3]
            on_face = (feet @ hull.equations[:, :3].T + hull.equations[:, 3]).max(1) < 1e-6
            corners = np.linalg.norm(local[:, None] - hull.points[hull.vertices], axis=2).min(1)
            lower.append(heights.max(1))
            upper.append(np.where(on_face, heights.max(1), corners))
        return np.array(lower), np.array(upper)


def verifier_for(robot, grid, joints, velocities, points, kinds, drift, carried=()):
    points, drift = points.astype(np.float32), drift.astype(np.float32)
    obstacles = gather(points, kinds, np.arange(len(kinds)), drift, np.empty((0, 2, 3)), kinds[:0], grid)
    still = {"gripper_width": WIDTH, "gripper_closed": False, "grasping": False}
    state = State(joints=joints, joint_velocities=velocities, T_base_tool=robot.tool_pose(joints), **still)
    everywhere, errors = np.array([[-9.0] * 3, [9.0] * 3]), np.zeros(len(robot.body.roles))
    carried = np.array(carried, np.float32).reshape(-1, 3)
    situation = Situation(state, joints, velocities * PERIOD, SPEED, RATE, errors, everywhere, carried)
    return Verifier(robot, Scene(robot.chain, robot.body, WIDTH, obstacles, 0.0, 0.0), situation)


@pytest.mark.parametrize("seed", range(3))
def test_nothing_released_breaks_a_guarantee(seed, tmp_path):
    random = np.random.default_rng(seed)
    links = [(axis, length * random.uniform(0.9, 1.3), limit) for axis, length, limit in SIX]
    robot = load_robot(write_arm(tmp_path, links)) if seed else load_robot()
    brute, grid, count = BruteForce(robot), grid_for(robot.chain.workspace), len(robot.home)
    hand = np.array(brute.frames) >= max(brute.frames) - 1
    released = refused = from_inside = 0
    for _ in range(250):
        joints = np.clip(robot.home + random.normal(0, 0.4, count), *robot.limits.T)
        velocities = random.normal(0, random.choice([0.0, 0.05, 0.3]), count)
        surface = np.vstack(brute.vertices(joints))
        points = random.choice(surface, 3) + random.normal(0, 0.05, (3, 3))
        kinds = random.permutation([*FIRM, *SOFT])[:3]  # each is an obstacle of its own
        drift = random.normal(0, 0.1, (3, 3)) * (kinds == margins.MOVING)[:, None]
        strides = velocities * PERIOD + random.normal(
            0, random.choice([0.002, 0.01, 0.1]), (3, count)
        ).cumsum(0)
        verifier = verifier_for(robot, grid, joints, velocities, points, kinds, drift)
        release, _ = verifier.release(joints + strides.cumsum(0), np.zeros(3), "pass", "")
        if release is None:
            refused += 1
            continue
        path = np.vstack([joints, release.joints])
        speeds = np.diff(path, axis=0) / PERIOD
        assert (path >= robot.limits[:, 0]).all() and (path <= robot.limits[:, 1]).all()
        assert (np.abs(speeds) <= robot.speeds).all()
        gains = np.abs(speeds) - (np.vstack([velocities, speeds[:-1]]) * np.sign(speeds)).clip(0)
        assert (gains / PERIOD <= 4 * robot.speeds + 1e-3).all()
        tools = np.array([robot.tool_pose(q)[:3, 3] for q in path])
        assert np.linalg.norm(np.diff(tools, axis=0), axis=1).max() <= SPEED * PERIOD + 1e-5
        followed, rests, seconds = roll_out(robot.chain, joints, velocities, path, RATE)
        lines = [(*ends, PERIOD) for way in (path, followed) for ends in pairwise(way)]
        lines += list(zip(followed, rests, seconds, strict=True))[1:]
        tracks = (points + np.linspace(0, 0.3, 7)[:, None, None] * drift).reshape(-1, 3)
        now, stop = (brute.bounds(q, tracks)[0].reshape(len(hand), -1, 3).min(1) for q in (joints, rests[0]))
        now[:, kinds == margins.MOVING] = np.minimum(now, stop)[:, kinds == margins.MOVING].min(0)
        # The verifier's hulls are a little larger, and it samples a track every 25 mm.
        slack = TOLERANCE + 0.002 + 0.0125 * (kinds == margins.MOVING)
        for start, end, duration in lines:
            moves = zip(brute.vertices(start), brute.vertices(end), strict=True)
            fast = np.array([np.linalg.norm(b - a, axis=1).max() > CREEP * duration for a, b in moves])
            applies = (
                np.isin(kinds, [*FIRM]) | fast[:, None] | (~hand[:, None] & (kinds == margins.TOUCHABLE))
            )
            wanted = np.array([(FIRM | SOFT)[kind] for kind in kinds])
            for posture in np.linspace(start, end, 4):
                farthest = brute.bounds(posture, tracks)[1].reshape(len(hand), -1, 3).min(1)
                assert (farthest >= np.minimum(wanted, now) - slack)[applies].all()
                assert (
                    robot.self_collision.distance(posture)
                    > min(robot.self_collision.distance(joints), 0) - 1e-3
                )
        released, from_inside = released + 1, from_inside + (now < wanted).any()
    assert min(released, refused) > 30 and from_inside > 5


def test_each_obstacle_keeps_its_own_margin():
    robot = load_robot()
    tool, grid = robot.tool_pose(robot.home), grid_for(robot.chain.workspace)
    palm = np.vstack(BruteForce(robot).vertices(robot.home)[-3:])
    behind, ahead = palm[palm[:, 1].argmin()] - (0, 0.006, 0), palm[palm[:, 1].argmax()] + (0, 0.024, 0)
    kinds, still = np.full(2, margins.UNRECOGNISED), np.zeros(7)
    verifier = verifier_for(
        robot, grid, robot.home.copy(), still, np.array([behind, ahead]), kinds, np.zeros((2, 3))
    )
    for shift, passes in ((0.002, True), (0.008, False), (-0.002, False)):
        turn = np.eye(7)[0] * shift / tool[0, 3]
        assert bool(verifier.release((robot.home + turn)[None], np.zeros(1), "pass", "")[0]) == passes


def test_a_long_load_is_kept_off_the_arm():
    robot, nothing = load_robot(), np.empty((0, 3))
    grid, kinds, fold = grid_for(robot.chain.workspace), np.empty(0, int), np.eye(7)[3] * -0.02
    tool, link = robot.tool_pose(robot.home), BruteForce(robot).vertices(robot.home)[0]
    tip = link[link[:, 0].argmax()] + (0.012, 0, 0)
    for carried, passes in (([], True), ([(tip - tool[:3, 3]) @ tool[:3, :3]], False)):
        verifier = verifier_for(robot, grid, robot.home.copy(), np.zeros(7), nothing, kinds, nothing, carried)
        assert bool(verifier.release((robot.home + fold)[None], np.zeros(1), "pass", "")[0]) == passes


def test_the_arm_does_not_go_to_meet_what_is_heading_for_it():
    robot = load_robot()
    palm = np.vstack(BruteForce(robot).vertices(robot.home)[-3:])
    coming, kinds = palm[palm[:, 1].argmax()][None] + (0, 0.05, 0), np.array([margins.MOVING])
    grid, drift = grid_for(robot.chain.workspace), np.array([[0, -1.0, 0]])
    verifier = verifier_for(robot, grid, robot.home.copy(), np.zeros(7), coming, kinds, drift)
    toward = robot.home + 0.01 * np.eye(7)[0]
    assert verifier.release(toward[None], np.zeros(1), "pass", "")[0] is None
