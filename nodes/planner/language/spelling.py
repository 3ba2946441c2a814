"""Corrects typos, by the nearest word that has been seen between the same neighbours."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple
from zlib import crc32

from rapidfuzz import process
from rapidfuzz.distance import OSA
from spellchecker import SpellChecker

from carryon.memory.foods import singulars, usual_name
from carryon.memory.lexicon import Lexicon

RARE = 1500
"""A word that the dictionary counts less often than this, such as "eta", may be a slip."""
_NEGATED = tuple(f"{verb}n't" for verb in ("do", "ca", "wo", "does", "did", "is", "have", "would", "could"))
_GLUED = re.compile(
    r"(i?(?:no|non|not|never|without|zero|am|m|(?:dont|cant|never)(?:eat)?))(.{3,})|(.{3,})(free)"
)


class Usage(NamedTuple):
    """What the reader's corpus shows of English."""

    words: frozenset[str] = frozenset()
    pairs: frozenset[int] = frozenset()
    """Neighbours, as `Speller.pairs` gives them."""


@cache
def _dictionary() -> SpellChecker:
    """Without it, every rare word passes for a typo, and "trot" becomes "trout"."""
    return SpellChecker()


def mend_negations(text: str) -> str:
    """A "dn't" that lost its "not" would say the reverse."""

    def mended(match: re.Match[str]) -> str:
        nearest = process.extractOne(match[0], _NEGATED, scorer=OSA.distance, score_cutoff=1)
        return nearest[0] if nearest else match[0]

    return re.sub(r"\b[a-z]+'[a-z]?t+\b", mended, text)


class Speller:
    def __init__(
        self,
        lexicon: Lexicon,
        ranked: Iterable[str],
        names: Collection[str],
        usage: Usage,
        knows: Callable[[str], bool],
    ) -> None:
        """`ranked` are the words that the reader acts on. A tie between corrections goes to the first."""
        self._lexicon, self._names, self._usage, self._knows = lexicon, names, usage, knows
        self._vocabulary = dict.fromkeys(ranked)
        self._choices = list(self._vocabulary | dict.fromkeys(sorted(usage.words)))
        self._near = lru_cache(maxsize=4096)(self._nearest)
        _dictionary()  # Loaded now, so that the first decision is as quick as the rest.

    def spell(self, words: Sequence[str]) -> list[str]:
        padded = [".", *words, "."]
        return [self.corrected(word, padded[i], padded[i + 2]) for i, word in enumerate(words)]

    def pairs(self, words: Iterable[str]) -> list[int]:
        """All names are alike here, and all marks."""
        kinds = ("@" if self._is_name(word) else word if word.isalnum() else "." for word in words)
        return [crc32(" ".join(pair).encode(errors="replace")) for pair in pairwise(kinds)]

    def is_word(self, word: str) -> bool:
        return self._is_usual(word) or word in _dictionary() or any(map(self._knows, singulars(word)))

    def is_opaque(self, word: str) -> bool:
        """Whether an unknown word is in another script, or has a food inside it, as "meatnotforme" has."""
        if not word.isascii():
            plain = unicodedata.normalize("NFKD", word).encode("ascii", "ignore").decode()
            return not (plain and self.is_word(plain))
        return not self.is_word(word) and any(name in word for name in self._lexicon.spellings if name[3:])

    def corrected(self, word: str, before: str = "", after: str = "") -> str:
        if len(word) < 2 or not word.isalpha() or self._is_usual(word) or _dictionary()[word] >= RARE:
            return word
        is_word = self.is_word(word)
        glued = None if is_word else _GLUED.fullmatch(word)
        if glued and usual_name(glued[2] or glued[3]) in self._lexicon.spellings:
            halves = " ".join(filter(None, glued.groups()))
            return re.sub(r"^i(?=[dcn])|(?<=t|r)(?=eat )", lambda start: f"{start[0]} ", halves)
        support = {
            choice: sum(pair in self._usage.pairs for pair in self.pairs((before, choice, after)))
            * bool(before)
            for choice in self._near(word)
        }
        fitting = [choice for choice in support if support[choice] >= self._needed(word, choice, is_word)]
        return max(fitting, key=support.__getitem__, default=word if is_word else self._unglued(word))

    def _unglued(self, word: str) -> str:
        """ "peanutbar" and "inthe" are two words that have been seen together."""
        for halves in ((word[:cut], word[cut:]) for cut in range(2, len(word) - 1)):
            if " ".join(halves) in self._names or (
                all(map(self._is_usual, halves)) and self.pairs(halves)[0] in self._usage.pairs
            ):
                return " ".join(halves)
        return word

    def _needed(self, word: str, choice: str, is_word: bool) -> int:
        """How many of its two neighbours must fit for `choice` to replace `word`."""
        # "Mead" is no meat, and an unknown allergen must not become a short name by one letter.
        is_far = (is_word or len(choice) < 4) and not self._lexicon.is_container(choice)
        if self._is_name(choice) and not _is_fumbled(word, choice) and (is_far or word in _dictionary()):
            return 3
        if is_word or (len(choice) < 4 and not _is_fumbled(word, choice)):
            return 2
        return 0 if choice in self._vocabulary else 1

    def _nearest(self, word: str) -> list[str]:
        cutoff = 1 if len(word) < 8 else 2
        matches = [
            match
            for form in dict.fromkeys((word, word.removesuffix("s")))
            for match in process.extract(
                form, self._choices, scorer=OSA.distance, score_cutoff=cutoff, limit=20
            )
        ]
        matches.sort(key=lambda match: (match[1], not _is_fumbled(word, match[0]), match[2]))
        return [match[0] for match in matches]

    def _is_usual(self, word: str) -> bool:
        return any(form in self._vocabulary or form in self._usage.words for form in singulars(word))

    def _is_name(self, word: str) -> bool:
        return any(form in self._names for form in singulars(word))


def _is_fumbled(word: str, choice: str) -> bool:
    """Swapped or doubled letters are the likeliest slips."""
    single = ([letter for letter, _ in groupby(text)] for text in (word, choice))
    return sorted(word) == sorted(choice) or next(single) == next(single)
