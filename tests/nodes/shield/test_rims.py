"""A stereo camera blends an object's depth with the table's along its outline, just outside its mask."""

import numpy as np
import pytest
from scipy.ndimage import binary_dilation, maximum_filter, minimum_filter
from support.shield_loop import Loop

from carryon.geometry import back_project

LOW, HIGH = (0.46, -0.29, 0.005), (0.54, -0.21, 0.1)


@pytest.mark.parametrize("width", [1, 2])
def test_a_rim_of_in_between_depths_doesnt_block_the_grasp(width):
    loop, random, rims = (
        Loop(objects=[{"name": "can", "position": (0.5, -0.25)}]),
        np.random.default_rng(0),
        [],
    )

    def with_rims(frames):
        for frame in frames.views:
            depth = frame.depth
            points = back_project(frame, *np.indices(depth.shape).reshape(2, -1))
            can = ((points > LOW) & (points < HIGH)).all(1).reshape(depth.shape)
            near = minimum_filter(np.where(can, depth, np.inf), 2 * width + 1)
            far = maximum_filter(depth, 2 * width + 1)
            rim = binary_dilation(can, iterations=width) & ~can & (depth > near)
            depth[rim] = random.uniform(near[rim], far[rim])
            rims.append(rim.sum())
        return frames

    loop.named, loop.spoil = {"target": (LOW, HIGH)}, with_rims
    try:
        assert loop.go((0.5, -0.25, 0.2)) and loop.go((0.5, -0.25, 0.07), steps=40), loop.release.reason
    finally:
        loop.cameras.close()
    assert np.median(rims) > 30
