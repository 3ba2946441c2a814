"""Turns a clause into requests, and resolves "it" and corrections against the requests before it."""

import re
from collections.abc import Sequence
from typing import cast, get_args

from .message import Message
from .reading import SURE, Action, Mention, Wish
from .statements import sides
from .tagger import ROLES, Clause, Phrase
from .words import DETERMINERS, PRONOUNS, joined

ORDERS = ("fetch", "correct", "also", "hunger", "discard", "sandwich", "pack", "tidy", "release")
"""These differ in how a thing is chosen, so doubt among them is no doubt that something is wanted."""
REQUESTING = (*get_args(Action), "correct", "also")
_RELATION = re.compile(
    r"\b(next to|(?:close|closer|closest|nearest) to|(?:to the |on the )?(?:left|right)(?: side)? of"
    r"|in front of|away from|beside|near|by|behind|under|underneath|beneath|below|above|between|opposite"
    r"|alongside|against|from|out of|off|into|onto|inside|on top|in|on|to|with)\b"
)
_SIMPLER = {"inside": "in", "on top": "on", "out of": "from", "off": "from"}


def is_pronoun(mention: Mention) -> bool:
    return PRONOUNS.union({"there", "of"}).issuperset(mention.words.split())


def requests(message: Message, clause: Clause) -> list[Wish]:
    """One for each group of things with its place."""
    action = cast(Action, clause.act if clause.act in get_args(Action) else "fetch")
    words = message.of(clause)
    wish = Wish(
        action=action,
        excluded=tuple(message.said(phrase) for phrase in clause.having("not")),
        occasion=message.occasion(clause),
        either="or" in words or "either" in words or words[0] == "if",
        light="light" in words,
        confidence=_confidence(message, clause),
    )
    if action == "operate":
        return [_operation(message, clause, wish)]
    groups = _groups(message, clause)
    if action in ("sandwich", "pack"):  # Their lists often lack commas, so each name counts by itself.
        about, against = sides(message, clause)
        things = tuple(Mention(words=name) for name in about)
        return [
            wish.model_copy(update={"things": things, "excluded": tuple(against), "place": groups[-1][1]})
        ]
    return [
        wish.model_copy(update={"things": things, "place": place, "relation": relation})
        for things, place, relation in groups
    ]


def resolved(wish: Wish, earlier: Sequence[Wish]) -> Wish:
    """The request with "it", "there" and "the red one" spelt out from the latest earlier one."""
    if not (last := next((other for other in reversed(earlier) if other.things), None)):
        return wish
    opened = next(
        (other.things[0] for other in reversed(earlier) if other.action == "operate" and other.things), None
    )
    holder = last.place or opened
    referent = (holder,) if holder and re.match("close|shut|lock", wish.wording) else last.things
    things: list[Mention] = []
    for thing in wish.things or ([Mention(words="it")] if wish.place and wish.action == "fetch" else []):
        start, _, end = thing.words.rpartition(" ")
        if is_pronoun(thing) and not thing.landmarks:
            things += referent[-1:] if wish.wording or thing.words == "it" else referent
        elif end in ("one", "ones"):
            things.append(thing.model_copy(update={"words": f"{start} {last.things[-1].words.split()[-1]}"}))
        else:
            things.append(thing)
    place = holder if holder and wish.place and is_pronoun(wish.place) else wish.place
    return wish.model_copy(update={"things": tuple(things), "place": place})


def corrected(old: Wish, change: Wish) -> Wish:
    """`old` with what a correction names in place of its things or its place."""
    update: dict[str, object] = {"confidence": change.confidence, "excluded": ()}
    if change.things and not all(map(is_pronoun, change.things)):
        update |= {"things": change.things, "action": "fetch" if old.action == "hunger" else old.action}
    if change.place:
        update |= {"place": change.place, "relation": change.relation}
    return old.model_copy(update=update)


def _groups(message: Message, clause: Clause) -> list[tuple[tuple[Mention, ...], Mention | None, str]]:
    """Pairs things with places, in either order, and hangs each landmark on its owner."""
    parts: list[tuple[str, str, str, list[tuple[str, str]]]] = []
    leading: list[tuple[str, str]] = []
    for phrase in clause.having("thing", "destination", "landmark"):
        relation, words = _relation(message, clause, phrase), message.said(phrase)
        if phrase.role == "landmark":
            (parts[-1][3] if parts else leading).append((relation, words))
        elif words and words not in DETERMINERS - PRONOUNS:
            parts.append((phrase.role, relation, words, []))
    groups: list[tuple[tuple[Mention, ...], Mention | None, str]] = [((), None, "")]
    for role, relation, words, landmarks in parts:
        things, place, known = groups[-1]
        is_thing = role == "thing"
        mention = Mention(words=words, landmarks=(*landmarks, *(leading if is_thing else ())))
        if is_thing and things and is_pronoun(mention):
            continue
        if is_thing and place and things and parts[0][0] == "thing":
            groups.append(((mention,), None, ""))
        elif is_thing:
            groups[-1] = (
                (*(t for t in things if not is_pronoun(t) and t.words != words), mention),
                place,
                known,
            )
        elif place and parts[0][0] != "thing":
            groups.append(((), mention, relation))
        elif place and not is_pronoun(
            place
        ):  # In "on the plate in the sink", grounding decides between them.
            landmark = (relation, words)
            groups[-1] = (things, place.model_copy(update={"landmarks": (*place.landmarks, landmark)}), known)
        else:
            groups[-1] = (things, mention, relation)
    things, place, _ = groups[-1]
    after = message.words[clause.phrases[-1].end : clause.end] if clause.phrases else []
    after = [word for word in after if word.isalnum() and word not in ("and", "then", "there", "please")]
    if not place and things and after in (["in"], ["inside"]):
        groups[-1] = (things, Mention(words="there"), "in")  # "put the bowl in"
    if leading and not things:
        groups[-1] = ((Mention(words="it", landmarks=tuple(leading)),), place, groups[-1][2])
    return groups


def _relation(message: Message, clause: Clause, phrase: Phrase) -> str:
    """The last preposition between this phrase and the one before."""
    start = max([clause.start, *(other.end for other in clause.phrases if other.end <= phrase.start)])
    found = _RELATION.findall(joined(message.words[max(start, phrase.start - 6) : phrase.start + 1]))
    relation = "from" if "from" in found[-2:] and found[-1] != "to" else found[-1] if found else ""
    return _SIMPLER.get(relation, relation)


def _operation(message: Message, clause: Clause, wish: Wish) -> Wish:
    """It goes to the policy in the user's words, from its verb to its last phrase."""
    phrases = clause.having("verb", "thing", "destination", "landmark")
    if not phrases or phrases[0].role != "verb":
        return wish.model_copy(update={"confidence": 0.0})
    words, things = message.words[phrases[0].start : phrases[-1].end], clause.having("thing")
    for phrase in reversed(things):
        words[phrase.start - phrases[0].start : phrase.end - phrases[0].start] = ["{}"]
    mentions = tuple(Mention(words=message.said(phrase)) for phrase in things)
    return wish.model_copy(update={"things": mentions, "wording": joined(words)})


def _confidence(message: Message, clause: Clause) -> float:
    """The probability that the act and the phrases are right, and that no thing or place was overlooked."""
    is_order = clause.act in ORDERS
    act = clause.chance(*ORDERS) if is_order else clause.chance(clause.act)
    if clause.act not in ("fetch", "correct", "also", "discard", "operate"):
        return act
    phrases = [phrase for phrase in clause.phrases if phrase.role not in ("who", "verb")]
    marked = {at for phrase in clause.phrases for at in range(phrase.start, phrase.end)}
    matters = message.roles[:, ROLES.index("thing")] + message.roles[:, ROLES.index("destination")]
    unmarked = [at for at in range(clause.start, clause.end) if at not in marked]
    overlooked = max((matters[at] for at in unmarked if message.words[at] not in PRONOUNS), default=0.0)
    # A second destination is kept as a landmark, so those two roles cannot be mistaken after the first.
    first = min((phrase.start for phrase in clause.having("destination")), default=clause.end)
    sure = [p.confidence for p in phrases if p.start <= first or p.role in ("thing", "not")]
    confidence = float(act * min(sure, default=1.0) * (1 - overlooked))
    start = min((phrase.start for phrase in clause.having("thing")), default=clause.end)
    for term in message.terms_in(clause):
        is_noun = term.start > start and message.words[term.start - 1] in DETERMINERS
        if term.in_scene and is_noun and term.end - 1 not in marked:
            return min(confidence, SURE / 2)
    return confidence
