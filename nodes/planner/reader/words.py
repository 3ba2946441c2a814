"""Splits a message into words, corrects typos, and finds the names of things, foods and diets."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from carryon.memory.foods import english, foods_in, singulars, spellings, usual_name

WORD = re.compile(r"[^\W_]+(?:'t\b)?|'(?:s|m|d|ll|ve|re)\b|[.,;:!?\"&+=/]")
DETERMINERS = frozenset(
    {"the", "a", "an", "my", "our", "your", "some", "any", "this", "that", "these", "those"}
)
PRONOUNS = frozenset({"it", "them", "em", "that", "this", "these", "those", "one", "both"})
LONGEST_NAME = 6
"""In words."""


class Term(NamedTuple):
    """The words from `start` to before `end` name something known."""

    start: int
    end: int
    name: str
    in_scene: bool

    @property
    def is_food(self) -> bool:
        """Or a diet. Of a scene's name, only the words count here, not the tags."""
        return usual_name(self.name) in spellings() or bool(foods_in(self.name))


def split(text: str) -> list[str]:
    """Lower-case words and punctuation. A line break ends a sentence."""
    text = unicodedata.normalize("NFKC", text.replace("\N{ACUTE ACCENT}", "'")).casefold()
    text = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    text = re.sub("[\N{RIGHT SINGLE QUOTATION MARK}`]", "'", re.sub("[“”]", '"', text))
    text = re.sub(r"\b(\w)\.(\w)\b\.?", r"\1\2", text)  # "t.v."
    text = re.sub(r"\b(do|does|did|is|are|was|has|have|would|could|should|must|ca|wo)nt\b", r"\1n't", text)
    text = re.sub(r"\b(what|where|there|that)s\b", r"\1's", text)
    return WORD.findall(re.sub(r"(?<=\w)\s*\n", ". ", text.strip()))


def joined(words: Iterable[str]) -> str:
    return " ".join(words).replace(" '", "'")


class Speller:
    """Replaces what is no English word by a known word that is one slip away, or two if it is long."""

    def __init__(self, names: Iterable[str], usual: Collection[str], is_word: Callable[[str], bool]) -> None:
        """A word of the scene's `names` or a food is preferred to one of the `usual` words."""
        own = [word for name in (*names, *spellings()) for word in split(name)]
        self._pools = (dict.fromkeys([*own, *(f"{word}s" for word in own)]), dict.fromkeys(usual))
        self._is_word = is_word
        self.corrected = lru_cache(maxsize=4096)(self._correct)

    def _correct(self, word: str) -> str:
        if len(word) < 4 or not word.isalpha() or self._is_word(word):
            return word
        for pool in self._pools:
            alike = [known for known in pool if known[0] == word[0]]
            if found := process.extractOne(
                word, alike, scorer=OSA.distance, score_cutoff=1 + (len(word) >= 8)
            ):
                return found[0] if found[1] and word not in english() else word
        return word


class Terms:
    """The names of one scene, and those of all foods and diets."""

    def __init__(self, names: Iterable[str]) -> None:
        # Keys have no spaces, so that "night stand" is the nightstand and "peanutbar" the peanut bar.
        exact = {"".join(split(name)): name for name in names}
        self._scene = {form: name for key, name in exact.items() for form in singulars(key)} | exact
        self._foods = _food_keys()

    def find(self, words: Sequence[str]) -> list[Term]:
        """From left to right, the longest first."""
        found: list[Term] = []
        for start in range(len(words)):
            if not found or found[-1].end <= start:
                ends = range(min(len(words), start + LONGEST_NAME), start, -1)
                found += next(([term] for end in ends if (term := self._term(words, start, end))), [])
        return found

    def _term(self, words: Sequence[str], start: int, end: int) -> Term | None:
        part = words[start:end]
        may_join = len(part) == 1 or min(map(len, part)) > 2  # "me at" is no meat
        for names in (self._scene, self._foods):
            for form in singulars("".join(part)):
                if (name := names.get(form)) and (may_join or len(split(name)) == len(part)):
                    return Term(start, end, name, names is self._scene)
        return None


@lru_cache(maxsize=1)
def _food_keys() -> dict[str, str]:
    return {written.replace(" ", ""): name for written, name in spellings().items()}
