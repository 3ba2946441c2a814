"""What the page is shown, and what it can do to a simulated world."""

import base64
import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from support.made_up import state
from support.shield_loop import Loop

from carryon.config.rig import Rig
from carryon.geometry import back_project
from carryon.messages.control import Release
from carryon.messages.perception import Masks
from carryon.messages.rig import Frame, Frames
from carryon.messages.view import Meddle, ViewRequest
from carryon.nodes.console.drawing import draw
from carryon.nodes.shield.variants import make_shield
from carryon.nodes.shield.viewing import Viewer
from carryon.robot.description import load_robot
from carryon.sim.meddling import POST, Meddler, with_post
from carryon.sim.physics import Simulation
from carryon.sim.shapes import rotation
from carryon.sim.world import load_world


def test_a_view_is_made_once_for_each_request_and_only_after_a_release():
    viewer, shield = Viewer(load_robot().chain, lockstep=False), make_shield("none")
    viewer.hear(state(0))
    viewer.released(None, Release())
    assert viewer.view(shield) is None
    viewer.hear(ViewRequest())
    assert viewer.view(shield) is None
    views = []
    for _ in range(2):
        viewer.released(None, Release())
        views.append(viewer.view(shield))
    assert views[0] is not None and views[1] is None


def test_points_and_masks_land_on_their_pixels_in_a_picture_that_was_shrunk():
    pose, labels = np.eye(4), np.zeros((720, 1280), np.uint8)
    pose[:3, :3], pose[:3, 3] = rotation((2.5, 0.2, 1.0)), (1, 0.1, 0.8)
    intrinsics = np.array([[900.0, 0, 640], [0, 900, 360], [0, 0, 1]])
    rgb, depth = np.zeros((720, 1280, 3), np.uint8), np.ones((720, 1280), np.float32)
    frame = Frame(rgb=rgb, depth=depth, intrinsics=intrinsics, T_base_camera=pose)
    labels[200:240, 980:1020] = 2
    viewer = Viewer(load_robot().chain, lockstep=True)
    masks = Masks(names=("bowl", "carrot"), views=(labels, 0 * labels))
    for message in (state(0), Frames(cameras={"top": frame, "hand": frame}), masks, ViewRequest()):
        viewer.hear(message)
    external, wrist = draw(viewer.view(make_shield("none")), stopped=False).cameras
    for message in (state(0, trial=1), ViewRequest()):
        viewer.hear(message)
    assert not viewer.view(make_shield("none")).pictures, "they show a world that is gone"

    assert (external.name, wrist.name) == ("top", "hand")
    u, v, w = np.array(external.projection) @ [*back_project(frame, np.array([220]), np.array([1000]))[0], 1]
    assert (u / w, v / w) == pytest.approx((500, 110))
    opacity = np.array(Image.open(io.BytesIO(base64.b64decode(external.masks))).convert("RGBA"))[..., 3]
    assert ((opacity > 0) == (labels[::2, ::2] > 0)).all() and opacity[100, 500] > opacity[110, 500]
    assert [(label.name, label.x) for label in external.labels] == [("carrot", 499.5)] and not wrist.labels


def test_the_map_shows_what_is_neither_seen_nor_declared_clear():
    def unknown_at(*spots, **rig):
        shield, viewer = make_shield("full", Rig(**rig)), Viewer(load_robot().chain, lockstep=True)
        shield.step(replace(loop.frames, overviews={}), None, loop.state, loop.directive(), None)
        for message in (loop.state, ViewRequest()):
            viewer.hear(message)
        points = np.array(draw(viewer.view(shield), stopped=False).unknown)
        assert points[:, 2] == pytest.approx(loop.position[2], abs=0.02)
        return [np.abs(points[:, :2] - spot).max(1).min() < 0.021 for spot in spots]

    loop, corner = Loop(), {"name": "corner", "low": (0.7, 0.6, 0), "high": (1, 1, 1)}
    spots = (loop.position[:2] + np.array([0.12, 0]), (0.85, 0.8), (0.85, -0.8))
    assert unknown_at(*spots) == [False, True, True]
    assert unknown_at(*spots, clear=[corner]) == [False, False, True]


@pytest.mark.parametrize("seed", range(3))
def test_a_dropped_obstacle_touches_nothing_wherever_it_is_wanted(seed):
    world = load_world("lunch", seed)
    simulation, meddler = Simulation(with_post(with_post(world)), seed), Meddler()
    start = simulation.data.qpos.copy()
    assert np.allclose(start, Simulation(world, seed).data.qpos)
    wanted = [(0.0, 0.0), (0.42, 0.0), *(item.position for item in world.objects)]
    for number, position in enumerate(wanted):
        meddler.answer(
            Meddle(kind="obstacle", number=number, position=position), simulation
        ).require_accepted()
        simulation.advance(0.1)
        truth = simulation.truth(0)
        assert np.linalg.norm(truth.obstacle_poses[0, :2] - position) < 0.3 and not truth.collisions
        assert np.allclose(truth.qpos, start, atol=2e-3)
    assert meddler.answer(Meddle(kind="obstacle", number=98, position=(5, 5)), simulation).code == "refused"
    meddler.answer(Meddle(kind="clear", number=99), simulation)
    assert tuple(simulation.truth(0).obstacle_poses[0, :3]) == POST.position


@pytest.mark.parametrize("seed", range(10, 16))
def test_the_default_post_and_a_knock_leave_room_for_the_hand(seed):
    simulation, meddler = Simulation(with_post(load_world("lunch", seed)), seed), Meddler()
    for number, kind in enumerate(("obstacle", "knock", "knock")):
        order = Meddle(kind=kind, number=number, target="carrot", destination="bowl")
        meddler.answer(order, simulation).require_accepted()
        simulation.advance(0.1)
        post = simulation.truth(0).obstacle_poses[0, :2]
        for name in ("carrot", "bowl"):
            assert np.linalg.norm(simulation.data.body(f"object/{name}").xpos[:2] - post) > 0.16


def test_a_repeated_knock_strikes_once():
    simulation, meddler = Simulation(with_post(load_world("lunch", 0)), 0), Meddler()
    carrot, knock = simulation.data.body("object/carrot").xpos, Meddle(kind="knock", target="carrot")
    start = carrot.copy()
    for _ in range(3):
        meddler.answer(knock, simulation).require_accepted()
        simulation.advance(0.2)
        assert np.linalg.norm(carrot - start) == pytest.approx(0.1, abs=0.01)
    assert meddler.answer(replace(knock, number=1, target="moon"), simulation).code == "refused"
