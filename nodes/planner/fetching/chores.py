"""What to pack and where to put things away, by this user's habits."""

from carryon.config.rig import THIS_ARM

from ..reader.reading import Mention, Wish
from .naming import Naming
from .needs import Need
from .placement import PlacementModel

SAME_OCCASION = 0.6
USEFUL_FOR = 0.45
RECENT_HABITS = 32
"""So many habits are compared by meaning. Older ones are found by their words."""
BAGS = ("bag", "backpack", "suitcase", "box", "basket")


def to_pack(wish: Wish, naming: Naming) -> list[Need]:
    lexicon, occasion = naming.situation.lexicon, wish.occasion or "packing"
    places = [name for thing in (wish.place, *wish.things) if thing for name in naming.items(thing.words)]
    bag = next(filter(lexicon.is_container, places), "")
    # "My gym stuff" names nothing, and "my bag" only where the rest goes.
    named = [t.words for t in wish.things if naming.items(t.words) not in ([], [bag])]
    names = named or _habit(occasion, naming) or _useful(occasion, naming)
    if not names:
        raise naming.ask("What should I pack?", "items", occasion)
    excluded = {name for words in wish.excluded for name in naming.items(words)}
    items = [item for name in names if (item := naming.one(Mention(words=name)).name) not in excluded]
    return [Need(item, [[item]], bag, BAGS, eaters=wish.eaters, optional=not named) for item in items]


def _habit(occasion: str, naming: Naming) -> list[str]:
    habits = [fact for fact in naming.facts["habit"] if fact.subject != "sandwich"]
    words = set(occasion.split())
    scored: list[tuple[float, int]] = [
        (shared, i) for i, fact in enumerate(habits) if (shared := len(words & set(fact.subject.split())))
    ]
    if not scored:
        recent = range(len(habits))[-RECENT_HABITS:]
        scored = [(naming.likeness(occasion, habits[i].subject), i) for i in recent]
    score, best = max(scored, default=(0.0, 0))
    return list(filter(naming.items, habits[best].values)) if score >= SAME_OCCASION else []


def _useful(occasion: str, naming: Naming) -> list[str]:
    """Without a habit: the things in view under the one tag that is most like the occasion."""
    situation, lexicon = naming.situation, naming.situation.lexicon
    items = [
        i for i in lexicon.catalogue.objects if situation.arm_for(i.name) and not lexicon.is_container(i.name)
    ]
    words = (occasion, *occasion.split())
    scores = {tag: max(naming.likeness(word, tag) for word in words) for item in items for tag in item.tags}
    best = max(scores, key=scores.__getitem__, default="")
    return [item.name for item in items if best in item.tags and scores[best] >= USEFUL_FOR]


def to_tidy(wish: Wish, naming: Naming, placement: PlacementModel) -> list[Need]:
    names = [thing.words for thing in wish.things if not naming.place(thing.words)]
    if unknown := [name for name in names if not naming.items(name)]:
        raise naming.unknown(unknown[0])
    excluded = {name for words in wish.excluded for name in naming.items(words)}
    pile = [item for name in names for item in naming.items(name)] or naming.loose()
    pile = [item for item in pile if item not in excluded]
    examples = _examples(naming)
    guesses = placement.guess(examples, pile) if examples else [None] * len(pile)
    needs = []
    for item, guess in zip(pile, guesses, strict=True):
        if not guess or not guess.sure:
            raise naming.ask(f"Where does the {item} go?", "where", item)
        needs.append(Need(item, [[item]], guess.place, optional=not names))
    return needs


def _examples(naming: Naming) -> dict[str, str]:
    """The user's placements whose place is in view."""
    lexicon, facts = naming.situation.lexicon, naming.facts["place"]
    in_view = naming.situation.in_view_of(THIS_ARM)
    homes = {value: [i for i in naming.items(value) if i in in_view] for value in {f.value for f in facts}}
    examples = {fact.subject: homes[fact.value][0] for fact in facts if homes[fact.value]}
    # A rule about a kind ("fruit goes in the bowl") is an example for each item of that kind.
    kinds = [name for name in examples if name in lexicon.known]
    by_kind = {item: examples[kind] for kind in kinds for item in lexicon.items(kind) if item not in examples}
    return examples | by_kind
