"""Restrictions that the classifier hears and the cues missed, as in "I've shown meat the door"."""

from carryon.memory.entries import RESTRICTIONS

from .clauses import Clause
from .cues import asking, grammar, stating
from .guessed_orders import drop_misheard
from .intents import SURE
from .message import Message


def guess_restriction(message: Message) -> None:
    reading, whole, gist = message.reading, message.whole, message.gist
    sure = gist.any_of("restriction", "meatless") >= SURE
    foods = message.foods(whole)
    if any(s.action != "state" for s in reading.statements):
        return
    if sure:  # "Give meat a miss" is no order.
        drop_misheard(message)
    stated = [s.fact for s in reading.statements if s.action == "state" and s.fact.kind != "unclear"]
    restrictions = [fact for fact in stated if fact.kind in RESTRICTIONS]
    scope = message.scope(whole)
    passing = scope or not sure or message.says(stating.DIET_IN_GENERAL) or message.says(asking.FOR_ME)
    if restrictions and (passing or not all(fact.conversation for fact in restrictions)):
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
    diets = whole.named_diets
    subjects += whole.free_of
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


def _is_praised(food: str, message: Message) -> bool:
    return any(food in clause.things and not _may_refuse(clause, message) for clause in message.clauses)


def _may_refuse(clause: Clause, message: Message) -> bool:
    return message.intents.of(clause.tokens).likeliest not in ("like", "permit", "hunger")
