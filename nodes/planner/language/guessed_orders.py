"""Orders that the classifier hears and the cues missed, and orders that the cues only seemed to hear."""

from itertools import takewhile

from .cues import asking, grammar, stating
from .doubts import HARMLESS
from .intents import LIKELY, SURE, ordering_words
from .message import Message, is_request, parts
from .reading import Wish
from .wishes import compound, eaters_in, wish_for_food

_PLEASE = ("please", "pls", "plz")


def items_named(message: Message) -> list[str]:
    """The catalogue's items that are named, containers aside."""
    names = dict.fromkeys(parts(message.whole.things))
    return [name for name in names if name in message.lexicon.labels and not message.is_place(name)]


def guess_picture(message: Message) -> None:
    """A picture that comes with words that name nothing is itself what is asked for."""
    reading = message.reading
    if len(message.clauses) == 1 and any(s.fact.kind == "thing" for s in reading.statements):
        return  # "This is my mug"
    if message.gist["fetch"] >= LIKELY and not message.foods(message.whole):
        message.drop("thing", "place", "habit")
    elif any(s.fact.kind != "unclear" for s in reading.statements) or any(
        wish.things or wish.kind == "food" for wish in reading.wishes
    ):
        return
    destination = next((w.destination for w in reading.wishes if message.is_place(w.destination)), "")
    reading.wishes = [Wish("fetch", destination=destination)]


def guess_fetch(message: Message) -> None:
    reading, (item,) = message.reading, items_named(message)
    if any("+" in name for name in message.whole.things) or message.says(asking.DISCARDING):
        return
    if any(compound(clause, message) for clause in message.clauses):
        return
    dishes = [n for wish in reading.wishes for n in wish.things if message.is_place(n)]
    if dishes and not all(
        clause.has(grammar.FRAGMENT) for clause in message.clauses if dishes[0] in clause.things
    ):
        return
    if len(message.clauses) == 1 and any(wish.kind == "locate" for wish in reading.wishes):
        return
    turned_down = message.gist.risk + message.gist.any_of("pass", "dislike") >= HARMLESS
    turned_down |= message.says(stating.HARM) and message.gist["fetch"] < SURE
    if not reading.wishes and (_is_not_now(message) or (turned_down and message.foods(message.whole))):
        return
    refusals = [s for s in reading.statements if s.fact.kind in ("avoid", "dislike")]
    warned = message.says(asking.EXCLUDING) or message.says(stating.HARM)
    if refusals and (message.gist["fetch"] < SURE or warned):
        return
    reading.statements = [s for s in reading.statements if s not in refusals or s.fact.subject != item]
    asked = [wish for wish in reading.wishes if wish.kind == "fetch" and item in wish.things]
    if not asked:
        message.drop("thing", "place", "like", "dislike")
    wish = asked[0] if asked else Wish("fetch", eaters=eaters_in(message.whole, message))
    own = any(token.text.startswith("my ") for token in message.whole.tokens)
    reading.wishes = [
        Wish("fetch", (item,), wish.destination or "".join(dishes[:1]), wish.source, wish.eaters, own=own)
    ]


def _is_not_now(message: Message) -> bool:
    """Whether the thing is only named as eaten already, wanted later, or in a question about it."""
    last = max(index for index, clause in enumerate(message.clauses) if clause.things)
    clause, *after = message.clauses[last:]
    if clause.has(asking.EATEN) or clause.has(asking.LATER):
        return not any(map(is_request, after))
    return clause.has(asking.ENQUIRING) and not after


def guess_hunger(message: Message) -> None:
    reading = message.reading
    sure = message.gist["hunger"] >= SURE
    wanted = [name for wish in reading.wishes for name in wish.things if not message.is_place(name)]
    if any(wish.kind == "food" for wish in reading.wishes):
        reading.wishes = [wish for wish in reading.wishes if wish.kind == "food" or not sure]
    elif message.says(stating.CREATURE) or (
        message.foods(message.whole) and (reading.statements or reading.wishes)
    ):
        return
    elif not reading.wishes or (sure and message.lexicon.known.isdisjoint(wanted)):
        reading.wishes = []  # In "I could eat a horse" no horse is wanted.
        wish_for_food(message.whole, message)


def guess_request(message: Message) -> None:
    """Beside a restriction, a clause may ask for food in words that no cue knows."""
    hungry = [c for c in message.clauses if not c.things and message.intents.of(c.tokens)["hunger"] >= SURE]
    if hungry and not message.reading.wishes:
        wish_for_food(hungry[0], message)


def only_excludes(message: Message) -> bool:
    """ "Whatever you have, just not the carrot" asks for food."""
    reading = message.reading
    excludes = bool(reading.statements) and all(s.fact.conversation for s in reading.statements)
    asks = message.says(asking.ANYTHING) and message.gist.any_of("fetch", "hunger") >= SURE
    return excludes and asks and not reading.wishes


def may_be_a_warning(message: Message) -> bool:
    """ "One bite of the steak and I'm done for" sounds like an order, as "I'd love it, but I can't" does."""
    reading = message.reading
    if not any(message.lexicon.is_food(name) for wish in reading.wishes for name in parts(wish.things)):
        return False
    if message.clauses[-1].has(asking.UNABLE):
        return True
    if any(map(is_request, message.clauses)) or any(token.word in _PLEASE for token in message.tokens):
        return False
    opening = takewhile(lambda clause: not clause.things, message.clauses)
    if any(clause.has(asking.CORRECTION) for clause in opening):
        return True  # "I meant carrots, not peanuts" may be about an allergy.
    is_bare = message.whole.has(grammar.FRAGMENT) or message.whole.has(asking.BARE_WISH)
    # "That steak would send my sugar through the roof" is built like "that steak would hit the spot".
    supposed = [clause for clause in message.clauses if clause.things and "would" in clause.words]
    is_odd = any(not (t.names or t.word in ordering_words()) for clause in supposed for t in clause.tokens)
    return not (reading.statements or is_bare) and (is_odd or message.gist.risk >= HARMLESS)


def drop_misheard(message: Message) -> None:
    message.reading.wishes = [wish for wish in message.reading.wishes if not _is_misheard(wish, message)]


def _is_misheard(wish: Wish, message: Message) -> bool:
    """Whether no clause, taken alone, asks for such a thing."""
    if wish.kind != "food":
        return not any(message.intents.of(clause.tokens)["fetch"] >= SURE for clause in message.clauses)
    others = (clause for clause in message.clauses if not (clause.things or clause.diets))
    return not any(c.has(asking.FOR_ME) for c in message.clauses) and not any(
        c.has(asking.MENU) or asking.FOOD.fullmatch(c.text) or message.intents.of(c.tokens)["hunger"] >= 0.3
        for c in others
    )
