"""Reads a message in its conversation."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from carryon.clients.embeddings import Embedder
from carryon.memory.foods import english, known_foods, usual_name
from carryon.memory.lexicon import Lexicon

from .message import Message, indices
from .people import FIRST_PERSON, THIRD_PERSON, USER, may_be
from .reading import Mention, Reading, Statement, Wish
from .requests import ORDERS, REQUESTING, corrected, is_pronoun, requests, resolved
from .statements import RESTRICTING, SUSPECT, doubt, restriction, safest, sides, statements
from .tagger import Clause, network, tag
from .words import DETERMINERS, Speller, Term, Terms, joined, split

LIKELY, PLAIN = 0.3, 0.85
"""The probabilities from which a harmless reading is considered, and from which one is taken as certain."""
_SPEAKER = re.compile(r"\bi(?:'?m| am| don'?t| can'?t| never)\b(?! not| fine| ok| cooking| feeding)")
"""A restriction with this in it binds the user too, whomever else the tagger found."""
_WINK = re.compile(r"[:;]-?[)P]|/s\b|(?i:h[aei]){2}\b|[\U0001F300-\U0001FAFF]")
"""The tagger doesn't see these, and they may turn a withdrawal into a joke."""
_ANSWER_WORDS = DETERMINERS | {"please", "thanks", "in", "on", "into", "onto", "to", "and", "just", "yes"}
_PICTURE = re.compile(r"\b(?:pic|picture|photo|photograph|image|attachment)\b")


class Context(NamedTuple):
    user: str
    known: Sequence[str]
    """The other people in this user's memory."""
    before: Reading
    """Of the previous message in this conversation."""
    pictured: bool = False
    holding: bool = False


class Reader:
    def __init__(self, lexicon: Lexicon, places: Iterable[str], embedder: Embedder) -> None:
        names = [*places, *lexicon.catalogue.names]
        self.lexicon, self.terms, self._embedder = lexicon, Terms(names), embedder
        usual_words = network().get_modelmeta().custom_metadata_map["words"].split()
        self._speller = Speller(names, usual_words, embedder.knows)
        # "stake" is the steak where there is one, and no stake.
        slips = known_foods().slips.items()
        self._slips = {
            slip: name for slip, name in slips if name in lexicon.labels and slip not in lexicon.known
        }
        self.tagged = lru_cache(maxsize=256)(self._tag)

    def read(self, text: str, context: Context) -> Reading:
        message = self.tagged(text)
        if self._is_foreign(message):
            unread = Reading(statements=(doubt(message),), acts=frozenset({"foreign"}))
            return unread.but(about=context.before.about, guests=context.before.guests)
        return _Interpretation(message, context, self).reading()

    def _tag(self, text: str) -> Message:
        words = [self._slips.get(word, word) for word in map(self._speller.corrected, split(text))] or ["?"]
        terms = self.terms.find(words)
        return Message(text, words, terms, *tag(words, terms, self._embedder))

    def _is_foreign(self, message: Message) -> bool:
        """By the tagger, by its script, or because half the words of a clause are no English."""
        named = indices(message.terms)
        letters = [c for at, word in enumerate(message.words) if at not in named for c in word if c.isalpha()]
        if not letters and not named:
            return any(unicodedata.category(symbol) == "So" for symbol in message.text)
        for clause in message.clauses:
            named |= indices(clause.having("who"))
            words = [(at, word) for at, word in enumerate(message.of(clause), clause.start) if word.isalpha()]
            odd = [w for at, w in words if at not in named and len(w) > 5 and not self._embedder.knows(w)]
            is_judged = odd and clause.act in ("chat", *RESTRICTING)
            if clause.chance("foreign") >= LIKELY or (
                is_judged and 2 * len(english().unknown(odd)) >= len(words)
            ):
                return True
        return not all(unicodedata.name(letter, "").startswith("LATIN") for letter in letters)


def _may_retract(clause: Clause) -> bool:
    return clause.chance("cancel", "refuse", "correct") >= SUSPECT


class _Interpretation:
    """Goes through the clauses in order, since each may refer to, correct or take back those before it."""

    def __init__(self, message: Message, context: Context, reader: Reader) -> None:
        self._message, self._context, self._lexicon, self._terms = (
            message,
            context,
            reader.lexicon,
            reader.terms,
        )
        self._clauses = [safest(message, clause) for clause in message.clauses]
        self._about, self._guests = list(context.before.about), list(context.before.guests)
        self._recent = [] if context.pictured or context.holding else list(context.before.recent)
        self._requests: list[Wish] = []
        self._corrections: list[Wish] = []
        self._statements: list[Statement] = []
        self._whereabouts: list[tuple[str, str]] = []

    def reading(self) -> Reading:
        message, clauses = self._message, self._clauses
        for clause in clauses:
            self._take(clause)
        acts, wishes = frozenset(clause.act for clause in clauses), self._merged()
        if any(map(self._casts_doubt, clauses)):
            wishes = [wish.but(confidence=0.0) for wish in wishes]
        rest = [clause for clause in clauses if clause.act not in REQUESTING]
        agrees = bool(rest) and all(clause.chance("agree") >= PLAIN for clause in rest)
        agrees |= joined(word for word in message.words if word.isalnum()) in ("yes", "y", "yes please")
        refuses = not acts.isdisjoint({"refuse", "cancel"}) and "agree" not in acts
        return Reading(
            requests=tuple(wishes),
            statements=tuple(dict.fromkeys([*self._settled(), *self._implied(wishes)])),
            corrections=tuple(self._corrections),
            whereabouts=tuple(self._whereabouts),
            acts=acts,
            retracts=any(map(_may_retract, clauses)),
            agrees=True if agrees and "?" not in message.words else False if refuses else None,
            named=self._named(),
            recent=tuple(wishes or self._recent[-1:]),
            about=tuple(self._about),
            guests=tuple(self._guests),
        )

    def _take(self, clause: Clause) -> None:
        message, before, act = self._message, self._context.before, clause.act
        subjects, terms = message.subjects(clause, self._context.user), message.terms_in(clause)
        earlier = [*before.statements, *self._statements]
        last = [s for s in earlier if s.kind in ("allergy", "avoid", "diet") and not s.withdrawn][-1:]
        is_order = any(message.of(phrase)[0] in DETERMINERS for phrase in clause.having("thing"))
        amends = act in ("correct", "also") or (act == "cancel" and subjects)
        if amends and last and not (is_order or self._requests or before.requests):
            # "Sorry, I meant peanuts", or "my daughter". The first version stays until it is withdrawn.
            kind = "avoid" if last[0].kind == "diet" else last[0].kind
            added = [restriction(usual_name(name), kind) for name in sides(message, clause)[0]] or last
            self._statements += [s.but(person=who) for s in added for who in subjects or [last[0].person]]
            return
        # What "they make me ill" and "neither can I" are about.
        foods = [t.name for w in self._recent[-1:] for m in w.things for t in Terms(()).find(split(m.words))]
        self._statements += statements(
            message, clause, self._whom(clause), foods or [s.subject for s in last]
        )
        names = [term.name for term in terms if term.in_scene]
        if act in REQUESTING:
            for wish in requests(message, clause):
                self._request(wish.but(eaters=self._eaters(clause)), act)
        elif act in ("cancel", "refuse"):
            self._requests = []
            self._statements = [statement for statement in self._statements if not statement.withdrawn]
            # To take back "I'm not allergic to nuts" is to say the opposite, perhaps.
            denied = [s for s in earlier if s.withdrawn and s.kind == "allergy" and s.subject]
            self._statements += [doubt(message, [s.subject]).but(person=s.person) for s in denied]
        elif clause.having("thing") and act not in RESTRICTING:
            self._recent += [wish.but(place=None) for wish in requests(message, clause)]
        elif act == "chat" and names:
            self._recent.append(Wish(action="fetch", things=(Mention(words=names[0]),)))
        if act == "whereabouts":
            places = [n for n in names if self._can_hold(n) and n not in sides(message, clause)[1]]
            self._whereabouts += [(name, at) for at in places[-1:] for name in names if name not in places]
        others = self._others(clause)
        self._about = [*(person for person in self._about if person not in others), *others]
        self._guests += others * (act == "eater")

    def _request(self, wish: Wish, act: str) -> None:
        if self._context.pictured and act in ("fetch", "locate", "hunger"):
            wish = self._with_picture(wish)
        last = self._recent[-1] if self._recent else None
        is_open = self._requests[-1:] == [last]
        replaces = last and any(thing.words.split()[-1] in " ".join(wish.excluded) for thing in last.things)
        if last and (act in ("correct", "also") or (replaces and not wish.place and act == "fetch")):
            self._corrections.append(wish)
            names = [term.name for term in self._found(wish.things)]
            if act != "also" and last.place and not wish.place and names and all(map(self._can_hold, names)):
                wish = wish.but(things=(), place=wish.things[0])  # "I meant the plate"
            wish = corrected(last, resolved(wish, self._recent))
            del self._requests[len(self._requests) - (is_open and act != "also") :]
        else:
            wish = resolved(wish, self._recent)
            # "Pick up the bread" and "put it on the plate" are one request, as are "where is" and "bring".
            is_same = last and is_open and {t.words for t in last.things} <= {t.words for t in wish.things}
            if last and is_same and not last.place and last.action in ("fetch", "locate", "describe"):
                sure = min(wish.confidence, last.confidence if last.things and last.action == "fetch" else 1)
                wish = wish.but(confidence=sure, eaters=(*wish.eaters, *filter(None, last.eaters)))
                self._requests.pop()
            elif is_open and (act == "release" or (act == "fetch" and not wish.things)):
                return  # "…, go and get it for me" and "… and put it down" add nothing
        self._requests.append(wish)
        self._recent.append(wish)

    def _with_picture(self, wish: Wish) -> Wish:
        """What names nothing in the scene describes the picture."""
        if self._found(wish.things) or any(thing.words.startswith("my ") for thing in wish.things):
            return wish
        wish = wish.but(things=(Mention(words="this"),), excluded=())
        has_place = wish.place and not _PICTURE.search(wish.place.words)
        return wish if has_place else wish.but(place=None, confidence=1.0)

    def _merged(self) -> list[Wish]:
        """A sandwich or a bag takes in the clauses that only add to it, and hunger gives way to an order."""
        wishes = [w for w in self._requests if w.things or w.place or w.action != "fetch"] or self._requests
        for action in ("sandwich", "pack"):
            if own := [wish for wish in wishes if wish.action == action]:
                parts = [w for w in wishes if w in own or (w.action == "fetch" and self._adds_to(action, w))]
                things = dict.fromkeys(thing for wish in parts for thing in wish.things)
                whole = own[0].but(
                    things=tuple(thing for thing in things if not is_pronoun(thing)),
                    excluded=tuple(words for wish in parts for words in wish.excluded),
                    occasion=next((wish.occasion for wish in own if wish.occasion), self._occasion()),
                    confidence=max(wish.confidence for wish in own),
                )
                wishes = [whole, *(wish for wish in wishes if wish not in parts)]
        hungry = [wish for wish in wishes if wish.action == "hunger"]
        for wish in sorted(hungry, key=lambda wish: bool(wish.things or wish.place)):
            others = [other for other in wishes if other is not wish]
            if any(w.action in ORDERS and {*wish.eaters} <= {USER, *w.eaters} for w in others):
                wishes = others
        return wishes

    def _adds_to(self, action: str, wish: Wish) -> bool:
        found = self._found(wish.things)
        return all(term.is_food for term in found) if action == "sandwich" else not wish.place or not found

    def _casts_doubt(self, clause: Clause) -> bool:
        """It may be a lost part of a request, or forbid one, as "don't you dare" does."""
        terms = self._message.terms_in(clause)
        if clause.act == "hunger" and any(c.act == "cancel" and c.end == clause.start for c in self._clauses):
            return True  # It may be the reason for cancelling.
        if clause.act in ("chat", "whereabouts", "home") and any(term.in_scene for term in terms):
            return clause.chance(*ORDERS) >= LIKELY
        forbids = clause.chance("pass", "foreign", *RESTRICTING) >= SUSPECT
        # A restriction that was understood, or that is asked about anyway, explains such a clause.
        is_vague = not (terms or clause.having("thing") or any(c.act in RESTRICTING for c in self._clauses))
        return forbids and (clause.act in ORDERS or is_vague)

    def _settled(self) -> list[Statement]:
        """A doubt goes if the message explains it, and a withdrawal that may be a joke is unsure."""
        found = self._statements
        if any(statement.kind != "unclear" and statement.subject for statement in found):
            is_limit = any(clause.act == "limit" for clause in self._clauses)
            found = [s for s in found if s.subject and (s.kind != "unclear" or s.value or is_limit)]
        is_joke = _WINK.search(self._message.text) or any(map(_may_retract, self._clauses[1:]))
        return [s.but(confidence=0.0) if s.withdrawn and is_joke else s for s in found]

    def _implied(self, wishes: list[Wish]) -> Iterable[Statement]:
        """The habits, a picture's name, and what the requests rule out or allow for this conversation."""
        message, clauses, words = self._message, self._clauses, [*self._message.words, ""]
        for act, subject in (("sandwich_habit", "sandwich"), ("pack_habit", self._occasion() or "packing")):
            names = [name for clause in clauses if clause.act == act for name in sides(message, clause)[0]]
            known = [name for name in names if name in self._lexicon.known and not self._can_hold(name)]
            if value := ", ".join(dict.fromkeys(known if known[1:] else names)):
                yield Statement(kind="habit", subject=subject, value=value)
        if self._context.pictured and not (wishes or self._statements):  # The tagger sees no picture.
            owned = [name for c in clauses for phrase in message.owned(c) for name in message.names(phrase)]
            yield from (Statement(kind="thing", subject=name) for name in owned[:1])
        wanted = [term.name for wish in wishes for term in self._found(wish.things)]
        excluded = self._found(Mention(words=words) for wish in self._requests for words in wish.excluded)
        unwanted = [term.name for term in excluded if term.is_food and term.name not in wanted]
        # "Vegan" and "nut free" limit a request though they are part of it.
        asked = [t for c in clauses if c.act in ("hunger", "sandwich", "fetch") for t in message.terms_in(c)]
        unwanted += [t.name for t in asked if t.name in known_foods().diets or words[t.end] == "free"]
        for eater in (eater for wish in wishes for eater in wish.eaters):
            yield from (restriction(name, "dislike", lasting=False).but(person=eater) for name in unwanted)
        if any(clause.chance("exception") >= PLAIN for clause in clauses):
            yield from (Statement(kind="allowed", subject=name, lasting=False) for name in wanted)

    def _whom(self, clause: Clause) -> list[str]:
        """Whom a statement is about. One that names nobody is also about the people just spoken of."""
        subjects = [self._referent(person) for person in self._message.subjects(clause, self._context.user)]
        if clause.act not in (*RESTRICTING, "pass"):
            return subjects or [USER]
        words = self._message.of(clause)
        if subjects:
            is_sure = all(phrase.confidence >= PLAIN for phrase in clause.having("who"))
            return subjects if is_sure and not _SPEAKER.search(joined(words)) else [*subjects, USER]
        if FIRST_PERSON.intersection(words):
            return [USER]
        unnamed = ["someone"] * (self._message.chance(clause, "who") >= SUSPECT)
        return [USER, *(self._others(clause) or unnamed), *self._about[-1:] * ("my" not in words)]

    def _others(self, clause: Clause) -> list[str]:
        return [*map(self._referent, self._message.others(clause, self._context.user, self._context.known))]

    def _referent(self, person: str) -> str:
        """A pronoun is replaced only where one person fits it. Otherwise it stands for all who do."""
        fitting = set(may_be(person, self._about)[1:]) - THIRD_PERSON if person in THIRD_PERSON else set()
        return fitting.pop() if len(fitting) == 1 and person not in ("they", "them", "their") else person

    def _eaters(self, clause: Clause) -> tuple[str, ...]:
        """A pronoun stays as it is here, so that everyone whom it may mean is considered."""
        message, user = self._message, self._context.user
        words, tagged = message.of(clause), message.subjects(clause, user)
        is_alone = "myself" in words or "for me" in joined(words)
        is_open = not tagged and FIRST_PERSON.isdisjoint(words)
        found = [*tagged, *([] if tagged or is_alone else self._about if is_open else self._guests)]
        for other in self._clauses:
            is_company = not is_alone and other.act in ("chat", "like", "hunger", *(RESTRICTING * is_open))
            if other is clause or other.act == "eater" or is_company:
                found += message.others(other, user, self._context.known)
        return tuple(dict.fromkeys([*found, USER] if not tagged or "me" in words else found))

    def _named(self) -> tuple[str, ...]:
        """The phrases of a bare answer, such as "the red one" or "beef and carrots"."""
        message = self._message
        phrases = [p for clause in self._clauses for p in clause.having("thing", "destination", "landmark")]
        covered = indices(phrases) | indices(message.terms)
        rest = [word for at, word in enumerate(message.words) if at not in covered and word.isalnum()]
        if set(rest) <= _ANSWER_WORDS and covered:
            names = [term.name for term in message.terms]
            return tuple(names if names[1:] or not phrases else map(message.said, phrases))
        return tuple(rest) if self._clauses[0].act == "chat" and len(message.words) == 1 else ()

    def _found(self, mentions: Iterable[Mention]) -> list[Term]:
        return [term for mention in mentions for term in self._terms.find(split(mention.words))]

    def _occasion(self) -> str:
        return next(filter(None, map(self._message.occasion, self._clauses)), "")

    def _can_hold(self, name: str) -> bool:
        return name not in self._lexicon.labels or self._lexicon.is_container(name)
