"""Robots from files, checked against MuJoCo's own kinematics and physics."""

import mujoco
import numpy as np
import pytest
from support.made_up_arms import FIVE, SIX, urdf, write_arm

from carryon.config.rig import load_rig
from carryon.errors import CarryOnError
from carryon.geometry import pointing_down
from carryon.robot.body import nearest_parts, place_parts
from carryon.robot.description import load_robot
from carryon.robot.kinematics import solve_joints
from carryon.robot.shapes import pose_of
from carryon.sim.physics import Simulation
from carryon.sim.scoring import position
from carryon.sim.world import World


@pytest.fixture(scope="module", params=["fr3", SIX, FIVE], ids=["fr3", "six joints", "five joints"])
def robot(request, tmp_path_factory):
    own = request.param != "fr3"
    return load_robot(write_arm(tmp_path_factory.mktemp("arm"), request.param) if own else "fr3")


def surface_point(model, data, geom, random):
    """Where MuJoCo says that a ray toward the geom's middle first meets the robot."""
    way = (way := random.normal(size=3)) / np.linalg.norm(way)
    start = data.geom_xpos[geom] - 3 * way
    distance = mujoco.mj_ray(model, data, start, way, None, 1, -1, np.zeros(1, np.int32))
    return start + (3 if distance < 0 else distance) * way


def test_poses_and_shapes_agree_with_mujoco_at_any_posture_and_width(robot):
    model, random = robot.spec().compile(), np.random.default_rng(0)
    data = mujoco.MjData(model)
    for _ in range(20):
        joints, width = random.uniform(*robot.limits.T), random.uniform(0, robot.gripper.max_width)
        data.qpos[:] = [*joints, *robot.gripper.positions(width)]
        mujoco.mj_kinematics(model, data)
        for link in robot.mounts:
            assert robot.link_pose(joints, link) == pytest.approx(pose_of(data.body(link)), abs=1e-9)
        points = np.array([surface_point(model, data, geom, random) for geom in 5 * [*range(model.ngeom)]])
        poses = place_parts(robot.chain, robot.body, joints, width)
        assert nearest_parts(robot.body, poses, points.astype(np.float32), 1.0)[0].max() < 5e-4


def test_a_home_is_found_whichever_way_round_the_hand_is_mounted(tmp_path):
    for turn in (0, np.pi):
        model = urdf([*SIX[:-1], ("0 0 1", 0.04, 1)])
        mount = '<joint name="to_palm" type="fixed"><origin'
        (file := tmp_path / f"{turn:.0f}.urdf").write_text(model.replace(mount, f'{mount} rpy="0 0 {turn}"'))
        assert (arm := load_robot(str(file))).tool_pose(arm.home)[2, 2] < -0.999


def test_at_home_the_fingers_point_down_and_from_there_they_lift_a_block(robot):
    assert robot.tool_pose(robot.home)[2, 2] < -0.999
    world = World(robot=robot.name, objects=[{"name": "block", "position": (0.5, 0.1), "yaw": 0}])
    simulation, joints = Simulation(world, 0), robot.home
    here = (robot.tool_pose(joints) @ robot.gripper.T_tool_grip)[:3, 3]
    for height, grip in [(0.2, 0), (0.025, 0), (0.025, 1), (0.2, 1)]:
        for point in np.linspace(here, here := np.array([0.5, 0.1, height]), 25):
            joints = solve_joints(robot.chain, joints, pointing_down(point) @ robot.gripper.T_grip_tool)
            simulation.command(joints, grip)
            simulation.advance(0.05)
    state, truth = simulation.state(0), simulation.truth(0)
    assert state.grasping and state.gripper_width == pytest.approx(0.05, abs=0.002)
    assert position(truth, "block")[2] > 0.17 and not truth.collisions


def test_a_urdf_gives_speeds_and_the_yaml_beside_it_prevails(tmp_path):
    (tmp_path / "plain").mkdir()
    plain = load_robot(write_arm(tmp_path / "plain"))
    assert plain.speeds.tolist() == [2.5] * 6 and plain.gripper.max_width == pytest.approx(0.084, abs=1e-3)
    write_arm(tmp_path)
    (tmp_path / "arm.yml").write_text("speeds: [1, 1, 1, 2, 2, 2]\nhome: [0, 0, 1, 0, 2, 0]\nreach: 0.6")
    (tmp_path / "rig.yml").write_text("robot: arm.urdf")
    chain = load_rig(tmp_path / "rig.yml").description.chain
    assert (chain.speeds[3], chain.posture[4], chain.workspace.reach) == (2, 2, 0.6)


def test_a_mesh_is_found_in_its_ros_package_and_an_unreadable_visual_is_left_out(tmp_path):
    for folder in ("urdf", "meshes"):
        (tmp_path / "my_arm" / folder).mkdir(parents=True)
    corners = "v 0 0 0\nv .2 0 0\nv 0 .1 0\nv 0 0 .1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
    (tmp_path / "my_arm/meshes/base.obj").write_text(corners)
    visual = '<visual><geometry><mesh filename="package://my_arm/meshes/base_looks.dae"/></geometry></visual>'
    text = urdf().replace(
        '<cylinder radius="0.06" length="0.06"/>', '<mesh filename="package://my_arm/meshes/base.obj"/>'
    )
    (path := tmp_path / "my_arm/urdf/arm.urdf").write_text(text.replace("</link>", f"{visual}</link>", 1))
    robot = load_robot(str(path))
    assert robot.hulls[0].vertices[:, 0].max() == pytest.approx(0.2) and robot.spec(visual=True).compile()


def test_an_mjcf_in_degrees_with_a_site_for_a_tool_is_the_same_arm(tmp_path):
    first = load_robot(write_arm(tmp_path))
    spec = mujoco.MjSpec.from_string(urdf())
    spec.compiler.fusestatic = False
    text = spec.to_xml().replace('angle="radian"', 'angle="degree"')
    for limit in ("-3 3", "-2 2", "-2.7 2.7", "-2.1 2.1", "0 1"):
        degrees = " ".join(str(np.degrees(float(end))) for end in limit.split())
        text = text.replace(f' range="{limit}"', f' range="{degrees}"')
    (path := tmp_path / "arm.xml").write_text(
        text.replace('<body name="tool"', '<site name="tool" euler="0 0 90"')
    )
    second = load_robot(str(path))
    assert second.limits == pytest.approx(first.limits)
    assert second.tool_pose(first.home)[:3, 0] == pytest.approx(first.tool_pose(first.home)[:3, 1], abs=1e-6)
    assert second.gripper.T_tool_grip[:3, :3] == pytest.approx(np.eye(3), abs=1e-3)


@pytest.mark.parametrize(
    ("text", "yaml", "message"),
    [
        ("", "", "not an MJCF or URDF"),
        (urdf().replace('"tool"', '"tool0"'), "", "no site or link named 'tool'.*Did you mean 'tool0'"),
        (urdf(SIX[:4]), "", "4 joints"),
        (urdf().replace('"revolute"', '"prismatic"', 1), "", "'to_link1' is a slide joint"),
        (urdf().split('<link name="left_knuckle">')[0] + "</robot>", "", "no gripper"),
        (urdf().replace('xyz="0 0 0.13"', 'xyz="0 0 0.13" rpy="0 1.57 0"'), "", "z points along"),
        (urdf().replace('xyz="0 0 0.4"', 'xyz="0 0 400"'), "", "in metres"),
        (urdf(), "home: [0, 0, 0]", "3 entries, for 6 joints"),
        (urdf(), "home: [0, 0, 90, 0, 90, 0]", "`home` has 'to_link3' at 90"),
        (urdf(), "speed: [1]", "Did you mean 'speeds'"),
        (urdf(), "fingers: {thumb: [0, 1]}", "Unknown finger joint 'thumb'"),
    ],
    ids=lambda value: value[:20] if len(value) < 80 else "urdf",
)
def test_a_model_that_wont_do_is_told_what_it_lacks(tmp_path, text, yaml, message):
    (tmp_path / "arm.urdf").write_text(text)
    (tmp_path / "arm.yml").write_text(yaml)
    with pytest.raises(CarryOnError, match=message):
        load_robot(str(tmp_path / "arm.urdf")).check()
