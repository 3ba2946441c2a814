"""What a message or a clause is for, and which of the things in it are wanted, by linear classifiers."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from carryon.clients.embeddings import Embedder
from carryon.memory.lexicon import Lexicon

from . import features
from .spelling import Usage
from .words import Token, Words

WEIGHTS = Path(__file__).with_name("intents.npz")
LEADING, LIKELY, CLEAR = 0.4, 0.5, 0.6
SURE = 0.75
"""What it takes to overrule a cue."""
NAME_LIKENESS = 0.55
RISKS = ("restriction", "meatless", "limit", "mixed", "foreign")


class Intent(dict[str, float]):
    """The probability of each intent of the training corpus."""

    @property
    def likeliest(self) -> str:
        return max(self, key=self.__getitem__)

    @property
    def is_clear(self) -> bool:
        return self[self.likeliest] >= CLEAR

    def leads(self, *intents: str) -> bool:
        """Whether one of these is the likeliest, and together they are not far from even odds."""
        return self.likeliest in intents and self.any_of(*intents) >= LEADING

    def any_of(self, *intents: str) -> float:
        return sum(self[intent] for intent in intents)

    @property
    def risk(self) -> float:
        """The probability that it limits what may be served, or is not English."""
        return self.any_of(*RISKS)


@cache
def _model() -> dict[str, Any]:
    with np.load(WEIGHTS) as arrays:
        return dict(arrays)


@cache
def usage() -> Usage:
    return Usage(frozenset(_model()["words"].tolist()), frozenset(_model()["pairs"].tolist()))


@cache
def ordering_words() -> frozenset[str]:
    """The words of the corpus's orders."""
    return frozenset(_model()["ordering_words"].tolist())


class Intents:
    def __init__(self, embedder: Embedder, lexicon: Lexicon, words: Words) -> None:
        self._embedder, self._lexicon, self._words = embedder, lexicon, words
        self._model = _model()
        self.of = lru_cache(maxsize=1024)(self._classify)

    def _classify(self, tokens: tuple[Token, ...]) -> Intent:
        model = self._model
        meaning = features.meaning(tokens, self._lexicon, self._embedder)
        active = features.of_message(tokens, self._lexicon, self._words)
        scores = meaning @ model["by_meaning"] + model["by_wording"][active].sum(axis=0, dtype=np.float32)
        odds = np.exp(scores - scores.max())
        return Intent(zip(model["intents"].tolist(), (odds / odds.sum()).tolist(), strict=True))

    def sides(self, tokens: Sequence[Token]) -> tuple[list[str], list[str]]:
        """The things that an order or a habit includes, and those that it leaves out."""
        wanted: list[str] = []
        unwanted: list[str] = []
        for names, active in features.mentions(tokens, self._lexicon):
            (wanted if self._model["wanted"][active].sum(dtype=np.float32) > 0 else unwanted).extend(names)
        return [name for name in dict.fromkeys(wanted) if name not in unwanted], unwanted

    def is_noun(self, word: str) -> bool:
        """Whether a word after a name is more like "knife" in "steak knife" than like "quickly"."""
        weights = self._model["noun"]
        return float(self._embedder.one(word) @ weights[:-1] + weights[-1]) > 0

    def as_occasion(self, word: str) -> float:
        """How much a word is like somewhere to go or something to do, up to 1."""
        return float((self._model["occasions"] @ self._embedder.one(word)).max())

    def is_first_name(self, word: str) -> bool:
        likeness = float(self._embedder.one(word) @ self._model["first_name"])
        return not self._embedder.knows(word) or likeness >= NAME_LIKENESS
