"""Lifts a diet or an avoided food that a message takes back in words that no exact cue knows.

A wrong lift serves what is forbidden. So the classifier must be sure, the count of reversals must agree,
each word must be a known one, and nothing may hint at hearsay, a wish or a joke. An allergy or a medical diet
never goes this way.
"""

from carryon.memory.entries import Fact

from .clauses import Clause
from .cues import grammar, stating, withdrawing
from .intents import SURE
from .message import Message, is_request
from .polarity import reversals, without_reversals

_VETOES = (stating.ALLERGY, grammar.EXCEPTION, withdrawing.KEPT_UP, withdrawing.UNREAL)
_OTHERS = grammar.PERSONS | {"his", "her", "their", "others", "everyone", "people"}


def lift(message: Message, chance: float) -> bool:
    """Whether it lifted something. `chance` is the classifier's."""
    reading, own = message.reading, message.own
    diets = set(own.named_diets)
    foods = {*message.foods(own), *own.free_of}
    if "meat" in foods or (not foods and (diets == {"vegetarian"} or own.has(stating.MEAT_EATER))):
        foods = {"meat"}
    # "I'm not vegan, just vegetarian" takes one diet up as it drops another.
    if len(diets) > 1 or not diets.issubset(message.lexicon.foods.meat_diets):
        return False
    if foods != {"meat"} and len(foods) + len(diets) != 1:
        return False
    by_cue = any(s.action in ("permit", "withdraw") for s in reading.statements)
    if _is_vetoed(message) or not (by_cue or (chance >= SURE and _is_plain(message))):
        reading.unlifted = "" if by_cue or own.has(stating.ALLERGY) else "".join(foods)
        return False
    named = {*foods, *diets, *filter(message.is_place, own.things)}
    reading.statements = [s for s in reading.statements if not _is_about(named, s.fact)]
    message.state("diet", diets, "", "withdraw")
    message.state("allowed", foods, "", "permit")
    return True


def is_not_meant(message: Message) -> bool:
    """Whether to set aside even a withdrawal that an exact cue has read."""
    if any(map(message.says, (grammar.HEDGE, grammar.DISOWNED, withdrawing.NOT_MEANT))):
        return True
    if withdrawing.DENIED_REASON.search(" ".join(token.word for token in message.tokens)):
        return True
    # "The meat is fine now" is about one piece of it.
    return any(
        clause.text.startswith("@ is") and clause.spoken.startswith("the ") and "me" not in clause.words
        for clause in message.clauses
    )


def _is_about(names: set[str], fact: Fact) -> bool:
    return not fact.person and (fact.subject in names or (fact.kind == "unclear" and bool(fact.values)))


def _is_vetoed(message: Message) -> bool:
    clauses = message.own_clauses
    last = clauses[-1]
    if is_not_meant(message) or any(clause.has(cue) for clause in clauses for cue in _VETOES):
        return True
    if message.scope(message.own) or (last.asks and not is_request(last)):
        return True
    # "I ate meat again, but never again" ends by stating the restriction.
    restates = len(clauses) > 1 and bool(last.things or last.diets) and reversals(last.words) % 2 == 1
    return restates and message.intents.of(last.tokens).risk >= SURE


def _is_plain(message: Message) -> bool:
    """Whether the last word on the food is for it, and tells of a change."""
    clauses = message.own_clauses
    naming = [i for i, c in enumerate(clauses) if message.foods(c) or c.diets or c.has(stating.MEAT_EATER)]
    told = [i for i in naming if not (is_request(clauses[i]) or clauses[i].has(grammar.FRAGMENT))]
    index = (told if len(set(message.foods(message.own))) > 1 and told else naming)[-1]
    last, rest = clauses[index], clauses[index + 1 :]
    if not _is_all_understood(last, message):
        return False
    count, ended = reversals(last.words), any(clause.has(withdrawing.THAT_ENDED) for clause in rest)
    if last.asks and not is_request(last) and not ended:
        return False
    if count % 2:  # "I was vegetarian, but that's over"
        return ended or any(map(_eats_it, rest))
    if ended or any(clause.has(grammar.NO) for clause in rest):  # "I was back on meat, but I've quit"
        return count > 0 and last.words[0] != "i" and not any(clause.has(grammar.NEGATION) for clause in rest)
    accepts = last.has(withdrawing.ACCEPTING) or any(map(_eats_it, rest))
    return count > 0 or (message.own.has(withdrawing.SINCE) and accepts)


def _eats_it(clause: Clause) -> bool:
    return clause.has(withdrawing.EATS_IT) and not reversals(clause.words)


def _is_all_understood(clause: Clause, message: Message) -> bool:
    """One other word may turn it round: "I scarcely eat meat now", "I no longer hate being vegan"."""
    others = [name for name in clause.things if not message.lexicon.is_food(name) or name == "stock"]
    if not {"plate", "table"}.issuperset(others):  # "Meat is back in stock" names a dish too.
        return False
    text = without_reversals(clause.text)
    last_mark = max(map(text.rfind, "-@"))
    text = text[:last_mark] + withdrawing.AFTERTHOUGHT.sub("", text[last_mark:])
    rest = (word for word in text.split() if word.isalpha() and word not in withdrawing.NEUTRAL)
    is_known = all(withdrawing.SINCE.search(word) or withdrawing.ACCEPTING.search(word) for word in rest)
    return is_known and _OTHERS.isdisjoint(clause.spoken.split())
