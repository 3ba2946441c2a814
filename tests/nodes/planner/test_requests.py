"""What requests make the arm do. No wording here is a template of the reader's corpus."""

import pytest
from support.planning_kit import Robot

from carryon.messages.planning import Query, Request, Seen

DESK = dict.fromkeys(["stapler", "eraser", "toner"], "") | dict.fromkeys(
    ["crate", "drawer", "tray"], "container"
)


def moves(outcome):
    return [(move.target, move.destination) for move in outcome.moves]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Grab the stapler and set it down in the crate", [("stapler", "crate")]),
        ("the toner in the drawer and the eraser in the crate", [("toner", "drawer"), ("eraser", "crate")]),
        ("Put the toner in the crate behind the stapler", [("toner", "crate")]),
        ("Take the toner off the table and put it in the office drawer", [("toner", "drawer")]),
        ("um put the eraser no sorry the stapler in the crate", [("stapler", "crate")]),
        ("Don't put the toner in the crate, put it in the drawer", [("toner", "drawer")]),
        ("put the staplr in the crate", [("stapler", "crate")]),
        ("Put everything but the toner in the crate", [("stapler", "crate"), ("eraser", "crate")]),
    ],
)
def test_all_that_was_asked_is_done(tmp_path, text, expected):
    assert moves(Robot(tmp_path, DESK).say(text)) == expected


@pytest.mark.parametrize(
    ("text", "decision"),
    [
        ("Put the toner on a windowsill", "ask"),
        ("put it in the crate", "ask"),
        ("Bring me the stapler remover", "ask"),
        ("Put the toner and the trombone in the crate", "decline"),
        ("Get me the toner. Actually, never mind.", "noted"),
        ("Thanks for the stapler!", "noted"),
    ],
)
def test_nothing_is_guessed_or_dropped(tmp_path, text, decision):
    outcome = Robot(tmp_path, DESK).say(text)
    assert (outcome.plan.decision, outcome.moves) == (decision, [])


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        (["Put the toner on a windowsill", "the drawer"], ("toner", "drawer")),
        (["put it in the crate", "eraser"], ("eraser", "crate")),
        (["Put the stapler remover in the crate", "yes"], ("stapler", "crate")),
        (["Put the toner in the crate", "no wait, I meant the eraser"], ("eraser", "crate")),
        (["Put the toner in the crate", "sorry, I meant the drawer"], ("toner", "drawer")),
        (["Put the toner in the crate", "actually, put it in the drawer"], ("toner", "drawer")),
    ],
)
def test_an_answer_or_a_correction_completes_the_request_and_stores_nothing(tmp_path, turns, expected):
    robot = Robot(tmp_path, DESK)
    outcomes = [robot.say(text, conversation="c") for text in turns]
    assert moves(outcomes[-1]) == [expected] and robot.knows() == []


def test_a_request_done_in_part_is_no_success(lunch):
    lunch.say("I'm vegetarian")
    outcome = lunch.say("Put everything on the plate")
    assert outcome.targets == ["carrot", "peanut bar", "bread"]
    assert outcome.plan.decision == "decline" and "leave out the steak" in outcome.plan.reply


def test_other_tasks_go_to_the_policy_in_order(tmp_path):
    robot = Robot(tmp_path, DESK)
    done = robot.say("Open the drawer, put the toner in and close it").moves
    assert [move.instruction for move in done] == [
        "open the drawer",
        "put the toner in the drawer",
        "close the drawer",
    ]
    assert [move.contacts for move in done] == [("drawer",), (), ("drawer",)]
    for text in ("open the top drawer", "wipe the table", "put the toner next to the crate"):
        (subtask,) = robot.say(f"Please {text}.", mode="plan").plan.subtasks
        assert (subtask.instruction, subtask.places) == (text, False)
    assert robot.knows() == []


def test_another_task_is_no_way_round_an_allergy(lunch):
    lunch.say("I'm allergic to peanuts")
    for text in ("Push the peanut bar", "Put the peanut bar next to the plate", "Cut the peanut bar"):
        assert lunch.say(text).moves == [], text


def test_what_is_on_the_table_is_listed(lunch):
    assert all(name in lunch.say("What's on the table?").plan.reply for name in lunch.where)


def test_a_personal_name_outweighs_a_kind(lunch):
    lunch.say("My snack is the carrot")
    assert lunch.say("Bring me my snack").targets == ["carrot"]


def thing(name, number, y, half, colour=()):
    low, high = (0.5 - half, y - half, 0), (0.5 + half, y + half, 2 * half)
    return Seen(name=name, confidence=1, low=low, high=high, id=number, colour=colour)


@pytest.mark.parametrize(
    ("turns", "ids"),
    [
        (["Put the red block in the crate"], [1]),
        (["Put the bigger block in the crate"], [2]),
        (["Put the block on the left in the crate"], [2]),
        (["Put the block next to the toner in the crate"], [1]),
        (["Put both blocks in the crate"], [1, 2]),
        (["Put the block in the crate"], []),
        (["Put the green block in the crate"], []),
        (["Put the block in the crate", "the blue one"], [2]),
    ],
)
def test_two_of_one_name_are_told_apart_or_asked_about(tmp_path, turns, ids):
    planner = Robot(tmp_path, {"block": "", "toner": "", "crate": "container"}).planner
    blocks = thing("block", 1, -0.2, 0.02, (0.7, 0.1, 0.1)), thing("block", 2, 0.1, 0.04, (0.1, 0.2, 0.8))
    seen = (*blocks, thing("toner", 3, -0.3, 0.02), thing("crate", 4, 0.4, 0.1))
    for text in turns:
        request = Request(task_id=text, text=text, conversation="c", mode="plan")
        plan = planner.answer(Query(request=request, round=0, seen=seen))
    assert [subtask.target_id for subtask in plan.subtasks] == ids
    assert plan.decision == ("act" if ids else "ask")


def test_one_message_may_make_several_points(tmp_path):
    names = ["ham", "rice", "towel", "tennis racket", "bread"]
    robot = Robot(tmp_path, dict.fromkeys(names, "") | dict.fromkeys(["pot", "box", "tray"], "container"))
    reply = robot.say("The ham is in the pot. The rice is in the box. Bring me the towel.").plan.reply
    assert all(part in reply for part in ("ham at the pot", "rice at the box", "towel on the tray"))
