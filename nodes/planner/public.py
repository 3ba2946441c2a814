"""What the command line, the benchmarks and training may use of the planner node."""

from .backends.vlm import VlmBackend
from .endpoints import EndpointResult
from .fetching.placement import PlacementModel
from .reader.people import PERSON_WORDS
from .reader.tagger import ACTS, HEADS, ROLES, WEIGHTS, WINDOW, features
from .reader.words import DETERMINERS, PRONOUNS, WORD, Terms
from .service import PlannerService

__all__ = [
    "ACTS",
    "DETERMINERS",
    "HEADS",
    "PERSON_WORDS",
    "PRONOUNS",
    "ROLES",
    "WEIGHTS",
    "WINDOW",
    "WORD",
    "EndpointResult",
    "PlacementModel",
    "PlannerService",
    "Terms",
    "VlmBackend",
    "features",
]
