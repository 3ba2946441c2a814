"""What the arm's tests share."""

import time

from carryon.conventions import PERIOD_S


def stream(arm, path, gripper=0.0, rest_s=0.0):
    """Commands one set point a period, by the arm's own clock."""
    for joints in path:
        arm.command(joints, gripper)
        _let_pass(arm, PERIOD_S)
    _let_pass(arm, rest_s)


def _let_pass(arm, seconds):
    end = arm.time + seconds
    while arm.time < end:
        time.sleep(0.002)
