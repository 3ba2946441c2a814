"""What the command line, the benchmarks and training may use of the franka node."""

from .interlock import STARTING
from .path_follower import PathFollower
from .simulated import SimulatedRig

__all__ = ["STARTING", "PathFollower", "SimulatedRig"]
