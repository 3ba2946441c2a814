"""What the command line, the benchmarks and evaluation may use of the shield node."""

from .baselines import Unshielded
from .map import depth
from .map.blocks import gather
from .map.obstacle_map import SELF_PAD, ObstacleMap
from .proposers.following import Chunk, follow_poses
from .proposers.outlook import Outlook
from .proposers.slide import least_change
from .shield import FullShield
from .variants import make_shield
from .verifier import margins
from .verifier.clearance import Scene, sweep
from .warden import Warden

__all__ = [
    "SELF_PAD",
    "Chunk",
    "FullShield",
    "ObstacleMap",
    "Outlook",
    "Scene",
    "Unshielded",
    "Warden",
    "depth",
    "follow_poses",
    "gather",
    "least_change",
    "make_shield",
    "margins",
    "sweep",
]
