from dataclasses import replace

import numpy as np
import pytest
from support import made_up
from support.driving import answer

from carryon.bench.calibration import GOAL
from carryon.config.cameras import CamerasConfig
from carryon.robot.model import HOME
from carryon.world.calibration.arm_model import arm_model
from carryon.world.calibration.by_hand import guide
from carryon.world.calibration.fits import BadFitError, gap
from carryon.world.calibration.listener import Shutter
from carryon.world.calibration.riding import fit_riding
from carryon.world.calibration.rig import calibrate as calibrate_with


def calibrate(shots, config):
    return calibrate_with(shots, config, arm_model(True))


def assert_right(outcome, session):
    for name, fit in outcome.fits.items():
        assert np.less(gap(fit.pose, session.true_poses[name]), GOAL).all()


def spoilt(shots, name, change, which=slice(None)):
    shots = list(shots)
    for number in range(len(shots))[which]:
        frame = shots[number].frames[name]
        shots[number] = shots[number]._replace(
            frames=shots[number].frames | {name: replace(frame, depth=change(frame.depth.copy()))}
        )
    return shots


@pytest.mark.slow
def test_the_suite_meets_the_goal_from_a_start_and_without():
    rows = answer("bench", "calibration", "--seed", 7, "--episodes", 1)["rows"]
    assert [row["within_goal"] for row in rows if row["condition"] == "noisy"] == [1, 1]


@pytest.mark.slow
def test_any_cameras_are_calibrated_and_one_without_depth_is_left_alone(tmp_path):
    (tmp_path / "rig.yml").write_text(
        """cameras:
          left: {pose: {position: [0.9, 0.8, 0.8], look_at: [0.35, 0, 0.25]}}
          right: {pose: {position: [0.9, -0.8, 0.8], look_at: [0.35, 0, 0.25]}}
          hand: {link: flange}
          webcam: {depth: false, pose: {position: [1.5, 0, 1], look_at: [0, 0, 0]}}"""
    )
    facts = answer("calibrate", "--rig", tmp_path / "rig.yml")
    errors = {key: value for key, value in facts.items() if key.endswith("_error_mm")}
    assert list(errors) == ["left_error_mm", "right_error_mm", "hand_error_mm"] and max(errors.values()) < 3
    assert not list(tmp_path.rglob("calibration.yml"))


def test_a_camera_that_hangs_upside_down_is_found(session):
    pose = (
        calibrate(spoilt(session.shots, "external", lambda d: d[::-1, ::-1]), CamerasConfig())
        .fits["external"]
        .pose
    )
    assert np.less(gap(pose @ np.diag([-1, -1, 1, 1]), session.true_poses["external"]), GOAL).all()


def test_a_person_in_some_pictures_a_book_for_a_table_and_holes_do_no_harm(session):
    def person(depth):
        depth[100:, 150:300], depth[::7] = 0.9, np.nan
        return depth

    shots = spoilt(session.shots, "external", person, slice(0, None, 3))
    assert_right(calibrate(spoilt(shots, "wrist", lambda d: 0.9 * d, slice(1)), CamerasConfig()), session)


@pytest.mark.parametrize(("name", "factor"), [("external", 0.97), ("wrist", 1.03)])
def test_depth_that_is_a_little_short_or_long_has_its_scale_fitted(session, name, factor):
    outcome = calibrate(spoilt(session.shots, name, lambda d: factor * d), CamerasConfig())
    assert_right(outcome, session)
    print(
        {
            key: (str(gap(fit.pose, session.true_poses[key])), fit.depth_scale)
            for key, fit in outcome.fits.items()
        }
    )
    for camera, stored in outcome.calibration(CamerasConfig()).root.items():
        assert stored.depth_scale == pytest.approx(1 / factor if camera == name else 1, abs=0.003)


@pytest.mark.parametrize(
    ("name", "change", "which", "message"),
    [
        ("external", lambda d: 10 * d, slice(None), "hardly sees"),
        ("external", lambda d: 0.1 * d, slice(None), "right unit"),
        ("external", lambda d: 0 * d, slice(None), "hardly sees"),
        ("external", lambda d: np.roll(d, 12, 1), slice(6, None), "external camera"),
        ("external", lambda d: 1.08 * d, slice(None), "camera"),
        ("wrist", lambda d: 0 * d, slice(5), "sees the table in 7"),
        ("wrist", lambda d: np.roll(d, 30, 0), slice(0, None, 2), "wrist camera"),
    ],
)
def test_a_bad_fit_is_refused(session, name, change, which, message):
    with pytest.raises(BadFitError, match=message):
        calibrate(spoilt(session.shots, name, change, which), CamerasConfig())


def test_pictures_of_other_poses_and_poses_without_tilt_are_refused(session):
    shots = session.shots
    with pytest.raises(BadFitError, match="of the arm"):
        calibrate(
            [a._replace(joints=b.joints) for a, b in zip(shots, shots[::-1], strict=True)], CamerasConfig()
        )
    links = [
        arm_model(True).link_pose("flange", shots[0].joints + np.eye(7)[0] * turn / 10) for turn in range(10)
    ]
    with pytest.raises(BadFitError, match="Tilt the hand"):
        fit_riding([shots[0]] * 10, "wrist", links)


def test_the_guide_asks_again_after_a_useless_shot(session, tmp_path):
    first, second, *rest = session.shots
    taken = iter([first, None, first, *spoilt([second], "wrist", lambda d: 0 * d), second, *rest])
    asked, said = [], []
    assert_right(
        guide(
            lambda: next(taken),
            CamerasConfig(),
            arm_model(True),
            asked.append,
            said.append,
            tmp_path / "a.jpg",
        ),
        session,
    )
    assert [text[:6] for text in asked[:6]] == ["Pose 1", *["Pose 2"] * 4, "Pose 3"]
    assert all(word in text for word, text in zip(("still", "already", "table"), said, strict=True))


def test_the_shutter_takes_only_new_pictures_of_a_resting_arm(lunch):
    def first_shot(joints_at, captured_at):
        shutter = Shutter()
        for step in range(60):
            state = replace(made_up.state(step), joints=joints_at(step))
            views = {
                name: replace(getattr(lunch, name), captured=captured_at(step))
                for name in ("external", "wrist")
            }
            if shutter.hear(state) or shutter.hear(replace(lunch, **state.stamp, cameras=views)):
                return step
        return None

    assert 30 < first_shot(lambda step: HOME + 0.01 * min(step, 20), lambda step: 0.05 * step - 0.05) < 40
    assert first_shot(lambda step: HOME + 0.001 * step, lambda step: 0.05 * step) is None
    assert first_shot(lambda step: HOME, lambda step: min(0.05 * step, 0.4)) is None
