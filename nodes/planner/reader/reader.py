"""Reads a message in its conversation."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from carryon.clients.embeddings import Embedder
from carryon.memory.foods import english, known_foods, usual_name
from carryon.memory.lexicon import Lexicon

from .message import Message
from .people import FIRST_PERSON, THIRD_PERSON, USER, may_be
from .reading import SURE, Mention, Reading, Statement, Wish
from .requests import ORDERS, REQUESTING, corrected, is_pronoun, requests, resolved
from .statements import RESTRICTING, SUSPECT, doubt, restriction, safest, sides, statements
from .tagger import Clause, tag, weights
from .words import DETERMINERS, Speller, Terms, joined, split

PLAIN_YES = 0.85
_SPEAKER = re.compile(r"\bi(?:'?m| am| don'?t| can'?t| never)\b(?! not| fine| ok| cooking| feeding)")
"""A restriction with this in it binds the user too, whomever else the tagger found."""
_ANSWER_WORDS = DETERMINERS | {
    "please",
    "thanks",
    "in",
    "on",
    "into",
    "onto",
    "to",
    "and",
    "just",
    "yes",
    "oh",
}
_PICTURE_WORDS = frozenset({"picture", "photo", "photograph", "image", "pic", "attachment"})


@dataclass(frozen=True)
class Context:
    user: str
    known: Sequence[str] = ()
    """The other people in this user's memory."""
    before: Reading = field(default_factory=Reading)
    """Of the previous message in this conversation."""
    pictured: bool = False
    holding: bool = False


class Reader:
    def __init__(self, lexicon: Lexicon, places: Iterable[str], embedder: Embedder) -> None:
        names = [*places, *lexicon.catalogue.names]
        self.lexicon, self.terms, self._embedder = lexicon, Terms(names), embedder
        self._speller = Speller(names, weights()["words"].tolist(), embedder.knows)
        self.tagged = lru_cache(maxsize=256)(self._tag)

    def read(self, text: str, context: Context) -> Reading:
        message = self.tagged(text)
        if _is_foreign(message) or any(self._is_garbled(message, clause) for clause in message.clauses):
            update = {"statements": (doubt(message),), "acts": frozenset({"foreign"})}
            return Reading(about=context.before.about, guests=context.before.guests).model_copy(update=update)
        return _Interpretation(message, context, self.lexicon).reading()

    def _is_garbled(self, message: Message, clause: Clause) -> bool:
        """Half its words are no English, so what the tagger made of it counts for nothing."""
        named = {at for part in (*message.terms, *clause.having("who")) for at in range(part.start, part.end)}
        words = [(at, w) for at, w in enumerate(message.of(clause), clause.start) if w.isalpha()]
        long = [w for at, w in words if at not in named and len(w) > 5 and not self._embedder.knows(w)]
        is_judged = clause.act in ("chat", *RESTRICTING) and long
        return bool(is_judged) and 2 * len(english().unknown(long)) >= len(words)

    def _tag(self, text: str) -> Message:
        words = [self._speller.corrected(word) for word in split(text)] or ["?"]
        slips = known_foods().slips  # "stake" is the steak where there is one, and no stake
        words = [
            slips[w] if slips.get(w) in self.lexicon.labels and w not in self.lexicon.known else w
            for w in words
        ]
        terms = self.terms.find(words)
        return Message(text, words, terms, *tag(words, terms, self._embedder))


def _is_foreign(message: Message) -> bool:
    named = {at for term in message.terms for at in range(term.start, term.end)}
    letters = [c for at, word in enumerate(message.words) if at not in named for c in word if c.isalpha()]
    is_latin = all(unicodedata.name(letter, "").startswith("LATIN") for letter in letters)
    only_symbols = not letters and not named and any(unicodedata.category(c) == "So" for c in message.text)
    return (
        not is_latin or only_symbols or any(clause.chance("foreign") >= SUSPECT for clause in message.clauses)
    )


class _Interpretation:
    """Goes through the clauses in order, since each may refer to, correct or take back those before it."""

    def __init__(self, message: Message, context: Context, lexicon: Lexicon) -> None:
        self._message, self._context, self._lexicon = message, context, lexicon
        self._clauses = [safest(message, clause) for clause in message.clauses]
        before = context.before
        self._about, self._guests = list(before.about), list(before.guests)
        self._recent = [] if context.pictured or context.holding else list(before.recent)
        self._requests: list[Wish] = []
        self._corrections: list[Wish] = []
        self._statements: list[Statement] = []
        self._whereabouts: list[tuple[str, str]] = []

    def reading(self) -> Reading:
        message, clauses = self._message, self._clauses
        for clause in clauses:
            self._take(clause)
        acts = frozenset(clause.act for clause in clauses)
        wishes = self._merged()
        rest = [clause for clause in clauses if clause.act not in REQUESTING]
        agrees = bool(rest) and all(clause.chance("agree") >= PLAIN_YES for clause in rest)
        agrees |= joined(word for word in message.words if word.isalnum()) in ("yes", "y", "yes please")
        refuses = not acts.isdisjoint({"refuse", "cancel"}) and "agree" not in acts
        return Reading(
            requests=tuple(wishes),
            statements=tuple(self._settled(wishes)),
            corrections=tuple(self._corrections),
            whereabouts=tuple(self._whereabouts),
            acts=acts,
            agrees=True if agrees and "?" not in message.words else False if refuses else None,
            named=self._named(),
            recent=tuple(wishes or self._recent[-1:]),
            about=tuple(self._about),
            guests=tuple(self._guests),
        )

    def _take(self, clause: Clause) -> None:
        message, act = self._message, clause.act
        earlier = [*self._context.before.statements, *self._statements]
        last = next((s for s in reversed(earlier) if s.kind in ("allergy", "avoid", "diet")), None)
        whom = self._whom(clause)
        if act in ("correct", "also") and last and not self._requests and not self._context.before.requests:
            # "I'm allergic to wheat." "Sorry, I meant peanuts." The first stays, until it is withdrawn.
            kind = "avoid" if last.kind == "diet" else last.kind
            added = [restriction(usual_name(name), kind) for name in sides(message, clause)[0]]
            self._statements += [s.model_copy(update={"person": last.person}) for s in added]
            return
        referents = [
            t.name for w in self._recent[-1:] for m in w.things for t in Terms(()).find(split(m.words))
        ]
        if (
            last
            and not last.withdrawn
            and message.subjects(clause, self._context.user) + whom != [last.person]
        ):
            referents = referents or [last.subject]  # "Neither can I."
        self._statements += statements(message, clause, whom, referents)
        if act in REQUESTING:
            for wish in requests(message, clause):
                self._request(wish.model_copy(update={"eaters": self._eaters(clause)}), act)
        elif act in ("cancel", "refuse"):
            self._requests = []
            self._statements = [statement for statement in self._statements if not statement.withdrawn]
        elif act == "whereabouts":
            places = [t.name for t in message.terms_in(clause) if t.in_scene and self._can_hold(t.name)]
            places = [name for name in places if name not in sides(message, clause)[1]]
            told = [t.name for t in message.terms_in(clause) if t.name in self._lexicon.labels]
            self._whereabouts += [(name, places[-1]) for name in told if places and name not in places]
        if act not in REQUESTING and clause.having("thing") and act not in RESTRICTING:
            self._recent += [wish.model_copy(update={"place": None}) for wish in requests(message, clause)]
        elif act == "chat" and (names := [t.name for t in message.terms_in(clause) if t.in_scene]):
            self._recent.append(Wish(action="fetch", things=(Mention(words=names[0]),)))
        others = self._others(clause)
        self._about = [*(person for person in self._about if person not in others), *others]
        self._guests += others * (act == "eater")

    def _request(self, wish: Wish, act: str) -> None:
        wish = self._with_picture(wish) if self._context.pictured else wish
        refers = not wish.things or any(map(is_pronoun, wish.things))
        last = self._recent[-1] if self._recent else None
        is_open = last is not None and self._requests[-1:] == [last]
        replaces = last and any(thing.words.split()[-1] in " ".join(wish.excluded) for thing in last.things)
        if last and (act in ("correct", "also") or (replaces and not wish.place and act == "fetch")):
            self._corrections.append(wish)
            names = [
                t.name for thing in wish.things for t in Terms(self._lexicon.labels).find(split(thing.words))
            ]
            if act != "also" and last.place and not wish.place and names and all(map(self._can_hold, names)):
                wish = wish.model_copy(update={"things": (), "place": wish.things[0]})  # "I meant the plate"
            eaters = wish.eaters
            wish = corrected(last, resolved(wish, self._recent))
            wish = wish.model_copy(update={"eaters": tuple(dict.fromkeys((*last.eaters, *eaters)))})
            del self._requests[len(self._requests) - (is_open and act != "also") :]
        else:
            wish = resolved(wish, self._recent)
            # "Pick up the bread" and "put it on the plate" are one request, as are "where is" and "bring".
            same = last and {t.words for t in last.things} <= {t.words for t in wish.things}
            if (
                last
                and is_open
                and same
                and not last.place
                and last.action in ("fetch", "locate", "describe")
            ):
                sure = min(wish.confidence, last.confidence if last.things and last.action == "fetch" else 1)
                things = last.things if len(last.things) == len(wish.things) and not refers else wish.things
                eaters = tuple(dict.fromkeys((*wish.eaters, *filter(None, last.eaters))))
                wish = wish.model_copy(update={"confidence": sure, "things": things, "eaters": eaters})
                self._requests.pop()
            elif is_open and last and refers and not wish.things and wish.action == "fetch":
                return  # "…, go and get it for me" adds nothing
        self._requests.append(wish)
        self._recent.append(wish)

    def _with_picture(self, wish: Wish) -> Wish:
        """What names nothing in the scene describes the picture."""
        terms = Terms(self._lexicon.labels)

        def is_known(mention: Mention) -> bool:
            return bool(terms.find(split(mention.words))) or mention.words.startswith("my ")

        if wish.action not in ("fetch", "locate", "hunger") or any(map(is_known, wish.things)):
            return wish
        place = wish.place if wish.place and _PICTURE_WORDS.isdisjoint(split(wish.place.words)) else None
        update = {"things": (Mention(words="this"),), "place": place, "excluded": ()}
        return wish.model_copy(update=update | ({} if place else {"confidence": 1.0}))

    def _merged(self) -> list[Wish]:
        """A sandwich or a bag takes in the clauses that only add to it, and hunger gives way to an order."""
        wishes = [w for w in self._requests if w.things or w.place or w.action != "fetch"] or self._requests
        for action in ("sandwich", "pack"):
            if own := [wish for wish in wishes if wish.action == action]:
                parts = [w for w in wishes if w in own or (w.action == "fetch" and self._adds_to(action, w))]
                things = dict.fromkeys(thing for wish in parts for thing in wish.things)
                update = {
                    "things": tuple(thing for thing in things if not is_pronoun(thing)),
                    "excluded": tuple(words for wish in parts for words in wish.excluded),
                    "occasion": next((wish.occasion for wish in own if wish.occasion), self._occasion()),
                    "confidence": max(wish.confidence for wish in own),
                }
                wishes = [own[0].model_copy(update=update), *(w for w in wishes if w not in parts)]
        hungry = [wish for wish in wishes if wish.action == "hunger"]
        for wish in hungry:
            others = [other for other in wishes if other is not wish and other.action in ORDERS]
            if host := next((w for w in others if w.eaters == wish.eaters or wish.eaters == (USER,)), None):
                update = {"excluded": (*host.excluded, *wish.excluded), "things": host.things or wish.things}
                if host.action != "hunger":
                    del update["things"]
                wishes = [w.model_copy(update=update) if w is host else w for w in wishes if w is not wish]
        # A clause beside a request that names a thing, and was nearly a request itself, may be a lost part.
        for clause in self._clauses:
            names_thing = any(term.in_scene for term in self._message.terms_in(clause))
            if (
                clause.act in ("chat", "whereabouts", "home")
                and names_thing
                and clause.chance(*ORDERS) > 0.25
            ):
                wishes = [wish.model_copy(update={"confidence": SURE / 2}) for wish in wishes]
        return wishes

    def _adds_to(self, action: str, wish: Wish) -> bool:
        terms = Terms(self._lexicon.labels)
        found = [term for thing in wish.things for term in terms.find(split(thing.words))]
        return all(term.is_food for term in found) if action == "sandwich" else not wish.place or not found

    def _occasion(self) -> str:
        return next(filter(None, map(self._message.occasion, self._clauses)), "")

    def _settled(self, wishes: list[Wish]) -> list[Statement]:
        """The statements, with the habits, and with what the requests rule out for this conversation."""
        message, found = self._message, self._statements
        if any(statement.kind != "unclear" and statement.subject for statement in found):
            is_limit = any(clause.act == "limit" for clause in self._clauses)
            found = [s for s in found if s.subject and (s.kind != "unclear" or s.value or is_limit)]
        if any(clause.chance("cancel", "refuse") > 0.2 for clause in self._clauses[1:]):
            found = [s.model_copy(update={"confidence": 0.0}) if s.withdrawn else s for s in found]
        for act, subject in (("sandwich_habit", "sandwich"), ("pack_habit", self._occasion() or "packing")):
            names = [n for clause in self._clauses if clause.act == act for n in sides(message, clause)[0]]
            known = [n for n in names if n in self._lexicon.known and not self._can_hold(n)]
            if value := ", ".join(dict.fromkeys(known if known[1:] else names)):
                found = [*found, Statement(kind="habit", subject=subject, value=value)]
        terms = Terms(self._lexicon.labels)
        wanted = {t.name for wish in wishes for thing in wish.things for t in terms.find(split(thing.words))}
        for wish in wishes:
            names = [t.name for words in wish.excluded for t in terms.find(split(words)) if t.is_food]
            for clause in self._clauses:
                if clause.act in ("hunger", "sandwich") or clause.act == wish.action == "fetch":
                    names += _one_off(message, clause)
            stated = [restriction(n, "dislike", False) for n in names if n not in wanted - _claims(message)]
            found = [*found, *(s.model_copy(update={"person": who}) for who in wish.eaters for s in stated)]
        if any(clause.chance("exception") >= PLAIN_YES for clause in self._clauses):
            found = [*found, *(Statement(kind="allowed", subject=name, lasting=False) for name in wanted)]
        return list(dict.fromkeys(found))

    def _whom(self, clause: Clause) -> list[str]:
        """Whom a statement is about. One that names nobody is also about the people just spoken of."""
        subjects = [self._referent(person) for person in self._message.subjects(clause, self._context.user)]
        if clause.act not in (*RESTRICTING, "pass"):
            return subjects or [USER]
        if subjects:
            said = joined(self._message.of(clause))
            is_sure = all(phrase.confidence >= 0.85 for phrase in clause.having("who"))
            return subjects if is_sure and not _SPEAKER.search(said) else [*subjects, USER]
        is_own = not FIRST_PERSON.union({"my"}).isdisjoint(self._message.of(clause))
        return [USER] if is_own else [USER, *self._others(clause), *self._about[-1:]]

    def _others(self, clause: Clause) -> list[str]:
        found = self._message.others(clause, self._context.user, self._context.known)
        return [self._referent(person) for person in found]

    def _referent(self, person: str) -> str:
        """A pronoun is replaced only where one person fits it. Otherwise it stands for all who do."""
        fitting = set(may_be(person, self._about)[1:]) - THIRD_PERSON if person in THIRD_PERSON else set()
        return fitting.pop() if len(fitting) == 1 and person not in ("they", "them", "their") else person

    def _eaters(self, clause: Clause) -> tuple[str, ...]:
        message = self._message
        words, tagged = message.of(clause), message.subjects(clause, self._context.user)
        # A pronoun stays as it is here, so that everyone whom it may mean is considered.
        found = [*tagged, *message.others(clause, self._context.user, self._context.known)]
        is_alone = "myself" in words or "for me" in joined(words)
        for other in self._clauses:
            if other.act == "eater" or (other.act in ("chat", "like", "hunger") and not is_alone):
                found += message.others(other, self._context.user, self._context.known)
        if not tagged and not is_alone:
            found += self._guests if FIRST_PERSON.intersection(words) else self._about
        return tuple(dict.fromkeys([*found, USER] if not tagged or "me" in words else found))

    def _can_hold(self, name: str) -> bool:
        return name not in self._lexicon.labels or self._lexicon.is_container(name)

    def _named(self) -> tuple[str, ...]:
        """The phrases of a bare answer, such as "the red one" or "beef and carrots"."""
        message, acts = self._message, {clause.act for clause in self._clauses}
        phrases = [p for clause in self._clauses for p in clause.having("thing", "destination", "landmark")]
        covered = {at for part in (*phrases, *message.terms) for at in range(part.start, part.end)}
        rest = [w for at, w in enumerate(message.words) if at not in covered and w.isalnum()]
        if set(rest) <= _ANSWER_WORDS and covered:
            names = [term.name for term in message.terms]
            return tuple(names if names[1:] or not phrases else map(message.said, phrases))
        return (joined(rest),) if acts == {"chat"} and len(message.words) == 1 and rest else ()


def _claims(message: Message) -> set[str]:
    """The diets and the foods in "vegan" and "nut free", which limit a request though they are part of it."""
    diets, words = known_foods().diets, [*message.words, ""]
    return {term.name for term in message.terms if term.name in diets or words[term.end] == "free"}


def _one_off(message: Message, clause: Clause) -> list[str]:
    """What an order rules out for this meal."""
    return [term.name for term in message.terms_in(clause) if term.name in _claims(message)]
