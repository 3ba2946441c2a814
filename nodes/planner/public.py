"""What the command line, the benchmarks and training may use of the planner node."""

from carryon.memory.lexicon import Lexicon

from .backends.vlm import VlmBackend
from .endpoints import EndpointResult
from .fetching.placement import PlacementModel
from .language import features
from .language.clauses import split_clauses
from .language.features import OCCASIONS
from .language.intents import RISKS, WEIGHTS
from .language.spelling import Speller, Usage
from .language.words import Token, Words, plain_words
from .service import PlannerService

__all__ = [
    "OCCASIONS",
    "RISKS",
    "WEIGHTS",
    "EndpointResult",
    "Lexicon",
    "PlacementModel",
    "PlannerService",
    "Speller",
    "Token",
    "Usage",
    "VlmBackend",
    "Words",
    "features",
    "plain_words",
    "split_clauses",
]
