from dataclasses import replace

import numpy as np
import pytest

from carryon.bench.bumps import Staging
from carryon.config.cameras import CamerasConfig
from carryon.nodes.camera import bump_detector as watch
from carryon.world.calibration.arm_model import arm_model

BUMPED, UNSEEN = watch.BUMPED.format("external"), watch.UNSEEN.format("external")


@pytest.fixture(scope="module")
def staging():
    return Staging(0)


@pytest.mark.parametrize("condition", ["steady", "occluded", "moving"])
def test_noise_occlusion_and_motion_raise_no_alarm(staging, condition):
    assert not any(staging.faults(condition))


@pytest.mark.parametrize(
    ("condition", "fault"),
    [
        ("external 2°", BUMPED),
        ("external 2°, occluded", BUMPED),
        ("wrist 10°", watch.DISAGREE.format("wrist")),
    ],
)
def test_a_bump_is_noticed(staging, condition, fault):
    assert fault in staging.faults(condition)


def test_covering_a_bumped_camera_clears_nothing_and_putting_it_back_does(staging):
    guard, (joints, frames) = watch.BumpDetector(arm_model(True), CamerasConfig()), staging.scenes[0]
    turned = frames.external.T_base_camera @ np.array(
        [[1, 0, 0, 0.05], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]
    )
    bumped = replace(frames.external, T_base_camera=turned)
    covered = replace(frames.external, depth=np.full_like(frames.external.depth, 0.3))
    clock = iter(np.arange(0, 100, 0.25))

    def after(external, checks):
        for _ in range(checks):
            now = next(clock)
            views = {
                "external": replace(external, captured=now),
                "wrist": replace(frames.wrist, captured=now),
            }
            fault = guard.check(frames.replacing(**views), lambda _: joints)
        return fault

    assert after(bumped, 2) == after(frames.external, 1) == ""
    assert after(bumped, 3) == after(covered, 10) == BUMPED
    assert after(frames.external, 4) == after(covered, 19) == ""
    assert after(covered, 1) == UNSEEN
    assert after(frames.external, 20) == ""
    assert after(replace(covered, depth=0 * covered.depth), 20) == UNSEEN
