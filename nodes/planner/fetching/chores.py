"""What to pack and where to put things away, by this user's habits."""

from carryon.config.rig import THIS_ARM

from ..language.reading import Wish
from ..situation import Situation
from .naming import Naming
from .needs import Need
from .placement import PlacementModel

SAME_OCCASION = 0.6
USEFUL_FOR = 0.45
RECENT_HABITS = 32
"""So many habits are compared by meaning. Older ones are found by their words."""
BAGS = ("bag", "backpack", "suitcase", "box", "basket")


def to_pack(wish: Wish, naming: Naming) -> list[Need]:
    occasion = wish.activity or "packing"
    names = wish.things or _habit(occasion, naming) or _useful(occasion, naming)
    if not names:
        raise naming.ask("What should I pack?", "items", occasion)
    items = map(naming.one, names)
    return [Need(item, [[item]], wish.destination, BAGS, optional=not wish.things) for item in items]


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
    names = [name for name in wish.things if name not in naming.situation.lexicon.catalogue.places]
    pile = [item for name in names for item in naming.items(name)] if names else _loose(naming.situation)
    if names and not pile:
        raise naming.unknown(names[0])
    examples = _examples(naming)
    guesses = placement.guess(examples, pile) if examples else [None] * len(pile)
    needs = []
    for item, guess in zip(pile, guesses, strict=True):
        if not guess or not guess.sure:
            raise naming.ask(f"Where does the {item} go?", "where", item)
        needs.append(Need(item, [[item]], guess.place, optional=not names))
    return needs


def _loose(situation: Situation) -> list[str]:
    """What lay on the table at the start, containers and their lids aside."""
    lexicon = situation.lexicon
    loose = {*situation.views[lexicon.catalogue.places[0]], *(subtask.target for subtask in situation.done)}
    loose -= set(situation.lids.values())
    return [name for name in lexicon.labels if name in loose and not lexicon.is_container(name)]


def _examples(naming: Naming) -> dict[str, str]:
    """The user's placements whose place is in view."""
    lexicon, facts = naming.situation.lexicon, naming.facts["place"]
    in_view = naming.situation.in_view_of(THIS_ARM)
    homes = {value: [i for i in lexicon.items(value) if i in in_view] for value in {f.value for f in facts}}
    examples = {fact.subject: homes[fact.value][0] for fact in facts if homes[fact.value]}
    # A rule about a kind ("fruit goes in the bowl") is an example for each item of that kind.
    kinds = [name for name in examples if name in lexicon.known]
    by_kind = {item: examples[kind] for kind in kinds for item in lexicon.items(kind) if item not in examples}
    return examples | by_kind
