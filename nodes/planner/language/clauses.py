"""Splits a message into clauses that each say one thing."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from carryon.nodes.planner.language import cues
from carryon.nodes.planner.language.words import Token

_BREAKS = frozenset({",", ":", "and", "but", "however", "though", "although", "so", "because", "since", "then", "whereas", "while", "yet", "unlike"})  # fmt: skip
_CONNECTORS = frozenset({",", "and", "or", "nor"})
_BEFORE_INNER_CLAUSE = frozenset(
    [
        "that",
        "when",
        "whenever",
        "if",
        "think",
        "wish",
        "what",
        "where",
        "know",
        "forget",
        "thing",
        "things",
        "something",
        "anything",
        "food",
        "can",
        "could",
        "may",
        "might",
        "should",
        "do",
        "am",
        "did",
        "have",
        "unless",
        "whether",
        "pretend",
        "imagine",
        "suppose",
        "hope",
        "sure",
        "said",
        "true",
        "mean",
        "so",
        "neither",
        "nor",
    ]
)
_VERB_AFTER_SUBJECT = frozenset(
    [
        "is",
        "are",
        "make",
        "makes",
        "give",
        "gives",
        "go",
        "goes",
        "belong",
        "belongs",
        "does",
        "do",
        "will",
        "would",
        "can",
        "could",
        "not",
        "in",
        "on",
        "into",
        "upsets",
    ]
)
_INTRODUCTION = re.compile(r"^(?:when|whenever|if|for|on|before|every time|update|change|my(?! .*[@%]))\b")


@dataclass(frozen=True)
class Clause:
    tokens: tuple[Token, ...]
    asks: bool = False
    """It ends in a question mark."""
    continues: bool = False
    """It is not the first clause of its sentence."""

    @cached_property
    def text(self) -> str:
        """The form that the cues match."""
        return " ".join(token.word for token in self.tokens)

    @property
    def spoken(self) -> str:
        return " ".join(token.text or token.word for token in self.tokens)

    @property
    def things(self) -> list[str]:
        return [name for token in self.tokens if token.word == "@" for name in token.names]

    @property
    def diets(self) -> list[str]:
        return [name for token in self.tokens if token.word == "%" for name in token.names]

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
            if token.word not in cues.FILLERS:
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
    absorbed = (cues.DETERMINERS | cues.PORTIONS | cues.PLAIN_ADJECTIVES) - {"that", "favourite", "favorite"}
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
        len(tokens) < 2 or tokens[-2].word not in cues.PORTIONS | cues.DETERMINERS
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
            if not begins_clause:
                first = result[start - 1]
                result[start - 1 :] = [
                    Token(token.word, first.names + token.names, f"{first.text} and {token.text}")
                ]
                continue
        result.append(token)
    return result


def _split_sentence(tokens: list[Token]) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for index, token in enumerate(tokens):
        current, after = parts[-1], [later.word for later in tokens[index + 1 : index + 3]]
        words = [earlier.word for earlier in current]
        introduces = bool(_INTRODUCTION.match(" ".join(words))) and not {"@", "%"} & set(words)
        if token.word == "so" and after[1:] == ["i"] and after[0] in {"am", "do", "have", "can"}:
            parts.append([token])
        elif token.word in _BREAKS:
            # "When I go swimming, I take ..." and "Allergies: nuts" are one thought.
            lists = token.word == ":" and after[:1] in (["@"], ["%"])
            if not (lists or (introduces and token.word == "," and words[0] != "my")):
                parts.append([])
        elif current and not introduces and _starts_clause(token.word, words, after):
            parts.append([token])
        else:
            current.append(token)
    return [part for part in parts if part]


def _starts_clause(word: str, before: list[str], after: list[str]) -> bool:
    """People leave out commas: "im vegan what can i eat"."""
    if word == "i":
        return before[-1] not in _BEFORE_INNER_CLAUSE
    if word in {"can", "could", "what"}:
        return after[:1] in (["i"], ["you"], ["can"], ["is"]) and before[-1] != "what" and len(before) > 1
    commands = word in cues.VERBS and after[:1] in (["me"], ["us"], ["@"]) and before[0] in {"i", "no", "%"}
    return commands and before[-1] in {"@", "%", "hungry", "allergy", "intolerant", "now", "anymore", "today"}
