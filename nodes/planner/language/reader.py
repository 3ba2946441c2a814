"""Reads a message, clause by clause. Doubt about a restriction is recorded as doubt, never dropped."""

import re
from collections.abc import Iterable
from dataclasses import replace

from carryon.clients.embeddings import Embedder
from carryon.memory.entries import Fact, Kind
from carryon.nodes.planner.language import cues
from carryon.nodes.planner.language.clauses import Clause, split_clauses
from carryon.nodes.planner.language.household import read_household
from carryon.nodes.planner.language.intents import Intents
from carryon.nodes.planner.language.people import about_whom
from carryon.nodes.planner.language.reading import Reading, Statement, Wish
from carryon.nodes.planner.language.wishes import activity_in, eaters_in, read_wish
from carryon.nodes.planner.language.words import Token, Words
from carryon.nodes.planner.lexicon import Lexicon

_FRAGMENT = re.compile(
    r"^(?:(?:and|or|also|especially|even|nor|including|to|same for|same with|like) )*@(?: (?:too|either|also|now|instead))*$"
)
_NEGATED_FRAGMENT = re.compile(r"^(?:not (?:to )?@|except (?:for )?@|@ not(?: so much)?)$")
_WITH_DESTINATION = re.compile(r"^@ (?:in|on|into|onto) @$")
_PLACE = re.compile(r"^(?:in|on|into) @$")
_EXCEPTION = re.compile(r"(?<!\S)except (?:for )?@")
_COMPARISON = re.compile(r"(?<!\S)(?:to|over|than|instead of) @")


class Reader:
    def __init__(self, lexicon: Lexicon, places: Iterable[str], embedder: Embedder) -> None:
        self.lexicon = lexicon
        self.places = frozenset(places)
        self.words = Words(lexicon, self.places, embedder.knows)
        self.intents = Intents(embedder)

    def read(self, text: str, user: str, conversation: str, others: Iterable[str] = ()) -> Reading:
        """`others` are the people of whom this user has spoken before."""
        message = _Message(self, user, conversation, list(others))
        clauses = split_clauses(self.words.tokens(text))
        for clause in clauses:
            message.read(clause)
        return message.finish(clauses, text)


class _Message:
    """The state that one clause leaves for the next: who is meant, and what "it" is."""

    def __init__(self, reader: Reader, user: str, conversation: str, others: list[str]) -> None:
        self._reader, self._lexicon = reader, reader.lexicon
        self._user, self._conversation, self._others = user, conversation, others
        self._reading = Reading()
        self._person = self._last_other = ""
        self._previous = self._clause = Clause(())
        self._stance: Kind | None = None
        self._topic: list[str] = []

    def read(self, clause: Clause) -> None:
        carried = self._person if clause.continues else ""
        person, clause = about_whom(clause, self._user, self._reader.intents.is_first_name, self._last_other)
        self._person = carried if person is None else person
        if self._person:
            self._last_other = self._person
            self._others.append(self._person)
        self._clause = clause = self._completed(clause)
        before = len(self._reading.statements)
        self._interpret(clause)
        added = self._reading.statements[before:]
        self._stance = added[0].fact.kind if added and added[0].action == "state" else None
        if clause.things or clause.diets:
            self._previous, self._topic = clause, clause.things

    def finish(self, clauses: list[Clause], text: str) -> Reading:
        reading = self._reading
        if any(clause.has(cues.HEDGE) for clause in clauses):
            reading.statements = [s for s in reading.statements if s.action == "state"]
        if all(clause.has(_FRAGMENT) or clause.has(_PLACE) or clause.has(cues.NO) for clause in clauses):
            reading.named = [name for clause in clauses for name in clause.things]
        if not clauses and any(word in text.casefold().split() for word in ("ok", "okay", "please")):
            reading.agrees = True
        for index, wish in enumerate(reading.wishes):
            if wish.kind == "pack" and not wish.activity:
                said = (activity_in(clause, self._reader.places) for clause in clauses)
                reading.wishes[index] = replace(wish, activity=" ".join(filter(None, said)))
        reading.wishes = _merged(reading.wishes, self._lexicon)
        reading.understood |= bool(reading.statements or reading.wishes or reading.whereabouts or not clauses)
        return reading

    def _completed(self, clause: Clause) -> Clause:
        """Fills in what "so am I", "but I don't" and "I can't eat them" leave out."""
        if self._previous.tokens and (clause.has(cues.SAME) or clause.has(cues.CONTRAST)):
            self._person = ""
            if clause.has(cues.SAME):
                return self._previous
            rest = [t for t in self._previous.tokens if t.word not in {"i", "am", "do", "can", "have", "not"}]
            return replace(clause, tokens=(*clause.tokens, *rest))
        takes_topic = any(map(clause.has, (cues.ALLERGY, cues.CONSUMING, cues.HARM, cues.DISLIKE, cues.LIKE)))
        if self._topic and takes_topic and not (clause.things or clause.diets or self._is_request(clause)):
            topic = Token("@", tuple(self._topic), " and ".join(self._topic))
            tokens = tuple(
                topic if token.word in {"it", "them", "those"} else token for token in clause.tokens
            )
            if topic not in tokens and clause.has(cues.ALLERGY) and not self._unknown_allergen(clause):
                tokens += (Token("to"), topic)
            return replace(clause, tokens=tokens)
        return clause

    def _interpret(self, clause: Clause) -> None:
        reading = self._reading
        if clause.has(cues.YES) or clause.has(cues.NO):
            reading.agrees = clause.has(cues.YES) and reading.agrees is not False
        elif clause.has(cues.NO_RESTRICTION):
            reading.statements.append(Statement(Fact("unclear", "", "", self._person), "withdraw"))
        elif clause.has(cues.KEEP_ALL):
            reading.keeps_all = reading.understood = True
        elif clause.has(cues.COURTESY) and len(clause.tokens) <= 3 and not (clause.things or clause.diets):
            reading.understood = True
        elif self._continues_list(clause) or self._enquiry(clause) or self._withdrawal(clause):
            pass
        elif clause.has(cues.ALLERGY):
            self._allergy(clause)
        elif clause.diets:
            self._diet(clause)
        elif read_household(
            clause, reading, self._lexicon, self._reader.places, self._is_request(clause), self._scope(clause)
        ):
            pass
        elif self._is_request(clause):
            self._request(clause)
        elif clause.things:
            self._opinion(clause)
        else:
            self._remark(clause)

    def _is_request(self, clause: Clause) -> bool:
        if clause.has(cues.WHERE) or clause.has(cues.MENU) or clause.text.startswith("i can not find"):
            return True
        asked = cues.COMMAND.search(clause.text) or cues.WANT.search(clause.text)
        if not asked or clause.has(cues.HARM) or clause.has(cues.BARE_REFUSAL):
            return False
        negated = clause.part(0, asked.end()).has(cues.NEGATION) or re.match(
            r" (?:to |you to )?(?:not|never)\b", clause.text[asked.end() :]
        )
        return not negated and not re.search(r"\b(?:make sure|take note|to know)\b", clause.text)

    def _scope(self, clause: Clause) -> str:
        return self._conversation if clause.has(cues.ONE_OFF) and not clause.has(cues.LASTING) else ""

    def _state(self, kind: Kind, names: Iterable[str], conversation: str | None = None) -> None:
        scope = self._scope(self._clause) if conversation is None else conversation
        for name in (part for name in names for part in name.split("+")):
            self._reading.statements.append(Statement(Fact(kind, name, "", self._person, scope)))

    def _doubt(self, clause: Clause, names: Iterable[str] = ()) -> None:
        foods = ", ".join(part for name in names for part in name.split("+"))
        fact = Fact("unclear", clause.spoken, foods, self._person, self._scope(clause))
        self._reading.statements.append(Statement(fact))

    def _continues_list(self, clause: Clause) -> bool:
        """Reads "... and eggs too" and "... but not fish" by the clause before."""
        if self._stance in ("allergy", "avoid", "like", "dislike") and clause.has(_FRAGMENT):
            if not clause.continues and clause.text == "@":
                return False
            last = self._reading.statements[-1].fact
            if last.conversation and clause.text == "@":  # "Not the steak, the carrot."
                return False
            self._state(last.kind, clause.things, last.conversation)
        elif self._stance == "like" and clause.has(_NEGATED_FRAGMENT):
            self._state("dislike", clause.things)
        elif self._stance in ("allergy", "dislike") and clause.continues and clause.has(_NEGATED_FRAGMENT):
            return self._stance == "allergy" or not self._reading.statements[-1].fact.conversation
        elif self._stance in ("diet", "avoid") and _EXCEPTION.fullmatch(clause.text):
            self._permit(clause.things)
        else:
            return False
        return True

    def _enquiry(self, clause: Clause) -> bool:
        if clause.has(cues.WHAT_IS_SEEN):
            self._reading.wishes.append(Wish("describe"))
        elif clause.has(cues.WHAT_IS_KNOWN) and not re.search(r"(?:know|remember) (?:that )?i ", clause.text):
            self._reading.wishes.append(Wish("recall"))
        elif (
            clause.has(cues.QUESTION)
            and clause.things
            and not self._is_request(clause)
            and not re.search(r"\b(?:when|i am|i have|i do|i can)\b", clause.text)
        ):
            self._reading.wishes.append(Wish("explain", tuple(clause.things)))
        else:
            return False
        return True

    def _withdrawal(self, clause: Clause) -> bool:
        if clause.asks and not clause.text.startswith(("can you", "could you")):
            return False
        scope, statements = self._scope(clause), self._reading.statements
        if clause.has(cues.DIET_WITHDRAWN):
            statements += [Statement(self._diet_fact(name, scope), "withdraw") for name in clause.diets]
        elif clause.has(cues.ALLERGY_WITHDRAWN):
            facts = [Fact("allergy", name, "", self._person, scope) for name in clause.things]
            statements += [Statement(fact, "withdraw") for fact in facts]
        elif clause.has(cues.FORGOTTEN) and not clause.text.startswith(("drop", "remove @", "clear @")):
            if clause.text == "forget @":  # "Forget the steak" calls off a request.
                self._state("dislike", clause.things, self._conversation)
            else:
                statements += [Statement(Fact("note", n, "", self._person), "forget") for n in clause.things]
        elif clause.has(cues.PERMITTED) and all(map(self._lexicon.is_food, clause.things)):
            self._permit(clause.things)
        elif clause.has(cues.EATS_ANYTHING):
            self._permit(["animal product"])
        else:
            return False
        return True

    def _permit(self, names: list[str]) -> None:
        facts = [Fact("allowed", name, "", self._person, self._scope(self._clause)) for name in names]
        self._reading.statements += [
            Statement(fact, "permit", self._clause.has(cues.CHANGED)) for fact in facts
        ]

    def _diet_fact(self, name: str, conversation: str) -> Fact:
        kind: Kind = "avoid" if name.endswith(" free") else "diet"
        return Fact(kind, name.removesuffix(" free"), "", self._person, conversation)

    def _diet(self, clause: Clause) -> None:
        about_self = re.search(r"\b(?:i am|as an?|being|my %|for (?:an? )?%)|^% here", clause.text)
        wants = self._is_request(clause) or re.match(
            r"(?:something|anything|a|an|some) %|% (?:food|meal|lunch|dinner|@|sandwich)$", clause.text
        )
        if (
            wants
            and not clause.has(cues.LASTING)
            and not re.search(r"\b(?:go|be|become|eat|try) %", clause.text)
        ):
            self._request(clause)
            scope = "" if about_self and "for" not in about_self[0] else self._conversation
        elif clause.has(cues.HEDGE):
            self._doubt(clause, [food for name in clause.diets for food in self._ruled_out(name)])
            return
        else:
            scope = self._scope(clause)
            rest, exceptions = clause.without(_EXCEPTION)
            if rest.things and (rest.has(cues.NEGATION) or rest.has(cues.HARM)):
                self._state("avoid", rest.things)
            self._reading.statements += [Statement(self._diet_fact(name, scope)) for name in clause.diets]
            self._permit(exceptions)
            return
        self._reading.statements += [Statement(self._diet_fact(name, scope)) for name in clause.diets]

    def _ruled_out(self, name: str) -> tuple[str, ...]:
        diet = self._lexicon.foods.diets.get(name)
        return diet.forbids + diet.doubts if diet else (name.removesuffix(" free"),)

    def _unknown_allergen(self, clause: Clause) -> list[str]:
        found = re.search(
            r"(?:allerg\w+|intoleran\w+|sensitive|reactions?) to (.+)|(\w+) (?:allergy|intoleran\w+)",
            clause.text,
        )
        words = (found[1] or found[2]).split() if found else []
        vague = (
            cues.FUNCTION_WORDS
            | cues.VOCABULARY
            | {"@", "%", "severe", "serious", "mild", "bad", "certain", "several", "many"}
        )
        names = " ".join("," if word in vague else word for word in words).split(",")
        return [self._harmless(name.strip()) for name in names if name.strip()] + [
            self._harmless(word) for word in words if word.removesuffix("s") in {"cat", "dog"}
        ]

    def _harmless(self, name: str) -> str:
        return name.removesuffix("s") if name.removesuffix("s") in self._lexicon.foods.not_eaten else name

    def _allergy(self, clause: Clause) -> None:
        self._reading.statements += [Statement(self._diet_fact(name, "")) for name in clause.diets]
        names = clause.things
        if self._is_request(clause):
            rest, allergens = clause.without(re.compile(r"(?:@ )?(?:allerg|intoleran)\w+(?: to @)?"))
            names = allergens if allergens or clause.has(re.compile(r"\bmy allerg")) else names
            self._reading.wishes += filter(None, [read_wish(rest, self._eaters(clause), [])])
        names = names + self._unknown_allergen(clause)
        if names:
            self._state("allergy", names, "")
        elif not clause.diets and self._stance != "allergy":
            self._doubt(clause)

    def _eaters(self, clause: Clause) -> tuple[str, ...]:
        if self._person and clause.text.startswith("i "):  # "My son wants ..."
            return (self._person,)
        return eaters_in(clause, dict.fromkeys(self._others), self._last_other)

    def _request(self, clause: Clause) -> None:
        rest, excluded = clause.without(cues.EXCLUDING)
        if clause.has(cues.OTHER) or (re.search(r"without (?:it|them)\b", rest.text) and not excluded):
            excluded += self._topic
        elif rest.has(cues.QUALIFIED) and not rest.text.startswith("i can not find"):
            # Whatever this rules out must not be taken for what is wanted.
            self._doubt(replace(clause, tokens=(*clause.tokens, Token("today"))))
        eaters = self._eaters(clause)
        self._person = eaters[0]
        self._state("dislike", excluded, self._conversation)
        wanted_topic = [] if self._stance in ("allergy", "avoid", "dislike") else self._topic
        if wish := read_wish(rest, eaters, wanted_topic):
            self._reading.wishes.append(wish)
        elif not excluded:
            self._remark(clause)

    def _opinion(self, clause: Clause) -> None:
        """A clause that names things, and neither asks outright nor speaks of a diet or an allergy."""
        rest, exceptions = clause.without(_EXCEPTION)
        names, negated = rest.things, rest.has(cues.NEGATION)
        if clause.has(cues.ONLY):
            fact = Fact("only", ", ".join(names), "", self._person, self._scope(clause))
            self._reading.statements.append(Statement(fact))
        elif (
            clause.has(_FRAGMENT)
            or clause.has(_WITH_DESTINATION)
            or re.fullmatch(r"(?:only |with )?@(?: (?:for me|in it|on it|today|tonight))*", clause.text)
        ):
            self._request(clause)
        elif not names:  # "Anything but the steak", "I eat everything except pork"
            if rest.has(cues.CONSUMING) and rest.text.startswith("i "):
                self._state("avoid", exceptions)
            elif rest.has(cues.LIKE):
                self._state("dislike", exceptions)
            else:
                self._request(clause)
        elif clause.has(cues.ENTHUSIASM):
            self._state("like", names)
        elif (
            re.match(r"(?:an? |some )?(?:something|anything|food|lunch|dinner|meal|sandwich|@) ", clause.text)
            and not clause.has(cues.LASTING)
            and re.match(
                r"(?:\S+ ){1,4}?(?:with|without|minus|that is not|instead of|rather than) @", clause.text
            )
            and not re.search(r"\b(?:is|are|makes?|gives?)\b(?! not @)", clause.text)
        ):
            self._request(clause)
        elif clause.has(cues.BARE_REFUSAL) or (
            clause.has(cues.UNWANTED) and not clause.has(cues.LASTING) and not rest.has(cues.CONSUMING)
        ):
            self._state("dislike", names, self._conversation)
        elif clause.has(cues.DISLIKE):
            if not re.search(r"\bnot (?:hate|dislike)", clause.text):
                self._state("dislike", names)
        elif clause.has(cues.HARM) or (negated and not rest.has(cues.LIKE)):
            self._refusal(rest, exceptions)
        elif clause.has(cues.LIKE) and not clause.has(cues.HEDGE):
            self._liking(clause, negated)
        else:
            self._guess(clause)

    def _refusal(self, clause: Clause, exceptions: list[str]) -> None:
        if re.search(
            r"\bnot mind|no (?:problem|issue|trouble)|nothing against|nothing wrong|why not", clause.text
        ):
            self._reading.understood = True
            return
        plain = (
            clause.has(cues.HARM)
            or clause.has(cues.CONSUMING)
            or re.search(r"^(?:no|nothing|never|zero|none) |\bnot (?:for me|want)", clause.text)
        )
        twice = len(cues.NEGATION.findall(clause.text)) > 1 and not re.search(
            r"\b(?:no|neither|nor)\b", clause.text
        )
        if twice or not (plain or self._reader.intents.of(clause.text) == ("restriction", True)):
            self._doubt(clause, clause.things)
            return
        this_one = any(token.text.startswith("the ") for token in clause.tokens) and clause.text.startswith(
            "do not"
        )
        if this_one and not clause.has(cues.LASTING):
            self._state("dislike", clause.things, self._conversation)
        else:
            self._state("avoid", clause.things)
            self._permit(exceptions)

    def _liking(self, clause: Clause, negated: bool) -> None:
        rest, lesser = (clause, []) if negated else clause.without(_COMPARISON)
        rest, exceptions = rest.without(cues.EXCLUDING)
        if negated and (rest.has(cues.NEGATION) or not exceptions):
            self._state("dislike", clause.things)
            return
        if "used to" in clause.text:
            self._reading.statements += [
                Statement(Fact("like", n, "", self._person), "withdraw") for n in rest.things
            ]
            return
        self._state("like", rest.things)
        self._state("dislike", exceptions)
        self._reading.statements += [Statement(Fact("like", n, "", self._person), "withdraw") for n in lesser]

    def _guess(self, clause: Clause) -> None:
        intent, sure = self._reader.intents.of(clause.text)
        foods = [name for name in clause.things if any(map(self._lexicon.is_food, name.split("+")))]
        if clause.has(cues.EXCLUSIVE) and foods:
            self._doubt(clause)
        elif sure and intent == "want" and not clause.has(cues.HEDGE):
            self._request(clause)
        elif not foods or (sure and intent == "other"):
            pass
        elif sure and intent in ("restriction", "dislike", "like") and not clause.has(cues.HEDGE):
            self._state(
                "avoid" if intent == "restriction" else "like" if intent == "like" else "dislike", foods
            )
        else:
            self._doubt(clause, foods)

    def _remark(self, clause: Clause) -> None:
        """A clause that names nothing known."""
        intent, sure = self._reader.intents.of(clause.text)
        negated = clause.has(cues.NEGATION)
        words = clause.text.split()
        strange = sum(not self._reader.words.is_word(word) for word in words)
        foreign = (len(words) > 1 and 2 * strange >= len(words)) or not clause.text.isascii()
        eats = re.search(r"\b(?:eat|eats|eating|consume|digest|tolerate|food|foods)\b", clause.text)
        limited = eats and (negated or clause.has(cues.HARM) or clause.has(cues.EXCLUSIVE))
        if re.search(r"\bnot (?:\w+ )?(?:hungry|want|need)\b(?! to eat \w+ \w)", clause.text):
            self._reading.understood = True
        elif (
            not negated
            and (clause.has(cues.HUNGRY) or clause.has(cues.SANDWICH))
            and not clause.has(cues.DISLIKE)
        ):
            self._reading.wishes.append(
                Wish("sandwich" if clause.has(cues.SANDWICH) else "food", eaters=self._eaters(clause))
            )
        elif (
            intent == "hunger"
            and sure
            and not (
                clause.has(cues.DIETARY) or foreign or re.search(r"(?:not|never|only) eat\b", clause.text)
            )
        ):
            self._reading.wishes.append(Wish("food", eaters=self._eaters(clause)))
        elif (
            foreign or limited or clause.has(cues.DIETARY) or (intent == "restriction" and (sure or negated))
        ):
            # "I'm vegan, it's my diet" explains itself; "I'm vegan and on a low-salt diet" does not.
            if not (self._stance and set(words) <= cues.FUNCTION_WORDS | {"diet"}):
                self._doubt(clause)
        elif (
            not negated
            and (clause.has(cues.FOOD) or clause.has(cues.ANYTHING))
            and len(words) <= 4
            and not clause.text.startswith("i ")
        ):
            self._reading.wishes.append(Wish("food", eaters=self._eaters(clause)))


def _merged(wishes: list[Wish], lexicon: Lexicon) -> list[Wish]:
    """Joins the clauses of one wish: "I'm hungry. Make a sandwich. Put ham in it."."""
    kinds = {wish.kind for wish in wishes}
    fetched = [wish for wish in wishes if wish.kind == "fetch"]
    if "sandwich" in kinds:
        parts = [
            w
            for w in wishes
            if w.kind == "sandwich" or (w.kind == "fetch" and all(map(lexicon.is_food, w.things)))
        ]
        fillings = tuple(dict.fromkeys(name for wish in parts for name in wish.things))
        first = next(wish for wish in wishes if wish.kind == "sandwich")
        return [replace(first, things=fillings), *(w for w in fetched if w not in parts)]
    if any(all(map(lexicon.is_food, wish.things)) for wish in fetched):
        wishes = [wish for wish in wishes if wish.kind != "food"]
    merged: dict[tuple[str, tuple[str, ...], tuple[str, ...]], Wish] = {}
    for wish in wishes:
        if wish.kind == "locate" and any(other.things == wish.things for other in fetched):
            continue
        earlier = merged.get(key := (wish.kind, wish.things, wish.eaters), wish)
        merged[key] = replace(
            earlier, destination=wish.destination or earlier.destination, source=wish.source or earlier.source
        )
    return list(merged.values())
