"""Reads what concerns the household: sandwiches, packing, belongings, and where things are and go.

Sandwiches, packing and whereabouts are told by what a message names and by its intent, however it is split
into clauses.
"""

from carryon.memory.entries import Fact

from .clauses import Clause
from .cues import VOCABULARY, asking, grammar, home, stating
from .doubts import TRACE
from .intents import SURE, Intent
from .message import Message, is_request, joined, parts
from .reading import Statement, Wish
from .wishes import eaters_in
from .words import Token

PICTURED = "the picture"
"""The value of a personal thing that the user showed instead of naming."""
TOPICS = ("sandwich", "sandwich_habit", "pack", "pack_habit", "whereabouts")
ON_TOPIC = 0.5
NAMED_TOPIC = 0.25
"""Enough where the message names a sandwich, or an occasion, or a thing and its container."""
LIKE_AN_OCCASION, AN_OCCASION = 0.45, 0.8


def read_topics(clauses: list[Clause], tokens: tuple[Token, ...], message: Message) -> list[Clause]:
    """Reads clauses that state no restriction, as one topic or as several. Returns those that it took."""
    points = {clause: point for clause in clauses if (point := _point(clause, message))}
    orders = [
        clause
        for clause in clauses
        if clause.things and is_request(clause) and message.intents.of(clause.tokens)["fetch"] >= SURE
    ]
    if points and len(set(points.values())) + bool(orders) > 1:
        return [clause for clause in points if _read_together([clause], clause.tokens, message)]
    return clauses if clauses and _read_together(clauses, tokens, message) else []


def _point(clause: Clause, message: Message) -> tuple[str, str] | None:
    """The intent and subject of a clause that needs no other, such as "the rice is in the pot"."""
    intent = message.intents.of(clause.tokens)
    topic, things = intent.likeliest, [name for name in clause.things if not message.is_place(name)]
    if topic not in TOPICS or intent[topic] < SURE or not things:
        return None
    if topic == "whereabouts":
        subject = things[0] if len(things) < len(clause.things) else ""
    elif topic.startswith("pack"):
        subject = _occasion(clause, message, AN_OCCASION)
    else:
        subject = "sandwich" if clause.has(home.SANDWICH) else ""
    return (topic, subject) if subject else None


def _read_together(clauses: list[Clause], tokens: tuple[Token, ...], message: Message) -> bool:
    """Whether these clauses make up one topic."""
    whole, intent = joined(clauses), message.intents.of(tokens)
    if not whole.things and any(clause.has(home.FORGET_HABIT) for clause in clauses):
        habit = "sandwich" if whole.has(home.SANDWICH) else _occasion(whole, message, AN_OCCASION)
        if habit and intent.any_of("sandwich", "pack") < ON_TOPIC:
            message.state("habit", [habit], "", "forget")
            return True
    tells_homes = any(clause.has(home.BELONGS) for clause in clauses) and not whole.has(grammar.ONE_OFF)
    if tells_homes and not (whole.has(home.SANDWICH) or _occasion(whole, message, AN_OCCASION)):
        _whereabouts(whole, tokens, intent, message)  # "I keep the carrot in the pot" says both.
        return False
    if (
        any(clause.has(home.NOT_NEEDED) for clause in clauses)
        and not whole.things
        and intent["pass"] >= TRACE
    ):
        message.reading.understood = True
        return True
    return any(read(whole, tokens, intent, message) for read in (_sandwich, _packing, _whereabouts))


def read_alone(clause: Clause, message: Message) -> bool:
    """Whether the clause says whose a thing is, or where it goes."""
    facts = [] if clause.asks else _belonging(clause) or _homes(clause, message)
    message.reading.statements += [Statement(f._replace(conversation=message.scope(clause))) for f in facts]
    return bool(facts)


def _sandwich(whole: Clause, tokens: tuple[Token, ...], intent: Intent, message: Message) -> bool:
    named = whole.has(home.SANDWICH) and intent.any_of("sandwich", "sandwich_habit") >= NAMED_TOPIC
    implied = intent.leads("sandwich") and whole.has(home.BETWEEN) and not whole.has(asking.EXCLUDING)
    implied |= intent["sandwich_habit"] >= SURE and not whole.has(stating.DISLIKE)
    implied |= intent["sandwich"] >= 0.8 and "bread" in whole.things and not whole.has(asking.EXCLUDING)
    if not (named or implied):
        return False
    wanted, unwanted = (
        [n for n in side if message.lexicon.is_food(n)] for side in message.intents.sides(tokens)
    )
    wanted = [name for name in wanted if name not in ("sweet", "snack")]  # "Sweet, a sandwich"
    others = {name for person, clause in message.resolved if person for name in clause.things}
    wanted = [name for name in wanted if name not in others] or wanted  # "My wife likes tuna, but I ..."
    if not (whole.has(home.SANDWICH) or wanted or unwanted):
        return False
    unwanted = [name for name in unwanted if name != "bread"]
    unwanted += whole.free_of
    is_habit = intent["sandwich_habit"] > (intent["sandwich"] if wanted else SURE)
    if not (is_habit or (wanted and whole.has(home.FROM_NOW_ON))):
        message.state("dislike", unwanted, message.conversation)
        fillings = () if wanted == ["bread"] else tuple(wanted)
        message.reading.wishes.append(Wish("sandwich", fillings, eaters=eaters_in(whole, message)))
    elif wanted:
        person = next((person for person, clause in message.resolved if wanted[0] in clause.things), "")
        message.reading.statements.append(Statement(Fact("habit", "sandwich", ", ".join(wanted), person)))
    else:
        message.state("dislike", unwanted, "")
    return bool(message.reading.wishes or wanted or unwanted)


def _packing(whole: Clause, tokens: tuple[Token, ...], intent: Intent, message: Message) -> bool:
    on_topic, lexicon = intent.any_of("pack", "pack_habit"), message.lexicon
    if on_topic < NAMED_TOPIC or (on_topic < ON_TOPIC and not _occasion(whole, message, AN_OCCASION)):
        return False
    occasion = _occasion(whole, message, LIKE_AN_OCCASION)
    wanted, unwanted = (
        [name for name in side if name != occasion and name not in message.places]
        for side in message.intents.sides(tokens)
    )
    named = [name for name in wanted if any(f" {item}".endswith(f" {name}") for item in lexicon.items(name))]
    wanted = named or list(filter(lexicon.items, wanted))  # "The racket" outweighs a tag such as "sport".
    if intent["pack_habit"] > intent["pack"]:
        if wanted and occasion:
            message.reading.statements.append(Statement(Fact("habit", occasion, ", ".join(wanted))))
        return bool(wanted and occasion)
    message.state("dislike", unwanted, message.conversation)
    bags = [name for name in parts(whole.things) if name in lexicon.labels and message.is_place(name)]
    message.reading.wishes.append(Wish("pack", tuple(wanted), "".join(bags[-1:]), activity=occasion))
    return True


def _occasion(whole: Clause, message: Message, least: float) -> str:
    """ "gym", from "when I go to the gym" or "my gym kit"."""
    scores: dict[str, float] = {}
    spoken = whole.spoken.split()
    things = {word for name in parts(whole.things) if name in message.lexicon.labels for word in name.split()}
    for before, word in zip(["", *spoken], spoken, strict=False):
        if word[2:] and word not in things and word not in grammar.FUNCTION_WORDS and len(scores) < 20:
            likeness = message.intents.as_occasion(word) - (0.25 if word in VOCABULARY else 0)
            if likeness >= least:
                scores[word] = max(scores.get(word, 0), likeness + (0.15 if before in ("the", "my") else 0))
    return max(scores, key=scores.__getitem__, default="")


def _whereabouts(whole: Clause, _: tuple[Token, ...], intent: Intent, message: Message) -> bool:
    if intent["whereabouts"] < NAMED_TOPIC or intent.likeliest != "whereabouts":
        return False
    lexicon, names = message.lexicon, dict.fromkeys(parts(whole.things))
    lids = [name for name in names if "lid" in lexicon.all_that_is(name)]
    places = [name for name in names if message.is_place(name)]
    places = list(filter(lexicon.is_container, places)) or (lexicon.items("cookware") if lids else places)
    things = [name for name in names if not message.is_place(name) and name not in lids]
    found = [items[0] for name in things if len(items := lexicon.items(name)) == 1]
    if len(places) > 1 and len(found) == 1:  # "I ran out of plates, so it is in the pot."
        places = [name for name in whole.without(home.INSIDE)[1] if name in places][-1:]
    if len(places) != 1 or not found:
        return False
    message.reading.whereabouts |= dict.fromkeys(found, places[0])
    if message.clauses[-1].has(home.HAVE_IT):
        message.reading.wishes.append(Wish("fetch", tuple(found)))
    return True


def _belonging(clause: Clause) -> list[Fact]:
    """Reads "my cup is the blue mug", "the blue mug is mine" and "this is my cup"."""
    if not (match := home.OWNED.search(clause.text)):
        return []
    left, right = (clause.part(*match.span(side)) for side in ("left", "right"))
    if right.spoken == "mine" and left.things:
        return [Fact("thing", left.things[0].split()[-1], left.things[0])]
    owned, other = (right, left) if right.spoken.startswith("my ") else (left, right)
    subject = owned.things[0] if owned.things else owned.spoken.removeprefix("my ")
    abstract = not owned.things and not VOCABULARY.isdisjoint(subject.split())
    if not owned.spoken.startswith("my ") or abstract or len(other.things) > 1:
        return []
    return [Fact("thing", subject, other.things[0] if other.things else PICTURED)]


def _homes(clause: Clause, message: Message) -> list[Fact]:
    """Reads "socks go in the drawer", whose things need not be in the catalogue."""
    match = home.BELONGS.search(clause.text)
    if not match or clause.has(grammar.NEGATION):
        return []
    groups = ("what", "where") if match["what"] else ("kept", "kept_in")
    what, where = (_noun_phrases(clause.part(*match.span(group)), message) for group in groups)
    return [Fact("place", thing, where[0]) for thing in what if where and thing not in grammar.FUNCTION_WORDS]


def _noun_phrases(clause: Clause, message: Message) -> list[str]:
    if clause.text == "@":
        return [name.replace("+", " ") for name in clause.things]
    skipped = grammar.DETERMINERS | {"now", "remember", "instead"}
    phrases = (" ".join(w for w in part.split() if w not in skipped) for part in clause.spoken.split(" and "))
    return [message.lexicon.usual_name(phrase) for phrase in phrases if phrase]
