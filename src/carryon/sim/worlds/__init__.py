"""The worlds of `carryon eval`, behind one interface.

This package also runs in the worlds' own Python environments, as `python -m worlds.serve`. So it imports
only numpy, scipy, MuJoCo and itself, and only plain data crosses to the rest of CarryOn.
"""

from .interface import ArmLayout, Environment, TaskSetup, WorldError
from .servo import DeltaServo

__all__ = ["ArmLayout", "DeltaServo", "Environment", "TaskSetup", "WorldError"]
