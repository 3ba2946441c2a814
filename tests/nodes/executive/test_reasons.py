"""What a task says of itself is true, and does not outlive its cause."""

from dataclasses import replace

import pytest
from support.executive_driver import CANDIDATE, IN_HAND, TAKEOVER, Driver

from carryon.messages.planning import Query

POST = {"action": "trim", "reason": "a post is in the way"}
STEP = {"kind": "jog", "operator": "ana", "displacement": (0.01, 0, 0)}


def asked_again_with_the_load():
    driver = Driver().carry()
    driver.command(kind="cancel")
    assert driver.run(4, **IN_HAND).code == "canceled"
    driver.submit()
    driver.run(4, **IN_HAND)
    assert driver.last(Query).held == "carrot"
    return driver


def test_a_load_from_a_canceled_task_is_carried_on():
    driver = asked_again_with_the_load()
    driver.plan()
    driver.run(2, **IN_HAND)
    assert driver.directive.owner == "policy"


def test_an_answer_does_not_hide_the_load():
    driver = asked_again_with_the_load()
    driver.plan(decision="noted", subtasks=(), next="")
    assert "still holds the carrot" in driver.run(2, **IN_HAND).reason


def test_a_plan_can_set_the_load_down_also_across_a_pause():
    driver = asked_again_with_the_load()
    driver.plan(subtasks=(), next="", set_down=True)
    driver.run(3, **IN_HAND)
    driver.command(kind="pause")
    driver.command(kind="resume", operator="ana")
    driver.run(3, **IN_HAND)
    assert (driver.directive.skill, driver.directive.target) == ("set down", "carrot")
    assert driver.run(skill="done").went_well and driver.status.moved


@pytest.mark.parametrize(
    ("mode", "plan", "words"),
    [
        ("plan", {}, "Planned. Nothing has moved."),
        ("run", {"decision": "noted", "subtasks": (), "next": ""}, "Nothing has moved."),
        ("run", {"decision": "ask", "subtasks": (), "next": ""}, "Awaits an answer."),
    ],
)
def test_a_task_that_moved_nothing_never_says_succeeded(mode, plan, words):
    driver = Driver()
    driver.submit(mode)
    driver.run(4)
    driver.plan(**plan)
    status = driver.run(2)
    assert (status.ended, status.moved, status.events[-1].text) == (True, False, words)


@pytest.mark.parametrize("cause", [{"stopped": True}, {"shield": {"intruded": "door"}}, {"refusal": "no"}])
def test_a_pause_says_what_to_do_once_its_cause_has_gone(cause):
    driver = Driver().start()
    assert "Resume" not in driver.run(5, **cause).reason
    status = driver.run()
    assert status.state == "paused" and "Resume the task" in status.reason


def test_a_time_out_names_what_held_the_task_up():
    brief = replace(CANDIDATE, timeout_s=2.0)
    reason = Driver().start(brief).run(50, shield=POST).reason
    assert "the shield held the arm up" in reason and POST["reason"] in reason
    reason = Driver().start(brief).run(50).reason
    assert "shield" not in reason and "phase 'approach'" in reason


@pytest.mark.parametrize(
    ("world", "words"),
    [
        ({"shield": POST}, POST["reason"]),
        ({"shield": POST | {"action": "wait"}}, POST["reason"]),
        ({}, "does not follow"),
        ({"skill": "failed"}, "failed"),
    ],
)
def test_a_jog_that_moved_nothing_says_why(world, words):
    driver = Driver().start()
    driver.command(**TAKEOVER)
    driver.command(**STEP)
    status = driver.run(25, **world)
    assert words in status.jog_end and "0 of 10 mm" in status.jog_end
    assert (status.events[-1].text, driver.directive.owner) == (status.jog_end, "nobody")
    driver.command(**STEP)
    assert driver.run(2, tool=(0.43, 0, 0.42), skill="done").jog_end == ""


def test_a_retarget_to_the_destination_is_refused():
    driver = Driver().start()
    driver.command(**TAKEOVER)
    assert "destination" in driver.command(kind="retarget", operator="ana", target="Bowl").reason
    assert driver.status.subtasks == (CANDIDATE,)
