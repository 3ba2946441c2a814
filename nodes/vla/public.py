"""What the command line, the benchmarks and training may use of the vla node."""

from .backends import open_preset
from .builtin.grounding import ground
from .builtin.object_locator import ObjectLocator
from .builtin.policy import HEAD_WEIGHTS, ActionHead, BuiltInPolicy
from .builtin.situation import HORIZON, MAX_STEP, MAX_TURN, HeadInput, features, grasp_turn, to_chunk
from .checks import as_numbers, checked
from .rehearsal import INSTRUCTION
from .runner import INFERENCE_STEPS, REPLAN_S, PolicyRunner, Timing
from .served.actions import closure_of
from .served.policy import ServedPolicy
from .steady_grip import SteadyGrip

__all__ = [
    "HEAD_WEIGHTS",
    "HORIZON",
    "INFERENCE_STEPS",
    "INSTRUCTION",
    "MAX_STEP",
    "MAX_TURN",
    "REPLAN_S",
    "ActionHead",
    "BuiltInPolicy",
    "HeadInput",
    "ObjectLocator",
    "PolicyRunner",
    "ServedPolicy",
    "SteadyGrip",
    "Timing",
    "as_numbers",
    "checked",
    "closure_of",
    "features",
    "grasp_turn",
    "ground",
    "open_preset",
    "to_chunk",
]
