"""Patterns over a clause in plain words, in which `@` stands for a list of things and `%` for diets.

Patterns that add a restriction are broad. Those that remove one are narrow, and match a whole clause.
"""

from . import asking, grammar, home, stating, withdrawing
from .patterns import VOCABULARY

__all__ = ["VOCABULARY", "asking", "grammar", "home", "stating", "withdrawing"]
