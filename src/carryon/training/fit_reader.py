"""Fits the built-in reader's classifiers: `python -m carryon.training.fit_reader`."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from carryon.clients.embeddings import Embedder, shared_embedder
from carryon.nodes.planner.public import (
    RISKS,
    WEIGHTS,
    Lexicon,
    Speller,
    Token,
    Usage,
    Words,
    features,
    plain_words,
    split_clauses,
)
from carryon.training import reader_examples
from carryon.training.reader_examples import Example

STEPS = 100
DECAY = 0.25
WORDING_SCALE, MEANING_SCALE = 0.3, 1.8
"""The larger a feature, the less the decay holds it back."""
KINDRED = (
    ("sandwich", "pack", "fetch", "hunger"),
    ("sandwich_habit", "pack_habit", "like"),
    ("sandwich", "sandwich_habit"),
    ("pack", "pack_habit"),
    ("restriction", "meatless", "limit", "mixed"),
    ("pass", "dislike"),
    ("other", "pass", "enquiry"),
    ("other", "aside"),
)
"""Intents that share weights, so that an idiom of asking, learnt on a sandwich, holds for a bag."""
RISKY = frozenset({*RISKS, "reason"})
FIRST_NAMES = ("john", "maria", "tom", "anna", "ahmed", "priya", "lucy", "bob", "chen", "sarah")
NOUNS = (
    "knife cake soup juice holder peeler sauce board recipe grater stick pie case charger ring wrapper jar "
    "tin salad slicer cutter smoothie cover strap stand rack cable book seeds crumbs powder oil paste fork"
)
ADVERBS = (
    "forthwith straight immediately posthaste upstairs downstairs hither swiftly sharpish promptly quick "
    "fast going sitting lying ready handy someplace whenever beforehand afterwards meanwhile yonder cheers"
)

Matrix = NDArray[np.float32]


def fit(examples: Sequence[Example], embedder: Embedder, path: Path) -> None:
    lexicon = Lexicon(reader_examples.catalogue())
    places = lexicon.catalogue.places
    usage = _usage(examples, Words(lexicon, places, Usage(), embedder.knows).speller)
    words = Words(lexicon, places, usage, embedder.knows)
    tokens = [words.tokens(example.text) for example in examples]

    intents = sorted({example.intent for example in examples})
    kin = [[intent in group for intent in intents] for group in KINDRED]
    labelled = [(message, {example.intent}) for example, message in zip(examples, tokens, strict=True)]
    labelled += _harmless_clauses(examples, tokens)
    by_wording, by_meaning = _softmax_regression(
        _rows([features.of_message(message, lexicon, words) for message, _ in labelled]),
        np.stack([features.meaning(message, lexicon, embedder) for message, _ in labelled]),
        np.array([[intent in right for intent in intents] for _, right in labelled]),
        np.vstack([np.eye(len(intents)), kin]).astype(np.float32),
    )

    mentions = [
        (active, names[0] in example.wanted)
        for example, message in zip(examples, tokens, strict=True)
        for names, active in features.mentions(message, lexicon)
        if names[0] in example.wanted | example.unwanted
    ]
    sides, _ = _softmax_regression(
        _rows([active for active, _ in mentions]),
        np.zeros((len(mentions), 1), np.float32),
        np.array([[not wanted, wanted] for _, wanted in mentions]),
        np.eye(2, dtype=np.float32),
    )

    name = embedder.many(FIRST_NAMES).mean(axis=0)
    np.savez_compressed(
        path,
        intents=intents,
        words=sorted(usage.words),
        pairs=np.array(sorted(usage.pairs), np.uint32),
        ordering_words=sorted({w for e in examples if e.intent == "fetch" for w in plain_words(e.template)}),
        noun=_noun_weights(examples, embedder),
        by_wording=(np.round(by_wording * 256) / 256).astype(np.float16),
        by_meaning=by_meaning,
        wanted=(sides[:, 1] - sides[:, 0]).astype(np.float16),
        occasions=embedder.many([*features.OCCASIONS, *reader_examples.OTHER_OCCASIONS, "work"]),
        first_name=name / np.linalg.norm(name),
    )


def _noun_weights(examples: Sequence[Example], embedder: Embedder) -> Matrix:
    """A direction and a bias that tell the ends of compounds from other words that follow a name."""
    followers = {
        w for e in examples for w in re.findall(r"\b[ABFTX] ([a-z]+)", e.template) if e.intent == "fetch"
    }
    others = sorted(followers.union(ADVERBS.split()).difference(NOUNS.split()))
    nouns, rest = (embedder.many(words).mean(axis=0) for words in (NOUNS.split(), others))
    return np.append(nouns - rest, (rest @ rest - nouns @ nouns) / 2).astype(np.float32)


def _usage(examples: Sequence[Example], speller: Speller) -> Usage:
    """The corpus's English, less its typos. Slang counts, though no dictionary has it."""
    words: set[str] = set()
    pairs: set[int] = set()
    for example in examples:
        if example.intent not in ("foreign", "mixed"):
            pairs.update(speller.pairs([".", *plain_words(example.text), "."]))
            found = re.findall(r"[a-z]{2,}", example.template)
            words.update(
                word for word in found if example.intent == "aside" or speller.corrected(word) == word
            )
    return Usage(frozenset(words), frozenset(pairs))


def _harmless_clauses(
    examples: Sequence[Example], tokens: list[list[Token]]
) -> list[tuple[list[Token], set[str]]]:
    """The reader also judges single clauses. Each of a harmless message makes its point, or is an aside."""
    found = {
        clause.text: (list(clause.tokens), {example.intent, "aside", "other"})
        for example, message in zip(examples, tokens, strict=True)
        if example.intent not in RISKY | {"permit", "pass", "dislike"} and not example.unwanted
        if len(clauses := split_clauses(message)) > 1
        for clause in clauses
    }
    return list(found.values())


def _rows(active: list[list[int]]) -> Any:
    ends = np.cumsum([0, *map(len, active)])
    ones = np.ones(ends[-1], np.float32)
    return sparse.csr_array((ones, np.concatenate(active), ends), (len(active), features.BUCKETS))


def _softmax_regression(
    wording: Any, meaning: Matrix, right: NDArray[np.bool_], kin: Matrix
) -> tuple[Matrix, Matrix]:
    """The weights of both kinds of feature.

    An example may have several `right` classes. Each row of `kin` is the classes that share some weights.
    """
    wording, meaning = wording * np.float32(WORDING_SCALE), meaning * np.float32(MEANING_SCALE)
    split = wording.shape[1]

    def unpacked(flat: NDArray[Any]) -> Matrix:
        return flat.reshape(-1, len(kin)).astype(np.float32) @ kin

    def loss(flat: NDArray[Any]) -> tuple[float, NDArray[Any]]:
        weights = unpacked(flat)
        chances = special.softmax(wording @ weights[:split] + meaning @ weights[split:], axis=1)
        of_right = (chances * right).sum(axis=1, keepdims=True) + 1e-30
        errors = chances - chances * right / of_right
        slope = np.vstack([wording.T @ errors, meaning.T @ errors]) @ kin.T
        return float(DECAY * flat @ flat / 2 - np.log(of_right).sum()), slope.ravel() + DECAY * flat

    start = np.zeros((split + meaning.shape[1]) * len(kin))
    found = optimize.minimize(
        loss, start, jac=True, method="L-BFGS-B", options={"maxiter": STEPS, "maxcor": 5}
    )
    weights = unpacked(found.x)
    return weights[:split] * WORDING_SCALE, weights[split:] * MEANING_SCALE


if __name__ == "__main__":
    fit(list(reader_examples.examples()), shared_embedder(), WEIGHTS)
