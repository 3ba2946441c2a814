"""Turns a message into plain, correctly spelt words, and finds the things and diets named in it."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA
from spellchecker import SpellChecker

from carryon.memory.foods import singulars, usual_name
from carryon.nodes.planner.language.cues import VOCABULARY, asking, grammar
from carryon.nodes.planner.lexicon import Lexicon

LONGEST_NAME = 5

_GLUED = re.compile(
    r"(i?(?:no|non|not|never|without|zero|am|m|(?:dont|cant|never)(?:eat)?))(.{3,})|(.{3,})(free)"
)
_REWRITES = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"[\u2018\u2019\u02bc`]", "'"),
        (r"\b(can'?t|cannot)\b", "can not"),
        (r"\bwon'?t\b", "will not"),
        (r"\bain'?t\b", "am not"),
        (r"\b(do|does|did|is|are|was|were|have|has|should|would|could|must)(n'?t|'nt)\b", r"\1 not"),
        (r"\b(i'?m|iam)\b", "i am"),
        (r"\bive\b", "i have"),
        (r"\bid\b(?= (like|love|rather|prefer))", "i would"),
        (r"\bill\b(?= (have|take|eat|go))", "i will"),
        (r"\blet'?s\b", "let us"),
        (r"\b(what|that|it|there|where|she)s\b", r"\1 is"),
        (r"'ve\b", " have"),
        (r"'ll\b", " will"),
        (r"'d\b", " would"),
        (r"'re\b", " are"),
        (r"'s\b", " is"),
        (r"\bu\b", "you"),
        (r"\bw/o\b", "without"),
        (r"&|\+|/|\b(as well as|along with|together with|plus)\b", " and "),
        (r"\s-+\s|[\u2013\u2014()]", " , "),
        (r"\bno longer\b", "not longer"),
        (r"\bany (more|longer)\b", "anymore"),
        (r"\b(not (just|only)|(do not|never) forget|just so you know|by the way|turns out|as well)\b", " "),
        (r"\b(is|are|am) (ok|okay)\b", r"\1 fine"),
        (r"\b(eat nothing|not (eat|have) anything) (but|except|other than)\b", "eat only"),
        (r"\bnothing but\b", "only"),
        (r"\b(apart from|other than|aside from|besides)\b", "except"),
        (r"\b(anything|everything|whatever|all|any \w+)((?: to eat)?),? but\b(?! i\b)", r"\1\2 except"),
        (r", *(just|only)\b", " but"),
        (r"\b(am|pure|strictly|purely) veg\b", r"\1 vegetarian"),
        (r"\b(only eat|eat only|stick to) plants?( foods?)?\b(?![- ]based)", "am vegan"),
        (r"\b(fake|mock|plant[- ]based|vegan|veggie) (meat|steak|burger)s?\b(?![- ]free)", "tofu"),
        (r"\b(good news|i was wrong( about [\w ]+)?|i (have )?changed my mind)\b", " "),
        (r"\b(my|the) (doctor|allergist|gp) (says|said|confirmed|told me|cleared me)( that)?(?=,? i\b)", " "),
        (r"\b(the |my )?tests? (showed|shows?|confirmed)( that)?(?= i\b)", " "),
        (r"\b(most|some|all|one|many) of (?=my\b)|\bi have (?=an? \w+ who\b)", " "),
        (r"\b(fave?s?|faves?|go-to)\b", "favourite"),
        (r"\b(because of|due to)\b", "for"),
        (r"\b(my|the) (doctor|allergist|gp) (says|said|confirmed)( that)? (\w+ (is|are) fine)", r"\5 now"),
        (r"\b(\w+) is the only (animal|meat)( that)? i eat\b", r"i do not eat meat except \1"),
        (r"\b(but not|except|apart from) me\b", "but i do not"),
        (r"\bcan not (seem to )?(find|locate)\b", "am looking for"),
        (r"\bwould not (mind|say no to)\b", "would like"),
        (r"\bif you (are not busy|do not mind|can(?! \w)|could(?! \w))\b|\bfor your information\b", " "),
        (r"\bbetween (two )?((slices|pieces) of )?bread\b", "sandwich"),
        (r"\bfish out\b", "get"),
        (r"\blemme\b", "let me"),
        (r"\bsandwichs\b", "sandwiches"),
        (r"\bonce (more|again)\b", "again"),
        (r"\bbring on\b", "bring"),
        (r"\b(have )?(got )?a sweet tooth\b", "like sweets"),
        (r"\b(low(est)?( in|-)? ?cal(orie)?s?|lightest|healthiest)\b", "light"),
        (r"\bno[- ](\w+) (rule|thing|restriction|diet)\b", r"\1 free \2"),
        (r"\b(do not know|not sure|no idea) (?=where\b)", " "),
        (r"\bnot want anything (but|except|other than)\b", "want only"),
        (r"\b(cancel that|never ?mind that)\b", " ; correction ; "),
        (r"\btake me off\b|\b(i am )?an? (ex|former)\b[- ]", " ; i quit "),
        (r"\b(do|make) (me|us) (?=an?\b|my\b)(?!a favou?r)", r"make \2 "),
        (r"\bis what i (want|fancy|need|would like|feel like)\b", "for me"),
        (r"\b(am )?not finding\b", "am looking for"),
        (r"\b(mis(laid|placed)|lost) it\b", "looked"),
        (r"\bbe an? (love|dear|darling|star|pal) and\b|\bbefore i forget\b", " "),
        (r"\band so (is|are)\b(?! (my|he|she|we|they)\b)", "; also"),
        (r"([a-z])\1{2,}", r"\1"),
        (r"\b(meat|fish|gluten|dairy|nuts) (ok|okay|is a yes( from me)?)\b", r"\1 is fine"),
        (r"^(ok(ay)? )?so like\b", " "),
        (r"\borange (?=veg|root|crunchy)", ""),
        (r"\b(wait,? no|no,? wait|scratch that|on second thoughts?|i mean,)", " ; correction ; "),
        (r"\b(actually|no),? make (it|that) (?!quick|fast|snappy)", " ; correction ; get "),
        (r",? (or else|otherwise|failing that),?", " or "),
        (r"\bif (there is (one|any)|you have (one|any|it))\b", ""),
        (r"\bnon[- ]?veg(etarian)?\b", "not vegetarian"),
        (r"\b(me|have|get|like|want) (a|the|some) veggie\b(?! \w)", r"\1 \2 vegetable"),
    )
]


class Token(NamedTuple):
    word: str
    """A word or a mark, or `@` for a thing and `%` for a diet."""
    names: tuple[str, ...] = ()
    text: str = ""
    """The words that `@` or `%` stands for."""
    either: bool = False
    """The names are joined by "or"."""
    guessed: bool = False
    """The word is a correction of what was written."""


@cache
def _dictionary() -> SpellChecker:
    """Without it, every rare word passes for a typo, and "trot" becomes "trout"."""
    return SpellChecker()


class Words:
    def __init__(self, lexicon: Lexicon, places: Iterable[str], is_english: Callable[[str], bool]) -> None:
        self._lexicon = lexicon
        self._is_english = is_english
        _dictionary()  # Loaded now, so that the first decision is as quick as the rest.
        scene = {*lexicon.catalogue.names, *places}
        self._tags = tags = {label for label in lexicon.known - lexicon.edible if not label.endswith(" free")}
        self._names = {tag: tag for tag in tags - VOCABULARY} | lexicon.spellings
        for generic in ("food", "sandwich"):
            del self._names[generic]
        self._names |= {" ".join(_split(name)): name for name in scene}
        self._heads = {name.split()[-1] for name in lexicon.catalogue.names} - set(lexicon.spellings) - scene
        # A tie between corrections goes to the first: the scene, then diets, cue words and other foods.
        ranked = (sorted(scene), lexicon.foods.diets, ["meat", "food"], sorted(VOCABULARY), self._names)
        self._vocabulary = dict.fromkeys(word for names in ranked for name in names for word in _split(name))
        self._spell = lru_cache(maxsize=4096)(self.corrected)

    def tokens(self, text: str) -> list[Token]:
        text = unicodedata.normalize("NFKC", text).casefold()
        written = _split(_rewrite(text))
        words = [self._spell(word) for word in written]
        guesses = set(words).difference(written)
        words = _split(_rewrite(" ".join(words)))
        for index, word in enumerate(words):
            if not {"you", "me", "my", "with", "him", "her"}.intersection(words[index + 1 : index + 2]):
                words[index] = word if word in self._names else self._lexicon.foods.slips.get(word, word)
        tokens: list[Token] = []
        while words:
            token, size = self._leading(words, tokens[-1].word if tokens else "")
            tokens.append(token._replace(guessed=not guesses.isdisjoint((token.text or token.word).split())))
            words = words[size:]
        return tokens

    def is_word(self, word: str) -> bool:
        forms = singulars(word)
        return word in _dictionary() or any(f in self._vocabulary or self._is_english(f) for f in forms)

    def is_strange(self, token: Token) -> bool:
        return token.guessed or not (token.names or token.word.isdigit() or self.is_word(token.word))

    def is_opaque(self, word: str) -> bool:
        """Whether an unknown word is in another script, or has a food inside it, as "meatnotforme" has."""
        if not word.isascii():
            return not self.is_word(
                unicodedata.normalize("NFKD", word).encode("ascii", "ignore").decode() or word + "?"
            )
        return not self.is_word(word) and any(name in word for name in self._lexicon.spellings if name[3:])

    def _leading(self, words: list[str], before: str) -> tuple[Token, int]:
        """The longest name at the start of `words`, or else the first word, and how many words it took."""
        for size in range(min(LONGEST_NAME, len(words)), 0, -1):
            text = " ".join(words[:size])
            name = next((self._names[form] for form in singulars(text) if form in self._names), None)
            if name is None or self._is_something_else(name, before, words[size:]):
                continue
            if words[size : size + 1] == ["free"]:
                return Token("%", (f"{name} free",), f"{text} free"), size + 1
            if name in self._lexicon.foods.diets:
                return Token("%", (name,), text), size
            return (Token(name) if name not in self._names else Token("@", (name,), text)), size
        return Token(words[0]), 1

    def _is_something_else(self, name: str, before: str, after: list[str]) -> bool:
        if name in grammar.FUNCTION_WORDS:  # "can"
            return before not in grammar.DETERMINERS
        if name in asking.VERBS:  # "plate"
            return (
                bool(after) and after[0] in {"me", "up", "the", "some"} and before not in grammar.DETERMINERS
            )
        if name not in self._lexicon.labels and name in self._tags:  # "work", in "I work out"
            return before in {"i", "to", "for", "at"}
        # "mug" may be the blue mug, but "green mug" is not.
        return name in self._heads and before.isalpha() and before not in VOCABULARY

    def corrected(self, word: str) -> str:
        if len(word) < 3 or not word.isalpha() or self.is_word(word):
            return word
        if (glued := _GLUED.fullmatch(word)) and usual_name(glued[2] or glued[3]) in self._lexicon.spellings:
            halves = " ".join(filter(None, glued.groups()))
            return re.sub(r"^i(?=[dcn])|(?<=t|r)(?=eat )", lambda start: f"{start[0]} ", halves)
        limit = 1 if len(word) < 8 else 2
        matches = [
            match
            for form in dict.fromkeys((word, word.removesuffix("s")))
            for match in process.extract(
                form, list(self._vocabulary), scorer=OSA.distance, score_cutoff=limit
            )
            if len(match[0]) > 3 or sorted(match[0]) == sorted(word)
        ]
        # Swapped letters are the likeliest slip.
        ranked = sorted(matches, key=lambda match: (match[1], sorted(match[0]) != sorted(word), match[2]))
        return ranked[0][0] if ranked else word


def _rewrite(text: str) -> str:
    for pattern, plain in _REWRITES:
        text = pattern.sub(plain, text)
    return text


def _split(text: str) -> list[str]:
    return re.findall(r"[^\W_]+|[.,;:!?]", text.replace("\n", ";"))
