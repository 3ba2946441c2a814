"""Requests that skip the planner, held jogs, and what a real arm adds."""

from dataclasses import replace

import pytest
from support import made_up
from support.executive_driver import TAKEOVER, Driver

from carryon.messages.planning import Query, Request


def begun(text="wipe the bowl", mode="instruction", shadow=False, **fields):
    driver = Driver()
    driver.executive._place.shadow = shadow
    driver.executive.submit(Request(task_id="1", text=text, mode=mode, **fields))
    driver.run(6)
    return driver


@pytest.mark.parametrize(
    ("fields", "target", "contacts"),
    [
        ({}, "", ("bowl",)),
        ({"contacts": ("Bread",)}, "", ("bread",)),
        ({"target": "carrot"}, "carrot", ("carrot",)),
        ({"target": "carrot", "destination": "bowl"}, "carrot", ()),
    ],
)
def test_the_policy_gets_the_text_and_the_shield_the_names(fields, target, contacts):
    directive = begun(**fields).directive
    assert (directive.owner, directive.instruction) == ("policy", "wipe the bowl")
    assert (directive.target, directive.contacts) == (target, contacts)


def test_an_unknown_name_is_refused_with_the_choices():
    assert "Did you mean 'carrot'" in begun(target="carot").status.reason


@pytest.mark.parametrize(("success", "state"), [(True, "succeeded"), (False, "failed")])
def test_only_the_operator_ends_a_task_that_geometry_cannot_judge(success, state):
    driver = begun(timeout_s=1.0)
    assert driver.run(25, verdict="unknown").state == "needs_human" and driver.directive.owner == "nobody"
    assert driver.command(kind="verdict", success=success).code == "refused"
    driver.command(kind="verdict", success=success, operator="ana")
    assert (driver.status.state, driver.status.recoveries) == (state, 0)


def test_a_short_time_out_does_not_hide_a_broken_policy():
    broken = {"action": "idle", "proposed": False, "reason": "The policy raised KeyError."}
    assert "raised KeyError" in begun(timeout_s=1.0).run(25, verdict="unknown", shield=broken).reason


def test_a_pick_and_place_takes_no_verdict():
    assert Driver().start().command(kind="verdict", success=True, operator="ana").code == "refused"


@pytest.mark.parametrize(("mode", "skill"), [("home", "look"), ("release", "set down"), ("open", "open")])
def test_going_home_or_letting_go_is_one_skill_and_asks_no_planner(mode, skill):
    driver = begun(mode=mode)
    assert (driver.directive.owner, driver.directive.skill) == ("recovery", skill)
    assert driver.run(2, skill="done").state == "succeeded" and not driver.last(Query)


def test_shadow_mode_never_recovers_or_claims_success():
    status = begun("put the carrot in the bowl", shadow=True, timeout_s=1.0).run(40, verdict="failed")
    assert (status.state, status.code, status.recoveries) == ("canceled", "shadow", 0)


@pytest.mark.parametrize(
    "world", [{"refusal": "it is not armed"}, {"shield": {"camera_fault": "one has moved"}}]
)
def test_an_unarmed_arm_or_a_bumped_camera_pauses_the_task(world):
    driver = Driver().start()
    assert driver.run(2, **world).state == "paused"
    assert driver.command(kind="resume", operator="ana").code == "refused"


def test_the_arms_slow_start_reaches_the_shield():
    driver = Driver().start()
    driver.run(speed_limit=0.05)
    assert driver.directive.speed_limit == 0.05


def test_a_held_jog_ends_with_its_connection_and_cannot_be_revived():
    driver = begun(mode="manual")
    driver.command(**TAKEOVER)
    driver.command(kind="jog", operator="ana", velocity=(0.05, 0.0, 0.0))
    for moved in range(5):
        driver.run(4, tool=(0.42 + moved / 100, 0, 0.42))
        assert driver.command(kind="jog_on", operator="ana").code == "accepted"
    driver.run(10)
    assert "connection" in driver.command(kind="jog_on", operator="ana").reason
    assert driver.directive.owner == "nobody"


def test_an_operator_cannot_retarget_to_what_the_user_must_not_have():
    driver = Driver()
    driver.submit()
    driver.run(4)
    driver.plan(forbidden=("bread",))
    driver.run(2)
    driver.command(**TAKEOVER)
    assert "diet" in driver.command(kind="retarget", operator="ana", target="bread").reason


def test_the_planner_is_asked_again_only_once_the_segmenter_has_looked_for_its_names(monkeypatch):
    driver = Driver()
    driver.submit()
    driver.run(6)
    driver.plan(subtasks=(), next="", look_for=("duck",))
    assert not driver.run(6).ended and driver.last(Query).round == 0
    plain = made_up.sightings
    monkeypatch.setattr(made_up, "sightings", lambda *given: replace(plain(*given), looked_for=("duck",)))
    driver.run(6)
    assert driver.last(Query).round == 1
