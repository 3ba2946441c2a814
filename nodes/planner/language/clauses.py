"""Splits a message into clauses that each say one thing."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from .cues import VOCABULARY, asking, grammar
from .cues.patterns import words
from .words import Token

_BREAKS = words(", : and but however though although so because since then whereas while yet unlike cause")
_CONNECTORS = words(", and or nor")
_BEFORE_INNER_CLAUSE = words(
    "that when whenever if think wish what where know forget thing things something anything everything",
    "food can could may might should do am did have unless whether pretend imagine suppose hope sure said",
    "true mean so neither nor say says thinks thought claim wishes dream not him her them tomorrow one time",
)
_VERB_AFTER_SUBJECT = words(
    "is are make makes give gives go goes belong belongs do does will would can could not in on into upsets"
)
_NEXT_OPINION = re.compile(r"(?:love|hate|dislike|no) @|allergic to|(?:can|do) not (?:have|eat|like)")
_KEEPING = re.compile(r"(?:i (?:always |usually )?|always )(?:keep|store|put) ")
_LIST_THEN_PLACE = re.compile(r"(?:(?!i )\S+ ){1,12}?(?:in|on) ")
_LIST_THEN_GO = re.compile(r"(?:(?!i )\S+ ){1,12}?(?:go|belong|live) (?:in|on) ")
_INTRODUCTION = re.compile(r"^(?:when|whenever|if|for|on|before|every time|update|change|my(?! .*[@%]))\b")


@dataclass(frozen=True)
class Clause:
    tokens: tuple[Token, ...]
    asks: bool = False
    """It ends in a question mark."""
    continues: bool = False
    """It is not the first clause of its sentence."""

    @property
    def words(self) -> list[str]:
        return [token.word for token in self.tokens]

    @cached_property
    def text(self) -> str:
        """The form that the cues match."""
        return " ".join(self.words)

    @property
    def spoken(self) -> str:
        return " ".join(token.text or token.word for token in self.tokens)

    @property
    def things(self) -> list[str]:
        return [name for token in self.tokens if token.word == "@" for name in token.names]

    @property
    def diets(self) -> list[str]:
        return [name for token in self.tokens if token.word == "%" for name in token.names]

    @property
    def named_diets(self) -> list[str]:
        """Those of `diets` that have a name of their own, such as "vegan"."""
        return [diet for diet in self.diets if not diet.endswith(" free")]

    @property
    def free_of(self) -> list[str]:
        """The foods in the other `diets`: "gluten", for "gluten free"."""
        return [diet.removesuffix(" free") for diet in self.diets if diet.endswith(" free")]

    def has(self, cue: re.Pattern[str]) -> bool:
        return cue.search(self.text) is not None

    def part(self, start: int, end: int | None = None) -> "Clause":
        """The tokens between two offsets into `text`."""
        first = len(self.text[:start].split())
        return replace(
            self, tokens=self.tokens[first : None if end is None else len(self.text[:end].split())]
        )

    def without(self, cue: re.Pattern[str]) -> tuple["Clause", list[str]]:
        """The clause less what a cue matches, and the things named there."""
        if not (match := cue.search(self.text)):
            return self, []
        rest, more = self.part(match.end()).without(cue)
        kept = replace(self, tokens=self.part(0, match.start()).tokens + rest.tokens)
        return kept, self.part(*match.span()).things + more


def split_clauses(tokens: list[Token]) -> list[Clause]:
    clauses: list[Clause] = []
    sentence: list[Token] = []
    for token in (*tokens, Token(".")):
        if token.word not in ".;!?":
            if token.word not in grammar.FILLERS:
                sentence.append(token)
            continue
        parts = _split_sentence(_join_lists(_absorb_determiners(sentence)))
        last = len(parts) - 1
        clauses += [Clause(tuple(p), token.word == "?" and i == last, i > 0) for i, p in enumerate(parts)]
        sentence = []
    return clauses


def _absorb_determiners(tokens: list[Token]) -> list[Token]:
    """Makes one token of "a slice of the nice bread", and of "peanut snack"."""
    result: list[Token] = []
    absorbed = (grammar.DETERMINERS | grammar.PORTIONS | grammar.PLAIN_ADJECTIVES) - {"that"}
    for token in tokens:
        if token.word == "@":
            if result and result[-1].word == "@":
                first = result.pop()
                token = Token("@", (f"{first.names[0]}+{token.names[0]}",), f"{first.text} {token.text}")
            while result and result[-1].word in absorbed and not _needs_of(result):
                token = token._replace(text=f"{result.pop().word} {token.text}")
        result.append(token)
    return result


def _needs_of(tokens: list[Token]) -> bool:
    """Whether a last "of" belongs to what precedes it ("instead of"), and not to a portion."""
    return tokens[-1].word == "of" and (
        len(tokens) < 2 or tokens[-2].word not in grammar.PORTIONS | grammar.DETERMINERS
    )


def _join_lists(tokens: list[Token]) -> list[Token]:
    """Makes one token of "steak, bread or nuts", but not of "I love bread and nuts make me ill"."""
    result: list[Token] = []
    for index, token in enumerate(tokens):
        start = len(result)
        while start and result[start - 1].word in _CONNECTORS:
            start -= 1
        if token.names and start and result[start - 1].word == token.word:
            follower = tokens[index + 1].word if tokens[index + 1 :] else ""
            before = result[start - 2].word if start > 1 else ","
            begins_clause = follower in _VERB_AFTER_SUBJECT and before not in _BREAKS
            if follower in {"in", "on", "into"}:  # "the bread on the plate and the carrot in the bowl"
                begins_clause = before in {"in", "on", "into"}
            # "Not the steak, the carrot"
            begins_clause |= (
                before in {"not", "no"} and result[-1].word == "," and token.text.startswith("the ")
            )
            begins_clause |= follower == "i" and result[-1].word == "," and before == "with"
            if not begins_clause:
                first, either = result[start - 1], result[-1].word == "or"
                result[start - 1 :] = [
                    Token(token.word, first.names + token.names, f"{first.text} and {token.text}", either)
                ]
                continue
        result.append(token)
    return result


def _split_sentence(tokens: list[Token]) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for index, token in enumerate(tokens):
        current, after = parts[-1], [later.word for later in tokens[index + 1 : index + 3]]
        before = [earlier.word for earlier in current]
        introduces = bool(_INTRODUCTION.match(" ".join(before))) and not {"@", "%"} & set(before)
        if token.word == "so" and after[1:] == ["i"] and after[0] in {"am", "do", "have", "can"}:
            parts.append([token])
        elif token.word in {",", "and"} and _lists_belongings(before, tokens[index + 1 :]):
            current.append(Token("and"))
        elif token.word in _BREAKS:
            # "When I go swimming, I take ..." and "Allergies: nuts" are one thought.
            lists = token.word == ":" and after[:1] in (["@"], ["%"])
            if not (lists or (introduces and token.word == "," and before[0] != "my")):
                parts.append([])
        elif current and not (introduces and before[0] != "my") and _starts_clause(token.word, before, after):
            parts.append([token])
        else:
            current.append(token)
    return [part for part in parts if part]


def _lists_belongings(before: list[str], rest: list[Token]) -> bool:
    """ "Socks and hats go in the drawer" is one clause, though its things have no names in the catalogue."""
    start, end = " ".join(before), " ".join(token.word for token in rest)
    if _KEEPING.match(start):
        return {"in", "on", "away", "off", "out"}.isdisjoint(before) and bool(_LIST_THEN_PLACE.match(end))
    is_list = bool(before) and (VOCABULARY - grammar.DETERMINERS - {"and"}).isdisjoint(before)
    return is_list and bool(_LIST_THEN_GO.match(end))


def _starts_clause(word: str, before: list[str], after: list[str]) -> bool:
    """People leave out commas: "im vegan what can i eat"."""
    if word == "i":
        return before[-1] not in _BEFORE_INNER_CLAUSE
    if word in {"can", "could", "what"} and before[-1] not in {
        "grab",
        "get",
        "pack",
        "me",
        "bring",
        "back",
        "forget",
    }:
        return after[:1] in (["i"], ["you"], ["can"], ["is"]) and before[-1] != "what" and len(before) > 1
    if before[-1] == "@" and len(before) > 1 and _NEXT_OPINION.match(" ".join((word, *after))):
        return True
    commands = word in asking.VERBS and after[:1] in (["me"], ["us"], ["@"])
    commands &= before[0] in {"i", "no", "%", "instead"}
    return commands and before[-1] in {"@", "%", "hungry", "allergy", "intolerant", "now", "anymore", "today"}
