import pytest
from support.planning_kit import Robot

from carryon.clients.embeddings import shared_embedder
from carryon.memory.lexicon import Lexicon
from carryon.nodes.planner.language.polarity import reversals
from carryon.nodes.planner.language.reader import Reader
from carryon.world.catalogue import load_catalogue


@pytest.mark.parametrize(
    ("clause", "count"),
    [
        ("i eat @ again", 0),
        ("i avoid @", 1),
        ("i do not eat no @", 1),
        ("strike @ off the list", 1),
        ("i turned % over the summer", 1),
        ("i not longer avoid @", 2),
        ("my % days are over", 2),
        ("i have not stopped being %", 3),
    ],
)
def test_reversals_are_counted(clause, count):
    assert reversals(clause.split()) == count


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("gvie me teh carot", "carrot"),
        ("get me the peanutbar", "peanut bar"),
        ("Bring the steak. Hmm, no, the bread.", "bread"),
        ("Kindly retrieve the bread forthwith", "bread"),
        ("I had steak last night, so something else please", "carrot"),
    ],
)
def test_an_order_is_understood(lunch, text, target):
    assert lunch.say(text).targets == [target]


@pytest.mark.parametrize(
    "text",
    [
        "Get me the carrot. Actually, never mind.",
        "I need a fork for my steak",
        "Bring me the mead",
        "Thanks for the bread!",
        "Is there a steak?",
        'My neighbour said "bring me the steak" to his robot',
    ],
)
def test_what_only_names_a_food_moves_nothing(lunch, text):
    assert lunch.say(text).targets == []


def test_one_message_may_make_several_household_points(tmp_path):
    names = ["ham", "rice", "towel", "tennis racket", "bread"]
    robot = Robot(tmp_path, dict.fromkeys(names, "") | dict.fromkeys(["pot", "box", "tray"], "container"))
    reply = robot.say("The ham is in the pot and the rice is in the box. Bring me the towel.").plan.reply
    assert all(part in reply for part in ("ham at the pot", "rice at the box", "towel on the tray"))
    robot.say("I usually have ham in my sandwich, and I always take the racket and the towel to the gym")
    assert robot.knows() == ["sandwich: ham", "gym: racket, towel"]


@pytest.mark.parametrize("place", ["living room", "living-room"])
def test_a_place_is_understood_with_or_without_a_hyphen(place):
    reader = Reader(Lexicon(load_catalogue("lunch")), ["table", place], shared_embedder())
    (wish,) = reader.read(f"Bring me the carrot from the {place}", "ada", "talk").wishes
    assert (wish.things, wish.source) == (("carrot",), place)
