"""Turns a clause into requests, and resolves "it" and corrections against the requests before it."""

import re
from collections.abc import Sequence
from typing import cast, get_args

from .message import Message, indices
from .reading import Action, Mention, Wish
from .statements import sides
from .tagger import ROLES, Clause, Phrase
from .words import DETERMINERS, PRONOUNS, joined

ORDERS = ("fetch", "correct", "also", "hunger", "discard", "sandwich", "pack", "tidy", "release")
"""These differ in how a thing is chosen, so doubt among them is no doubt that something is wanted."""
REQUESTING = (*get_args(Action), "correct", "also")
_RELATION = re.compile(
    r"\b(next to|(?:close|closer|closest|nearest) to|(?:to the |on the )?(?:left|right)(?: side)? of"
    r"|in front of|away from|beside|near|by|behind|under|underneath|beneath|below|above|between|opposite"
    r"|alongside|against|from(?: in\w*| on| under| behind)?|out of|off|into|onto|inside|in|on|to|with|or)\b"
)
_JOINTS = frozenset({"and", "n", ",", "&", "+", "plus", "with", "well", "then", "also"})


def is_pronoun(mention: Mention) -> bool:
    return PRONOUNS.union({"there", "of", "thing", "some"}).issuperset(mention.words.split())


def requests(message: Message, clause: Clause) -> list[Wish]:
    """One for each group of things with its place."""
    words, things = message.of(clause), clause.having("thing")
    joints = {*message.words[things[0].end : things[-1].start]} if things else set()
    wish = Wish(
        action=cast(Action, clause.act if clause.act in get_args(Action) else "fetch"),
        excluded=tuple(message.said(phrase) for phrase in clause.having("not")),
        occasion=message.occasion(clause),
        either=not joints.isdisjoint({"or", "otherwise"}) or (words[0] == "if" and "and" not in joints),
        light="light" in words,
        confidence=_confidence(message, clause),
    )
    if wish.action == "operate":
        return [_operation(message, clause, wish)]
    if wish.action == "describe":
        return [wish.but(things=tuple(Mention(words=message.said(phrase)) for phrase in clause.phrases))]
    found = _grouped(message, clause, wish)
    if wish.action in ("sandwich", "pack"):  # Their lists often lack commas, so each name counts by itself.
        about, against = sides(message, clause)
        return [found[-1].but(things=tuple(Mention(words=name) for name in about), excluded=tuple(against))]
    # Things that nothing joins may be a slip of the tongue, and one without a place may have lost it.
    is_loose = "and" in joints if wish.either else joints.isdisjoint(_JOINTS)
    if (is_loose and found[-1].things[1:]) or (found[1:] and not found[-1].place):
        return [part.but(confidence=0.0) for part in found]
    return found


def resolved(wish: Wish, earlier: Sequence[Wish]) -> Wish:
    """The request with "it", "there" and "the red one" spelt out from the latest earlier one."""
    if not (last := next((other for other in reversed(earlier) if other.things), None)):
        return wish
    opened = [other.things[0] for other in earlier if other.action == "operate" and other.things]
    holder = last.place or (opened[-1] if opened else None)
    referent = (holder,) if holder and re.match("close|shut|lock", wish.wording) else last.things
    things: list[Mention] = []
    for thing in wish.things or ([Mention(words="it")] if wish.place and wish.action == "fetch" else []):
        start, _, end = thing.words.rpartition(" ")
        if is_pronoun(thing):
            meant = referent[-1:] if wish.wording or thing.words == "it" else referent
            things += [other.but(landmarks=(*other.landmarks, *thing.landmarks)) for other in meant]
        elif end in ("one", "ones"):
            things.append(thing.but(words=f"{start} {last.things[-1].words.split()[-1]}"))
        else:
            things.append(thing)
    place = holder if holder and wish.place and is_pronoun(wish.place) else wish.place
    return wish.but(things=tuple(things), place=place)


def corrected(old: Wish, change: Wish) -> Wish:
    """`old` with what a correction names in place of its things or its place."""
    new = old.but(confidence=change.confidence, excluded=(), eaters=(*old.eaters, *change.eaters))
    if not all(map(is_pronoun, change.things)):
        new = new.but(things=change.things, action="fetch" if old.action == "hunger" else old.action)
    return new.but(place=change.place, relation=change.relation) if change.place else new


def _grouped(message: Message, clause: Clause, blank: Wish) -> list[Wish]:
    """Pairs things with places, in either order, and hangs each landmark on the phrase before it."""
    wishes, first, latest, source = [blank], "", "", ""
    for phrase in clause.having("thing", "destination", "landmark"):
        wish, role, mention = wishes[-1], phrase.role, Mention(words=message.said(phrase))
        relation = _relation(message, clause, phrase)
        # Nothing is put "from" a place, and in "on the plate in the sink" grounding picks between the two.
        if role == "landmark" or (role == "destination" and (relation == "from" or latest == role)):
            if latest == "thing":
                wishes[-1] = wish.but(things=(*wish.things[:-1], wish.things[-1].by(relation, mention.words)))
            elif wish.place:
                wishes[-1] = wish.but(place=wish.place.by(relation, mention.words))
            source = source if first else mention.words  # "Go to the fridge and…"
            continue
        if not mention.words or (is_pronoun(mention) and (wish.things if role == "thing" else wish.place)):
            continue
        first, latest = first or role, role
        if role == first and wish.place and wish.things:
            wishes.append(wish := blank)
        if role == "thing":
            kept = (thing for thing in wish.things if not is_pronoun(thing) and thing.words != mention.words)
            wishes[-1] = wish.but(things=(*kept, mention.by("from", source) if source else mention))
        else:  # A second place for the same things leaves it open which is meant.
            sure = 0.0 if wish.place else wish.confidence
            wishes[-1] = wish.but(place=mention, relation=relation, confidence=sure)
    rest = message.words[clause.phrases[-1].end : clause.end] if first else []
    after = [word for word in rest if word.isalnum() and word not in ("and", "then", "there", "please")]
    if not wishes[-1].place and after in (["in"], ["inside"]):  # "put the bowl in"
        wishes[-1] = wishes[-1].but(place=Mention(words="there"), relation="in")
    return wishes


def _relation(message: Message, clause: Clause, phrase: Phrase) -> str:
    """The last preposition between this phrase and the one before."""
    start = max([clause.start, *(other.end for other in clause.phrases if other.end <= phrase.start)])
    before = joined(message.words[max(start, phrase.start - 6) : phrase.start + 1])
    found: str = ["", *_RELATION.findall(before)][-1]
    return "from" if found.startswith(("from", "out", "off")) else found.replace("inside", "in")


def _operation(message: Message, clause: Clause, wish: Wish) -> Wish:
    """It goes to the policy in the user's words, from its verb to its last phrase."""
    phrases = clause.having("verb", "thing", "destination", "landmark")
    if not phrases or phrases[0].role != "verb":
        return wish.but(confidence=0.0)
    words, things = message.words[phrases[0].start : phrases[-1].end], clause.having("thing")
    for phrase in reversed(things):
        words[phrase.start - phrases[0].start : phrase.end - phrases[0].start] = ["{}"]
    mentions = tuple(Mention(words=message.said(phrase)) for phrase in things)
    return wish.but(things=mentions, wording=joined(words))


def _confidence(message: Message, clause: Clause) -> float:
    """The probability that the act and the phrases are right, and that no thing or place was overlooked."""
    act = clause.chance(*ORDERS) if clause.act in ORDERS else clause.chance(clause.act)
    is_served = clause.act == "hunger" and clause.having("destination")
    if clause.act not in ("fetch", "correct", "also", "discard", "operate") and not is_served:
        return act
    # A second destination is kept as a landmark, so those two roles cannot be mistaken after the first.
    first = min((phrase.start for phrase in clause.having("destination")), default=clause.end)
    places = [phrase for phrase in clause.having("destination", "landmark") if phrase.start <= first]
    sure = min((phrase.confidence for phrase in (*clause.having("thing", "not"), *places)), default=1.0)
    unmarked = {
        at for at in range(clause.start, clause.end) if message.words[at] not in PRONOUNS | DETERMINERS
    } - indices(clause.phrases)
    matters = message.roles[:, ROLES.index("thing")] + message.roles[:, ROLES.index("destination")]
    start = min((phrase.start for phrase in clause.having("thing")), default=clause.end)
    for term in message.terms_in(clause):
        if term.in_scene and term.start > start and message.words[term.start - 1] in DETERMINERS:
            matters[term.end - 1] = 1.0  # Whatever the tagger says, this is one of the scene's things.
    return float(act * sure * (1 - max(matters[list(unmarked)], default=0.0)))
