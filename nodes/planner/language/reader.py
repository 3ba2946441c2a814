"""Reads a message: clause by clause, then as a whole, and last for what may have been missed."""

from collections.abc import Iterable
from dataclasses import replace

from carryon.clients.embeddings import Embedder
from carryon.memory.lexicon import Lexicon

from .clauses import Clause, split_clauses
from .cues import asking, grammar, home, stating, withdrawing
from .doubts import HARMLESS, TRACE, settle_doubts
from .gist import reconsider
from .household import TOPICS, read_alone, read_topics
from .intents import LIKELY, SURE, Intents, usage
from .lifting import is_not_meant
from .message import Message, is_request
from .opinions import read_opinion, read_remark
from .people import about_whom
from .polarity import reversals
from .reading import Reading, Wish
from .restrictions import permit, read_allergy, read_diet, read_withdrawal, unknown_allergens
from .wishes import merged, read_request
from .words import Token, Words

_JUDGEMENTS = (stating.ALLERGY, stating.CONSUMING, stating.HARM, stating.DISLIKE, stating.LIKE)


class Reader:
    def __init__(self, lexicon: Lexicon, places: Iterable[str], embedder: Embedder) -> None:
        self.lexicon = lexicon
        self._places = frozenset(places)
        self.words = Words(lexicon, self._places, usage(), embedder.knows)
        self._intents = Intents(embedder, lexicon, self.words)

    def read(
        self, text: str, user: str, conversation: str, others: Iterable[str] = (), pictured: bool = False
    ) -> Reading:
        """`others` are the people of whom this user has spoken before. `pictured`: a picture came with it."""
        tokens = tuple(self.words.tokens(text))
        message = Message(
            lexicon=self.lexicon,
            places=self._places,
            words=self.words,
            intents=self._intents,
            conversation=conversation,
            others=list(others),
            tokens=tokens,
            clauses=split_clauses(list(tokens)),
            gist=self._intents.of(tokens),
        )
        message.resolved = clauses = self._resolved(message, user)
        pooled = [clause for _, clause in clauses if not _is_about_eating(clause, message)]
        if len(pooled) < len(clauses):
            tokens = tuple(token for clause in pooled for token in (Token(","), *clause.tokens))[1:]
        pooled = read_topics(pooled, tokens, message)
        for message.person, clause in clauses:
            before = len(message.reading.statements)
            if not any(clause is other for other in pooled):
                _interpret(clause, message)
            elif clause.diets or clause.things:
                message.state("diet", clause.named_diets, conversation)
                message.stating.append(clause)
            added = message.reading.statements[before:]
            message.stating += [clause] if any(s.fact.kind != "unclear" for s in added) else []
            message.stance = added[0].fact.kind if added and added[0].action in ("state", "permit") else None
            message.topic = clause.things or message.topic
        if message.clauses and not pooled:
            reconsider(message, pictured)
        settle_doubts(message, text)
        return _finished(message, text)

    def _resolved(self, message: Message, user: str) -> list[tuple[str, Clause]]:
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
    has_changed = clause.has(withdrawing.THAT_ENDED) or clause.has(grammar.CONTRAST)
    if has_changed and "used to" in previous.text and reversals(previous.words) == 2:
        return clause  # "I used to avoid meat, but I don't any more"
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
    if any(map(clause.has, (stating.ALLERGY, stating.DIETARY, withdrawing.PERMITTED))):
        return True
    if clause.has(stating.ONLY):
        return not clause.has(home.SANDWICH)
    risk = message.intents.of(clause.tokens).risk
    if not message.foods(clause) or clause.has(home.SANDWICH):
        return False
    refuses = clause.has(stating.NOT_EATEN)
    if message.gist.any_of(*TOPICS) >= 1 - TRACE and not refuses:
        # Alone, "no ham for me" is a rule. In a sandwich order, it takes more to make it one.
        harms = clause.has(stating.HARM) and not clause.has(grammar.NEGATION)
        is_brief = (
            clause.has(stating.REFUSAL) or clause.has(asking.EXCLUDING) or message.gist["whereabouts"] >= SURE
        )
        return risk >= LIKELY if harms else risk >= SURE and message.gist.risk >= TRACE / 10 and not is_brief
    return risk >= (HARMLESS if refuses or clause.has(stating.HARM) else SURE)


def _interpret(clause: Clause, message: Message) -> None:
    reading = message.reading
    if clause.has(asking.CORRECTION) or (clause.has(grammar.NO) and reading.wishes):
        reading.wishes.clear()
        message.clear(clause)
    elif clause.has(grammar.YES) or clause.has(grammar.NO):
        reading.agrees = clause.has(grammar.YES) and reading.agrees is not False
    elif clause.has(home.KEEP_ALL):
        reading.keeps_all = reading.understood = True
    elif any(map(clause.has, (withdrawing.NO_RESTRICTION, withdrawing.THIS_ONCE))) or (
        clause.has(grammar.COURTESY) and not clause.diets
    ):
        message.clear(clause)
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
    bare = clause.text == "@" and not clause.spoken.startswith("also")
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
    elif clause.has(asking.ABOUT_ME):
        wish = Wish("recall")
        message.clear(clause)
    elif clause.has(asking.WHAT_IS_KNOWN):
        wish = Wish("recall")
    elif clause.has(home.UNCOVERING):
        wish = Wish("uncover", tuple(clause.things))
    elif clause.has(asking.IS_THERE) and len(message.clauses) == 1:
        wish = Wish("locate", tuple(clause.things))
    elif clause.has(asking.QUESTION) and clause.things and not is_request(clause):
        wish = Wish("explain", tuple(clause.things))
    else:
        return False
    message.reading.wishes.append(wish)
    return True


def _finished(message: Message, text: str) -> Reading:
    reading, clauses = message.reading, message.clauses
    if message.says(withdrawing.THIS_ONCE):
        message.person = ""
        ordered = [name for wish in reading.wishes if wish.eaters == ("",) for name in wish.things]
        message.state("allowed", filter(message.lexicon.is_food, ordered), message.conversation, "permit")
    if is_not_meant(message):
        reading.statements = [statement for statement in reading.statements if statement.action == "state"]
    if message.only_lists:
        reading.named = [name for clause in clauses for name in clause.things]
    if not clauses and text.casefold().strip(" .!") in ("ok", "okay", "please"):
        reading.agrees = True
    reading.wishes = merged(reading.wishes, message.lexicon)
    reading.understood |= bool(reading.statements or reading.wishes or reading.whereabouts)
    reading.understood |= not clauses and any(character.isalpha() for character in text)
    return reading
