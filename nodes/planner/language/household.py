"""Reads what concerns the household: sandwiches, packing, belongings, and where things are and go.

Sandwiches, packing and whereabouts are told by what a message names, whatever its verbs and however it is
split into clauses.
"""

from carryon.memory.entries import Fact
from carryon.nodes.planner.language.clauses import Clause
from carryon.nodes.planner.language.cues import VOCABULARY, asking, grammar, home, stating
from carryon.nodes.planner.language.message import Message, is_request, parts
from carryon.nodes.planner.language.reading import Statement, Wish
from carryon.nodes.planner.language.wishes import eaters_in, unknown_words

PICTURED = "the picture"
"""The value of a personal thing that the user showed instead of naming."""


def read_together(clauses: list[Clause], message: Message) -> bool:
    """Whether these clauses, none of which states a restriction, make up one such topic."""
    whole = Clause(tuple(token for clause in clauses for token in clause.tokens))
    if whole.has(home.SANDWICH):
        return _read_sandwich(clauses, whole, message)
    return _read_whereabouts(clauses, whole, message) or _read_packing(clauses, whole, message)


def read_alone(clause: Clause, message: Message) -> bool:
    """Whether the clause says whose a thing is, or where it goes."""
    facts = [] if clause.asks else _belonging(clause) or _homes(clause, message)
    message.reading.statements += [Statement(f._replace(conversation=message.scope(clause))) for f in facts]
    return bool(facts)


def _read_sandwich(clauses: list[Clause], whole: Clause, message: Message) -> bool:
    wanted: list[str] = []
    unwanted: list[str] = []
    for clause in clauses:
        insists = clause.has(home.NEVER_WITHOUT) and not is_request(clause)
        if clause.things and (insists or clause.has(stating.ENTHUSIASM)):
            return _keep_sandwich(clause.things, message)
        rest, excluded = clause.without(asking.EXCLUDING)
        rest, former = rest.without(home.FORMER)
        refuses = (
            (whole if rest.has(home.PAST) else rest).has(grammar.NEGATION)
            or rest.has(stating.DISLIKE)
            or rest.has(stating.HARM)
        )
        if refuses and not rest.has(asking.FINDING) and not is_request(rest):
            excluded += rest.things
        else:
            wanted += [name for name in rest.things if not message.is_place(name)]
        unwanted += excluded + former + [diet[:-5] for diet in clause.diets if diet.endswith(" free")]
    asks = any(map(is_request, clauses))
    orders_one = any(is_request(clause) and clause.has(home.ONE_SANDWICH) for clause in clauses)
    lasts = whole.has(grammar.LASTING) or (whole.has(home.SANDWICH_HABIT) and not orders_one)
    lasts |= (
        not asks
        and bool(wanted)
        and any(map(whole.has, (stating.LIKE, home.MY_SANDWICH, home.ABOUT_SANDWICHES)))
    )
    lasts &= not whole.has(grammar.ONE_OFF) or whole.has(grammar.LASTING)
    if wanted and lasts:
        return _keep_sandwich(wanted, message)
    if not wanted and any(clause.has(home.FORGET_HABIT) for clause in clauses):
        message.state("habit", ["sandwich"], "", "forget")
    elif not asks and lasts and unwanted:
        message.state("dislike", unwanted, "")
    elif any(c.has(home.NO_SANDWICH) for c in clauses) or (not asks and whole.has(home.ABOUT_SANDWICHES)):
        message.reading.understood = True
    else:
        message.state("dislike", unwanted, message.conversation)
        sandwich = Wish("sandwich", tuple(dict.fromkeys(wanted)), eaters=eaters_in(whole, message))
        message.reading.wishes.append(sandwich)
    return True


def _keep_sandwich(fillings: list[str], message: Message) -> bool:
    habit = Fact("habit", "sandwich", ", ".join(dict.fromkeys(parts(fillings))), message.person)
    message.reading.statements.append(Statement(habit))
    return True


def _read_whereabouts(clauses: list[Clause], whole: Clause, message: Message) -> bool:
    lexicon, names = message.lexicon, dict.fromkeys(parts(whole.things))
    lids = [name for name in names if "lid" in lexicon.all_that_is(name)]
    told = Clause(tuple(token for clause in clauses if clause.has(home.IS_AT) for token in clause.tokens))
    told = told.without(home.REMINDER)[0]
    places = [name for name in told.things if message.is_place(name)]
    places = list(dict.fromkeys(places)) or [name for name in names if message.is_place(name)]
    places = places or (lexicon.items("cookware") if lids else [])
    things = [name for name in names if not message.is_place(name) and name not in lids]
    places = [place for place in places if lexicon.is_container(place)] or places
    others = (stating.LIKE, stating.DISLIKE, stating.HARM, home.PACKING)
    if len(places) != 1 or not things or not (told.tokens or whole.has(home.PROMISE)):
        return False
    if told.has(grammar.NEGATION) or told.has(grammar.LASTING) or any(map(whole.has, others)):
        return False
    for clause in clauses:
        asks = clause.asks and clause.text != "@"
        if (
            asks
            or clause.has(home.BELONGS)
            or (is_request(clause) and not (clause.has(home.HINT) or whole.has(home.PROMISE)))
        ):
            return False
    if (whole.has(asking.BARE_WISH) and "dish" in lexicon.all_that_is(places[0])) or (
        told.has(home.ROUTINE) and not told.has(home.THERE)
    ):
        return False
    found = {items[0]: places[0] for name in things if len(items := lexicon.items(name)) == 1}
    message.reading.whereabouts |= found
    return bool(found)


def _read_packing(clauses: list[Clause], whole: Clause, message: Message) -> bool:
    things = [name for name in parts(whole.things) if not message.is_place(name)]
    has_bag = any("bag" in message.lexicon.all_that_is(name) for name in parts(whole.things))
    occasion = _occasion(whole, message) or _leftover(whole, has_bag)
    packs = whole.has(home.PACKING) or whole.has(home.BAGGAGE) or has_bag
    about_food = whole.has(asking.FOOD) or whole.has(asking.HUNGRY) or whole.has(home.TIDYING)
    if about_food or any(clause.has(home.BELONGS) and not packs for clause in clauses):
        return False
    if not things and occasion and any(clause.has(home.FORGET_HABIT) for clause in clauses):
        message.state("habit", [occasion], "", "forget")
        return True
    all_food = bool(things) and all(map(message.lexicon.is_food, things))
    if all_food and not (packs or whole.has(home.CARRYING)):
        return False
    wanted = whole if whole.has(home.NEVER_WITHOUT) else whole.without(asking.EXCLUDING)[0]
    if whole.has(home.NO_PACKING) or (
        things and wanted.has(grammar.NEGATION) and not whole.has(home.NEVER_WITHOUT)
    ):
        return False
    kept = tuple(dict.fromkeys(name for name in things if name in parts(wanted.things)))
    routine = any(map(whole.has, (grammar.LASTING, home.ROUTINE, home.OWN_ROUTINE)))
    routine |= not any(map(is_request, clauses))
    if kept and occasion and routine and not whole.has(grammar.ONE_OFF) and not whole.has(asking.FINDING):
        message.reading.statements.append(Statement(Fact("habit", occasion, ", ".join(kept))))
        return True
    packs &= whole.has(home.PACK) or not any(c.things and c.has(grammar.NEGATION) for c in clauses)
    leaves = whole.has(home.LEAVING) and any(map(is_request, clauses)) and not things
    if whole.has(home.PACK) or (
        occasion and not kept and (packs or leaves) and not whole.has(asking.POINTING)
    ):
        message.state("dislike", [name for name in things if name not in kept], message.conversation)
        bags = [
            name for name in parts(whole.things) if name in message.lexicon.labels and message.is_place(name)
        ]
        message.reading.wishes.append(Wish("pack", kept, "".join(bags[-1:]), activity=occasion))
        return True
    return False


def _occasion(whole: Clause, message: Message) -> str:
    """ "gym", from "when I go to the gym" or "my gym kit"."""
    spoken = " ".join(
        t.names[0] if t.names and t.names[0] in message.places else t.word for t in whole.tokens
    )
    for pattern in home.OCCASIONS:
        for match in pattern.finditer(spoken):
            words = match[1].split()
            if words[0] not in VOCABULARY and len(words[0]) > 2:
                return " ".join(
                    word for word in words if (word not in VOCABULARY and len(word) > 2) or word == "out"
                )
    return ""


def _leftover(whole: Clause, has_bag: bool) -> str:
    """The words that nothing else accounts for, where the rest is plainly about packing."""
    plain = whole.has(home.PACK) or whole.has(home.NEVER_WITHOUT) or has_bag or whole.has(home.KIT)
    plain |= whole.has(home.ALWAYS_NEEDS)
    return unknown_words(whole) if plain else ""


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
