"""What the map holds: against Open3D, and through occlusion, holes and bad calibration."""

from dataclasses import replace

import numpy as np
import open3d
import pytest
from scipy.spatial import KDTree
from support.shield_loop import box

from carryon.geometry import back_project, pointing_down
from carryon.messages.rig import Frame
from carryon.nodes.shield.map import depth
from carryon.robot.kinematics import fr3_chain

GRID = depth.grid_for(fr3_chain().workspace)
LENS = np.array([[200, 0, 79.5], [0, 200, 59.5], [0, 0, 1.0]])


def voxels_of(image, pose=None):
    frame = Frame(
        rgb=None,
        depth=image,
        intrinsics=LENS,
        T_base_camera=pointing_down((0.5, 0, 1)) if pose is None else pose,
    )
    return depth.voxelise(depth.view_of(frame, frame.T_base_camera), 0.01, 0.0, GRID)[1]


def count_near(loop, point, within=0.06):
    return np.sum(np.linalg.norm(loop.shield.perception.map.points - point, axis=1) < within)


@pytest.mark.parametrize("seed", range(5))
def test_voxels_are_those_of_open3d(seed):
    random = np.random.default_rng(seed)
    rows, columns = np.mgrid[:120, :160]
    image = (0.7 + 0.05 * np.sin(rows / random.uniform(10, 30)) * np.cos(columns / 15)).astype(np.float32)
    pose = pointing_down(random.uniform((0.2, -0.3, 1), (0.6, 0.3, 1.2)), random.uniform(-3, 3))
    inner = np.pad(image[1:-1, 1:-1], 1)
    lens = open3d.camera.PinholeCameraIntrinsic(160, 120, LENS)
    cloud = open3d.geometry.PointCloud.create_from_depth_image(
        open3d.geometry.Image(inner), lens, np.linalg.inv(pose), 1.0
    )
    low = np.array([-0.8, -1, depth.LOW_Z])
    expected = np.asarray(cloud.voxel_down_sample_and_trace(depth.VOXEL, low, low + 3)[0].points)
    ours = voxels_of(image, pose)
    # Rounding puts the odd pixel on the other side of a voxel's face.
    assert len(ours) == pytest.approx(len(expected), rel=0.002)
    assert np.mean(KDTree(ours).query(expected)[0] < 1e-5) > 0.99


def test_flying_pixels_speckle_and_holes_give_no_points():
    image = np.ones((120, 160), np.float32)
    image[39:81, 59:101], image[40:80, 60:100] = 0.9, 0.8
    image[10, 10], image[90:100, 20:30], image[90:100, 40:50], image[90:100, 60:70] = 0.5, 0, np.nan, np.inf
    heights = voxels_of(image)[:, 2]
    # Only where the rim turns a corner does it continue a surface both ways.
    assert len(heights) > 200 and np.sum(np.abs(heights - 0.2) > 1e-4) <= 4


def test_a_pixel_that_has_flown_nearly_to_the_table_is_no_bump_on_it():
    image = np.ones((120, 160), np.float32)
    image[40:80, 60:100], image[39, 60:100:3] = 0.8, 0.987
    assert voxels_of(image)[:, 2].min() > 0.19


def test_the_arm_and_the_table_are_no_obstacles_under_calibration_error(rig):
    loop = rig(
        box("cube", (0.6, 0.3, 0.05), (0.05, 0.05, 0.05)),
        calibration_shift=0.015,
        calibration_turn=0.02,
    )
    assert loop.go((0.4, -0.3, 0.1))
    perception = loop.shield.perception
    points = perception.map.points[perception.kinds() >= 0]
    assert abs(perception.alignment.support) < 0.003
    assert len(points) > 150 and np.abs(points - (0.6, 0.3, 0.05)).max() < 0.07


def test_what_is_hidden_stays_and_what_has_gone_is_cleared(rig):
    spot, leaving = (
        (0.35, 0.35, 0.04),
        [{"time": 1, "position": (0.35, 0.35, 0.04)}, {"time": 1.01, "position": (3, 0, 0)}],
    )
    loop = rig(box("cube", spot, (0.03, 0.03, 0.04), keyframes=leaving))
    loop.hold(3)

    def screened(frames):
        for frame in (*frames.views, *frames.overviews.values()):
            points = back_project(frame, *np.indices(frame.depth.shape).reshape(2, -1))
            rays = points - frame.T_base_camera[:3, 3]
            aside = np.cross(rays, spot - frame.T_base_camera[:3, 3]) / np.linalg.norm(rays, axis=1)[
                :, None
            ].clip(1e-6)
            frame.depth[(np.linalg.norm(aside, axis=1) < 0.1).reshape(frame.depth.shape)] = 0
        return frames

    loop.spoil = screened
    loop.hold(40)
    assert count_near(loop, spot) > 50
    loop.spoil = lambda frames: frames
    loop.hold(3)
    assert count_near(loop, spot) == 0


@pytest.mark.parametrize(("wrist_sees", "reached"), [(True, True), (False, False)])
def test_a_hole_blocks_until_the_wrist_camera_sees_through_it(rig, wrist_sees, reached):
    def holed(frames):
        frames.external.depth[130:175, 105:150] = np.nan
        frames.wrist.depth[:] *= wrist_sees
        return replace(frames, overviews={})

    loop = rig()
    loop.spoil = holed
    assert loop.go((0.5, 0, 0.3))
    assert loop.go((0.5, 0, 0.03), steps=160) == reached, loop.release.reason
    assert reached or "no camera can see" in loop.release.reason


def test_a_track_gives_the_velocity(rig):
    loop = rig(
        box(
            "cart",
            (0.7, -0.45, 0.1),
            (0.05, 0.05, 0.1),
            keyframes=[{"time": 4, "position": (0.3, 0.55, 0.1)}],
        )
    )
    loop.hold(15)
    voxels = loop.shield.perception.map.voxels
    np.testing.assert_allclose(np.median(voxels["velocity"], axis=0), (-0.1, 0.25, 0), atol=0.04)


def test_a_thin_rod_is_no_speckle(rig):
    rod = {
        "name": "rod",
        "position": (0.28, 0.22, 0.4),
        "parts": [{"shape": "cylinder", "size": (0.002, 0.4)}],
    }
    loop = rig(rod)
    loop.go((0.25, 0.45, 0.3), steps=70)
    assert not loop.contacts
