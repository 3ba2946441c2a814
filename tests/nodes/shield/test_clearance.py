"""Nothing released cuts the margin, by Open3D's exact distances to the links' meshes."""

import mujoco
import numpy as np
import open3d
import pytest

from carryon.geometry import pointing_down
from carryon.messages.rig import State
from carryon.nodes.shield.map.blocks import gather
from carryon.nodes.shield.map.depth import grid_for
from carryon.nodes.shield.verifier import contacts
from carryon.nodes.shield.verifier.check import Check
from carryon.nodes.shield.verifier.clearance import TOLERANCE, ObstacleScene
from carryon.nodes.shield.verifier.response import Response
from carryon.robot.body import fr3_body
from carryon.robot.description import load_robot
from carryon.robot.kinematics import fr3_chain, solve_joints
from carryon.robot.model import HOME


@pytest.fixture(scope="module")
def true_distance():
    """From a cloud to links 2 and up, posed by MuJoCo, anywhere along a path."""
    model = load_robot().spec().compile()
    data, meshes = mujoco.MjData(model), {}
    for geom in np.flatnonzero((model.geom_dataid >= 0) & (model.geom_bodyid >= model.body("fr3_link2").id)):
        mesh, meshes[geom] = model.geom_dataid[geom], open3d.t.geometry.RaycastingScene()
        vertices = model.mesh_vert[model.mesh_vertadr[mesh] :][: model.mesh_vertnum[mesh]]
        faces = model.mesh_face[model.mesh_faceadr[mesh] :][: model.mesh_facenum[mesh]]
        meshes[geom].add_triangles(vertices.copy(), faces.astype(np.uint32))

    def distance(cloud, path, width):
        local = {geom: [] for geom in meshes}
        for joints in np.linspace(path[:-1], path[1:], 8).reshape(-1, 7):
            data.qpos[:] = [*joints, width / 2, width / 2]
            mujoco.mj_kinematics(model, data)
            for geom, points in local.items():
                near = cloud[
                    np.linalg.norm(cloud - data.geom_xpos[geom], axis=1) < model.geom_rbound[geom] + 0.05
                ]
                points.append((near - data.geom_xpos[geom]) @ data.geom_xmat[geom].reshape(3, 3))
        queries = {geom: np.vstack([*points, [9, 9, 9]]).astype(np.float32) for geom, points in local.items()}
        return min(meshes[geom].compute_distance(points, 1).numpy().min() for geom, points in queries.items())

    return distance


def test_nothing_released_comes_closer_than_the_margin(true_distance):
    cuts, whole, random, grid = [], 0, np.random.default_rng(0), grid_for(fr3_chain().workspace)
    for _ in range(150):
        origin, yaw, width = (
            random.uniform((0.35, -0.3, 0.2), (0.6, 0.3, 0.4)),
            random.uniform(-1, 1),
            random.uniform(0, 0.08),
        )
        start = solve_joints(fr3_chain(), HOME, pointing_down(origin, yaw))
        centres = origin + random.uniform((-0.3, -0.3, -0.15), (0.25, 0.3, 0.45), (6, 1, 3))
        cloud = (centres + random.normal(size=(6, 20, 3)) * random.uniform(0, 0.03, (6, 1, 3))).reshape(-1, 3)
        steps = random.normal(0, 0.02, 4) + random.normal(0, 0.01, (12, 4))
        poses = np.array([pointing_down(origin + step[:3], yaw + 4 * step[3]) for step in steps.cumsum(0)])
        points = cloud.astype(np.float32)
        obstacles = gather(points, np.full(len(points), contacts.UNRECOGNISED), 0 * points, -1.0, grid)
        scene = ObstacleScene(fr3_chain(), fr3_body(), width, obstacles, contacts.margins(fr3_body(), 0.0))
        state = State(
            joints=start,
            joint_velocities=np.zeros(7),
            T_base_tool=pointing_down(origin, yaw),
            gripper_width=width,
            gripper_closed=False,
            grasping=False,
        )
        check = Check(load_robot(), scene, state, start, 1.0, Response(fr3_chain().levers))
        if check.slacks.min() < 0:
            continue
        path = np.vstack([start, check.follow(poses)])
        released, kind = check.verdict(path[1:])
        if released:
            assert true_distance(cloud, path[: released + 1], width) >= contacts.MARGIN - TOLERANCE
        if released < 12 and kind != contacts.ITSELF:
            cuts.append(true_distance(cloud, path[: released + 3], width))
        whole += released == 12
    # Both outcomes occur, and a chunk is cut only near something.
    assert whole > 10 and len(cuts) > 20 and np.median(cuts) < contacts.MARGIN
