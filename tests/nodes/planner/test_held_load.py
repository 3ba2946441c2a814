"""Requests that come while the gripper holds the carrot above the bowl."""

import pytest

from carryon.bench.planning.world import TABLE, Home
from carryon.messages.planning import Query, Request


def plan_for(robot, text, held="carrot"):
    seen = Home({"bowl": TABLE, "plate": TABLE, "carrot": "bowl"}).seen()
    return robot.planner.answer(Query(request=Request(task_id="1", text=text), round=0, seen=seen, held=held))


def test_a_load_above_its_destination_is_not_there_yet(lunch):
    (subtask,) = plan_for(lunch, "Put the carrot in the bowl").subtasks
    assert (subtask.target, subtask.destination) == ("carrot", "bowl")


@pytest.mark.parametrize("text", ["Put that down", "put it down, please", "Set the carrot down."])
def test_a_load_is_set_down_on_request(lunch, text):
    assert plan_for(lunch, text).set_down and lunch.knows("default") == []


def test_a_pronoun_that_stands_for_nothing_is_asked_about(lunch):
    assert plan_for(lunch, "put it on the plate", held="").decision == "ask"
