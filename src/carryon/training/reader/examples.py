"""Turns the corpus's templates into labelled messages. corpus/phrases.yml explains their notation.

A label is the set of classes that would be right, so what a template leaves open teaches nothing.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

from carryon.config.yaml_files import read_yaml
from carryon.memory.foods import usual_name
from carryon.nodes.planner.public import ACTS, DETERMINERS, PERSON_WORDS, PRONOUNS, ROLES, WINDOW, WORD, Terms

CORPUS = Path(__file__).with_name("corpus")
BENCH = Path(__file__).parents[2] / "bench" / "planning" / "data"
SLOTS = {
    **dict.fromkeys("AB", "[t <$stock>]"),
    **dict.fromkeys("XY", "[n <$stock>]"),
    **{"F": "[t <$food>]", "T": "[t <$object>]", "M": "[t $meat]", "D": "[t $diet]", "C": "[d <$pot>]"},
    **{"O": "[o $occasion]", "R": "$rule", "V": "$shun", "G": "$shunning", "P": "$shunned"},
}
TUNING_ACTS = {
    **dict.fromkeys(("sandwich", "sandwich_with", "sandwich_without"), "sandwich"),
    **dict.fromkeys(("sandwich_habit", "sandwich_change"), "sandwich_habit"),
    **dict.fromkeys(("named", "search", "search_image"), "fetch"),
    **{"no_meat": "restriction", "meat_again": "permit", "packing_habit": "pack_habit", "packing": "pack"},
    **{"in_pot": "whereabouts", "food": "hunger"},
}
LOOSE_ACTS = {"restriction": {"avoid", "allergy"}, "aside": {"chat"}, "reason": {"chat", "avoid", "allergy"}}
ORDERS = frozenset({"fetch", "hunger", "sandwich", "pack"})
HOMONYMS = ("can", "watch", "stand", "safe", "top", "set", "light", "orange", "place", "back", "drink", "pop")
"""Names of things that also turn up as other words."""
FILLERS = (
    "uh",
    "um",
    "er",
    "like",
    "erm",
    "you know",
    "uhm",
    "ah",
    "hmm",
    "kind of",
    "just",
    "sort of",
    "okay",
)
JOINED_MESSAGES = 7000
HELD_OUT = 0.04
EITHER = frozenset({0, 1})
NO, YES = frozenset({0}), frozenset({1})


@dataclass(frozen=True)
class Word:
    text: str
    act: frozenset[str]
    role: frozenset[str] = frozenset({"none"})
    phrase: frozenset[int] = NO
    clause: frozenset[int] = NO
    name: str = ""
    """The catalogue name that the word is part of."""

    @property
    def is_named(self) -> bool:
        return "none" not in self.role


@dataclass(frozen=True)
class Example:
    words: tuple[Word, ...]
    names: tuple[str, ...]
    """The catalogue of its scene."""
    held_out: bool


def bare(text: str) -> str:
    """A wording without its case, punctuation and slots' names."""
    return "".join(re.findall(r"[^\W_]|#", re.sub(r"\{\w+\}", "#", text).casefold()))


@cache
def reported() -> re.Pattern[str]:
    """Matches the `bare` form of each wording that `bench planning` reports on, whatever fills its slots."""
    wordings = read_yaml(BENCH / "held_out.yml")
    texts = [text for dialogue in wordings.pop("lunch") for text in dialogue["say"]]
    texts += [text for group in wordings.values() for text in group]
    names = {bare(name) for key in ("food", "kit", "object", "occasion") for name in _phrases()[key]}
    slot = f"(?:{'|'.join(sorted(names))})"
    return re.compile("|".join(sorted({bare(text).replace("#", slot) for text in texts})))


def examples() -> Iterator[Example]:
    """Most clauses are a message of their own. The others are dealt out to messages of several clauses."""
    templates = _templates()
    lead_ins, asides, reasons = templates.pop("lead_in"), templates["aside"], templates.pop("reason")
    dealt: dict[tuple[bool, int], list[list[Word]]] = defaultdict(list)
    for act, lines in templates.items():
        for line in lines:
            count, template = re.fullmatch(r"(?:\*(\d+) )?(.*)", line).groups()  # type: ignore[union-attr]
            for draw in range(int(count or (3 if act in ("restriction", "permit") else 2))):
                random = Random(f"{template} {draw}")
                # A single wording is held out whole. Of a pattern with many, only some draws can be.
                held_out = (random if count else Random(template)).random() < HELD_OUT
                lead = random.choice(lead_ins) if act not in ORDERS and random.random() < 0.05 else ""
                clauses = [_clause(act, f"{lead} {template}", random)]
                if not clauses[0] or _is_reported(clauses[0]):
                    continue
                if random.random() < 0.2:
                    kind, pool = ("reason", reasons) if act == "restriction" and draw else ("aside", asides)
                    clauses.insert(random.randrange(2), _clause(kind, random.choice(pool), random))
                elif random.random() < (0.15 if count else 0.4):
                    dealt[held_out, random.randrange(JOINED_MESSAGES // (25 if held_out else 1))] += clauses
                    continue
                yield from _message(clauses, held_out, random)
    for (held_out, number), clauses in dealt.items():
        Random(number).shuffle(clauses)
        for at in range(0, len(clauses), 3):
            yield from _message(clauses[at : at + 3], held_out, Random(number))


def _is_reported(words: list[Word]) -> bool:
    return bool(reported().fullmatch(bare(" ".join(word.text for word in words))))


@cache
def _phrases() -> dict[str, list[str]]:
    return {key: _choices(text) for key, text in read_yaml(CORPUS / "phrases.yml").items()}


def _choices(text: str) -> list[str]:
    return [choice.strip() for choice in re.split(r"[|\n]", text.strip())]


def _templates() -> dict[str, list[str]]:
    templates: dict[str, list[str]] = defaultdict(list)
    for path in sorted(set(CORPUS.glob("*.yml")) - {CORPUS / "phrases.yml"}):
        for act, text in read_yaml(path).items():
            templates[act] += _choices(text)
    wordings = read_yaml(BENCH / "tuning.yml")
    for kind, act in TUNING_ACTS.items():
        lone = "X" if act.startswith("sandwich") else "T" if kind == "search" else "F"
        for text in wordings[kind]:
            templates[act].append(
                re.sub(r"[][()<>@$*]", " ", text.lower()).format(a="A", b="B", x=lone, activity="O")
            )
    return {act: list(dict.fromkeys(lines)) for act, lines in templates.items()}


def _expanded(template: str, stock: str, random: Random) -> str:
    """The template with every choice made."""
    text = None
    while text != template:
        text = template
        template = re.sub(r"\(([^()]*)\)", lambda m: random.choice(m[1].split("/")), template)
        template = re.sub(r"\b[A-Z]\b", lambda m: SLOTS[m[0]].replace("stock", stock), template)
        template = re.sub(r"\$([a-z]+)", lambda m: random.choice(_phrases()[m[1]]), template)
    return template


def _clause(act: str, template: str, random: Random) -> list[Word]:
    text = _expanded(template, "kit" if act.startswith("pack") else "food", random)
    acts, role, name = frozenset(LOOSE_ACTS.get(act, {act})), "none", ""
    opens_phrase, opens_clause = False, False
    words: list[Word] = []
    for part in re.split(r"(\[\w |\]|@\w+|<[^>]*>s?)", text):
        if part.startswith("@"):
            acts, opens_clause = frozenset({part[1:]}), True
        elif part.startswith("["):
            role, opens_phrase = next(r for r in ROLES[1:] if r[0] == part[1]), True
        elif part == "]":
            role, opens_phrase = "none", False
        else:
            name = " ".join(part[1 : part.index(">")].split()) if part.startswith("<") else ""
            for found in WORD.findall(re.sub("[<>]", "", part)):
                starts = YES if opens_phrase else NO, YES if opens_clause else NO
                words.append(Word(found, acts, frozenset({role}), *starts, name))
                opens_phrase = opens_clause = False
    return words if re.search(r"[$\[@(]", template) else _loosened(act, words)


def _loosened(act: str, words: list[Word]) -> list[Word]:
    """Frees the labels that a template without roles leaves open."""
    texts = [word.text for word in words]
    known = {at for term in Terms(_phrases()["pot"]).find(texts) for at in range(term.start, term.end)}
    has_thing = any("thing" in word.role for word in words)
    for at, word in enumerate(words):
        after_determiner = not DETERMINERS.isdisjoint(texts[max(0, at - 2) : at])
        is_open = at in known or word.text in (*PERSON_WORDS, *PRONOUNS, "plate", "bag", "free", "tray")
        is_open |= act in ("fetch", "restriction", "pass") and not has_thing and after_determiner
        is_open |= act == "limit" or (act == "hunger" and word.role == {"thing"})
        if act in ("chat", "aside", "foreign") or usual_name(word.text) in ("sandwich", "food", "snack"):
            words[at] = replace(word, role=frozenset({"none", "who"} if is_open else {"none"}), phrase=EITHER)
        elif is_open and (not word.is_named or act == "hunger"):
            words[at] = replace(word, role=frozenset(ROLES), phrase=EITHER)
    for at in reversed(range(len(words) - 1)):
        if texts[at] in DETERMINERS and words[at + 1].role != {"none"}:
            words[at] = replace(words[at], role=words[at + 1].role, phrase=words[at + 1].phrase)
            words[at + 1] = replace(words[at + 1], phrase=NO if words[at].is_named else EITHER)
    # Of several parts, one that names nothing may be an aside.
    cuts = [
        0,
        *(at + 1 for at, text in enumerate(texts[:-1]) if text in (*".,!?;:", "so", "but")),
        len(words),
    ]
    parts = [range(*ends) for ends in pairwise(cuts)]
    keys = [any(words[at].is_named or at in known or "pack" in texts[at] for at in part) for part in parts]
    others = {"chat", "hunger", "locate"} if act in ORDERS else {"chat"}
    for number, part in enumerate(parts if any(keys) else ()):
        for at in part:
            is_edge = at == part[0] and number and not (keys[number] and keys[number - 1])
            acts = words[at].act if keys[number] else words[at].act | others
            words[at] = replace(words[at], act=acts, clause=EITHER if is_edge else NO)
    return words


def _message(clauses: list[list[Word]], held_out: bool, random: Random) -> Iterator[Example]:
    """The clauses in a row, as someone may type or speak them."""
    is_spoken, words = random.random() < 0.3, list[Word]()
    for clause in filter(None, clauses):
        if words and words[-1].text.isalnum():
            # "…to nuts and the bread" would be a list, so a clause that starts with a thing needs a stop.
            is_list = clause[0].role.isdisjoint({"none", "who"})
            choices = (
                ["."]
                if is_list and len(clause) < 4
                else [".", ","]
                if is_list
                else [*"..,,!", "and", "so", ""]
            )
            if (joint := random.choice(choices)) and (is_list or joint.isalpha() or not is_spoken):
                words.append(Word(joint, words[-1].act | clause[0].act))
        kept = [word for word in clause if not is_spoken or word.text not in ".,!?" or len(clause) == 1]
        words += [replace(word, clause=YES) if not at else word for at, word in enumerate(kept)]
    if words and words[-1].text.isalnum() and not is_spoken and random.random() < 0.45:
        words.append(Word(random.choice("....!?" if words[-1].act & ORDERS else "....!"), words[-1].act))
    while len(words) > 3 and random.random() < (0.3 if is_spoken else 0.06):
        at = random.randrange(1, len(words))
        words[at : at + 1] = _stumbled(words[at], is_spoken, random)
    names = [word.name for word in words if word.name and random.random() < 0.75]
    names += [
        name
        for name in (*HOMONYMS, "bowl", "plate", "bag", "bread", "steak", "table")
        if random.random() < 0.4
    ]
    if 0 < len(words) <= WINDOW and not _is_reported(words):
        assert all(word.act <= set(ACTS) for word in words)
        yield Example(tuple(words), tuple(names), held_out)


def _stumbled(word: Word, is_spoken: bool, random: Random) -> list[Word]:
    """The word after a filler, said twice, or with a letter dropped, doubled or swapped."""
    if not is_spoken:
        at = random.randrange(len(word.text))
        pair = word.text[at : at + 2]
        typo = word.text[:at] + random.choice([pair[1:], pair[0] + pair, pair[::-1]]) + word.text[at + 2 :]
        return [replace(word, text=typo if typo.isalpha() and len(word.text) > 2 else word.text)]
    if random.random() < 0.3:
        return [word, replace(word, phrase=NO, clause=NO)]
    role = word.role if word.phrase == NO else frozenset({"none"})
    acts = frozenset(ACTS) if word.clause != NO else word.act
    return [*(Word(text, acts, role) for text in random.choice(FILLERS).split()), word]
