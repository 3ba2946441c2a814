"""What the command line, the benchmarks and training may use of the franka node."""

from .interlock import STARTING
from .simulated import SimulatedRig

__all__ = ["STARTING", "SimulatedRig"]
