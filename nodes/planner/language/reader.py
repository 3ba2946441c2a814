"""Reads a message: first its restrictions, clause by clause, and then the rest."""

from collections.abc import Iterable
from dataclasses import replace

from carryon.clients.embeddings import Embedder
from carryon.memory.entries import Fact
from carryon.nodes.planner.language.clauses import Clause, split_clauses
from carryon.nodes.planner.language.cues import asking, grammar, home, stating, withdrawing
from carryon.nodes.planner.language.household import read_alone, read_together
from carryon.nodes.planner.language.intents import Intents
from carryon.nodes.planner.language.message import Message, is_request
from carryon.nodes.planner.language.opinions import read_opinion, read_remark
from carryon.nodes.planner.language.people import about_whom
from carryon.nodes.planner.language.reading import Reading, Wish
from carryon.nodes.planner.language.restrictions import (
    permit,
    read_allergy,
    read_diet,
    read_withdrawal,
    unknown_allergens,
)
from carryon.nodes.planner.language.wishes import merged, read_request, unknown_words
from carryon.nodes.planner.language.words import Token, Words
from carryon.nodes.planner.lexicon import Lexicon

_JUDGEMENTS = (stating.ALLERGY, stating.CONSUMING, stating.HARM, stating.DISLIKE, stating.LIKE)


class Reader:
    def __init__(self, lexicon: Lexicon, places: Iterable[str], embedder: Embedder) -> None:
        self.lexicon = lexicon
        self._places = frozenset(places)
        self.words = Words(lexicon, self._places, embedder.knows)
        self._intents = Intents(embedder)

    def read(self, text: str, user: str, conversation: str, others: Iterable[str] = ()) -> Reading:
        """`others` are the people of whom this user has spoken before."""
        message = Message(
            lexicon=self.lexicon,
            places=self._places,
            words=self.words,
            intents=self._intents,
            conversation=conversation,
            others=list(others),
            clauses=split_clauses(self.words.tokens(text)),
        )
        clauses = self._resolved(message, user)
        pooled = [clause for _, clause in clauses if not _is_about_eating(clause, message)]
        if not (pooled and read_together(pooled, message)):
            pooled = []
        for message.person, clause in clauses:
            before = len(message.reading.statements)
            if not any(clause is other for other in pooled):
                _interpret(clause, message)
            elif clause.diets:
                message.state("diet", [d for d in clause.diets if not d.endswith(" free")], conversation)
            added = message.reading.statements[before:]
            message.stance = added[0].fact.kind if added and added[0].action in ("state", "permit") else None
            message.topic = clause.things or message.topic
        return _finished(message, text)

    def _resolved(self, message: Message, user: str) -> list[tuple[str, Clause]]:
        """Each clause with whom it is about, and with what it leaves out filled in."""
        resolved: list[tuple[str, Clause]] = []
        previous = Clause(())
        for clause in message.clauses:
            person, clause = about_whom(
                clause, user, self._intents.is_first_name, "".join(message.others[-1:])
            )
            if person is None:
                person = (
                    resolved[-1][0] if clause.continues and resolved and not clause.has(grammar.SAME) else ""
                )
            if person:
                message.others.append(person)
            if previous.has(grammar.FRAGMENT) and resolved[-1][1] is previous and _comments_on_topic(clause):
                # "Meat? Never." and "Meat and I don't get along" name a topic; they don't ask for it.
                resolved.pop()
                clause = replace(clause, tokens=(*previous.tokens, *clause.tokens))
            clause = _completed(clause, previous, message)
            resolved.append((person, clause))
            previous = clause if clause.things or clause.diets else previous
        return resolved


def _comments_on_topic(clause: Clause) -> bool:
    negative = any(map(clause.has, (grammar.NEGATION, stating.DISLIKE, stating.HARM, stating.ALLERGY)))
    joined = clause.continues and clause.text.startswith("i ") and not clause.has(asking.HUNGRY)
    return (negative or joined) and not (clause.things or clause.diets or is_request(clause))


def _completed(clause: Clause, previous: Clause, message: Message) -> Clause:
    """Fills in what "so am I", "but I don't" and "I can't eat them" leave out."""
    if not previous.tokens or clause.things or clause.diets:
        return clause
    if clause.has(grammar.SAME):
        return replace(previous)
    if clause.has(grammar.CONTRAST) and previous.diets:
        said = [t for t in clause.tokens if t.word == "not"] + [t for t in previous.tokens if t.word == "%"]
        return replace(clause, tokens=(Token("i"), Token("am"), *said))
    if clause.has(grammar.CONTRAST):
        skipped = {"i", "am", "was", "do", "can", "have", "not"}
        return replace(
            clause, tokens=(*clause.tokens, *(t for t in previous.tokens if t.word not in skipped))
        )
    if not previous.things or is_request(clause) or not any(map(clause.has, _JUDGEMENTS)):
        return clause
    topic = Token("@", tuple(previous.things), " and ".join(previous.things))
    tokens = tuple(topic if token.word in grammar.PRONOUNS else token for token in clause.tokens)
    hurts = clause.has(stating.ALLERGY) or (clause.has(stating.HARM) and previous.has(stating.CONSUMING))
    if topic not in tokens and hurts and not unknown_allergens(clause, message):
        tokens += () if is_request(previous) and not previous.has(asking.EXCLUDING) else (Token("to"), topic)
    return replace(clause, tokens=tokens)


def _is_about_eating(clause: Clause, message: Message) -> bool:
    """Whether it may state or lift a restriction, and so must be read on its own."""
    if clause.diets:
        return not clause.has(home.DIET_SANDWICH)
    if any(map(clause.has, (stating.ALLERGY, stating.DIETARY, withdrawing.PERMITTED, stating.ONLY))):
        return True
    if clause.has(stating.ENTHUSIASM):
        return False
    refuses = clause.has(grammar.NEGATION) and (clause.has(stating.EATING) or "can not" in clause.text)
    if not message.foods(clause):
        return refuses and clause.has(stating.FOOD_TALK)
    harms = clause.has(stating.HARM) and not clause.has(asking.EXCLUDING)
    return harms or (refuses and not clause.has(home.NEVER_WITHOUT))


def _interpret(clause: Clause, message: Message) -> None:
    reading = message.reading
    if clause.has(grammar.YES) or clause.has(grammar.NO):
        reading.agrees = clause.has(grammar.YES) and reading.agrees is not False
    elif clause.has(asking.CORRECTION):
        reading.wishes.clear()
    elif clause.has(home.KEEP_ALL):
        reading.keeps_all = reading.understood = True
    elif clause.has(withdrawing.NO_RESTRICTION) or (clause.has(grammar.COURTESY) and not clause.diets):
        reading.understood = True
    elif _continues_list(clause, message) or _enquires(clause, message) or read_withdrawal(clause, message):
        pass
    elif clause.has(stating.ALLERGY):
        read_allergy(clause, message)
    elif clause.diets:
        read_diet(clause, message)
    elif read_alone(clause, message) or (is_request(clause) and read_request(clause, message)):
        pass
    elif clause.things:
        read_opinion(clause, message)
    else:
        read_remark(clause, message)


def _continues_list(clause: Clause, message: Message) -> bool:
    """Reads "... and eggs too" and "... but not fish" by the clause before."""
    stance = message.stance
    if not stance:
        if "to @" not in clause.text or not clause.has(grammar.FRAGMENT) or not message.foods(clause):
            return False
        message.state("allergy", clause.things, "")  # "... but I am to peanuts"
        return True
    scope = message.reading.statements[-1].fact.conversation
    bare = clause.text == "@"
    if stance in ("allergy", "avoid", "like", "dislike") and clause.has(grammar.FRAGMENT):
        if bare and (scope or not clause.continues or "the " in clause.spoken):  # "No steak, the carrot."
            return False
        message.state(stance, clause.things, scope)
    elif stance in ("diet", "avoid") and grammar.EXCEPTION.fullmatch(clause.text):
        permit(clause, clause.things, message)
    elif stance in ("like", "allowed") and clause.has(grammar.NEGATED_FRAGMENT):
        message.state("dislike" if stance == "like" else "avoid", clause.things, scope)
    else:
        return stance == "allergy" and clause.continues and clause.has(grammar.NEGATED_FRAGMENT)
    return True


def _enquires(clause: Clause, message: Message) -> bool:
    if clause.has(asking.WHAT_IS_SEEN):
        wish = Wish("describe")
    elif clause.has(asking.WHAT_IS_KNOWN):
        wish = Wish("recall")
    elif clause.has(home.UNCOVERING):
        wish = Wish("uncover", tuple(clause.things))
    elif clause.has(asking.QUESTION) and clause.things and not is_request(clause):
        wish = Wish("explain", tuple(clause.things))
    else:
        return False
    message.reading.wishes.append(wish)
    return True


def _finished(message: Message, text: str) -> Reading:
    reading, clauses = message.reading, message.clauses
    if message.says(grammar.HEDGE) or message.says(grammar.DISOWNED):
        reading.statements = [statement for statement in reading.statements if statement.action == "state"]
    if not reading.wishes and (thing := _thing_to_fetch(message)):
        reading.wishes.append(Wish("fetch", (thing,), own=True))
    reading.statements = [s for s in reading.statements if not _is_explained(s.fact, message)]
    if all(clause.has(grammar.FRAGMENT) or clause.has(grammar.PLACE) for clause in clauses):
        reading.named = [name for clause in clauses for name in clause.things]
    if not clauses and text.casefold().strip(" .!") in ("ok", "okay", "please"):
        reading.agrees = True
    reading.wishes = merged(reading.wishes, message.lexicon)
    reading.understood |= bool(reading.statements or reading.wishes or reading.whereabouts)
    reading.understood |= not clauses and any(character.isalpha() for character in text)
    return reading


def _thing_to_fetch(message: Message) -> str:
    """However it is worded, a message with one thing, a verb of fetching and no warning asks for it."""
    reading = message.reading
    things = {name for clause in message.clauses for name in clause.things}
    warnings = (stating.HARM, stating.DISLIKE, stating.FOOD_TALK, grammar.NEGATION)
    if len(things) != 1 or reading.whereabouts or any(s.fact.kind != "unclear" for s in reading.statements):
        return ""
    asked = any(c.has(asking.FETCHING) and not c.text.startswith(("i ", "@")) for c in message.clauses)
    return things.pop() if asked and not any(map(message.says, (*warnings, asking.NOT_FETCHING))) else ""


def _is_explained(doubt: Fact, message: Message) -> bool:
    """Whether the rest of the message settles an unclear clause, as what follows "I've changed my diet"."""
    clause = next((clause for clause in message.clauses if clause.spoken == doubt.subject), None)
    if doubt.kind != "unclear" or not clause or is_request(clause):
        return False
    clear = [s for s in message.reading.statements if s.fact.kind not in ("unclear", "like", "dislike")]
    warns = any(map(clause.has, (grammar.NEGATION, stating.HARM, stating.FOOD_TALK, stating.EXCLUSIVE)))
    if clause.diets:
        return {s.fact.subject for s in clear}.issuperset(clause.diets)
    if doubt.values:
        refused = {s.fact.subject for s in clear if s.action == "state"}
        wanted = {name for wish in message.reading.wishes for name in wish.things if not warns}
        return (refused | wanted).issuperset(doubt.values)
    adds = unknown_words(clause) and (warns or clause.has(stating.DIETARY) or clause.has(stating.ALLERGY))
    is_aside = not unknown_words(clause) or any(s.action != "state" for s in clear)
    return bool(clear) and is_aside and not adds and not clause.has(stating.CONDITION)
