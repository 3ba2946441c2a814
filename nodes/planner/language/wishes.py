"""Reads the clauses that ask for something."""

import re
from dataclasses import replace

from carryon.memory.lexicon import Lexicon

from .clauses import Clause
from .cues import VOCABULARY, asking, grammar, home, stating
from .message import Message
from .reading import Wish

_REFUSING = ("allergy", "avoid", "dislike")
_GIVING = "(?:for|to|give|serve|feed|bring|get|make|hand|pass|offer)"
_EATER = re.compile(
    rf"\b{_GIVING} (?:(?:my|our|the) (?:\S+ )??)?"
    rf"({'|'.join(sorted(grammar.PERSONS))}|her$|her(?= @| some))\b"
)
_HER = re.compile(r"\b(her) (?:the|a|an|some|my)\b")


def eaters_in(clause: Clause, message: Message) -> tuple[str, ...]:
    """For whom a request is, as in `Fact.person`."""
    if message.person and clause.text.startswith("i "):  # "My son wants ..." is in the first person by now.
        return (message.person,)
    named = [p for p in message.others if re.search(rf"\b{_GIVING} {re.escape(p)}\b", clause.text)]
    # The tokens take the "her" of "give her the bread" for the bread's determiner.
    if match := _EATER.search(clause.text) or _HER.search(clause.spoken):
        named.append(message.others[-1] if match[1] in ("him", "her") and message.others else match[1])
    if clause.has(asking.TOGETHER):
        named = ["", *named, *message.others]
    elif "me" in clause.text.split():
        named = ["", *named]
    return tuple(dict.fromkeys(named)) or ("",)


def wish_for_food(clause: Clause, message: Message) -> None:
    if clause.has(asking.OTHER):  # "I had steak last night, so something else"
        refused = {statement.fact.subject for statement in message.reading.statements}
        message.state("dislike", set(message.foods(message.whole)) - refused, message.conversation)
    message.reading.wishes.append(
        Wish("food", eaters=eaters_in(clause, message), light=clause.has(asking.LIGHT))
    )


def read_request(clause: Clause, message: Message, certain: bool = False) -> bool:
    """Whether it found a wish. Unless `certain`, a condition that it can't follow puts all food in doubt."""
    if clause.has(asking.LATER):
        message.reading.understood = True
        return True
    if message.reading.wishes and clause.text.startswith("i need the") and not clause.things:
        return True  # A reason: "the carrot, I need the vitamins".
    asked = asking.COMMAND.search(clause.text) or asking.WANT.search(clause.text)
    rest, excluded = clause.without(asking.EXCLUDING)
    eaters = eaters_in(clause, message)
    message.person = eaters[0]
    wording = rest.part(asked.end()) if asked and rest.text.startswith(clause.text[: asked.end()]) else rest
    if clause.has(asking.OTHER):
        excluded += message.topic
    elif rest.has(asking.FINDING) and not rest.has(asking.ANYTHING) and not rest.has(asking.FOOD):
        pass  # The "not" of "I have not seen my cup" rules nothing out.
    elif message.foods(rest) and any(map(wording.has, (grammar.NEGATION, asking.CAVEAT, stating.DISLIKE))):
        # In "food that has neither meat nor nuts", what is named is not what is wanted.
        rest, excluded = rest.without(asking.ANY_THING)[0], excluded + message.foods(rest)
        rest = rest if rest.has(asking.FOOD) or rest.has(asking.ANYTHING) else Clause(())
    elif not certain and wording.has(asking.QUALIFIED):
        message.doubt(clause, scope=message.conversation)
    refused = {s.fact.subject for s in message.reading.statements if s.fact.kind in _REFUSING}
    topic = [] if message.stance in _REFUSING else [name for name in message.topic if name not in refused]
    wish = _wish(rest, eaters, topic, message)
    if message.says(asking.FOR_EVER) or not (
        wish or message.says(grammar.ONE_OFF) or "the " in clause.spoken
    ):
        message.state("avoid", excluded, "")
    else:
        message.state("dislike", excluded, message.conversation)
    if wish:
        message.reading.wishes.append(wish)
    return bool(wish or excluded)


def _wish(clause: Clause, eaters: tuple[str, ...], topic: list[str], message: Message) -> Wish | None:
    if clause.has(home.UNCOVERING):
        return Wish("uncover", tuple(clause.things))
    rest, sources = clause.without(asking.SOURCE)
    rest, destination = _without_destination(rest)
    unknown = unknown_words(rest, eaters)
    own = any(token.text.startswith("my ") or token.word == "my" for token in rest.tokens)
    wish = Wish("fetch", tuple(rest.things), destination, "".join(sources[:1]), eaters, own=own)
    wish = replace(wish, either=any(token.either for token in rest.tokens))
    if clause.has(home.TIDYING) and not destination:
        return replace(wish, kind="tidy")
    if rest.has(asking.WHERE):
        return (
            replace(wish, kind="locate", things=wish.things or (unknown,)) if wish.things or unknown else None
        )
    if rest.has(asking.HUNGRY) and all(map(message.is_place, wish.things)):
        return replace(wish, kind="food", things=(), destination="".join(wish.things[:1]) or destination)
    if wish.things:
        return replace(wish, things=(longer,)) if (longer := compound(rest, message)) else wish
    if topic and rest.has(asking.FETCH_IT):
        return replace(wish, things=tuple(topic))
    if (
        any(map(rest.has, (asking.FOOD, asking.ANYTHING, asking.MENU, asking.USUAL)))
        or rest.diets
        or wish.source
    ):
        if rest.has(asking.PICTURE) and not (rest.has(asking.FOOD) or rest.has(grammar.ONE_OFF)):
            return wish
        if special := _special_food(rest, unknown):
            return replace(wish, things=(special,))
        return replace(wish, kind="food", light=rest.has(asking.LIGHT))
    if topic and not unknown and (rest.has(asking.PRONOUN) or rest.has(asking.POINTING)):
        return replace(wish, things=tuple(topic))
    if unknown:
        return replace(wish, things=(unknown,))
    return wish if rest.has(asking.POINTING) else None


def _without_destination(clause: Clause) -> tuple[Clause, str]:
    if clause.has(asking.DISCARDING):
        return clause, "bin"
    if not (match := asking.DESTINATION.search(clause.text)):
        return clause, ""
    where = clause.part(*match.span())
    if where.has(asking.POINTING) or where.has(asking.FOOD) or clause.has(asking.FINDING):
        return clause, ""
    return clause.without(asking.DESTINATION)[0], where.things[0] if where.things else match[0].split(
        " the "
    )[1]


def unknown_words(clause: Clause, eaters: tuple[str, ...] = ()) -> str:
    """The words that no cue and no name accounts for, which may name a thing that isn't here."""
    words = [word for word in clause.text.split() if len(word) > 2 and word not in eaters]
    return " ".join(word for word in words if VOCABULARY.isdisjoint((word, word.removesuffix("ing"))))


def _special_food(clause: Clause, unknown: str) -> str:
    """ "Thai food", "a lunch box" and "something to write with" are not just any food."""
    words = clause.text.split()
    strange = {*unknown.split(), "dog", "cat", "baby"}
    for index, word in enumerate(words):
        if asking.FOOD.fullmatch(word):
            beside = words[max(index - 1, 0) : index + 2] if word != "eat" else []
            return " ".join(w for w in beside if w == word or w in strange) if strange & set(beside) else ""
    return "" if clause.diets or clause.has(asking.TO_EAT) else unknown


def compound(clause: Clause, message: Message) -> str:
    """A "steak knife" is no steak, and nor is "a fork for the steak"."""
    if (
        (tool := asking.TOOL_FOR.search(clause.text))
        and tool[1] not in VOCABULARY
        and message.intents.is_noun(tool[1])
    ):
        return tool[1]
    for token, follower in zip(clause.tokens, clause.tokens[1:], strict=False):
        word = follower.word
        if token.word == "@" and len(word) > 2 and word not in VOCABULARY and message.intents.is_noun(word):
            return f"{token.names[-1]} {word}"
    return ""


def merged(wishes: list[Wish], lexicon: Lexicon) -> list[Wish]:
    """Joins the clauses of one wish: "I'm hungry. Get the carrot, and put it on the plate."."""
    fetched = [wish for wish in wishes if wish.kind == "fetch"]
    named = [wish for wish in fetched if wish.things and all(map(lexicon.items, wish.things))]
    has_food = any(wish.kind == "sandwich" for wish in wishes) or any(
        lexicon.is_food(item) for wish in named for item in lexicon.items(wish.things[0])
    )
    joined: dict[tuple[str, tuple[str, ...], tuple[str, ...]], Wish] = {}
    for wish in wishes:
        is_implied = wish.kind == "food" and has_food
        is_implied |= wish.kind == "locate" and any(other.things == wish.things for other in fetched)
        is_implied |= wish.kind == "fetch" and not wish.things and bool(named)
        is_implied |= wish.kind == "fetch" and any(  # "I need carbs. Bread, please."
            other.things != wish.things and {*wish.things} <= lexicon.all_that_is(other.things[0])
            for other in named
        )
        if not is_implied:
            first = joined.get(key := (wish.kind, wish.things, wish.eaters), wish)
            destination, source = wish.destination or first.destination, wish.source or first.source
            joined[key] = replace(
                first, destination=destination, source=source, light=wish.light or first.light
            )
    return list(joined.values())
