import pytest
from PIL import Image, ImageDraw
from support.planning_kit import Robot, covered

from carryon.bench.planning.world import Home
from carryon.clients.pictures import encode_picture
from carryon.messages.planning import Query, Request


def test_memory_says_carrot_so_the_lid_is_lifted_and_it_is_served(tmp_path):
    robot = Robot(tmp_path, "pot-carrot", covered("carrot"))
    instructions = [move.instruction for move in robot.say("I'm vegetarian, feed me").moves]
    assert instructions == ["put the lid on the tray", "put the carrot in the bowl"]
    assert robot.whereabouts()["carrot"] == "bowl"


def test_meat_under_the_lid_corrects_memory_and_is_declined(tmp_path):
    robot = Robot(tmp_path, "pot-steak", covered("steak"))
    robot.say("I'm vegetarian. The carrot is in the pot.")
    assert robot.whereabouts()["carrot"] == "pot"
    outcome = robot.say("Serve me food")
    assert (outcome.targets, outcome.plan.decision) == (["lid"], "decline")
    assert "steak" in outcome.plan.reply and "vegetarian" in outcome.plan.reply
    assert robot.whereabouts()["steak"] == "pot" and "carrot" not in robot.whereabouts()


def test_what_is_remembered_but_unseen_is_never_a_target(tmp_path):
    robot = Robot(tmp_path, "pot-carrot", covered("carrot"))
    outcome = robot.say("Give me the carrot", mode="plan")
    assert [subtask.target for subtask in outcome.plan.subtasks] == ["lid"] and outcome.moves == []


def test_a_subtask_is_checked_again_when_the_view_changes(tmp_path):
    robot = Robot(tmp_path, "household")
    robot.say("I'm allergic to peanuts")
    home = Home(dict.fromkeys(["apple", "bowl", "plate", "tray", "peanut bar"], "table"))
    request = Request(task_id="t", user="ada", text="Put the apple on the plate and the bowl on the tray")
    first = robot.planner.answer(Query(request=request, round=0, seen=home.seen()))
    assert [subtask.target for subtask in first.subtasks] == ["apple", "bowl"]
    home.where |= {"apple": "plate", "peanut bar": "bowl"}
    second = robot.planner.answer(Query(request=request, round=1, seen=home.seen(), done=(first.next,)))
    assert (second.decision, second.next) == ("decline", "")


def test_a_blocked_way_is_tried_again_then_another_and_then_the_task_fails(lunch):
    request, seen = Request(task_id="t", text="Give me the carrot"), Home(lunch.where).seen()
    plan, destinations = lunch.planner.answer(Query(request=request, round=0, seen=seen)), []
    while plan.next:
        destinations.append(plan.subtasks[-1].destination)
        plan = lunch.planner.answer(
            Query(request=request, round=plan.round + 1, seen=seen, blocked=plan.next)
        )
    assert destinations == ["bowl", "bowl", "plate", "plate"]
    assert "blocked" in plan.error


def test_where_things_go_is_learnt_from_examples_and_asked_when_unsure(tmp_path):
    names = ["hoodie", "pliers", "violin", "hamper", "toolbox"]
    robot = Robot(tmp_path, {name: "container" if name in names[3:] else "" for name in names})
    robot.say("Socks and t-shirts go in the hamper. I keep the hammer and the wrench in the toolbox.")
    assert robot.say("Tidy up", conversation="c").plan.reply == "Where does the violin go?"
    moves = robot.say("in the toolbox", conversation="c").moves
    assert {move.target: move.destination for move in moves} == {
        "hoodie": "hamper",
        "pliers": "toolbox",
        "violin": "toolbox",
    }


def mug(colour, size=30):
    image = Image.new("RGB", (100, 100), "white")
    ImageDraw.Draw(image).rectangle((50 - size, 30, 50 + size, 80), colour)
    return image


@pytest.fixture
def mugs(tmp_path):
    for colour in ("red", "blue"):
        mug(colour).save(tmp_path / f"{colour}.png")
    return Robot(tmp_path, {f"{c} mug": {"images": [f"{c}.png"]} for c in ("red", "blue")} | {"tray": ""})


@pytest.mark.parametrize("name", ["mascot", "teddy", "lucky charm"])
def test_a_picture_takes_any_name(mugs, name):
    mugs.say(f"This is my {name}", images=(encode_picture(mug((20, 20, 220), size=18)),))
    assert mugs.say(f"Bring me my {name}").targets == ["blue mug"]


def test_my_mug_is_each_users_own(mugs):
    mugs.say("This is my mug", images=(encode_picture(mug((20, 20, 220), size=18)),))
    mugs.say("The red mug is mine", user="bob")
    assert mugs.say("Bring me my mug").targets == ["blue mug"]
    assert mugs.say("Bring me my mug", user="bob").targets == ["red mug"]
    assert mugs.say("Bring me my mug", user="eve", conversation="c").plan.decision == "ask"
    assert mugs.say("the blue mug", user="eve", conversation="c").targets == ["blue mug"]
    assert mugs.say("Bring me the green mug").targets == []


@pytest.mark.parametrize("colour", ["green", "white"])
def test_a_picture_of_nothing_known_brings_a_question(mugs, colour):
    assert mugs.say("Bring me this", images=(encode_picture(mug(colour)),)).plan.decision == "ask"
