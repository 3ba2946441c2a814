"""Who a phrase may mean. Two descriptions are taken for one person unless they cannot be."""

from collections.abc import Iterable, Sequence

from .words import DETERMINERS, joined

USER, EVERYONE = "", "everyone"
"""As in `Fact.person`."""
FIRST_PERSON = frozenset({"i", "me", "myself", "im", "mine"})

_MEN = {
    "son": "son stepson",
    "husband": "husband hubby boyfriend fiance",
    "father": "father dad daddy papa stepfather stepdad",
    "brother": "brother stepbrother",
    "grandfather": "grandfather",
    "grandson": "grandson",
    "nephew": "nephew",
    "uncle": "uncle",
}
_WOMEN = {
    "daughter": "daughter stepdaughter",
    "wife": "wife girlfriend fiancee missus",
    "mother": "mother mum mom mummy mommy mama stepmother stepmum stepmom",
    "sister": "sister stepsister",
    "grandmother": "grandmother",
    "granddaughter": "granddaughter",
    "niece": "niece",
    "aunt": "aunt auntie",
}
_ANYONE = frozenset({*_MEN, *_WOMEN, "other man", "other woman"})
_GROUPS = {
    "he him his boy man lad": {*_MEN, "other man"},
    "she her hers girl woman lady": {*_WOMEN, "other woman"},
    "kid child children baby toddler youngest eldest oldest twin teenager": _ANYONE - {"husband", "wife"},
    "partner spouse": {"husband", "wife"},
    "parent": {"father", "mother"},
    "grandpa grandad granddad": {"grandfather", "father"},
    "grandma granny gran nan nana": {"grandmother", "mother"},
    "sibling": {"brother", "sister"},
    "grandparent": {"grandfather", "grandmother"},
    "grandchild grandchildren grandkid": {"grandson", "granddaughter"},
    "friend cousin colleague coworker boss neighbour neighbor roommate": {"other man", "other woman"},
    "they them their guest visitor someone somebody": _ANYONE,
}
_RELATIONS = {word: frozenset({key}) for key, words in (_MEN | _WOMEN).items() for word in words.split()}
_RELATIONS |= {word: frozenset(keys) for words, keys in _GROUPS.items() for word in words.split()}
_PLURALS = {f"{word}s": keys for word, keys in _RELATIONS.items() if word not in ("he", "her", "his")}
_ALL = frozenset(
    {"we", "us", "everyone", "everybody", "family", "household", "house", "home", "nobody", "ourselves"}
)
THIRD_PERSON = frozenset({"he", "him", "his", "she", "her", "hers", "they", "them", "their"})
PERSON_WORDS = frozenset({*_RELATIONS, *_PLURALS, *_ALL})


def persons(words: Sequence[str], user: str) -> list[str]:
    """How memory names those of a phrase: "daughter mia" for "my daughter Mia"."""
    if "and" in words:
        at = words.index("and")
        return persons(words[:at], user) + persons(words[at + 1 :], user)
    kept = [word for word in words if word.isalnum() and word not in DETERMINERS - {"our"}]
    if kept == ["our"] or not _ALL.isdisjoint(kept):
        return [EVERYONE]
    if FIRST_PERSON.issuperset(kept) or (kept and joined(words) in (user, *user.split()[:1])):
        return [USER] if kept else []
    if PERSON_WORDS.isdisjoint(kept) and words[0] in DETERMINERS:
        return [f"the {joined(kept).removeprefix('our ')}"]  # "the" tells a description from a name
    return [joined(kept).removeprefix("our ")]


def may_be(meant: str, known: Iterable[str]) -> list[str]:
    """Those known persons, and the user, whom `meant` may refer to."""
    if meant == USER:
        return [USER]
    if meant == EVERYONE:
        return [USER, *known]
    relation, names = _described(meant)
    found = [meant]
    for person in known:
        other_relation, other_names = _described(person)
        # Names that start alike may be one person's, as Tom and Tommy are.
        is_alike = {name[:2] for name in names} & {name[:2] for name in other_names}
        if names & other_names or (relation & other_relation and (is_alike or not names or not other_names)):
            found.append(person)
    return found


def _described(person: str) -> tuple[frozenset[str], set[str]]:
    """The relations to the user that a person may have, and their names."""
    words = person.split()
    relations = [keys for word in words if (keys := _RELATIONS.get(word) or _PLURALS.get(word))]
    last = max((at for at, word in enumerate(words) if word in PERSON_WORDS), default=-1)
    names = [] if words[0] == "the" or "law" in words else words[last + 1 :]
    return frozenset().union(*relations) or _ANYONE, set(names)
