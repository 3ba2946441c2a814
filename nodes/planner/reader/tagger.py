"""Marks each word's role and each clause's act, with a small recurrent network on the frozen encoder."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from carryon.clients.embeddings import Embedder, Vectors
from carryon.clients.vision.sessions import open_session
from carryon.memory.foods import known_foods, spellings

from .words import Term

WEIGHTS = Path(__file__).with_name("tagger.onnx")
ACTS = (
    *("chat", "foreign", "agree", "refuse", "cancel", "correct", "also", "eater", "keep", "exception"),
    *("fetch", "hunger", "sandwich", "pack", "tidy", "discard", "release", "operate"),
    *("locate", "describe", "recall", "explain"),
    *("allergy", "avoid", "meatless", "only", "limit", "pass", "permit", "like", "dislike"),
    *("sandwich_habit", "pack_habit", "whereabouts", "home", "alias"),
)
ROLES = ("none", "thing", "destination", "landmark", "not", "who", "occasion", "verb")
HEADS = {"act": len(ACTS), "role": len(ROLES), "phrase": 2, "clause": 2}
"""The classes of each output. The last two say whether a phrase or a clause starts at the word."""
WINDOW = 48
"""The most words that are tagged together."""
_UNFINISHED = frozenset({"the", "a", "an", "my", "our", "of"})
"""No phrase ends with one of these."""


class Phrase(NamedTuple):
    role: str
    start: int
    end: int
    confidence: float


class Clause(NamedTuple):
    act: str
    start: int
    end: int
    phrases: tuple[Phrase, ...]
    acts: dict[str, float]
    """The probability of each act."""

    def chance(self, *acts: str) -> float:
        return sum(self.acts[act] for act in acts)

    def having(self, *roles: str) -> list[Phrase]:
        return [phrase for phrase in self.phrases if phrase.role in roles]


@cache
def network() -> Any:
    """That of carryon.training.fit_reader. Its scores are already calibrated."""
    return open_session(WEIGHTS)


def features(words: Sequence[str], terms: Sequence[Term], embedder: Embedder) -> Vectors:
    """A row a word: the encoder's states, and whether it is in a scene's name, a food or a diet."""
    flags = np.zeros((len(words), 4), np.float32)
    for start, end, name, in_scene in terms:
        is_diet = name in known_foods().diets
        flags[start:end, 1:] = in_scene, name in spellings() and not is_diet, is_diet
        flags[start, 0] = 1
    return np.hstack([embedder.words(words), 4 * flags])


def tag(words: Sequence[str], terms: Sequence[Term], embedder: Embedder) -> tuple[list[Clause], Vectors]:
    """The clauses, and each word's probabilities of the roles."""
    parts, start = [], 0
    while start < len(words):
        end = min(len(words), start + WINDOW)
        if end < len(words):
            end = next((at for at in range(end, start, -1) if words[at - 1] in ".!?"), end)
        inside = [
            t._replace(start=t.start - start, end=t.end - start) for t in terms if start <= t.start < end
        ]
        parts.append(network().run(None, {"rows": features(words[start:end], inside, embedder)[None]})[0][0])
        start = end
    scores = np.split(np.vstack(parts), np.cumsum([*HEADS.values()])[:-1], axis=1)
    odds = [np.exp(score - score.max(axis=1, keepdims=True)) + 1e-9 for score in scores]
    acts, roles, opens_phrase, opens_clause = (part / part.sum(axis=1, keepdims=True) for part in odds)
    clauses = []
    for start, end in _clause_spans(acts, opens_clause):
        phrases = _phrases(words, roles, opens_phrase[:, 1], start, end)
        # The words that name something decide, so that a long polite opening doesn't outvote them.
        weight = (0.15 + 1 - roles[start:end, 0]) * [0.01 + word.isalnum() for word in words[start:end]]
        chances = np.average(acts[start:end], axis=0, weights=weight)
        by_act = dict(zip(ACTS, chances.tolist(), strict=True))
        clauses.append(Clause(ACTS[chances.argmax()], start, end, phrases, by_act))
    return clauses, roles


def _clause_spans(acts: Vectors, opens: Vectors) -> list[tuple[int, int]]:
    """The likeliest division into clauses of one act each, by the Viterbi algorithm."""
    fits, (stay, start) = np.log(acts), np.log(opens).T
    scores, spans = fits[0], [[0]] * len(ACTS)
    for at in range(1, len(acts)):
        staying, fresh = scores + stay[at], scores.max() + start[at]
        cut = [*spans[scores.argmax()], at]
        spans = [cut if fresh > score else span for score, span in zip(staying, spans, strict=True)]
        scores = np.maximum(staying, fresh) + fits[at]
    starts = spans[scores.argmax()]
    return list(zip(starts, [*starts[1:], len(acts)], strict=True))


def _phrases(
    words: Sequence[str], roles: Vectors, opens: Vectors, start: int, end: int
) -> tuple[Phrase, ...]:
    """Runs of words with a role. A phrase takes the role that its words give, the last one most of all."""
    spans: list[list[int]] = []
    for at in range(start, end):
        follows = bool(spans) and spans[-1][1] == at
        is_unfinished = follows and words[at - 1] in _UNFINISHED and words[at].isalnum()
        if is_unfinished or (follows and roles[at, 0] < 0.5 and opens[at] < 0.5):
            spans[-1][1] += 1
        elif roles[at, 0] < 0.5:
            spans.append([at, at + 1])
    phrases = []
    for first, last in spans:
        mean = (roles[first:last].mean(axis=0) + roles[last - 1]) / 2
        if not _UNFINISHED.issuperset(words[first:last]):
            phrases.append(Phrase(ROLES[1 + mean[1:].argmax()], first, last, float(mean[1:].max())))
    return tuple(phrases)
