"""What the command line, the benchmarks and training may use of the vla node."""

from .builtin.grounding import ground
from .builtin.object_locator import ObjectLocator
from .builtin.policy import HEAD_WEIGHTS, ActionHead, BuiltInPolicy
from .builtin.situation import HORIZON, MAX_STEP, MAX_TURN, HeadInput, features, grasp_turn, to_chunk
from .rehearsal import INSTRUCTION
from .runner import INFERENCE_STEPS

__all__ = [
    "HEAD_WEIGHTS",
    "HORIZON",
    "INFERENCE_STEPS",
    "INSTRUCTION",
    "MAX_STEP",
    "MAX_TURN",
    "ActionHead",
    "BuiltInPolicy",
    "HeadInput",
    "ObjectLocator",
    "features",
    "grasp_turn",
    "ground",
    "to_chunk",
]
