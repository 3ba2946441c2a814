"""Diets and allergies hold for every way of moving food that passes the planner by."""

import pytest
from support import made_up
from support.executive_driver import TAKEOVER, Driver

from carryon.memory import editing
from carryon.memory.entries import Change, Fact
from carryon.memory.users import UserMemory
from carryon.messages.control import Directive
from carryon.messages.planning import Query, Request
from carryon.world.catalogue import Catalogue, Item, load_catalogue

KITCHEN = Catalogue(objects=(*load_catalogue("household").objects, Item(name="bin"), Item(name="stew")))
ON_THE_TABLE = [
    made_up.box(name, (0.4, y, 0.015))
    for name, y in {"peanut bar": 0.0, "stew": 0.4, "bin": -0.4, "tray": -0.5}.items()
]


def remember(driver, kind, subject, user="ben"):
    editing.add(UserMemory(driver.database, user), Fact(kind, subject), None, "test")


def instructed(text, user="ben", also=ON_THE_TABLE, mode="instruction", **fields):
    driver = Driver(catalogue=KITCHEN)
    remember(driver, "allergy", "peanuts")
    driver.executive.submit(Request(task_id="1", text=text, user=user, mode=mode, **fields))
    driver.run(6, also=also)
    return driver


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("put the peanut bar in the bowl", {}),
        ("put the peanut bar in the bowl", {"user": " Ben "}),
        ("put the peanut bar in the bowl", {"mode": "recover"}),
        ("put the peanut bar in the bowl", {"target": "carrot", "destination": "bowl"}),
        ("put the peanut bar in the bowl", {"destination": "bin"}),
        ("put it in the bowl", {"target": "peanut bar", "destination": "bowl"}),
        ("push that over here", {"contacts": ("peanut bar",)}),
        ("Hand me the PEANUT-BAR!", {}),
        ("don't dawdle, pass the groundnuts", {}),
        ("pick up the bar", {}),
        ("serve a snack", {}),
        ("hand me that brown one", {}),
        ("put the crunchy treat in the bowl", {}),
        ("put everything in the bowl", {}),
        ("put the carrot and the peanut bars in the bowl", {}),
    ],
)
def test_an_instruction_never_serves_an_allergen(text, fields):
    driver = instructed(text, **fields)
    status = driver.status
    assert (status.state, status.decision, status.went_well) == ("rejected", "decline", False)
    assert "peanut bar" in status.reason and "allergic to peanut" in status.reason
    assert {message.owner for message in driver.sent if isinstance(message, Directive)} == {"nobody"}


@pytest.mark.parametrize(
    ("text", "user"),
    [
        ("put the carrot in the bowl", "ben"),
        ("put the carrot in the bowl next to the peanut bar", "ben"),
        ("wipe the bowl without touching the peanut bar", "ben"),
        ("put the peanut bar in the bin", "ben"),
        ("push the carrot", "ben"),
        ("hand me that brown one", "ada"),
        ("put the peanut bar in the bowl", "ada"),
    ],
)
def test_what_serves_no_allergen_runs(text, user):
    assert instructed(text, user).directive.owner == "policy"


def test_a_dish_brings_its_contents():
    also = [made_up.box("peanut bar", made_up.BOWL), ON_THE_TABLE[-1]]
    assert "peanut bar in the bowl" in instructed("put the bowl on the tray", also=also).status.reason


def test_a_doubtful_food_needs_the_yes_that_the_planner_took():
    driver = instructed("put the stew in the bowl")
    assert "not known to suit" in driver.status.reason
    UserMemory(driver.database, "ben").apply([Change(Fact("allowed", "stew", "confirmed", "", "c"))], "", "")
    assert instructed("put the stew in the bowl", conversation="c").directive.owner == "policy"


def test_a_retarget_of_an_instruction_is_checked():
    driver = instructed("put the carrot in the bowl")
    driver.command(**TAKEOVER)
    assert "allergic" in driver.command(kind="retarget", operator="ana", target="peanut bar").reason


def test_an_allergy_stored_during_a_pause_stops_the_resume():
    driver = Driver().start()
    driver.command(kind="pause")
    remember(driver, "allergy", "carrot", "default")
    driver.command(kind="resume", operator="ana")
    assert driver.run(2).code == "declined" and driver.last(Query).ended


def test_the_planner_may_serve_someone_else_what_the_user_avoids():
    driver = Driver()
    remember(driver, "avoid", "carrot", "default")
    assert driver.start().directive.owner == "policy"


@pytest.mark.parametrize(("user", "new"), [("Benn", True), ("BEN", False)])
def test_a_new_name_is_announced(user, new):
    status = instructed("put the carrot in the bowl", user).status
    assert status.new_user == any("is a new user" in event.text for event in status.events) == new


def test_an_invisible_name_is_refused():
    assert "not blank" in instructed("put the carrot in the bowl", "\u200b").status.reason
