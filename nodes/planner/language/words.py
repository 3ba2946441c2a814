"""Turns a message into plain, correctly spelt words, and finds the things and diets named in it."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import NamedTuple

from carryon.memory.foods import singulars
from carryon.memory.lexicon import Lexicon

from .cues import VOCABULARY, asking, grammar
from .spelling import Speller, Usage, mend_negations

LONGEST_NAME = 5

_REWRITES = [
    (re.compile(pattern), plain)
    for pattern, plain in (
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
        (r"\b(smth|sth|smthn|smthg|sumthin|summat|some thing)\b", "something"),
        (  # An order that someone else gave
            r'(?<!i )\b(said|says|shouted|told [\w ]+),? ["“](?![^"”]*\b(no|not|never|without)\b)'
            r'(bring|get|give|serve|fetch|make|pack|pass)\b[^"”]*["”]',
            "spoke",
        ),
        (r"(?<=\w) ('?n'?)(?= \w)", " and"),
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
        (r"\b(good news|i was wrong(?! to)( about [\w ]+)?|i (have )?changed my mind)\b", " "),
        (
            r"\b(my|the) (doctor|allergist|gp) (says|said|confirmed|told me|cleared me)( that)?(?=,? (i"
            r"|my)\b)",
            " ",
        ),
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
        (r"\b(fish out|get hold of)\b", "get"),
        (r"\btreat me to\b", "give me"),
        (r"\btreat(ing)? (?=me\b|\w+ as\b)", r"regard\1 "),
        (r"\bfor (my|his|her|our) tea\b|(?<=what is )for tea\b", "for dinner"),
        (r"\bas though\b", "as if"),
        (r",(?= (the |some )?\w+( \w+)? (please|pls)[.! ]*$)", ";"),
        (
            r"\bi (?:used to be|was|thought i was) (allergic to [\w ]+?)(?: as a \w+| when i was \w+)?,? but "
            r"(?:(?:i am )?not(?: now| anymore)?|i (?:have )?(?:outgrew|outgrown|grew out of) it)[.! ]*$",
            r"i am not \1",
        ),
        (r"^[\w ]+ thinks? i am ([\w ]+?),? but i am not[.! ]*$", r"i am not \1"),
        (r"\bre-([a-z]+)\b", r"\1 again"),
        (r"\b(?:(?:as|so) long as|provided) it is not\b", "except"),
        (r"\b(\w+) of mine\b", r"\1"),
        (r"\b(my|the) (doctor|gp) (has )?cleared me to\b", "now i can"),
        (r"(\b(?:not|never) [\w ]+) no more\b", r"\1 anymore"),
        (r"\b(no|never)( \1\b)+", r"\1"),
        (r"\bluv\b", "love"),
        (r"\bthanks for\b", "thank you for"),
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
        (r"\btake me off\b|(?<!not )\b(i am )?an? (ex|former)\b[- ]|^ex[- ]", " ; i quit "),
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
        (
            r"\b(wait,? no|no,? wait|scratch that|scrap that(?=,)|on second thoughts?|i mean,"
            r"|i meant(?! to))",
            " ; correction ; ",
        ),
        (r"\b(actually|no),? make (it|that) (?!quick|fast|snappy)", " ; correction ; get "),
        (r",? (or else|otherwise|failing that),?", " or "),
        (r"\bif (there is (one|any)|you have (one|any|it))\b", ""),
        (r"\b(eat|eating|take|taking|no) non[- ]?veg\b", r"\1 meat"),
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


class Words:
    def __init__(
        self, lexicon: Lexicon, places: Iterable[str], usage: Usage, knows: Callable[[str], bool]
    ) -> None:
        self._lexicon = lexicon
        scene = {*lexicon.catalogue.names, *places}
        self._tags = tags = {label for label in lexicon.known - lexicon.edible if not label.endswith(" free")}
        self._names = {tag: tag for tag in tags - VOCABULARY} | lexicon.spellings
        for generic in ("food", "sandwich"):
            del self._names[generic]
        self._names |= {written: name for name in scene for written in (name, " ".join(_split(name)))}
        self._heads = {name.split()[-1] for name in lexicon.catalogue.names} - set(lexicon.spellings) - scene
        self._names |= {head: head for head in self._heads}
        ranked = (sorted(scene), lexicon.foods.diets, ["meat", "food"], sorted(VOCABULARY), self._names)
        words = (word for names in ranked for name in names for word in _split(name))
        self.speller = Speller(lexicon, words, self._names, usage, knows)

    def tokens(self, text: str) -> list[Token]:
        written = plain_words(text)
        words = self.speller.spell(written)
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

    def is_strange(self, token: Token) -> bool:
        return token.guessed or not (token.names or token.word.isdigit() or self.speller.is_word(token.word))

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
            ends = not after or after[0] in {*".,;!?", "please", "pls", "and", "for", "to", "here", "now"}
            return before not in grammar.DETERMINERS and (
                not ends or before in grammar.FUNCTION_WORDS - {"me"}
            )
        if name in asking.VERBS:  # "plate"
            return (
                bool(after) and after[0] in {"me", "up", "the", "some"} and before not in grammar.DETERMINERS
            )
        if name not in self._lexicon.labels and name in self._tags:  # "work", in "I work out"
            return before in {"i", "to", "for", "at"}
        if name in self._heads and name in VOCABULARY:  # "bar"
            return before not in grammar.DETERMINERS and before != "@"
        # "mug" may be the blue mug, but "green mug" is not.
        return name in self._heads and before.isalpha() and before not in VOCABULARY


def plain_words(text: str) -> list[str]:
    text = re.sub(r"[\u2018\u2019\u02bc`]", "'", unicodedata.normalize("NFKC", text).casefold())
    return _split(_rewrite(mend_negations(text)))


def _rewrite(text: str) -> str:
    for pattern, plain in _REWRITES:
        text = pattern.sub(plain, text)
    return text


def _split(text: str) -> list[str]:
    return re.findall(r"[^\W_]+|[.,;:!?]", text.replace("\n", ";"))
