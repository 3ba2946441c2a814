from dataclasses import replace

import numpy as np
import pytest
from support import made_up
from support.executive_driver import CANDIDATE, Driver

from carryon.config.rig import load_rig
from carryon.errors import CarryOnError
from carryon.messages.perception import Sighting
from carryon.messages.planning import TaskStep
from carryon.tasks.kinds import with_shipped
from carryon.world.catalogue import Catalogue

CATALOGUE = Catalogue(objects=[{"name": name} for name in ("carrot", "bread", "bowl", "drawer", "shelf")])
DRAWER = [made_up.box("drawer", (0.6, 0, 0.1))]


def started(text, steps=(), **place):
    driver = Driver(catalogue=CATALOGUE, **place)
    driver.submit("instruction", text, steps=steps)
    driver.run(8, also=DRAWER)
    return driver


def touches(driver):
    return driver.directive.target, driver.directive.destination, driver.directive.contacts


@pytest.mark.parametrize(
    ("text", "expected", "skill"),
    [
        ("put the carrot in the bowl", ("carrot", "bowl", ()), "regrasp"),
        ("push the carrot to the bowl", ("carrot", "", ("carrot",)), "retrace"),
        ("open the drawer", ("drawer", "", ("drawer",)), "retrace"),
    ],
)
@pytest.mark.parametrize("trouble", [{"verdict": "failed"}, {"shield": {"action": "blocked"}}])
def test_a_kind_says_what_may_be_touched_and_how_it_is_repaired(text, expected, skill, trouble):
    driver = started(text)
    assert touches(driver) == expected
    driver.run(3, also=DRAWER, **trouble)
    assert (driver.directive.owner, driver.directive.skill, touches(driver)) == ("recovery", skill, expected)
    driver.run(skill="done", also=DRAWER)
    assert (driver.directive.owner, driver.directive.attempt) == ("policy", 2)
    assert driver.run(verdict="success", also=DRAWER).code == "done"


def test_the_next_step_is_taken_up_without_interrupting_the_policy():
    driver = started("open the drawer and put the carrot inside")
    epoch = driver.directive.epoch
    assert touches(driver) == ("drawer", "", ("drawer", "carrot"))
    driver.run(in_hand=1, also=DRAWER)
    assert (touches(driver), driver.directive.epoch) == (("carrot", "drawer", ("drawer",)), epoch)


def test_a_planned_subtask_gets_its_kind_too():
    driver = Driver(catalogue=CATALOGUE)
    driver.start(replace(CANDIDATE, instruction="close the drawer", target="", destination=""), also=DRAWER)
    assert [step.relation for step in driver.directive.steps] == ["closed"]


def test_a_user_adds_a_kind_in_the_rigs_file(tmp_path):
    (file := tmp_path / "rig.yml").write_text(
        "kinds: {park: {verbs: [park], goals: [{relation: on, prepositions: [at, on]}], repair: none}}"
    )
    driver = started("park the carrot at the bowl", kinds=with_shipped(load_rig(file).kinds))
    assert [(step.kind, step.relation) for step in driver.directive.steps] == [("park", "on")]
    assert driver.run(verdict="failed").stage == "acting"
    file.write_text("kinds: {park: {verbs: [park], goals: [{relation: near}]}}")
    with pytest.raises(CarryOnError, match="need prepositions"):
        load_rig(file)


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        (TaskStep(kind="opne", target="drawer"), "'open'"),
        (TaskStep(relation="in", target="carrot"), "No kind of task fits"),
        (TaskStep(relation="open", target="door"), "'door'"),
    ],
)
def test_a_request_with_a_wrong_step_is_refused(step, reason):
    status = started("do it", (step,)).status
    assert status.code == "planner_error" and reason in status.reason


@pytest.mark.parametrize("text", ["stack the bread on the carrot", "put the carrot on the shelf"])
def test_a_thing_that_the_segmenter_does_not_know_runs_bare_or_is_to_be_taught(text):
    assert started(text, shielded=False).directive.owner == "policy"
    status = started(text).status
    assert status.state == "needs_human" and "teach it" in status.reason and "`images`" in status.reason


def test_a_bowl_that_is_carried_by_its_rim_and_below_the_base_meets_its_contracts():
    angles = np.linspace(0, 2 * np.pi, 60)
    rim = 0.078 * np.column_stack([np.cos(angles) - 1, np.sin(angles), 0 * angles])
    driver = Driver(catalogue=CATALOGUE)
    driver.submit("instruction", "put the bread in the bowl")
    for step, tool in enumerate(np.linspace((0.5, -0.2, -0.1), (0.5, 0, -0.05), 60)):
        load = Sighting(name="bread", confidence=1.0, points=rim + tool)
        width = {"gripper_width": 0.003, "gripper_closed": True} if step > 8 else {}
        status = driver.run(also=[load], tool=tool, grasping=step > 8 and step % 10 < 6, **width)
    assert (status.stage, status.phase, status.holds) == ("acting", "transfer", 0)


def test_an_unexpected_touch_is_in_the_events_and_the_result():
    driver = Driver().start()
    driver.run(3, shield={"touched": "link5 met something unseen"})
    driver.run(verdict="success")
    driver.run(2)
    driver.plan(next="")
    status = driver.run(2, verdict="success")
    assert (status.code, status.touches) == ("done", ("link5 met something unseen",))
    assert "link5" in status.reason
    assert sum(event.source == "shield" and "link5" in event.text for event in status.events) == 1


def test_a_task_that_is_blocked_by_a_thing_without_a_name_says_how_to_teach_it():
    driver = started("stack the block on the cheese")
    assert (driver.directive.owner, driver.directive.steps) == ("policy", ())
    status = driver.run(2, shield={"action": "blocked"}, skill="failed")
    assert status.code == "blocked" and "teach it" in status.reason
