"""The arm's description. It holds nothing of the world, so every node may read it."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import numpy as np

HOME = np.array([0.0, -0.45, 0.0, -2.3, 0.0, 1.85, np.pi / 4])
"""Joint angles with the hand pointing down, high above the middle of the table."""

TOOL_OFFSET = 0.1034
"""From the hand's flange to the point between the fingertips."""

SERVO_LAG_S = 0.06
"""How far every joint trails a moving set point: its damping over its stiffness, simulated or real."""

MAX_WIDTH = 0.08
EMPTY_WIDTH = 0.004
"""Fingers that have closed farther hold nothing."""
MAX_JOINT_SPEEDS = np.array([2.62, 2.62, 2.62, 2.62, 5.26, 4.18, 5.26])


def robot_spec(visual: bool = False) -> Any:
    """An editable `MjSpec` with a site `tool`. The visual meshes draw ten times slower."""
    return _loaded_spec(visual).copy()


@cache
def _loaded_spec(visual: bool) -> Any:
    import mujoco

    # Located, not imported: the package would load its whole server.
    assets = Path(str(distribution("franky-sim").locate_file("franky_sim/assets")))
    spec = mujoco.MjSpec.from_file(str(assets / "fr3.xml"))
    spec.meshdir = str(assets / "meshes")
    spec.body("hand").add_site(name="tool", pos=[0, 0, TOOL_OFFSET], group=4)
    for key in list(spec.keys):
        spec.delete(key)
    if not visual:
        for geom in [geom for geom in spec.geoms if geom.group == 2]:
            spec.delete(geom)
        used = {geom.meshname for geom in spec.geoms}
        for mesh in [mesh for mesh in spec.meshes if mesh.name not in used]:
            spec.delete(mesh)
    return spec
