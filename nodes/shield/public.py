"""What the command line, the benchmarks and training may use of the shield node."""

from .map import depth
from .map.blocks import gather
from .map.obstacle_map import SELF_PAD, ObstacleMap
from .map.perception import Perception
from .proposers.full import FullShield
from .proposers.unshielded import Unshielded
from .proposers.watchful import Motion, Watchful
from .verifier import contacts
from .verifier.check import Check
from .verifier.chunk import ProposedPath
from .verifier.clearance import ObstacleScene, sweep
from .verifier.limits import follow_poses
from .warden import Warden

__all__ = [
    "SELF_PAD",
    "Check",
    "FullShield",
    "Motion",
    "ObstacleMap",
    "ObstacleScene",
    "Perception",
    "ProposedPath",
    "Unshielded",
    "Warden",
    "Watchful",
    "contacts",
    "depth",
    "follow_poses",
    "gather",
    "sweep",
]
