"""What the classifiers see of a message. Things become stand-ins, so that a verdict holds in any catalogue.

After a change here, or to the cues that are used here, run `python -m carryon.training.fit_reader`.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile
from zlib import crc32

import numpy as np

from carryon.clients.embeddings import Embedder, Vectors
from carryon.memory.lexicon import Lexicon

from .clauses import split_clauses
from .cues import asking, grammar, home, stating, withdrawing
from .polarity import reversals
from .words import Token, Words

BUCKETS = 1 << 14
FOOD, THING = "cheese", "umbrella"
_OCCASIONS = (
    "gym beach office pool park library school airport lake studio campsite market stadium church "
    "university mountains festival picnic hike swimming hiking camping yoga tennis football golf skiing "
    "cycling fishing climbing vacation class college workout wedding conference seaside shopping"
)
OCCASIONS = tuple(_OCCASIONS.split(" "))
_MARKS = frozenset(".,;:!?")
_CUES = (
    *(grammar.NEGATION, grammar.HEDGE, grammar.ONE_OFF, grammar.LASTING, withdrawing.CHANGED),
    *(withdrawing.SINCE, withdrawing.THAT_ENDED, grammar.DISOWNED),
    *(asking.COMMAND, asking.WANT, asking.FINDING, asking.HUNGRY, asking.FOOD, asking.PICTURE),
    *(asking.EXCLUDING, asking.WHERE, asking.QUESTION, asking.LATER),
    *(stating.HARM, stating.LIKE, stating.DISLIKE, stating.ALLERGY, stating.DIETARY, stating.FOOD_TALK),
)
_ORDER_OR_HABIT = (
    (asking.COMMAND, asking.WANT, grammar.ONE_OFF),
    (grammar.LASTING, home.HABITUAL),
    (stating.LIKE, withdrawing.SINCE),
)


def hashed(features: Iterable[str]) -> list[int]:
    return sorted({crc32(feature.encode(errors="replace")) % BUCKETS for feature in features})


def stand_ins(tokens: Sequence[Token], lexicon: Lexicon) -> list[str]:
    words: list[str] = []
    for token in tokens:
        if not token.names:
            words.append(OCCASIONS[0] if token.word in OCCASIONS else token.word)
            continue
        first = token.text.split()[0]
        words += [first] if first in grammar.DETERMINERS else []
        kinds = ["vegetarian" if token.word == "%" else _stand_in(name, lexicon) for name in token.names]
        words += " and ".join(kinds[:2]).split()
    return words


def _stand_in(name: str, lexicon: Lexicon) -> str:
    name = name.rpartition("+")[2]
    if name in ("meat", "snack") or lexicon.is_container(name):
        return name
    if lexicon.is_food(name):
        return FOOD
    return THING if name in lexicon.labels else name


def of_message(tokens: Sequence[Token], lexicon: Lexicon, spelling: Words) -> list[int]:
    """Words, pairs and triples, pieces of words, what is named, and the cues that match."""
    words = [word for word in stand_ins(tokens, lexicon) if word not in ".!"]
    padded = ["<", *words, ">"]
    features = [*words, *map(" ".join, pairwise(padded))]
    features += [" ".join(padded[i : i + 3]) for i in range(len(words))]
    features += [f"~{f'<{word}>'[i : i + 4]}" for word in words if word[3:] for i in range(len(word) - 1)]
    clauses = split_clauses(list(tokens))
    cues = [f"cue {i}" for i, cue in enumerate(_CUES) if any(clause.has(cue) for clause in clauses)]
    names = [name for token in tokens if token.word == "@" for name in token.names]
    named = min(2, sum(not lexicon.is_container(name) for name in names))
    shape = (
        f"names {named} {any(map(lexicon.is_container, names))} {'sandwich' in words} {OCCASIONS[0] in words}"
    )
    plain = [token for token in tokens if token.word not in _MARKS]
    strange = 3 * sum(map(spelling.is_strange, plain)) // max(1, len(plain))
    english = min(2, sum(token.word in grammar.FUNCTION_WORDS for token in plain))
    facts = [*cues, shape, f"named {named}", f"strange {strange}", f"english {english}"]
    naming = [clause for clause in clauses if clause.things or clause.diets]
    if naming:
        count = reversals(naming[-1].words)
        facts += [f"reversals {min(count, 3)} {bool(naming[-1].diets)}", f"odd {count % 2} {count > 0}"]
        facts += [f"{cue} odd {count % 2}" for cue in cues]
        features += [f"odd {count % 2} {word}" for word in words]
    if topic := next((topic for topic in ("sandwich", OCCASIONS[0]) if topic in words), ""):
        features += [f"{topic} {named} {word}" for word in words]
        # A message that neither asks nor speaks of a habit, such as "ham sandwich", is an order.
        signs = [any(clause.has(cue) for clause in clauses for cue in group) for group in _ORDER_OR_HABIT]
        facts += [f"{topic} {named} {signs} {n}" for n in (1, 2)]
    else:
        rule = _names_a_rule(tokens)
        features += [f"{rule} {feature}" for feature in (*words, *map(" ".join, pairwise(words)), *cues)]
    # Twice, so that these few weigh more against the many words.
    return hashed([*features, *facts, *(f"{fact}!" for fact in facts), *(f"{c} {named}" for c in cues)])


def meaning(tokens: Sequence[Token], lexicon: Lexicon, embedder: Embedder) -> Vectors:
    """The embedding, and a copy where a rule is named: to drop a ban is the reverse of dropping meat."""
    vector = embedder.one(" ".join(stand_ins(tokens, lexicon)))
    return np.concatenate([vector, vector * _names_a_rule(tokens)])


def _names_a_rule(tokens: Sequence[Token]) -> bool:
    return bool(stating.RULE.search(" ".join(token.word for token in tokens)))


def mentions(tokens: Sequence[Token], lexicon: Lexicon) -> list[tuple[list[str], list[int]]]:
    """Each list of things other than containers, with the features of the words round it."""
    kept = [t for t in tokens if t.word not in grammar.FILLERS and t.word not in ("the", "my", "a", "some")]
    words = [t.word if t.word != "@" or not lexicon.is_container(t.names[0]) else "bag" for t in kept]
    spans: list[list[int]] = []
    for index in (i for i, word in enumerate(words) if word == "@"):
        between = words[spans[-1][-1] + 1 : index] if spans else None
        goes_on = words[index + 1 : index + 2] in ([], ["and"], ["or"], [","], ["."])
        if between in ([], ["and"], ["or"], ["nor"]) or (between in ([","], [",", "and"]) and goes_on):
            spans[-1].append(index)
        else:
            spans.append([index])
    return [
        (
            [name for index in span for name in kept[index].names],
            _surroundings(words[: span[0]][::-1], words[span[-1] + 1 :], len(span), words.count("@")),
        )
        for span in spans
    ]


def _surroundings(before: list[str], after: list[str], size: int, total: int) -> list[int]:
    features = [f"size {min(size, 2)} of {min(total, 3)}", f"{'@' in before} {'@' in after} {min(size, 2)}"]
    features += [
        f"reversed {reversals(before[::-1]) + reversals(after) > 0} {size == total} {n}" for n in (1, 2)
    ]
    for side, words in (("before", before), ("after", after)):
        near = list(takewhile(lambda word: word not in _MARKS and word not in ("@", "but"), words))[:6]
        features += [f"{side} {reach} {words[:reach]}" for reach in (1, 2, 3)]
        features += [f"{side} {word}" for word in near] + [f"near {word}" for word in near]
        phrase = " ".join([*near[::-1], "@"] if side == "before" else ["@", *near])
        features += [f"{side} cue {i}" for i, cue in enumerate(_CUES) if cue.search(phrase)]
        odd = reversals(phrase.split()) % 2
        features += [f"{side} odd {odd}", f"{side} odd {odd}!", f"{side} odd {odd} {min(total, 3)}"]
    return hashed(features)
