"""Corrects the clause-by-clause reading by what the message is for as a whole.

Cues know exact forms, and stumble over idioms and asides. The classifier knows no detail, so it only decides
a message that has one point, and only where the things named fit that point.
"""

from carryon.memory.entries import RESTRICTIONS
from carryon.nodes.planner.language.clauses import Clause
from carryon.nodes.planner.language.cues import asking, grammar, stating, withdrawing
from carryon.nodes.planner.language.doubts import HARMLESS
from carryon.nodes.planner.language.message import Message, parts
from carryon.nodes.planner.language.reading import Statement, Wish
from carryon.nodes.planner.language.wishes import compound, eaters_in, wish_for_food

LIKELY = 0.5
SURE = 0.75
"""What it takes to overrule a cue."""
_TASTES = ("like", "dislike")


def reconsider(message: Message, pictured: bool) -> None:
    gist, whole = message.gist, message.whole
    about_others = any(person for person, c in message.resolved if c.things or c.diets)
    message.person = ""
    if pictured and not _items(message) and not whole.diets:
        _fetch_picture(message)
    elif gist["foreign"] >= LIKELY:
        message.reading.statements = [s for s in message.reading.statements if s.action == "state"]
        _drop(message, "like", "unclear")
    elif not (about_others or any(clause.things or clause.diets for clause in message.cleared)):
        _follow_gist(message)


def _follow_gist(message: Message) -> None:
    gist = message.gist
    if gist["permit"] >= LIKELY:
        _lift(message)
    elif gist.any_of("restriction", "meatless") >= LIKELY:
        _restrict(message)
    elif _forbids_guessing(message):
        return
    elif gist.leads("fetch") and len(_items(message)) == 1:
        _fetch(message)
    elif gist.leads("hunger") and not _items(message):
        _feed(message)


def _forbids_guessing(message: Message) -> bool:
    restricts = any(s.fact.kind in ("allergy", "diet", "only") for s in message.reading.statements)
    return restricts or message.says(asking.CALLING_OFF) or message.says(asking.OTHER)


def _items(message: Message) -> list[str]:
    """The catalogue's items that are named, containers aside."""
    names = dict.fromkeys(parts(message.whole.things))
    return [name for name in names if name in message.lexicon.labels and not message.is_place(name)]


def _drop(message: Message, *kinds: str) -> None:
    message.reading.statements = [s for s in message.reading.statements if s.fact.kind not in kinds]


def _fetch_picture(message: Message) -> None:
    """A picture that comes with words that name nothing is itself what is asked for."""
    reading = message.reading
    if message.gist["fetch"] >= LIKELY and not message.foods(message.whole):
        _drop(message, "thing", "place", "habit")
    elif any(s.fact.kind != "unclear" for s in reading.statements) or any(
        wish.things or wish.kind == "food" for wish in reading.wishes
    ):
        return
    destination = next((w.destination for w in reading.wishes if message.is_place(w.destination)), "")
    reading.wishes = [Wish("fetch", destination=destination)]


def _fetch(message: Message) -> None:
    reading, (item,) = message.reading, _items(message)
    if any("+" in name for name in message.whole.things) or message.says(asking.DISCARDING):
        return
    if not all(
        message.intents.may_follow_a_name(w) for c in message.clauses for w in compound(c).split()[-1:]
    ):
        return
    if len(reading.wishes) > 1 and any(map(message.is_place, (n for w in reading.wishes for n in w.things))):
        return
    if len(message.clauses) == 1 and any(wish.kind == "locate" for wish in reading.wishes):
        return
    turned_down = message.gist.risk + message.gist.any_of("pass", "dislike") >= HARMLESS
    if not reading.wishes and (
        message.whole.has(asking.EATEN) or (turned_down and message.foods(message.whole))
    ):
        return
    refusals = [s for s in reading.statements if s.fact.kind in ("avoid", "dislike")]
    warned = message.says(asking.EXCLUDING) or message.says(stating.HARM)
    if refusals and (message.gist["fetch"] < SURE or warned):
        return
    reading.statements = [s for s in reading.statements if s not in refusals or s.fact.subject != item]
    asked = [wish for wish in reading.wishes if wish.kind == "fetch" and item in wish.things]
    if not asked:
        _drop(message, "thing", "place", *_TASTES)
    wish = asked[0] if asked else Wish("fetch", eaters=eaters_in(message.whole, message))
    own = any(token.text.startswith("my ") for token in message.whole.tokens)
    reading.wishes = [Wish("fetch", (item,), wish.destination, wish.source, wish.eaters, own=own)]


def _feed(message: Message) -> None:
    reading = message.reading
    sure = message.gist["hunger"] >= SURE
    if any(wish.kind == "food" for wish in reading.wishes):
        reading.wishes = [wish for wish in reading.wishes if wish.kind == "food" or not sure]
    elif message.says(stating.CREATURE) or (
        message.foods(message.whole) and (reading.statements or reading.wishes)
    ):
        return
    elif not reading.wishes or (sure and all(_is_figurative(wish, message) for wish in reading.wishes)):
        reading.wishes = []
        wish_for_food(message.whole, message)


def _is_figurative(wish: Wish, message: Message) -> bool:
    """In "I could eat a horse" no horse is wanted. In "pass me a fork" a fork is."""
    if any(name in message.lexicon.known for name in wish.things):
        return False
    return message.gist["hunger"] >= 0.9 or any(map(message.says, (asking.FOOD, asking.HUNGRY)))


def _restrict(message: Message) -> None:
    reading, whole, gist = message.reading, message.whole, message.gist
    sure = gist.any_of("restriction", "meatless") >= SURE
    foods = message.foods(whole)
    if any(s.action != "state" for s in reading.statements):
        return
    if sure:  # "Give meat a miss" is no order.
        reading.wishes = [wish for wish in reading.wishes if not _is_misheard(wish, message)]
    stated = [s.fact for s in reading.statements if s.action == "state" and s.fact.kind != "unclear"]
    restrictions = [fact for fact in stated if fact.kind in RESTRICTIONS]
    scope = message.scope(whole)
    if restrictions and (scope or not sure or not all(fact.conversation for fact in restrictions)):
        return
    if message.says(stating.ALLERGY) or (reading.wishes and not sure):
        return
    if "meat" not in foods and foods and (message.says(stating.EXCLUSIVE) or gist.likeliest == "meatless"):
        return  # In "I live on vegetables" the food is what is eaten.
    if "meat" in foods or len(set(foods)) == 1:
        subjects = ["meat"] if "meat" in foods else foods[:1]
    elif foods:
        subjects = [food for food in foods if sure and not _is_praised(food, message)]
    else:
        subjects = []
    diets = [diet for diet in whole.diets if not diet.endswith(" free")]
    subjects += [diet.removesuffix(" free") for diet in whole.diets if diet not in diets]
    spares_animals = gist["meatless"] >= 0.6 or (sure and whole.has(stating.CREATURE))
    if spares_animals and not (subjects or diets or foods):
        diets = ["vegetarian"]
    if diets and not sure and message.says(grammar.NEGATION):
        return
    if diets and not message.says(grammar.NEGATION):
        subjects = [name for name in subjects if name == "meat"]  # "I'm vegetarian, carrots all the way"
    settled = {*subjects, *diets}
    reading.statements = [s for s in reading.statements if s.fact.subject not in settled]
    message.state("avoid", subjects, scope)
    message.state("diet", diets, scope)


def _is_misheard(wish: Wish, message: Message) -> bool:
    """Whether no clause, taken alone, asks for such a thing."""
    if wish.kind != "food":
        return not any(message.intents.of(clause.tokens)["fetch"] >= SURE for clause in message.clauses)
    others = (clause for clause in message.clauses if not (clause.things or clause.diets))
    return not any(
        c.has(asking.MENU) or asking.FOOD.fullmatch(c.text) or message.intents.of(c.tokens)["hunger"] >= 0.3
        for c in others
    )


def _is_praised(food: str, message: Message) -> bool:
    return any(food in clause.things and not _may_refuse(clause, message) for clause in message.clauses)


def _may_refuse(clause: Clause, message: Message) -> bool:
    return message.intents.of(clause.tokens).likeliest not in ("like", "permit", "hunger")


def _lift(message: Message) -> None:
    """Lifts a diet or an avoided food. An allergy or a medical diet goes only by a plain withdrawal."""
    reading = message.reading
    if not (subject := _lifted_food(message)):
        return
    if not _may_lift(message):
        reading.unlifted = "" if any(s.action != "state" for s in reading.statements) else subject
        return
    settled = {subject, *message.whole.diets}
    reading.statements = [s for s in reading.statements if s.fact.subject not in settled]
    reading.statements = [s for s in reading.statements if not s.fact.values or s.fact.kind != "unclear"]
    reading.wishes = [wish for wish in reading.wishes if not _is_misheard(wish, message)]
    message.state("allowed", [subject], "", "permit")


def _lifted_food(message: Message) -> str:
    whole = message.whole
    diets = {diet for diet in whole.diets if not diet.endswith(" free")}
    foods = {*message.foods(whole), *(diet.removesuffix(" free") for diet in set(whole.diets) - diets)}
    # "I'm not vegan, just vegetarian" takes one diet up as it drops another.
    if len(diets) > 1 or not diets.issubset(message.lexicon.foods.meat_diets):
        return ""
    if "meat" in foods or (not foods and (diets == {"vegetarian"} or whole.has(stating.MEAT_EATER))):
        return "meat"
    return foods.pop() if len(foods) == 1 and not diets else ""


def _may_lift(message: Message) -> bool:
    """A wrong lift serves what is forbidden, and the classifier alone makes too many. A cue must agree."""
    statements = message.reading.statements
    unsure = (stating.ALLERGY, grammar.HEDGE, grammar.DISOWNED, grammar.EXCEPTION, withdrawing.KEPT_UP)
    if any(map(message.says, unsure)) or message.scope(message.whole) or message.clauses[-1].asks:
        return False
    if any(_restates(statement, message) for statement in statements):
        return False
    return any(statement.action in ("permit", "withdraw") for statement in statements) or any(
        clause.has(withdrawing.LOOSELY)
        and not clause.has(withdrawing.DENIAL)
        and grammar.PERSONS.isdisjoint(clause.text.split())
        for clause in message.clauses
    )


def _restates(statement: Statement, message: Message) -> bool:
    """Whether the message ends by stating this restriction, as in "I ate meat again, but never again"."""
    last, fact = message.clauses[-1], statement.fact
    named = fact.subject in (*last.things, *last.diets) and len(message.clauses) > 1
    return named and statement.action == "state" and message.intents.of(last.tokens).risk >= SURE
