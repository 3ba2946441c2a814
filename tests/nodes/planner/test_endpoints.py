import dataclasses
import threading

import pytest
from support.planning_kit import Robot, serving

from carryon.bench.planning.world import Home
from carryon.config.rig import load_rig
from carryon.errors import CarryOnError
from carryon.messages.planning import Query, Request
from carryon.messages.tasks import Reply, Status

CODES = {"succeeded": "done", "failed": "invalid_candidate", "executing": ""}
SCENE = {"cup": "", "sponge": "", "tray": "", "box": "", "basket": ""}


class FakeStation:
    """Speaks a graph's API. A move ends in the state `outcome`."""

    def __init__(self, sees, outcome="succeeded", on_task=lambda: None):
        self.sees, self.outcome, self.on_task = sees, outcome, on_task
        self.requests, self.cancelled = [], False

    def __call__(self, path, body, headers):
        if headers["Authorization"] != "Bearer letmein":
            return 401
        if path.endswith("/commands"):
            self.cancelled = body["kind"] == "cancel"
            return dataclasses.asdict(Reply(number=1, code="accepted"))
        if path == "/tasks":
            self.requests.append(Request(**body))
            self.on_task()
        request = self.requests[-1]
        state = "succeeded" if request.mode == "plan" else self.outcome
        stamp = {"trial": 0, "step": 0, "time": 0.0}
        return dataclasses.asdict(
            Status(**stamp, request=request, state=state, seen=self.sees, reason="jammed", code=CODES[state])
        )


@pytest.fixture(autouse=True)
def token(monkeypatch):
    monkeypatch.setenv("TOKEN", "letmein")


def robot_with(folder, **urls):
    endpoints = {
        p: {"kind": "station", "url": url, "place": p, "timeout_s": 20, "token_env": "TOKEN"}
        for p, url in urls.items()
    }
    return Robot(folder, SCENE, {"tray": "table"}, endpoints=endpoints)


def test_stations_search_together_and_memory_then_spares_the_search(tmp_path):
    both = threading.Barrier(2)
    garage, kitchen = (
        FakeStation(sees, on_task=lambda: both.wait(20)) for sees in (("box",), ("cup", "basket"))
    )
    with serving(garage) as garage_url, serving(kitchen) as kitchen_url:
        robot = robot_with(tmp_path, garage=garage_url, kitchen=kitchen_url)
        plan = robot.say("I'm vegan. Bring me the cup", mode="plan").plan
        assert plan.subtasks[-1].endpoint == "kitchen" and not both.broken
        assert [request.mode for request in kitchen.requests] == ["plan"]

        kitchen.on_task = lambda: None
        assert not robot.say("Bring me the cup").plan.error
    assert len(garage.requests) == 1
    assert (kitchen.requests[-1].mode, kitchen.requests[-1].text) == (
        "instruction",
        "put the cup in the basket",
    )
    assert "ada" not in repr([(r.user, r.text) for r in kitchen.requests])


def test_a_station_that_fails_fails_the_task_and_one_that_is_down_is_named(tmp_path):
    with serving(FakeStation(("cup", "box"), "failed")) as garage, serving(lambda *_: 503) as kitchen:
        robot = robot_with(tmp_path, garage=garage, kitchen=kitchen)
        assert "jammed" in robot.say("Bring me the cup").plan.error
        plan = robot.say("Bring me the sponge").plan
    assert plan.decision == "decline" and "could not look with kitchen" in plan.reply


def test_an_interrupt_cancels_the_other_arm(tmp_path):
    garage = FakeStation(("cup", "box"), "executing")
    with serving(garage) as url:
        robot = robot_with(tmp_path, garage=url)
        garage.on_task = lambda: garage.requests[-1].mode == "instruction" and robot.planner.interrupt("t")
        query = Query(
            request=Request(task_id="t", text="Get the cup"), round=0, seen=Home(robot.where).seen()
        )
        assert robot.planner.answer(query).error
    assert garage.cancelled


def test_this_arm_works_while_another_does_and_an_end_cancels_that(tmp_path):
    garage, moving = FakeStation(("cup", "box"), "executing"), threading.Event()
    garage.on_task = lambda: garage.requests[-1].mode == "instruction" and moving.set()
    with serving(garage) as url:
        planner = robot_with(tmp_path, garage=url).planner
        request, seen = (
            Request(task_id="t", text="Get the cup and the sponge"),
            Home({"tray": "table", "sponge": "table"}).seen(),
        )
        plan = planner.answer(Query(request=request, round=0, seen=seen))
        assert [subtask.target for subtask in plan.subtasks if subtask.id == plan.next] == ["sponge"]
        assert moving.wait(20)
        assert planner.answer(Query(request=request, round=1, seen=(), ended="cancelled")) is None
    assert garage.cancelled


def test_a_tool_that_observes_tells_where_a_thing_is_but_cannot_fetch_it(tmp_path):
    with serving(lambda *_: {"objects": ["Cup", "unicorn"]}) as url:
        robot = Robot(
            tmp_path,
            SCENE,
            {"tray": "table"},
            endpoints={"eye": {"kind": "tool", "url": url, "place": "attic"}},
        )
        assert robot.say("Where is the cup?").plan.reply == "The cup is at the attic."
        assert robot.say("Bring me the cup").plan.decision == "decline"
    assert robot.whereabouts() == {"cup": "attic", "tray": "table"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("planner: {backend: vlm}", "needs a 'vlm' section"),
        ("vlm: {model: m, url: 'localhost:8000'}", "vlm.url"),
        ("endpoints: {hall: {kind: station, url: 'http://localhost'}}", "needs a place"),
        ("endpoints: {arm: {kind: tool, url: 'http://localhost'}}", "taken"),
    ],
)
def test_a_bad_rig_file_names_its_fault(tmp_path, content, cause):
    (tmp_path / "rig.yml").write_text(content)
    with pytest.raises(CarryOnError, match=cause):
        load_rig(tmp_path / "rig.yml")
