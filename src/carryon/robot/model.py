"""The FR3 with its hand: the description that the name `fr3` stands for."""

from typing import Any

import numpy as np

from carryon.robot.files import RobotFile
from carryon.robot.fr3_model import fr3_model

HOME = np.array([0.0, -0.45, 0.0, -2.3, 0.0, 1.85, np.pi / 4])
"""Joint angles with the hand pointing down, high above the middle of the table."""

TOOL_OFFSET = 0.1034
"""From the hand's flange to the point between the fingertips."""

SERVO_LAG_S = 0.06
"""How far every joint trails a moving set point: its damping over its stiffness, simulated or real."""

MAX_WIDTH = 0.08
MAX_JOINT_SPEEDS = np.array([2.62, 2.62, 2.62, 2.62, 5.26, 4.18, 5.26])
_BRAKING = ((6.0, 0.3), (2.585, 0.2), (3.5, 0.2), (4.0, 0.3), (17.0, 0.35), (5.5, 0.35), (17.0, 0.35))
"""As in libfranka's rate limits, beyond which the robot raises a reflex."""


def fr3_file() -> RobotFile:
    return RobotFile(
        model=fr3_model(),
        home=tuple(HOME),
        speeds=tuple(MAX_JOINT_SPEEDS),
        braking=_BRAKING,
        gripper="Franka Hand",
        grip_forces=(30.0, 70.0),
        reach=0.85,
        ceiling=0.8,
        rear=0.55,
    )


def complete_fr3(spec: Any) -> None:
    """Adds what the model in `franky-sim` lacks."""
    import mujoco

    spec.meshdir = "meshes"
    spec.body("hand").add_site(name="tool", pos=[0, 0, TOOL_OFFSET])
    spec.body("fr3_link7").add_body(name="flange", pos=[0, 0, 0.107])
    # One rubber pad in place of five halves the cost of a simulated grasp.
    for finger in map(spec.body, ("left_finger", "right_finger")):
        pad, *others = (geom for geom in finger.geoms if geom.type == mujoco.mjtGeom.mjGEOM_BOX)
        pad.pos[1], pad.priority = 0.004, 1
        for geom in others:
            spec.delete(geom)
