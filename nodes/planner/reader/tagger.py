"""Marks each word's role and each clause's act, with a small recurrent network on the frozen encoder."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from carryon.clients.embeddings import Embedder, Vectors
from carryon.memory.foods import known_foods, spellings

from .words import Term

WEIGHTS = Path(__file__).with_name("tagger.npz")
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
FLAGS = 4
WINDOW = 48
"""The most words that are tagged together."""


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
def weights() -> dict[str, Any]:
    with np.load(WEIGHTS) as arrays:
        return {key: a.astype(np.float32) if a.dtype == np.float16 else a for key, a in arrays.items()}


def features(words: Sequence[str], terms: Sequence[Term], embedder: Embedder) -> Vectors:
    """A row a word: the encoder's states, and whether it is in a scene's name, a food or a diet."""
    flags = np.zeros((len(words), FLAGS), np.float32)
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
        parts.append(_network(features(words[start:end], inside, embedder)))
        start = end
    acts, roles, opens_phrase, opens_clause = map(np.vstack, zip(*parts, strict=True))
    clauses = []
    for start, end in _clause_spans(acts, opens_clause):
        phrases = _phrases(words, roles, opens_phrase[:, 1], start, end)
        # The words that name something decide, so that a long polite opening doesn't outvote them.
        weight = (0.15 + 1 - roles[start:end, 0]) * [0.01 + word.isalnum() for word in words[start:end]]
        chances = np.average(acts[start:end], axis=0, weights=weight)
        by_act = dict(zip(ACTS, chances.tolist(), strict=True))
        clauses.append(Clause(ACTS[chances.argmax()], start, end, phrases, by_act))
    return clauses, roles


def _network(inputs: Vectors) -> list[Vectors]:
    """The network of carryon.training.reader.fit, without torch. Its outputs are already calibrated."""
    w = weights()
    states = np.tanh(inputs @ w["inlet.weight"].T + w["inlet.bias"])
    for layer in ("l0", "l1"):
        states = np.hstack([_lstm(states, layer), _lstm(states[::-1], f"{layer}_reverse")[::-1]])
    scores = np.split(states @ w["outlet.weight"].T + w["outlet.bias"], np.cumsum([*HEADS.values()])[:-1], 1)
    odds = [np.exp(score - score.max(axis=1, keepdims=True)) + 1e-9 for score in scores]
    return [part / part.sum(axis=1, keepdims=True) for part in odds]


def _lstm(inputs: Vectors, name: str) -> Vectors:
    w = weights()
    driven = inputs @ w[f"lstm.weight_ih_{name}"].T + w[f"lstm.bias_ih_{name}"] + w[f"lstm.bias_hh_{name}"]
    recurrent = w[f"lstm.weight_hh_{name}"]
    state = cell = np.zeros(recurrent.shape[1], np.float32)
    states = []
    for row in driven:
        gates = (row + recurrent @ state).reshape(4, -1)
        take, keep, _, show = 0.5 + 0.5 * np.tanh(gates / 2)
        cell = keep * cell + take * np.tanh(gates[2])
        states.append(state := show * np.tanh(cell))
    return np.stack(states)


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
        if roles[at, 0] < 0.5:
            if spans and spans[-1][1] == at and opens[at] < 0.5:
                spans[-1][1] += 1
            else:
                spans.append([at, at + 1])
    phrases = []
    for first, last in spans:
        mean = (roles[first:last].mean(axis=0) + roles[last - 1]) / 2
        if not {"the", "a", "an"}.issuperset(words[first:last]):
            phrases.append(Phrase(ROLES[1 + mean[1:].argmax()], first, last, float(mean[1:].max())))
    return tuple(phrases)
