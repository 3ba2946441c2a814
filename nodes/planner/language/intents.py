"""What a clause is for, judged by its meaning where no cue matches."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from carryon.clients.embeddings import Embedder
from carryon.yaml_files import read_yaml

RIDGE = 0.5
CLEAR_MARGIN = 0.2
RESTRICTING_SCORE = 0.15
STAND_IN = "cheese"
"""Every food reads as this one, so that the verdict depends on the wording alone."""
_FIRST_NAMES = ("john", "maria", "tom", "anna", "ahmed", "priya", "lucy", "bob", "chen", "sarah")
NAME_LIKENESS = 0.55


class Intent(NamedTuple):
    likeliest: str
    is_clear: bool
    """It is well ahead of the next."""
    may_restrict: bool


class Intents:
    """A ridge classifier over the clauses in examples.yml."""

    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        examples = read_yaml(Path(__file__).with_name("examples.yml"))
        self._intents: list[str] = list(examples)
        rows = [(i, text.strip()) for i in examples for text in re.split(r"[|\n]", examples[i].strip())]
        vectors = embedder.many(text.replace("@", STAND_IN) for _, text in rows)
        targets = np.array([[intent == other for other in examples] for intent, _ in rows], float)
        self._weights = vectors.T @ np.linalg.solve(vectors @ vectors.T + RIDGE * np.eye(len(rows)), targets)
        name = embedder.many(_FIRST_NAMES).mean(axis=0)
        self._name = name / np.linalg.norm(name)

    def of(self, text: str) -> Intent:
        scores = self._embedder.one(text.replace("@", STAND_IN).replace("%", "vegetarian")) @ self._weights
        second, first = np.argsort(scores)[-2:]
        against = sum(scores[self._intents.index(intent)] for intent in ("restriction", "dislike"))
        is_clear = bool(scores[first] - scores[second] >= CLEAR_MARGIN)
        return Intent(self._intents[first], is_clear, bool(against >= RESTRICTING_SCORE))

    def is_first_name(self, word: str) -> bool:
        return not self._embedder.knows(word) or float(self._embedder.one(word) @ self._name) >= NAME_LIKENESS
