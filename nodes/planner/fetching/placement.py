"""Learns where things go from a few examples, by kernel ridge regression on their names' meanings."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from carryon.clients.embeddings import Embedder, Vectors

# Two things are alike when their names are, and when they fall into the same of these categories.
CATEGORIES = """fruit|vegetable|snack|candy and sweets|dessert|baked goods and bread|breakfast cereal
canned food|food in jars|condiment or sauce|spice or seasoning|baking ingredient|dairy product|meat|seafood
cooked meal|pasta rice and grains|nuts and seeds|dried food|frozen food|drink|soda can|bottled drink
tea and coffee|alcohol|cooking oil|dishes and tableware|drinkware cups and glasses|cutlery|kitchen utensil
cookware pots and pans|bakeware|kitchen appliance|food storage container|cleaning supplies|toiletries
cosmetics|medicine|clothing|shirts and tops|pants and bottoms|outerwear|underwear and socks|shoes|hats
fashion accessory|jewelry|bags|bedding|towels and linens|toy|stuffed animal|board game or puzzle|video game
book|magazine or newspaper|paperwork and mail|office or school supplies|art and craft supplies
electronic device|cables and chargers|hand tool|sports equipment|outdoor gear|musical instrument|home decor
plant|pet supplies|baby items|trash|recyclable packaging|made of plastic|made of metal|made of glass
made of wood|made of paper|dark colored|light colored""".replace("\n", "|").split("|")
CONTEXTS = ("{}", "{} is a kind of household item", "where to store the {}")
CATEGORY_WEIGHT = 0.4
CATEGORY_SHARPNESS = 10.0
RIDGE = 0.05
MAX_EXAMPLES = 24
"""Only the newest examples generalise, which bounds the time. Older ones still place their own object."""
USUAL_MIX_BONUS = 0.8
"""The score that a pile may give up, in all, to be split among the places as the examples were."""
SURE_MARGIN = 0.1
SURE_LIKENESS = 0.35


class Guess(NamedTuple):
    place: str
    sure: bool


def _unit(vectors: Vectors) -> Vectors:
    result: Vectors = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return result


class PlacementModel:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._features = lru_cache(maxsize=4096)(self._describe)

    def guess(self, examples: Mapping[str, str], pile: Sequence[str]) -> list[Guess]:
        """A place for each thing in the pile. `examples` maps things to places, oldest first."""
        new = [name for name in pile if name not in examples]
        guesses = dict(zip(new, self._generalise(examples, new), strict=True)) if new else {}
        return [guesses.get(name) or Guess(examples[name], sure=True) for name in pile]

    def _generalise(self, examples: Mapping[str, str], pile: list[str]) -> list[Guess]:
        names, answers = zip(*list(examples.items())[-MAX_EXAMPLES:], strict=True)
        places = list(dict.fromkeys(answers))
        known, asked = (np.stack([self._features(name) for name in part]) for part in (names, pile))
        targets = np.array([[answer == place for place in places] for answer in answers], float)
        centred = known - known.mean(axis=0)
        weights = np.linalg.solve(centred @ centred.T + RIDGE * np.eye(len(names)), targets - targets.mean(0))
        scores = (asked - known.mean(axis=0)) @ centred.T @ weights
        choices = _choose(scores, targets.mean(axis=0))
        guesses = []
        for row, likeness, choice in zip(scores, asked @ known.T, choices, strict=True):
            margin = row[choice] - np.delete(row, choice).max(initial=-1.0)
            sure = margin >= SURE_MARGIN and likeness[targets[:, choice] > 0].max() >= SURE_LIKENESS
            guesses.append(Guess(places[choice], bool(sure)))
        return guesses

    def _describe(self, name: str) -> Vectors:
        meaning = _unit(self._embedder.many(text.format(name) for text in CONTEXTS).mean(axis=0))
        common = self._categories.mean(axis=0)
        particular = meaning - common * (meaning @ common) / (common @ common)
        membership = _unit(np.exp(CATEGORY_SHARPNESS * _unit(self._categories - common) @ particular))
        return _unit(np.concatenate([meaning, CATEGORY_WEIGHT**0.5 * membership]))

    @cached_property
    def _categories(self) -> Vectors:
        return self._embedder.many(CATEGORIES)


def _choose(scores: Vectors, shares: Vectors) -> list[int]:
    """Each thing's best place, unless a split in exactly the examples' proportions scores nearly as well."""
    best: list[int] = scores.argmax(axis=1).tolist()
    counts = shares * len(scores)
    if len(shares) == 1 or not np.allclose(counts, counts.round()):
        return best
    from scipy.optimize import linear_sum_assignment

    slots = np.repeat(np.arange(len(shares)), counts.round().astype(int))
    rows, columns = linear_sum_assignment(scores[:, slots], maximize=True)
    loss = scores.max(axis=1).sum() - scores[rows, slots[columns]].sum()
    return slots[columns].tolist() if loss <= USUAL_MIX_BONUS else best
