"""Stale, missing or malformed input holds the arm."""

import gc
import weakref
from dataclasses import replace

import numpy as np
import pytest
from numba.core.dispatcher import Dispatcher
from support.made_up import delivered
from support.shield_loop import box

from carryon.errors import CarryOnError
from carryon.nodes.shield.variants import make_shield

GOAL = (0.5, 0.2, 0.3)


def external(frames, **changes):
    return frames.replacing(external=replace(frames.external, **changes))


FAULTS = {
    "no camera frames": ("frames", lambda frames: None),
    "frames are stale": (
        "frames",
        lambda frames: frames.replacing(wrist=replace(frames.wrist, captured=-1.0)),
    ),
    "covered": ("frames", lambda frames: external(frames, depth=0 * frames.external.depth)),
    "not in metres": ("frames", lambda frames: external(frames, depth=1000 * frames.external.depth)),
    "not an image": ("frames", lambda frames: external(frames, depth=np.ones(5, np.float32))),
    "intrinsics": ("frames", lambda frames: external(frames, intrinsics=np.zeros((3, 3)))),
    "pose is not rigid": ("frames", lambda frames: external(frames, T_base_camera=np.full((4, 4), np.nan))),
    "state is not finite": ("state", lambda state: replace(state, joints=state.joints * np.nan)),
    "speed limit": ("directive", lambda directive: replace(directive, speed_limit=np.nan)),
    "proposal is stale": ("proposal", lambda proposal: replace(proposal, time=-1.0)),
    "not finite": ("proposal", lambda proposal: replace(proposal, poses=proposal.poses * np.nan)),
    "a gripper command for each": ("proposal", lambda proposal: replace(proposal, gripper=np.zeros(3))),
    "units": ("proposal", lambda proposal: replace(proposal, poses=proposal.poses * [1, 1, 1, 10])),
}


def messages(loop):
    return {
        "frames": loop.frames,
        "masks": None,
        "state": loop.state,
        "directive": loop.directive(),
        "proposal": loop.proposal(GOAL),
    }


@pytest.mark.parametrize("reason", FAULTS)
def test_bad_input_holds_the_arm_and_says_why(rig, reason):
    loop, (name, spoil) = rig(), FAULTS[reason]
    good = messages(loop)
    release = loop.shield.step(**good | {name: spoil(good[name])})
    assert (release.action, len(release.joints)) == ("wait", 0) and reason in release.reason
    assert loop.shield.step(**good).action == "pass"


@pytest.mark.parametrize("shield", ["none", "prefix", "full"])
def test_only_the_present_owner_moves_the_arm(rig, shield):
    loop = rig(shield=shield)
    for change in {"owner": "nobody"}, {"epoch": 1}, {"expires": 0.0}:
        release = loop.shield.step(**messages(loop) | {"directive": loop.directive(**change)})
        assert (release.action, len(release.joints)) == ("idle", 0)


def test_an_unknown_variant_is_named():
    with pytest.raises(CarryOnError, match="Did you mean 'full'"):
        make_shield("ful")
    with pytest.raises(CarryOnError, match="Cannot load"):
        make_shield("carryon:Nothing")


def test_nothing_is_compiled_once_a_shield_exists(rig):
    path = [{"time": 3, "position": (0.5, 0.55, 0.2)}, {"time": 6, "position": (0.5, -0.3, 0.2)}]
    wall, hand = (
        box("wall", (0.5, 0.1, 0.12), (0.1, 0.01, 0.12)),
        box("hand", (0.5, 0.55, 0.2), (0.05,) * 3, keyframes=path),
    )
    loop = rig(wall, hand)
    kernels = [thing for thing in gc.get_objects() if issubclass(type(thing), Dispatcher)]
    before = {kernel: len(kernel.overloads) for kernel in kernels}
    loop.named = {"dish": ((0, 0, 0), (1, 1, 0.05))}
    loop.go((0.5, 0.3, 0.15), steps=60)
    loop.hold(40)
    # From the graph, arrays come as read-only views.
    loop.shield.step(**{name: m and delivered(m) for name, m in messages(loop).items()})
    assert loop.actions["steer"] and loop.actions["retreat"]
    assert {kernel: len(kernel.overloads) for kernel in kernels} == before


def test_a_shield_that_is_dropped_frees_its_map_at_once():
    """The graph makes one for each trial, and may not collect cycles for a long time."""
    gc.disable()
    try:
        dropped = weakref.ref(make_shield().perception.map)
        assert dropped() is None
    finally:
        gc.enable()
