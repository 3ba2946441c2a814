"""An FR3 with a Robotiq 2F-85, as on a DROID rig: the description that the name `droid` stands for."""

from typing import Any

import numpy as np

from carryon.robot.files import RobotFile
from carryon.robot.model import complete_fr3, fr3_file

ROBOTIQ, STROKE, GRIP_FORCES = "Robotiq 2F-85", 0.085, (20.0, 235.0)
_HOME = np.pi * np.array([0, -1 / 5, 0, -4 / 5, 0, 3 / 5, 0])
_TOOL_OFFSET = 0.155
"""From the flange, through the coupling, to the middle of the closed pads."""

# Boxes round the real parts, by two corners in the flange's frame. The fingers are closed, and slide along y.
_PALM = (((-0.04, -0.043, 0), (0.04, 0.043, 0.075)), ((-0.02, -0.065, 0.055), (0.02, 0.065, 0.125)))
_KNUCKLE, _PAD = ((-0.02, 0.012, 0.1), (0.02, 0.034, 0.14)), ((-0.011, 0, 0.122), (0.011, 0.016, 0.174))


def droid_file() -> RobotFile:
    changes = {"home": tuple(_HOME), "gripper": ROBOTIQ, "grip_forces": GRIP_FORCES}
    return fr3_file().model_copy(update=changes)


def complete_droid(spec: Any) -> None:
    """Gives the bodies of the FR3's hand the Robotiq's shapes."""
    import mujoco

    def add_box(body: Any, corners: Any) -> None:
        body.add_geom(type=mujoco.mjtGeom.mjGEOM_BOX, rgba=(0.15, 0.15, 0.15, 1), **_box(corners))

    complete_fr3(spec)
    palm, fingers = spec.body("hand"), [spec.body(f"{side}_finger") for side in ("left", "right")]
    for geom in [geom for body in (palm, *fingers) for geom in body.geoms if not geom.priority]:
        spec.delete(geom)
    palm.quat, palm.mass, palm.ipos = (1, 0, 0, 0), 0.9, (0, 0, 0.057)
    spec.site("tool").pos = (0, 0, _TOOL_OFFSET)
    for corners in _PALM:
        add_box(palm, corners)
    for finger in fingers:
        (pad,) = finger.geoms
        finger.pos, finger.joints[0].range = (0, 0, 0), (0, STROKE / 2)
        pad.pos, pad.size = _box(_PAD).values()
        add_box(finger, _KNUCKLE)


def _box(corners: Any) -> dict[str, Any]:
    return {"pos": np.mean(corners, axis=0), "size": np.ptp(corners, axis=0) / 2}
