"""The shield's margins in metres, each a sum of named errors. The arm's measured tracking error is added."""

DEPTH = 0.002
"""Noise of a voxel's point, which is the mean of several pixels."""
VOXEL = 0.002
"""From that mean to the thing's true edge."""
CALIBRATION = 0.016
"""What the running fit may leave of a camera's error, with the gaps between a far camera's pixels."""
LATENCY = 0.04
"""What a thing at 0.4 m/s covers, beyond its track, in the two pictures that it takes to notice a change."""

NARROW = DEPTH + VOXEL
"""From a recognised thing, which the camera on the arm sees from close by."""
WIDE = NARROW + CALIBRATION
MOVING = WIDE + LATENCY

CREEP = 0.1
"""Metres a second, in unknown space and on meeting what may be touched."""
