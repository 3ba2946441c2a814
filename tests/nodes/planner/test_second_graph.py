"""A station endpoint against a real graph, with its physics and its own planner."""

import json

import pytest
from support.planning_kit import Robot

from carryon.config.settings import Settings
from carryon.graph.launcher import running_graph
from carryon.memory.database import Database
from carryon.memory.editing import users

pytestmark = pytest.mark.slow


SCENE = {"steak": "", "carrot": "", "bowl": "", "tray": ""}


def test_another_graph_looks_and_serves_and_learns_nothing_of_the_user(tmp_path, monkeypatch):
    theirs = Settings(home=tmp_path / "kitchen", scene="lunch", clock="lockstep")
    with running_graph(theirs, private=False) as graph:
        monkeypatch.setenv("TOKEN", json.loads(theirs.address_file.read_text())["token"])
        kitchen = {"kind": "station", "url": graph.station.url, "place": "kitchen", "token_env": "TOKEN"}
        robot = Robot(tmp_path, SCENE, {"tray": "table"}, endpoints={"k": kitchen | {"timeout_s": 900}})
        plan = robot.say("I'm vegetarian. Serve me food").plan
        moved = graph.station.latest()
    assert not plan.error and [(s.endpoint, s.target) for s in plan.subtasks] == [("k", ""), ("k", "carrot")]
    assert moved.state == "succeeded" and moved.request.text == "put the carrot in the bowl"
    assert robot.whereabouts()["steak"] == "kitchen"
    assert moved.request.user != "ada" and users(Database(theirs.home)) == []
